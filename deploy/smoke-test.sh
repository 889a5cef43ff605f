#!/usr/bin/env bash
# Checks a running server with curl. It calls no vendor unless you name a tool.
#
#   MCP_URL=https://watchword.example.com/mcp MCP_BEARER=ww_... deploy/smoke-test.sh [TOOL [ARGUMENTS_JSON]]
#
# MCP_CA_FILE names a private certificate authority.
set -uo pipefail

if [[ "${1:-}" == -* ]]; then
  sed -n '2,6s/^# \{0,1\}//p' "$0"
  exit 0
fi

url=${MCP_URL:-http://127.0.0.1:8765/mcp}
bearer=${MCP_BEARER:-}
origin=$(cut -d/ -f1-3 <<<"$url")
passed=0 failed=0

# As in the bridge, a token crosses a network unencrypted only to a host that the operator named.
direct=""
if [[ ! "$url" =~ ^[Hh][Tt][Tt][Pp][Ss]:// ]]; then
  direct='*'
  host=$(sed -E 's|^[^/]*//||; s|[/?#].*||; s|.*@||; s|:[0-9]+$||; s|[][]||g' <<<"$url" | tr '[:upper:]' '[:lower:]')
  allowed=$(tr '[:upper:], ' '[:lower:]\n\n' <<<"${WATCHWORD_PLAIN_HTTP_HOSTS:-}" | tr -d '[]')
  if [[ -n "$bearer" && ! "$host" =~ ^(localhost|::1|127(\.[0-9]+){3})$ ]] && ! grep -qxF -- "$host" <<<"$allowed"; then
    echo "MCP_URL is not https, so the token would travel unencrypted. To allow that, set WATCHWORD_PLAIN_HTTP_HOSTS=$host" >&2
    exit 1
  fi
fi

fetch() {
  curl --silent --show-error --max-time 60 --write-out '\n%{http_code}' \
    ${direct:+--noproxy "$direct"} ${MCP_CA_FILE:+--cacert "$MCP_CA_FILE"} "$@" 2>&1
}

# The token goes through a pipe, so that it never shows in a list of processes.
post() {
  fetch --header 'Content-Type: application/json' --data-binary "$1" \
    --header @<(printf 'Authorization: Bearer %s' "${2:-$bearer}") "$url"
}

request() {
  printf '{"jsonrpc":"2.0","id":1,"method":"%s","params":%s}' "$1" "${2:-"{}"}"
}

check() {
  local what=$1 status=$2 text=$3 reply=$4
  if [[ "${reply##*$'\n'}" == "$status" && "$reply" == *"$text"* ]]; then
    echo "PASS $what"
    ((++passed))
  else
    reply=${reply//$'\n'/ }
    echo "FAIL $what: wanted $status $text, got: ${reply:0:300}"
    ((++failed))
  fi
}

hello='{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"smoke-test","version":"1"}}'
check "alive" 200 ok "$(fetch "$origin/healthz")"
check "ready" 200 ok "$(fetch "$origin/readyz")"
check "initialize" 200 '"serverInfo"' "$(post "$(request initialize "$hello")")"
check "notification" 202 "" "$(post '{"jsonrpc":"2.0","method":"notifications/initialized"}')"
check "tools are listed" 200 '"inputSchema"' "$(post "$(request tools/list)")"
check "unknown method" 200 -32601 "$(post "$(request no/such/method)")"
check "unknown tool" 200 -32602 "$(post "$(request tools/call '{"name":"no_such_tool"}')")"
if [[ -n "$bearer" ]]; then
  check "wrong token" 401 -32001 "$(post "$(request tools/list)" not-a-token)"
fi
if (($#)); then
  call=$(printf '{"name":"%s","arguments":%s}' "$1" "${2:-"{}"}")
  check "call $1" 200 '"isError":false' "$(post "$(request tools/call "$call")")"
fi

echo "$passed passed, $failed failed"
((failed == 0))

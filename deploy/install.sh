#!/usr/bin/env bash
# Installs Watchword from the checkout that holds this script. Run it again to upgrade:
# settings, tokens, the policy and the audit trail are kept.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: deploy/install.sh            for you alone, under ~/.local
       deploy/install.sh --server   for a team, as a systemd service (needs root)

With --server:
  --env-file FILE   the vendors' credentials and other settings; the service then starts at once
  --admin NAME      the first OrgAdmin (default: the user who ran sudo, else "admin")
  --root DIR        put every file and the system user under DIR, and start nothing

PYTHON names the interpreter, 3.11 or newer (default: python3).
TEXT
}

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

install_package() {
  local venv=$1 requirement=$2
  "$python" -m venv "$venv" || fail "cannot make a virtual environment; on Debian, install python3-venv"
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --upgrade "$requirement"
}

link_commands() {
  local from=$1 to=$2 path
  mkdir -p "$to"
  for path in "$from"/watchword "$from"/*-mcp*; do
    ln -sf "$path" "$to/"
  done
}

install_for_user() {
  local venv="${XDG_DATA_HOME:-$HOME/.local/share}/watchword/venv"
  install_package "$venv" "$checkout"
  link_commands "$venv/bin" "$HOME/.local/bin"
  echo "Installed in $HOME/.local/bin."
  [[ ":$PATH:" == *":$HOME/.local/bin:"* ]] || echo "Add that folder to your PATH."
  echo "Next: 'watchword demo' for a tour, or 'watchword setup' to connect a product and a client."
}

add_system_user() {
  mkdir -p "$root/etc/sysusers.d"
  echo 'u watchword - "Watchword MCP server" /var/lib/watchword' >"$root/etc/sysusers.d/watchword.conf"
  systemd-sysusers ${root:+"--root=$root"} watchword.conf
  IFS=: read -r _ _ uid gid _ < <(grep '^watchword:' "$root/etc/passwd") || fail "the user watchword was not made"
}

# Writes stdin to a file that does not exist yet. It is never readable by others, even for a moment.
create() {
  local path=$1 owner=$2
  [[ -e "$path" ]] || install -m 0640 -o "$owner" -g "$gid" /dev/stdin "$path"
}

write_settings() {
  create "$root/etc/watchword/watchword.env" 0 <<TEXT
# After a change: systemctl restart watchword. Of two lines for one variable, the later holds.
MCP_HTTP_HOST=127.0.0.1
MCP_HTTP_PORT=8765
MCP_BEARER_TOKENS_FILE=/etc/watchword/tokens.json
WATCHWORD_POLICY=/var/lib/watchword/policy.yaml
WATCHWORD_DATABASE_URL=sqlite:////var/lib/watchword/audit.db
WATCHWORD_ALLOWED_SAFETY=read
AUDIT_SIGNING_KEY=$("$python" -c 'import secrets; print(secrets.token_hex(32))')

# The vendors' credentials go below.
TEXT
  if [[ -n "$env_file" ]]; then
    # A blank entry, left from a template, would undo the policy or the signing key above.
    "$root/opt/watchword/bin/python" -c 'import pathlib, sys
from watchword.files.small_files import read_text
print(read_text(pathlib.Path(sys.argv[1])))' "$env_file" |
      sed -E "/^[^=#]+=[[:space:]'\"]*( #.*)?$/d" >>"$root/etc/watchword/watchword.env"
  fi
  create "$root/var/lib/watchword/policy.yaml" "$uid" <<TEXT
# Edit this here or at /admin. A change holds on the next call.
version: 1
defaultRole: Viewer
members:
  "$admin": {orgRole: OrgAdmin}
TEXT
}

make_first_tokens() {
  local file="$root/etc/watchword/tokens.json" agent_token admin_token
  [[ ! -e "$file" ]] || return 0
  agent_token=$("$root/opt/watchword/bin/watchword" token add "$admin" --file "$file")
  admin_token=$("$root/opt/watchword/bin/watchword" token add "$admin" --admin --file "$file")
  chown "0:$gid" "$file"
  chmod 0640 "$file"
  echo "Tokens for $admin, shown this once:"
  echo "  agent (MCP_BEARER): $agent_token"
  echo "  admin (/admin):     $admin_token"
}

# systemd reports success as soon as the program runs, which is before it has read its settings.
start_service() {
  systemctl restart watchword
  for _ in {1..10}; do
    sleep 1
    systemctl --quiet is-active watchword || fail "installed, but the service stopped; see 'journalctl -u watchword'"
  done
}

install_server() {
  ((EUID == 0)) || fail "--server needs root"
  command -v systemd-sysusers >/dev/null || fail "--server needs systemd"
  [[ "$admin" =~ ^[A-Za-z0-9][A-Za-z0-9._@-]*$ ]] || fail "--admin takes letters, digits and . _ @ -"
  [[ -z "$env_file" || -r "$env_file" ]] || fail "cannot read $env_file"

  if [[ -z "$root" && "$("$python" -c 'import os, sys; print(os.path.realpath(sys.executable))')" =~ ^/(home|root)/ ]]; then
    fail "the service cannot run a Python that is in a home folder; set PYTHON to the system's"
  fi

  umask 022
  install_package "$root/opt/watchword" "${checkout}[postgres]"
  link_commands "$root/opt/watchword/bin" "$root/usr/local/bin"
  add_system_user
  install -d -m 0750 -o 0 -g "$gid" "$root/etc/watchword"
  install -d -m 0750 -o "$uid" -g "$gid" "$root/var/lib/watchword"
  write_settings
  make_first_tokens
  install -D -m 0644 "$checkout/deploy/watchword.service" "$root/etc/systemd/system/watchword.service"
  systemctl --quiet ${root:+"--root=$root"} enable watchword.service

  if [[ -n "$root" ]]; then
    echo "Installed under $root; nothing was started."
    return
  fi
  systemctl daemon-reload
  if [[ -n "$env_file" ]] || systemctl --quiet is-active watchword; then
    start_service
    echo "Started. Check it with deploy/smoke-test.sh; its log is in 'journalctl -u watchword'."
  else
    echo "Next: put the vendors' credentials in /etc/watchword/watchword.env, then 'systemctl start watchword'."
  fi
}

checkout=$(cd "$(dirname "${BASH_SOURCE[0]:-.}")/.." && pwd)
python=${PYTHON:-python3}
server=false server_flag="" root="" env_file="" admin=${SUDO_USER:-admin}
while (($#)); do
  case $1 in
  --server) server=true ;;
  --admin | --env-file | --root)
    [[ -n "${2:-}" ]] || fail "$1 needs a value"
    case $1 in
    --admin) admin=$2 ;;
    --env-file) env_file=$2 ;;
    --root) root=$(realpath -m "$2") ;;
    esac
    server_flag=$1
    shift
    ;;
  -h | --help) usage && exit ;;
  *) fail "unknown argument $1; see --help" ;;
  esac
  shift
done

$server || [[ -z "$server_flag" ]] || fail "$server_flag needs --server"
[[ -d "$checkout/framework/watchword" ]] || fail "run this from a checkout of Watchword"
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "needs Python 3.11 or newer; set PYTHON"
if $server; then install_server; else install_for_user; fi

"""docs/limits.md states the limits that the code has."""

import re
from pathlib import Path

from watchword_vendors.sentinelone.safety import alert_targets, powerquery
from watchword_vendors.sentinelone.safety import documents as graphql
from watchword_vendors.sentinelone.tools import arguments as json_text
from watchword_vendors.sentinelone.tools import ingest, workflow_archive
from watchword_vendors.tie.changes import events
from watchword_vendors.tie.query import syntax
from watchword_vendors.tie.replies import objects as named_objects
from watchword_vendors.tie.tools import objects

from watchword import logs
from watchword.analysis import products
from watchword.analysis.sql import cache, engine, exports, sources, table
from watchword.analysis.sql import tool as sql
from watchword.calls import api, tenant_choice
from watchword.calls.arguments import check as arguments
from watchword.calls.arguments import coercion, patterns
from watchword.calls.enforcement import approval
from watchword.calls.results import json_safety as portable
from watchword.calls.results import links, parts
from watchword.calls.results import select as selecting
from watchword.calls.results import select_budget as metering
from watchword.calls.targets import resolving
from watchword.compiler.openapi import document, overlay, reading
from watchword.config import env_lines, secret_sources
from watchword.config.variables import VARIABLES
from watchword.fairness import shares as call_shares
from watchword.files import documents, small_files
from watchword.gate.approvals import store as approval_store
from watchword.gate.identity import tokens_file
from watchword.gate.policy import selectors
from watchword.gate.rules import conditions
from watchword.gate.rules import model as rule_model
from watchword.server import pipes, value_count
from watchword.server.http import body, connections, options, shares
from watchword.server.oidc import provider, verifier
from watchword.upstream import paths, transport
from watchword.upstream.replies import parsing as reply_parsing

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
UNITS = {"MB": 10**6, "MiB": 2**20, "minutes": 60, "hours": 3600}
IN_THE_CODE = {
    "The sources of one `run_sql`": [sources.MAX_ROWS, sources.MAX_BYTES],
    "A source's row": [table.MAX_COLUMNS, table.MAX_ROW_BYTES],
    "A query": [
        VARIABLES["WATCHWORD_SQL_TIMEOUT"]["default"],
        VARIABLES["WATCHWORD_SQL_MEMORY_MB"]["default"] * 2**20,
    ],
    "A query's answer": [engine.MAX_ANSWER_BYTES, engine.MAX_EXPORT_BYTES],
    "Queries at once": [sql.CALLS_AT_ONCE_EACH, sql.QUERIES_AT_ONCE],
    "Kept sources": [cache.LIFE_SECONDS, cache.MAX_TABLES_EACH, cache.MAX_BYTES],
    "Export links": [exports.LINK_SECONDS, exports.MAX_LINKS_EACH],
    "One product's part of a look-up, alert list or timeline": [
        products.SECONDS_EACH,
        products.MAX_ROWS_EACH,
    ],
    "An HTTP request's body": [body.MAX_BYTES, body.READ_SECONDS],
    "HTTP requests from a caller": [options.DEFAULT_REQUESTS_PER_MINUTE],
    "A line on stdio": [pipes.MAX_LINE_BYTES],
    "Values in a body or a line": [value_count.MAX_VALUES],
    "A caller's requests in progress": [connections.MAX_REQUESTS_PER_CALLER, shares.MAX_MEMORY_BYTES],
    "Connections": [connections.MAX_CONNECTIONS, connections.MAX_WITHOUT_TOKEN],
    "An idle connection": [connections.FIRST_REQUEST_SECONDS, connections.IDLE_SECONDS],
    "Log lines that wait for stderr": [logs.MAX_WAITING_BYTES],
    "An access token": [verifier.MAX_TOKEN_CHARACTERS],
    "A secret from a file or a command": [small_files.MAX_BYTES, secret_sources.COMMAND_SECONDS],
    "A reply of the identity provider": [provider.MAX_REPLY_BYTES, provider.TIMEOUT_SECONDS],
    "The token file": [tokens_file.MAX_FILE_BYTES],
    "Arguments": [arguments.MAX_BYTES, coercion.MAX_VALUES, coercion.MAX_DEPTH],
    "A request's path": [paths.MAX_PATH_LENGTH],
    "`select`": [selecting.MAX_LENGTH, selecting.MAX_GROWTH],
    "Running `select`": [metering.FREE_STEPS, metering.STEPS_PER_BYTE, metering.MAX_STEPS],
    "Data that `select` may copy": [selecting.MAX_COPIED_BYTES],
    "One value against a document's `pattern`": [patterns.MAX_SECONDS * 1000],
    "`tenant`": [tenant_choice.MAX_LENGTH],
    "Requests under way to one of a tenant's APIs": [
        transport.MAX_CONNECTIONS_PER_CALLER,
        transport.MAX_CONNECTIONS,
    ],
    "Calls that a call for several tenants, or `run_sql` and the like, makes": [call_shares.MAX_INNER_CALLS],
    "Worker threads": [call_shares.MAX_WORKERS],
    "Memory for replies in progress": [call_shares.MAX_MEMORY_PER_CALLER, call_shares.MAX_MEMORY],
    "`page_url`": [links.MAX_LENGTH, links.LIFE_SECONDS],
    "A whole call": [VARIABLES["WATCHWORD_CALL_TIMEOUT"]["default"]],
    "A rule's condition": [conditions.MAX_LENGTH],
    "Targets of one request": [resolving.MAX_TARGETS],
    "A budget's window, an approval's lifetime": [rule_model.MAX_SECONDS // 86400],
    "Requests that wait for approval": [approval_store.MAX_WAITING, approval.MAX_REQUEST_BYTES],
    "An approver's comment": [approval_store.MAX_COMMENT_LENGTH],
    "A vendor's reply": [transport.MAX_REPLY_BYTES, reply_parsing.MAX_REPLY_VALUES],
    "A result": [VARIABLES["WATCHWORD_MAX_RESULT_BYTES"]["default"]],
    "The depth of a result's data": [portable.MAX_DEPTH],
    "Parts that wait": [parts.MAX_BYTES_PER_CALLER, parts.MAX_STORED_BYTES, parts.LIFE_SECONDS],
    "Pages that one tool follows": [api.MAX_PAGES],
    "A manifest, policy, env file or credentials file": [small_files.MAX_BYTES],
    "Spaces in a row inside an env file's value": [env_lines.MAX_SPACES_IN_A_VALUE],
    "A manifest's or policy's YAML": [
        documents.MAX_DEPTH,
        documents.MAX_ALIASED_VALUES,
        documents.MAX_ALIASED_BYTES,
    ],
    "A policy's selector": [selectors.MAX_LENGTH],
    "An OpenAPI document": [reading.MAX_BYTES, reading.MAX_DEPTH, document.MAX_FILES],
    "A document's aliases": [reading.MAX_ALIASED_VALUES],
    "A document with references followed": list(document._BUDGETS.values()),
    "A server's URL in a document": [document.MAX_SERVER_URL],
    "An overlay": [overlay.MAX_STEPS, overlay.MAX_ADDED_BYTES, overlay.MAX_DESCENTS],
    "A directory query": [syntax.MAX_LENGTH, syntax.MAX_CONDITIONS, syntax.MAX_DEPTH],
    "A directory query's result": [objects.MAX_CELLS],
    "A PowerQuery": [powerquery.MAX_LENGTH],
    "A GraphQL document": [graphql.MAX_LENGTH, graphql.MAX_TOKENS, graphql.MAX_VALUES],
    "Directory changes in one call": [events.MAX_SEARCHES, named_objects.MAX_SINGLE_READS],
    "Objects or deviances read one by one to name a list's rows": [named_objects.MAX_SINGLE_READS],
    "A ZIP file of SentinelOne workflows": [workflow_archive.MAX_FILES, workflow_archive.MAX_BYTES],
    "Filters in one SentinelOne GraphQL mutation": [alert_targets.MAX_BRANCHES],
    "JSON text in a SentinelOne argument, such as `workflowJson`": [
        json_text.MAX_VALUES,
        json_text.MAX_DEPTH,
    ],
    "One ingest request": [ingest.MAX_BYTES],
}


def test_the_page_and_the_code_agree():
    tables = PAGE.read_text(encoding="utf-8").partition("## Growth")[0]
    stated = {
        what: [
            int(number.replace(",", "")) * UNITS.get(unit, 1)
            for number, unit in re.findall(r"(\d[\d,]*) ?(\w*)", limit)
        ]
        for what, limit in re.findall(r"(?m)^\| (?!What)(.+?) \| (.+?) \|", tables)
    }
    assert stated == IN_THE_CODE

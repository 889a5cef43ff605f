"""Names the typing mistake behind a syntax error, where a parser only says what it expected."""

import re

NO_BREAK_SPACE = "\xa0"
CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
USE_STRAIGHT_QUOTES = "use straight quotes, not curly ones"
USE_PLAIN_SPACES = "replace the no-break spaces with plain ones"

# Each is looked for in the faulty line, where a NUL marks the place at which the parser stopped.
_ANYWHERE = {
    r"^\0?```": "remove the Markdown fence",
    NO_BREAK_SPACE: USE_PLAIN_SPACES,
    f"[{CURLY_QUOTES}]": USE_STRAIGHT_QUOTES,
    r'"[A-Za-z]:\0?\\\0?[^\\]': "in double quotes, write a Windows path with / or with doubled backslashes",
}
_IN_YAML = _ANYWHERE | {
    r"^[ \0]*\t": "indent with spaces, not tabs",
    r"(?i)\\u\0d[89ab]": "write the character itself, in place of its two \\u escapes",
    r"[&*][\w-]*\0\S": "an anchor's name has only letters, digits, - and _; put other text in quotes",
}
_OTHER_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")
_IN_JSON = _ANYWHERE | {r"\0(//|/\*|#)": "JSON has no comments", r"\0'": "JSON needs double quotes"}


def yaml_hint(text: str, line: int, column: int) -> str:
    """Advice in brackets to append to a message, or nothing. The line and column count from 0."""
    # libyaml counts these as line breaks, so its line is then not the one that an editor shows.
    if (found := _OTHER_LINE_BREAKS.search(text)) and (above := text.count("\n", 0, found.start())) < line:
        return f" (line {above + 1} has the invisible line break U+{ord(found[0]):04X}; remove it)"
    faulty = "".join(text.split("\n", line + 1)[line : line + 1])
    return _advice(_IN_YAML, faulty[:column], faulty[column:])


def json_hint(text: str, position: int) -> str:
    before, after = text[:position], text[position:]
    if not text.strip():
        return " (the file is empty)"
    # Python 3.13 stops at the comma, and earlier ones at the bracket.
    if re.match(r",\s*[}\]]", before.rstrip()[-1:] + after) or re.match(r",\s*[}\]]", after):
        return " (remove the comma after the last entry)"
    return _advice(_IN_JSON, before.rpartition("\n")[2], after.partition("\n")[0])


def _advice(hints: dict[str, str], before: str, after: str) -> str:
    marked = f"{before[-200:]}\0{after[:200]}"
    return next((f" ({advice})" for sign, advice in hints.items() if re.search(sign, marked)), "")

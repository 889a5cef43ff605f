"""A document's text cannot send commands to the author's terminal."""

import json

import pytest

from support.compiler import document, operation, parameter, write, write_vendor
from watchword.terminal import echo, one_line, plain_console

CODES = "\x1b]0;title\x07\x9b2J\u202e\nforged"
SHOWN = r"\x1b]0;title\x07\u009b2J\u202e"


def test_text_is_escaped_and_json_keeps_its_meaning(capsys):
    echo(CODES)
    plain_console().print(CODES)
    assert capsys.readouterr().out == f"{SHOWN}\nforged\n" * 2
    assert one_line(CODES) == rf"{SHOWN}\nforged"
    echo(json.dumps([CODES + "\x7f\ud800é"], ensure_ascii=False, indent=1))
    shown = capsys.readouterr().out
    assert json.loads(shown) == [CODES + "\x7f\ud800é"]
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize("command", ["new", "generate", "check", "diff"])
def test_the_authors_commands_escape_a_reference(command, run, tmp_path):
    broken = operation(parameter("q", schema={"$ref": f"{CODES}.json"}), name="broken")
    spec = document({"/a": {"get": operation()}, "/b": {"get": broken}})
    folder = write_vendor(tmp_path / "acme", spec)
    run("generate", folder)
    new = ["other", "--spec", write(tmp_path / "api.json", spec), "--dir", tmp_path]
    _, output = run(command, *(new if command == "new" else [folder]))
    assert rf"{SHOWN}\nforged" in output
    assert output.replace("\n", "").isprintable()

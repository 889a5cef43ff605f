from click.testing import CliRunner

from watchword.cli.main import watchword


def test_an_import_says_which_freeze_and_blocks_it_lifts(tmp_path):
    def imported(text):
        (file := tmp_path / "policy.yaml").write_text(text)
        env = {"WATCHWORD_DATABASE_URL": f"sqlite:///{tmp_path / 'audit.db'}"}
        result = CliRunner().invoke(watchword, ["policy", "import", str(file)], env=env)
        assert result.exit_code == 0
        return result.stderr

    assert imported("frozen: true\nmembers: {max: {blocked: true}, zoe: {blocked: true}}") == ""
    said = imported("members: {Zoe: {blocked: true}}")
    assert "lifted the freeze" in said and "lifted the block on max." in said

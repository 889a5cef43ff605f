"""`watchword doctor` checks the issuer, and explains a pasted token."""

from click.testing import CliRunner

from watchword.cli.main import watchword


def doctor(team, *words, pasted=None, **variables):
    result = CliRunner().invoke(watchword, ["doctor", *words], input=pasted, env=team.env | variables)
    return result.exit_code, result.stdout


def test_it_checks_the_issuer(team, issuer):
    team.set_policy(
        "defaultRole: NoAccess\nrules: [{name: a, tools: [add_note], then: approve, by: [leads]}]"
    )
    status, said = doctor(team, WATCHWORD_OIDC_CLIENT_SECRET="hush-hush")
    assert status == 0 and "https://team.example/admin/callback" in said and "hush" not in said
    assert "approvers   lou: with an admin token" in said
    status, said = doctor(team, WATCHWORD_OIDC_ISSUER=f"{issuer.url}/other")
    assert status == 1 and "answered 404" in said
    team.set_policy("version: 1", members="")
    assert "nobody who signs in" in doctor(team)[1]


def test_it_explains_a_token(team, issuer):
    team.block("max")
    for token, expected_status, words in [
        (f"Bearer {issuer.token(groups=['Tier2', 'other'])} \r", 0, "ann gets Admin"),
        (issuer.token(groups=["/tier2"]), 1, "it has /tier2. Of these, the policy names none"),
        (issuer.token(aud="other"), 1, "audience (aud) is not https://team.example/mcp"),
        (issuer.token("max"), 1, "max is blocked"),
        (team.agent["kim"], 0, "kim gets Admin"),
    ]:
        status, said = doctor(team, "--token", pasted=f"{token}\n")
        assert status == expected_status and words in said and token[-20:] not in said, said

from click.testing import CliRunner

from support.issuer import Issuer
from watchword.cli.main import watchword


def test_an_admin_token_for_loopback_goes_through_no_proxy():
    with Issuer() as server, Issuer() as proxy:
        env = {
            "WATCHWORD_ADMIN_TOKEN": "ww_secret",
            "http_proxy": proxy.url,
            "no_proxy": None,
            "NO_PROXY": None,
        }
        CliRunner().invoke(watchword, ["approval", "list", "--url", server.url], env=env)
        assert ([request.path for request in server.log], proxy.log) == (["/api/approvals"], [])

"""An alert holds the channels that it was sent to, with their secrets."""

from watchword import MASK
from watchword.sandbox import faults

SECRETS = """
    WEBHOOK_URL SLACK_URL TEAMS_URL WEBHOOK INTG_URL API_KEY API_TOKEN API_INTG_KEY HEC_TOKEN INSERT_KEY
    PASSWORD
    webhookUrl slackUrl teamsUrl intgUrl apiKey apiToken apiIntgKey hecToken insertKey privateKey externalId
"""


async def test_the_simulated_tenants_channels_are_masked_in_both_scopes(client):
    for scope in ("Integrations", "Timeline"):
        rows = (await client.data("forticnapp_alerts_get", alertId=48158, scope=scope))["data"]
        assert rows[0]["alertChannel"]["DATA"] == {"SLACK_URL": MASK}


async def test_each_secret_is_masked_in_both_spellings(client, tenant):
    def channel(value):
        nested = {
            "CREDENTIALS": {"PRIVATE_KEY": value},
            "S3_CROSS_ACCOUNT_CREDENTIALS": {"EXTERNAL_ID": value},
        }
        return {
            "data": [
                {"alertChannel": {"NAME": "Chat", "DATA": dict.fromkeys(SECRETS.split(), value) | nested}}
            ]
        }

    tenant.inject(faults.status(200, json=channel("a-channel-secret")), path="*/Alerts/48158")
    assert await client.data("forticnapp_alerts_get", alertId=48158, scope="Integrations") == channel(MASK)

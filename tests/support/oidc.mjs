// Runs oidc-provider for tests/support/oidc.py. It reads one line of settings, prints its URL, and ends with stdin.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";

const { default: Provider } = await import(process.argv[2]);
const lines = createInterface({ input: process.stdin }).on("close", () => process.exit());
const { clients, accounts, scopes, configuration } = JSON.parse((await once(lines, "line"))[0]);

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });

const provider = new Provider(issuer, {
  clients,
  jwks: { keys: [{ ...key, kid: "test" }] },
  cookies: { keys: ["for tests only"] },
  scopes: ["openid", "offline_access", ...scopes],
  claims: { openid: ["sub", "groups"], email: ["email", "email_verified"], profile: ["name", "preferred_username"] },
  conformIdTokenClaims: false,
  rotateRefreshToken: true,
  issueRefreshToken: (_, client) => client.grantTypeAllowed("refresh_token"),
  expiresWithSession: () => false,
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
  extraTokenClaims: (_, token) => accounts[token.accountId ?? token.clientId],
  ...configuration,
  features: {
    devInteractions: { enabled: false },
    clientCredentials: { enabled: true },
    introspection: { enabled: true, allowedPolicy: () => true },
    // A token for a `resource` is a JWT with that audience. Any other is opaque.
    resourceIndicators: {
      useGrantedResource: () => true,
      getResourceServerInfo: (_, audience) => ({ audience, scope: scopes.join(" "), accessTokenFormat: "jwt" }),
    },
    ...configuration.features,
  },
});

// In place of a sign-in page: the account that `login_hint` names, or else the first, agrees to everything.
async function signIn(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const accountId = params.login_hint ?? Object.keys(accounts)[0];
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope ?? "");
  for (const resource of [params.resource ?? []].flat()) grant.addResourceScope(resource, params.scope ?? "");
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

const answer = provider.callback();
server.on("request", (request, response) =>
  request.url.startsWith("/interaction/")
    ? signIn(request, response).catch((error) => response.writeHead(400).end(String(error)))
    : answer(request, response),
);
console.log(`ready ${issuer}`);

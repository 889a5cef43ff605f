# A made-up directory vendor. It reads its facts from the yard's tenant.
version: 1
name: census
settings: {url: {env: [CENSUS_URL]}}
apis: {main: {url: url, retries: 0}}
directory: {run: "code:facts", uses: [GET /census/all]}
tools: [code]

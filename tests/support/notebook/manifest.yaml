version: 1
name: notebook
title: Notebook
tool_prefix: ""
spec: openapi.yaml
settings:
  url: {env: [NOTEBOOK_URL], type: url}
  key: {env: [NOTEBOOK_KEY], secret: true}
apis:
  main:
    url: url
    auth: {type: header, name: X-Key, secret: key}
tools: [tools.waiting, tools.streams]
safety:
  - {method: POST, path: /notes, tier: write}

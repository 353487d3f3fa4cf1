# Copy this to .github/workflows/, and put in where you keep agentteam and which revision you use.
name: agentteam check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # History is the proof that a path in a prompt is stale.
      - uses: OWNER/agentteam@REVISION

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
      - uses: OWNER/agentteam@REVISION

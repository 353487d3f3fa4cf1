- id: agentteam-check
  name: agentteam check
  description: Check that the agent team is current, loads, and names only what exists.
  entry: agentteam check
  language: python
  # A change to any file can make the team stale, and so can a deletion, which pre-commit does not list.
  always_run: true
  pass_filenames: false
  # Without this, it would run again for each other type of hook that is installed.
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

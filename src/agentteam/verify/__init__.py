"""`agentteam verify`: the only code that runs a repository's commands.

Start at `working_tree.verify_working_tree` and `fresh.verify_fresh`. Both run each command through
`runner.Runner`. `runtime/verification.py` has the stored result, and `team/checks.py` picks the
commands.
"""

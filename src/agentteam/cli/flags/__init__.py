"""The flags of each subcommand, from which `--help`, completion and docs/cli.md all come.

To add a subcommand, name it below and write two modules of that name:

- here, one with a `SUMMARY`, `EXAMPLES` of its arguments, and `add_flags(parser)`;
- in `subcommands/`, one with `run(arguments)`, which returns the exit code.

They are apart because `agentteam --help` imports every module here. Keep their imports light.
"""

# In the order of `agentteam --help`.
SUBCOMMANDS = (
    "init",
    "update",
    "add",
    "check",
    "verify",
    "probe",
    "roles",
    "workflows",
    "context",
    "run",
    "status",
    "undo",
    "can",
    "doctor",
    "remove",
    "export",
    "completion",
    "hook",
)

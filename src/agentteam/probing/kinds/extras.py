"""The kinds of fact about generated files, and the commands beside the everyday checks."""

from agentteam.probing.kinds.model import Advice, CommandUse, Cost, FactKind, Holds

KINDS = (
    FactKind(
        "generated_files",
        "generated files",
        Holds.PATH,
        "A file, folder or pattern that a tool writes. Its `command` does that, from its `source`. "
        "With a `detail`, the command is run beside the nearest file of that name",
        advice=[
            Advice(
                ["coder", "debugger"],
                Cost.BROKEN,
                [
                    "Do not edit {value}: run {command} beside the nearest {detail}.",
                    "Do not edit {value}: change {source}, and run {command}.",
                    "Do not edit {value}: regenerate with {command}.",
                    "Do not edit the generated {value} (see {source}).",
                    "Do not edit the generated {value}.",
                ],
                at_most=6,
            ),
            Advice(
                ["reviewer", "planner"],
                Cost.SENT_BACK,
                ["Generated, and never edited by hand: {value}."],
                at_most=6,
            ),
        ],
    ),
    FactKind(
        "regenerate_command",
        "regenerate command",
        Holds.COMMAND,
        "Writes generated code whose files are not known. Its `detail` is `CI` where a pull "
        "request fails if the command changes a file",
        advice=[
            Advice(
                ["coder"],
                Cost.SENT_BACK,
                [
                    "{detail} fails if running {value} would change a file.",
                    "Rerun a generator whose input you change: {value}.",
                ],
                at_most=3,
            )
        ],
    ),
    FactKind(
        "ci_check_command",
        "other CI check",
        Holds.COMMAND,
        "A check that CI demands of pull requests, and that no other command makes. Its `paths` "
        "say for which changes",
        advice=[
            Advice(
                ["coder", "reviewer"],
                Cost.SENT_BACK,
                ["For a change to {paths}, CI also demands {value}.", "CI also demands {value}."],
            )
        ],
        effect=CommandUse.CHECK,
    ),
    FactKind(
        "audit_command",
        "security check",
        Holds.COMMAND,
        "A check for vulnerabilities that CI runs on pull requests",
        advice=[
            Advice(["auditor"], Cost.BROKEN, ["If the tool is installed, run {value}, as CI does."])
        ],
        effect=CommandUse.CHECK,
    ),
    FactKind(
        "fix_command",
        "fix command",
        Holds.COMMAND,
        "Formats the code, or fixes what a linter finds. It has `paths` where it leaves out the "
        "main language",
        advice=[
            Advice(
                ["coder"],
                Cost.SENT_BACK,
                ["Fix the style of {paths} with {value}.", "Fix style with {value}."],
                at_most=3,
            )
        ],
    ),
    FactKind(
        "slow_test_command",
        "slow suite",
        Holds.COMMAND,
        "Runs end-to-end, integration or other slow tests. Up to three, one of each sort",
        advice=[
            Advice(
                ["coder", "tester", "test-runner"],
                Cost.STUCK,
                [
                    "Run a slow suite, which may need more set-up, only for a change that it "
                    "covers: {value}."
                ],
                at_most=3,
            )
        ],
        effect=CommandUse.CHECK,
    ),
    FactKind(
        "snapshot_command",
        "snapshot update",
        Holds.COMMAND,
        "Records snapshots or golden files anew",
        advice=[
            Advice(
                ["coder", "debugger"],
                Cost.STUCK,
                ["Only for an intended change, update snapshots with {value}, and read the diff."],
                at_most=2,
            )
        ],
    ),
    FactKind(
        "package_test_command",
        "one package's tests",
        Holds.COMMAND,
        "Runs the tests of one package of a workspace, as an example for the others",
        advice=[
            Advice(
                ["coder", "debugger", "tester"],
                Cost.STUCK,
                ["Test one package like this: {value}."],
                at_most=1,
            )
        ],
        effect=CommandUse.CHECK,
    ),
)

"""The kinds of fact about a project's tools and everyday commands."""

from agentteam.probing.kinds.model import Advice, CommandUse, Cost, FactKind, Holds

# Tests, lint, types and format share these sentences, so each role gets them in one line.
_RUN_THE_CHECKS = (
    Advice(
        ["coder"],
        Cost.BROKEN,
        ["Before you report, run {value}."],
        in_table=True,
        say_of_a_part=["For a change in {folder}, also run {value}."],
    ),
    Advice(["test-runner"], Cost.BROKEN, ["Run {value}."], at_most=6, in_table=True),
    Advice(["debugger", "release"], Cost.SENT_BACK, ["The checks are {value}."], in_table=True),
    Advice(["reviewer"], Cost.STUCK, ["You may run {value}."], in_table=True),
)
_RUN_ONE_TEST = ("Run one test like this: {value}.",)
# Nearly every project in these languages tests with what its tools bring along.
_BUILT_IN_FRAMEWORK = r"^(go-test|cargo-test|dart-test|exunit|zig-test|ctest)$"
_ONLY_A_COMMAND = r"^(go-test|cargo-test|zig-test|ctest)$"
_BUILDS_A_REFERENCE = "^(doxygen|typedoc|dokka|yard)$"
_SET_UP = (
    "For {detail}, set up with {value}.",
    "If a tool or dependency is missing, set up with {value}.",
)
_ALL_STEPS = 20  # Half a set-up is of no use.

KINDS = (
    FactKind(
        "language",
        "language",
        Holds.NAME,
        "Up to four, by number of source files. Tests and scripts count for less, and docs not at "
        "all. `markdown` only where there is next to no code",
        for_lead=True,
    ),
    FactKind(
        "package_manager",
        "package manager",
        Holds.NAME,
        "Of the product, not of a manifest that only serves its docs, assets or tooling",
        for_lead=True,
    ),
    FactKind("task_runner", "task runner", Holds.NAME, "The tool's name", for_lead=True),
    FactKind("env_manager", "environment manager", Holds.NAME, "The tool's name", for_lead=True),
    FactKind(
        "init_command",
        "environment set-up",
        Holds.COMMAND,
        "One step of what a person runs once, in order, so that the other commands work",
        advice=[
            Advice(["coder", "debugger", "tester"], Cost.STUCK, _SET_UP, at_most=_ALL_STEPS),
            Advice(
                ["documenter"], Cost.STUCK, _SET_UP, at_most=_ALL_STEPS, only_with="docs_command"
            ),
        ],
        effect=CommandUse.SET_UP,
        for_lead=True,
    ),
    FactKind(
        "test_command",
        "test command",
        Holds.COMMAND,
        "Runs the tests",
        advice=[
            *_RUN_THE_CHECKS,
            Advice(["tester"], Cost.BROKEN, ["Run tests with {value}."], in_table=True),
            Advice(["spec-reviewer"], Cost.STUCK, ["You may run {value}."], in_table=True),
            Advice(
                ["auditor"],
                Cost.DETOUR,
                ["To see whether a defence holds, you may run its tests with {value}."],
                at_most=1,
                # Beside tests in another language, these are likely to be only a front end's.
                lesser_if_like=r"\b(node|npm|npx|pnpm|yarn|bun|bunx)\b",
            ),
            Advice(
                ["planner"],
                Cost.STUCK,
                ["Slices are verified with {value}, which the implementer runs, not you."],
                only_mentions=True,
            ),
        ],
        effect=CommandUse.CHECK,
        for_lead=True,
    ),
    FactKind(
        "single_test_command",
        "single test",
        Holds.COMMAND,
        "Runs one test. It has placeholders for the file and the name",
        advice=[
            Advice(["tester"], Cost.SENT_BACK, _RUN_ONE_TEST, conjunction="or", in_table=True),
            Advice(["debugger"], Cost.SENT_BACK, _RUN_ONE_TEST, conjunction="or", at_most=3),
        ],
        effect=CommandUse.CHECK,
        for_lead=True,
    ),
    FactKind(
        "lint_command",
        "lint command",
        Holds.COMMAND,
        "Runs the linter. `detail` is the task of the root that runs it too",
        advice=_RUN_THE_CHECKS,
        effect=CommandUse.CHECK,
        for_lead=True,
    ),
    FactKind(
        "typecheck_command",
        "type check",
        Holds.COMMAND,
        "Checks the types. `detail` is the lint command or task of the root that does so too",
        advice=_RUN_THE_CHECKS,
        effect=CommandUse.CHECK,
        for_lead=True,
    ),
    FactKind(
        "format_check_command",
        "format check",
        Holds.COMMAND,
        "Checks the formatting. `detail` is the lint command or task of the root that does so too",
        advice=_RUN_THE_CHECKS,
        effect=CommandUse.CHECK,
        for_lead=True,
    ),
    FactKind(
        "build_command",
        "build command",
        Holds.COMMAND,
        "Builds the product",
        effect=CommandUse.BUILD,
        for_lead=True,
    ),
    FactKind(
        "docs_command",
        "docs build",
        Holds.COMMAND,
        "Builds the documentation",
        advice=[
            Advice(["documenter"], Cost.SENT_BACK, ["Before you report, run {value}."], at_most=1)
        ],
        effect=CommandUse.DOCS,
        for_lead=True,
    ),
    FactKind(
        "scan_command",
        "secret scan",
        Holds.COMMAND,
        "Looks for secrets",
        advice=[
            Advice(
                ["auditor"],
                Cost.BROKEN,
                ["Scan for secrets with {value}, if it is installed."],
                at_most=1,
            )
        ],
        effect=CommandUse.CHECK,
        for_lead=True,
    ),
    FactKind(
        "release_command",
        "release command",
        Holds.COMMAND,
        "Makes a release",
        advice=[
            Advice(
                ["release"],
                Cost.BROKEN,
                [
                    "The release command is {value}. Read what it needs, and run it only once the "
                    "user has agreed."
                ],
                at_most=1,
            )
        ],
        effect=CommandUse.RELEASE,
        for_lead=True,
    ),
    FactKind(
        "test_framework",
        "test framework",
        Holds.NAME,
        "What the tests are written for. End-to-end frameworks come last",
        advice=[
            Advice(
                ["tester"],
                Cost.STUCK,
                ["Tests use {value}."],
                unless_named_in=("test_command", "single_test_command"),
                unless_all_like=_BUILT_IN_FRAMEWORK,
                unless_found_like=_ONLY_A_COMMAND,
                needs_best=True,
            )
        ],
        for_lead=True,
    ),
    FactKind("ci", "CI", Holds.NAME, "The CI system's name", for_lead=True),
    FactKind(
        "secret_scanner",
        "secret scanner",
        Holds.NAME,
        "The tool's name",
        advice=[
            Advice(
                ["auditor"],
                Cost.DETOUR,
                [
                    "Secrets are scanned by {value} (see {file}).",
                    "Secrets are scanned by {value}.",
                ],
                unless=["scan_command"],
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "doc_generator",
        "doc generator",
        Holds.NAME,
        "The tool's name. `detail` is the file or folder with its settings, where that is known",
        advice=[
            Advice(
                ["documenter"],
                Cost.STUCK,
                [
                    "The docs are built with {value} (see {detail}).",
                    "The docs are built with {value}.",
                ],
                at_most=1,
                unless_found_like=_BUILDS_A_REFERENCE,
            ),
            Advice(
                ["documenter"],
                Cost.STUCK,
                ["The API reference is built from comments in the code, with {value}."],
                at_most=1,
                if_found_like=_BUILDS_A_REFERENCE,
                needs_best=True,
            ),
        ],
        for_lead=True,
        detail_is_code=True,
    ),
    FactKind(
        "release_tool",
        "release tool",
        Holds.NAME,
        "The tool's name",
        advice=[
            Advice(
                ["release"],
                Cost.BROKEN,
                ["Releases use {value} (see {file}).", "Releases use {value}."],
                proven_only=True,
            )
        ],
        for_lead=True,
    ),
)

"""The kinds of fact about where things are, and about what the project has written down."""

from agentteam.probing.kinds.model import Advice, Cost, FactKind, Holds

_DESIGNERS = ("researcher", "planner", "architect")
_REVIEWERS = ("reviewer", "critic")
# A folder that is named for tests, unlike `packages`.
NAMED_FOR_TESTS = r"(?i)^t$|test|spec|e2e|cypress|features"

KINDS = (
    FactKind(
        "manifest",
        "manifest",
        Holds.PATH,
        "Of the product, not one that only serves its docs, assets or tooling",
        advice=[
            Advice(
                ["fact-checker"],
                Cost.DETOUR,
                ["To learn which version is in use, start from {value}."],
            )
        ],
    ),
    FactKind(
        "component",
        "component",
        Holds.PATH,
        "The folder of a part of a monorepo or polyglot repository, largest first. Never the root",
        for_lead=True,
    ),
    FactKind(
        "test_dir",
        "test folder",
        Holds.PATH,
        "Up to four folders that hold nearly all the tests, or `.`. There is one if and only if a "
        "file holds a test",
        advice=[
            Advice(
                ["tester"],
                Cost.STUCK,
                ["Tests are in {value}."],
                unless_narrowed_by="test_suite_dir",
                if_found_like=NAMED_FOR_TESTS,
                unless_found_like="^src/test$",  # Every JVM project has it.
                needs_all=True,
                needs_best=True,
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "spec_dir",
        "spec folder",
        Holds.PATH,
        "A folder of PRDs, specs, RFCs, proposals, ADRs or design docs",
        advice=[
            Advice(
                ["coder"],
                Cost.OFF_STYLE,
                ["Specs or decisions are in {value}: read any that covers your task."],
            ),
            Advice(
                _DESIGNERS,
                Cost.SENT_BACK,
                [
                    "Specs and earlier decisions are in {value}: read those on your topic first, "
                    "and say when you depart from one."
                ],
            ),
            Advice(
                ["spec-reviewer"],
                Cost.BROKEN,
                ["Specs are in {value}: the one that covers the request is part of it."],
            ),
        ],
        for_lead=True,
    ),
    FactKind(
        "docs_dir",
        "docs folder",
        Holds.PATH,
        "A folder of prose, or one that a generator of docs builds. Generated HTML does not count, "
        "nor a folder of nothing but specs. Where it is only for one part of a "
        "monorepo, its `paths` are that part",
        advice=[
            Advice(
                ["documenter"],
                Cost.SENT_BACK,
                ["The docs of {paths} are in {value}.", "The docs are in {value}."],
                unless_narrowed_by="docs_pages_dir",
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "migrations_dir",
        "migrations folder",
        Holds.PATH,
        "A folder of database migrations. Its `command` makes a new one, and its `detail` is "
        "`database` where that command needs one running",
        advice=[
            Advice(
                ["coder", *_REVIEWERS],
                Cost.BROKEN,
                [
                    "A schema change needs a new migration: for {value}, run {command} with the "
                    "{detail} running.",
                    "A schema change needs a new migration: for {value}, run {command}.",
                    "For a change to the database's schema, see the migrations in {value}.",
                ],
                at_most=8,
            ),
            Advice(
                ["planner", "database-reviewer"],
                Cost.BROKEN,
                ["Migrations are in {value}."],
                at_most=8,
            ),
        ],
        for_lead=True,
    ),
    FactKind(
        "rules_file",
        "rules file",
        Holds.PATH,
        "CLAUDE.md, AGENTS.md or CONTRIBUTING, at the root or directly in `.claude/`, `.github/` "
        "or `docs/`, and Copilot's instructions where there is neither of the first two. One that "
        "only copies, imports or points to another has that one as its `source`. A guide that "
        "asks nothing of a change has the `detail` `no rules`, and no role is sent to it",
        advice=[
            Advice(
                ["coder"],
                Cost.SENT_BACK,
                ["Follow {value}."],
                originals_only=True,
                unless_detail=True,
            ),
            Advice(
                _REVIEWERS,
                Cost.BROKEN,
                ["Review against {value}."],
                originals_only=True,
                unless_detail=True,
            ),
            Advice(
                _DESIGNERS,
                Cost.SENT_BACK,
                ["The project's rules are in {value}."],
                unless_detail=True,
                originals_only=True,
            ),
        ],
        for_lead=True,
    ),
    FactKind(
        "nested_rules_file",
        "nested rules file",
        Holds.PATH,
        "A rules file further down, and a CONTRIBUTING only at the top of a part of the product. "
        "None in a tree under another licence. Its `dir` is the folder that it is for",
        advice=[
            Advice(
                ["coder", *_REVIEWERS],
                Cost.SENT_BACK,
                ["Read the rules file nearest to the changed code, such as {value}."],
                at_most=1,
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "architecture_doc",
        "architecture doc",
        Holds.PATH,
        "A document on how the project is put together",
        advice=[
            Advice(_DESIGNERS, Cost.SENT_BACK, ["The architecture is described in {value}."]),
            Advice(
                ["coder", *_REVIEWERS],
                Cost.OFF_STYLE,
                ["For a change that crosses modules, read {value}."],
                at_most=2,
            ),
        ],
        for_lead=True,
    ),
    FactKind(
        "release_doc",
        "release doc",
        Holds.PATH,
        "A releasing guide, or a contributor guide with a section on it",
        advice=[Advice(["release"], Cost.BROKEN, ["First read about releasing in {value}."])],
        for_lead=True,
    ),
    FactKind(
        "release_workflow",
        "release workflow",
        Holds.PATH,
        "A CI file that publishes a package, image or release. Deploying a service or site is not "
        "publishing. `detail` is the pattern for its tags, where nothing else starts it by itself",
        advice=[
            Advice(
                ["release"],
                Cost.BROKEN,
                [
                    "A tag that fits {detail} starts CI's release steps, in {value}.",
                    "CI has release steps in {value}: read the triggers before any push or tag.",
                ],
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "changelog",
        "changelog",
        Holds.PATH,
        "The file that lists what each release changed. Without a sign that it is kept, it has "
        "the `detail` `unconfirmed`, and no role is sent to it",
        advice=[
            Advice(
                ["release"],
                Cost.SENT_BACK,
                ["Past changes are listed in {value}. See in git whether a bot adds them."],
                unless=["generated_changelog", "changelog_fragments", "changelog_entry"],
                unless_detail=True,
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "rule",
        "rule",
        Holds.QUOTE,
        "Up to two binding sentences from a rules file for the whole repository. Only English ones "
        "are recognised, and none inside code, comments or tables",
        advice=[
            Advice(_REVIEWERS, Cost.STUCK, ["{file} says: {value}", "A rule: {value}"], at_most=2)
        ],
    ),
    FactKind(
        "slash_command",
        "slash command",
        Holds.CODE,
        "`/name`, for each of the project's own commands and skills",
        for_lead=True,
    ),
    FactKind(
        "agent_launcher",
        "agent launcher",
        Holds.CODE,
        "The whole invocation of a task or script that starts a coding agent",
        per_folder=True,
        for_lead=True,
    ),
    FactKind(
        "visibility",
        "visibility",
        Holds.NAME,
        "`public` or `private`, going by the licence and README. Only the host knows, so this is "
        "a hint",
    ),
)

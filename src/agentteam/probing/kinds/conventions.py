"""The kinds of fact about how a project writes its code and its tests."""

from agentteam.probing.kinds.model import Advice, CommandUse, Cost, FactKind, Holds

_REVIEWERS = ("reviewer", "critic")
_WRITERS_AND_REVIEWERS = ("coder", "reviewer")
END_TO_END_FOLDER = r"(?i)(^|[/_.-])(e2e|cypress|playwright|end-?to-?end)($|[/_.-])"
_BESIDE_CODE = (
    "In {folder}, put a unit test beside its code, as {value}.",
    "Put a unit test beside its code, as {value}.",
)

_TESTS = (
    FactKind(
        "test_library",
        "test library",
        Holds.NAME,
        "A library for mocks or test data that one test in fifteen of the main suite uses, or one "
        "for assertions that one in four uses",
        advice=[Advice(["tester"], Cost.STUCK, ["Tests use {value}."], at_most=5)],
    ),
    FactKind(
        "test_suite_dir",
        "test suite",
        Holds.PATH,
        "A folder with a fair share of the tests and nothing else, where `test_dir` is wider. "
        "Where the suites are not nearly all of the tests, `detail` says what they hold most of",
        advice=[
            Advice(
                ["tester"],
                Cost.STUCK,
                ["Most {detail} are in {value}.", "Look for a suite to extend in {value}."],
                unless_found_like=END_TO_END_FOLDER,
            ),
            Advice(
                ["tester"],
                Cost.STUCK,
                ["End-to-end tests are in {value}."],
                if_found_like=END_TO_END_FOLDER,
            ),
        ],
    ),
    FactKind(
        "test_beside_code",
        "tests beside the code",
        Holds.CODE,
        "The pattern for the names of tests, where most sit beside the code and need not",
        advice=[
            Advice(["tester"], Cost.STUCK, _BESIDE_CODE),
            Advice(["coder"], Cost.DETOUR, _BESIDE_CODE),
        ],
    ),
    FactKind(
        "test_file_name",
        "test file name",
        Holds.CODE,
        "The pattern for the names of most tests, where the language has no usual one or another. "
        "`detail` is their suffix, where another language has tests too",
        advice=[
            Advice(
                ["tester"],
                Cost.STUCK,
                [
                    "In {folder}, name a test file like {value}.",
                    "Name a {detail} test file like {value}.",
                    "Name a test file like {value}.",
                ],
            )
        ],
    ),
    FactKind(
        "test_helper",
        "test helper",
        Holds.PATH,
        "The project's own module that many tests import, or one that they get without an "
        "import. `detail` is what they take from it most, if it is defined there. Where it serves "
        "one folder of the suite, its `paths` are that folder",
        advice=[
            Advice(
                ["tester"],
                Cost.STUCK,
                [
                    "For a test in {paths}, reuse {detail} from {value}.",
                    "For a test in {paths}, reuse the helpers in {value}.",
                    "Reuse {detail} from {value}.",
                    "Reuse the test helpers in {value}.",
                ],
            )
        ],
        detail_is_code=True,
    ),
    FactKind(
        "test_data_dir",
        "test data folder",
        Holds.PATH,
        "The one folder that holds most of the tests' fixtures, and that they read",
        advice=[Advice(["tester"], Cost.OFF_STYLE, ["Test data is in {value}."])],
    ),
    FactKind(
        "coverage_floor",
        "coverage floor",
        Holds.CODE,
        "The setting that fails a coverage run when too little code is tested",
        advice=[
            Advice(
                ["coder", "tester"],
                Cost.STUCK,
                ["Coverage must not fall below {value} in {file}.", "Coverage must meet {value}."],
                at_most=1,
            )
        ],
    ),
    FactKind(
        "fatal_warnings",
        "fatal warnings",
        Holds.CODE,
        "The setting that makes a warning fail a test",
        advice=[
            Advice(
                ["tester", "debugger"],
                Cost.OFF_STYLE,
                ["A warning fails a test: fix its cause, and leave {value} alone."],
                at_most=1,
            )
        ],
    ),
)

_DOCUMENTS = (
    FactKind(
        "convention_doc",
        "convention doc",
        Holds.PATH,
        "A style guide or coding standard, or Copilot's instructions beside another rules file",
        advice=[
            Advice(["coder"], Cost.SENT_BACK, ["Follow {value}."], at_most=2),
            Advice(_REVIEWERS, Cost.BROKEN, ["Review against {value}."], at_most=2),
        ],
    ),
    FactKind(
        "development_doc",
        "development guide",
        Holds.PATH,
        "A guide to working on the project, beside CONTRIBUTING",
        advice=[
            Advice(
                ["coder", "debugger"],
                Cost.OFF_STYLE,
                ["If you are stuck, read {value}."],
                at_most=1,
            )
        ],
    ),
    FactKind(
        "testing_doc",
        "testing guide",
        Holds.PATH,
        "A guide to the project's own tests, or the README of a test folder",
        advice=[
            Advice(
                ["tester"],
                Cost.SENT_BACK,
                [
                    "Before you add a test in {paths}, read {value}.",
                    "Before you write a test, read {value}.",
                ],
            )
        ],
    ),
    FactKind(
        "review_doc",
        "review guide",
        Holds.PATH,
        "What the project asks of a review",
        advice=[Advice(_REVIEWERS, Cost.BROKEN, ["Review against {value}."], at_most=1)],
    ),
    FactKind(
        "threat_model",
        "threat model",
        Holds.PATH,
        "A document on what the project defends against, and what it does not",
        advice=[Advice(["auditor"], Cost.BROKEN, ["Read the threat model in {value} first."])],
    ),
    FactKind(
        "writing_doc",
        "writing guide",
        Holds.PATH,
        "The style guide for the docs",
        advice=[Advice(["documenter"], Cost.SENT_BACK, ["Follow {value}."])],
    ),
    FactKind(
        "docs_pages_dir",
        "docs pages",
        Holds.PATH,
        "Where the pages are, in a docs folder that is a whole site",
        advice=[Advice(["documenter"], Cost.SENT_BACK, ["Write pages in {value}."], at_most=2)],
    ),
    FactKind(
        "deploy_config",
        "deploy config",
        Holds.PATH,
        "The settings of a tool that puts the product into service, such as Kamal",
        advice=[Advice(["release"], Cost.STUCK, ["Deploys are set up in {value}."], at_most=1)],
    ),
)

_CODE = (
    FactKind(
        "oldest_version",
        "oldest supported version",
        Holds.NAME,
        "Of a language or platform, as the manifest declares it. Not a pin of a tool",
        advice=[
            Advice(
                [*_WRITERS_AND_REVIEWERS, "researcher", "planner", "architect"],
                Cost.SENT_BACK,
                ["Code in {folder} must work on {value}.", "Code must work on {value}."],
                at_most=3,
            )
        ],
        per_folder=True,
    ),
    FactKind(
        "licence_header",
        "licence header",
        Holds.CODE,
        "The pattern for source files of which nine in ten start with a licence header",
        advice=[
            Advice(
                [*_WRITERS_AND_REVIEWERS, "tester"],
                Cost.STUCK,
                ["A new {value} file needs the license header if its neighbours have it."],
            )
        ],
    ),
    FactKind(
        "banned_api",
        "banned API",
        Holds.CODE,
        "What the project has told its linter to refuse. Its `paths` are where, and `detail` is "
        "what to use instead",
        advice=[
            Advice(
                _WRITERS_AND_REVIEWERS,
                Cost.STUCK,
                [
                    "In {paths}, use {detail} instead of {value}.",
                    "Use {detail} instead of {value}.",
                    # The config may have exceptions, so the line points there.
                    "In {paths}, lint restricts the use of {value} (see {file}).",
                    "Lint restricts the use of {value} (see {file}).",
                    "In {paths}, lint bans {value}.",
                    "Lint bans {value}.",
                ],
                at_most=5,
            )
        ],
        per_folder=True,
        detail_is_code=True,
    ),
    FactKind(
        "ban_list",
        "list of banned APIs",
        Holds.PATH,
        "A linter's config whose bans are too many or too intricate to name",
        advice=[
            Advice(
                _WRITERS_AND_REVIEWERS,
                Cost.STUCK,
                ["Some APIs are banned: see {value}."],
                at_most=2,
            )
        ],
    ),
    FactKind(
        "layer_rules",
        "layer rules",
        Holds.PATH,
        "A file that declares which parts of the code may import which",
        advice=[
            Advice(
                [*_WRITERS_AND_REVIEWERS, "planner", "architect"],
                Cost.SENT_BACK,
                ["An import between modules must keep to the rules in {value}."],
                at_most=2,
            )
        ],
    ),
    FactKind(
        "add_dependency_command",
        "adding a dependency",
        Holds.COMMAND,
        "Adds a dependency, where the ecosystem's default way would be wrong. `detail` is the "
        "manifest's name, where the repository has code of another ecosystem",
        advice=[
            Advice(
                ["coder"],
                Cost.OFF_STYLE,
                [
                    "To add a dependency in {folder}, run {value}.",
                    "To add a dependency to {detail}, run {value}.",
                    "To add a dependency, run {value}.",
                ],
                at_most=2,
                conjunction="or",
            )
        ],
        detail_is_code=True,
        effect=CommandUse.REWRITE,
    ),
    FactKind(
        "dependency_catalog",
        "shared dependency versions",
        Holds.PATH,
        "The file that holds versions for several packages. `detail` is how a package uses one",
        advice=[
            Advice(
                ["coder"],
                Cost.STUCK,
                [
                    "Shared dependency versions are in {value}: use one with {detail}.",
                    "Shared dependency versions are in {value}.",
                ],
                at_most=2,
            )
        ],
        detail_is_code=True,
    ),
)

_TRANSLATIONS = (
    FactKind(
        "translation_source",
        "source of translations",
        Holds.PATH,
        "The product's text in its original language. `detail` is the platform that owns the rest",
        advice=[
            Advice(
                [*_WRITERS_AND_REVIEWERS, "ui-reviewer"],
                Cost.SENT_BACK,
                [
                    "Add text to {value}, not to the other languages: {detail} owns those.",
                    "Translatable text goes in {value}.",
                ],
            )
        ],
    ),
    FactKind(
        "translation_catalogs",
        "translation catalogs",
        Holds.PATH,
        "A folder of catalogs that a tool fills, as gettext does. `detail` is the platform that "
        "owns them",
        advice=[
            Advice(
                [*_WRITERS_AND_REVIEWERS, "ui-reviewer"],
                Cost.SENT_BACK,
                [
                    "Do not translate by hand in {value}: {detail} owns the translations.",
                    "Write new text in the code, not in {value}: a tool extracts it.",
                ],
            )
        ],
    ),
    FactKind(
        "translation_library",
        "translation library",
        Holds.NAME,
        "What the code marks its text with, where there are translations",
        advice=[
            Advice(
                [*_WRITERS_AND_REVIEWERS, "ui-reviewer"],
                Cost.STUCK,
                ["Text that users see goes through {value}."],
                unless=["translation_source"],
            )
        ],
    ),
    FactKind(
        "translated_docs",
        "translated docs",
        Holds.PATH,
        "A folder of the docs in another language. Its `paths` are all such folders",
        advice=[
            Advice(
                ["documenter"],
                Cost.SENT_BACK,
                [
                    "Change the original page, not its translation in {paths}.",
                    "Change the original page, not its translation in {value}.",
                ],
            )
        ],
    ),
)

KINDS = (*_TESTS, *_DOCUMENTS, *_CODE, *_TRANSLATIONS)

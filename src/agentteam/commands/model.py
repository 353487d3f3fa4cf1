"""The records of the catalogue. Each field here is a key in the YAML.

With `tool_model`, this is the only definition of the format: the reader validates by these
annotations, and `tools.schema.json` is made from them and from the text below each field.
"""

from typing import Any, NamedTuple, TypeVar

from agentteam.commands.tool_model import (
    TOOL_RECORD_OF_KEY,
    Hint,
    Options,
    Rule,
    ShellVariable,
    Sign,
    Tool,
    build_record,
)


class ManagerSign(NamedTuple):
    """A file that shows which package manager a project uses."""

    manager: str
    """The package manager."""
    file: str
    """The file's name."""
    key: str = ""
    """A dotted key that the file, which is TOML, must have."""


class PackageManager(NamedTuple):
    """How the probe spells the commands of a package manager."""

    name: str
    """What `package_manager` and `manager_signs` call it."""
    run_program: str = ""
    """What stands before a program of the project's environment, such as `uv run`."""
    run_script: str = ""
    """What stands before a script of package.json, such as `npm run`."""
    short_scripts: tuple[str, ...] = ()
    """Patterns for the scripts that people run by the manager's name alone, as in `npm test`."""
    project_commands: tuple[str, ...] = ()
    """Subcommands that are a mistake in a project which has another package manager."""
    elsewhere_options: tuple[str, ...] = ()
    """Options with which a call leaves the project alone, such as `--global`."""


class Ecosystem(NamedTuple):
    """A kind of project, known by its manifest."""

    name: str
    """What `usual` commands call it."""
    manifests: tuple[str, ...]
    """File name patterns, the most telling first."""
    rank: int = 1000
    """Where one folder holds several ecosystems, the lowest rank wins a tie."""
    languages: tuple[str, ...] = ()
    """The languages of its code."""
    package_manager: str = ""
    """The package manager, unless one of `manager_signs` names another."""
    manager_signs: tuple[ManagerSign, ...] = ()
    """The first of these that is there names the package manager."""
    managers: tuple[PackageManager, ...] = ()
    """How the commands of its package managers are spelt."""
    lock_files: tuple[str, ...] = ()
    """File name patterns of the files that pin its dependencies."""
    one_project: bool = False
    """A manifest below another is one more file of the same project."""


class TestFileRule(NamedTuple):
    """Some files that hold tests, or serve them. In patterns, `*`, `?` and `[a-z]` are special."""

    names: tuple[str, ...] = ()
    """Patterns for a file's name. At the end, `.*` stands for one suffix."""
    folders: tuple[str, ...] = ()
    """Patterns for folders at any depth, or with a leading `/` at the root."""
    possible_names: tuple[str, ...] = ()
    """Names that other files have too. The probe looks inside these, and the guard ignores them."""
    possible_folders: tuple[str, ...] = ()
    """Folders in which the probe looks for tests, and which the guard ignores."""
    suffixes: tuple[str, ...] = ()
    """The guard applies the rule only to files with one of these suffixes."""
    except_suffixes: tuple[str, ...] = ()
    """The guard does not apply the rule to files with these suffixes."""
    any_case: bool = False
    """The folders, given in lower case, may be spelt in any letter case."""
    support: bool = False
    """A tester may write these files, but they do not show that the project has tests."""
    languages: tuple[str, ...] = ()
    """The probe tries the rule on the source files of these languages, or else on all files."""
    by_name_only: bool = False
    """The runner finds tests by their names, so it is not enough to lie in a test folder."""
    contains: str = ""
    """Text that a test holds, by which the probe confirms it."""
    matches: str = ""
    """The same as a regular expression. Only the built-in catalogue may use it."""
    inline_matches: str = ""
    """A regular expression for tests inside any source file, also for the built-in catalogue."""
    match: tuple[str, ...] = ()
    """Paths that the guard must take for tests by this rule."""
    not_match: tuple[str, ...] = ()
    """Paths that it must not take for tests by any rule."""


class CiAction(NamedTuple):
    """A reusable step of a CI system."""

    uses: tuple[str, ...]
    """Its names, in lower case and without a version. `*` is a wildcard."""
    runs: str = ""
    """The command that it comes down to. `{name}` or `{name:-default}` is that input."""
    does: tuple[str, ...] = ()
    """What it does, where no command says it."""


class Failure(NamedTuple):
    """Something in the output of a failed check that tells why it failed."""

    means: str
    """One of `findings`, `missing_tool`, `missing_variable` and `service_down`."""
    contains: str = ""
    """Text that the output holds."""
    matches: str = ""
    """The same as a regular expression, whose group `name` says what is missing or down. Only the
    built-in catalogue may use it.
    """
    match: tuple[str, ...] = ()
    """Output that this must fit."""
    not_match: tuple[str, ...] = ()
    """Output that this must not fit."""


FAILURE_MEANINGS = ("findings", "missing_tool", "missing_variable", "service_down")


class Repair(NamedTuple):
    """Another way to start a check, which `verify --fresh` tries if a tool or module is missing."""

    language: str
    """The language of the tools that it can help."""
    file: str = ""
    """A file that must be in the check's folder or above it, once the set-up has run."""
    prefix: str = ""
    """What to put before the command, such as `uv run`."""
    module_prefix: str = ""
    """What to put before the tool to start it as a module, such as `python -m`."""
    set_up: str = ""
    """A command to run first. `{extra}` and `{group}` are those of pyproject.toml."""


class Install(NamedTuple):
    """How a project's dependencies are installed. Of several, the first that fits is used."""

    ecosystem: str
    """The kind of project."""
    run: str
    """The command. It must end by itself, and leave the lock file alone."""
    commands: tuple[str, ...]
    """How such an install starts, in CI or in a task."""
    package_manager: str = ""
    """The package manager that the project must use."""
    when: tuple[Sign, ...] = ()
    """One of these must be there."""
    unless: tuple[Sign, ...] = ()
    """None of these may be there."""
    options: Options = Options()
    """The options that decide what is installed. They are taken over from CI's own line."""
    lenient_options: tuple[str, ...] = ()
    """Options that only let an install succeed. Any file that deploys or explains it may ask."""
    if_stale: str = ""
    """The command for a lock file that may not fit the manifest."""
    forgiving: tuple[str, ...] = ()
    """Installs that put up with a stale lock file. Where CI runs one, `if_stale` is used."""
    freeze: str = ""
    """A `NAME=value` that keeps any call of the package manager from changing the lock file."""
    in_project: str = ""
    """A `NAME=value` that puts the environment in `.venv`, where it would be kept elsewhere."""
    group_option: str = ""
    """The option that asks for a group of dependencies."""
    extra_option: str = ""
    """The option that asks for an extra."""
    add: str = ""
    """The command that installs one more package, and records it nowhere."""
    match: tuple[str, ...] = ()
    """Lines that are such an install."""
    not_match: tuple[str, ...] = ()
    """Lines that are not."""


class Package(NamedTuple):
    """The package that some programs come from."""

    ecosystem: str
    """Whose registry has it, or `system`, `shell`, `toolchain` or `subcommand`."""
    programs: tuple[str, ...]
    """The programs, or the modules that `python -m` starts."""
    name: str = ""
    """The package. Without a name, each program is in the package of its own name."""
    comes_with: tuple[str, ...] = ()
    """Patterns for other packages that install this one."""
    needs_project: bool = False
    """It has to be in the project's environment, mostly to import its code or plugins."""
    is_global: bool = False
    """Unless the project lists it, the roles are told that it is installed separately."""
    is_plugin: bool = False
    """It does not bring the programs. They need it too, as `when` and `arguments` say."""
    when: tuple[Sign, ...] = ()
    """A plugin is needed where one of these is there."""
    arguments: tuple[str, ...] = ()
    """A plugin is needed by a call that has one of these. `*` is a wildcard."""


class Preparation(NamedTuple):
    """A command that makes files which tests need and git ignores."""

    commands: tuple[str, ...]
    """How it starts. Where CI runs it before the tests, so does the set-up."""
    uses_database: bool = False
    """It is trusted only in the project's own set-up task, and only if tests need no service."""
    ecosystem: str = ""
    """The kind of project that `run` is for."""
    run: str = ""
    """The command for a project that has one of `when`, even if nothing says to run it."""
    when: tuple[Sign, ...] = ()
    """One of these must be there."""
    unless: tuple[Sign, ...] = ()
    """None of these may be there."""
    match: tuple[str, ...] = ()
    """Lines that are this preparation."""
    not_match: tuple[str, ...] = ()
    """Lines that are not."""


class ToolShell(NamedTuple):
    """An environment manager that provides the tools of a whole repository."""

    env_manager: str
    """The value of the `env_manager` fact."""
    install: str
    """The command that fetches the tools, and ends."""
    file: str = ""
    """The file that must have shown it, where the manager has several kinds."""
    starts: str = ""
    """What stands before a command that needs those tools."""
    takes_text: bool = False
    """The command is handed over as one argument."""
    optional: bool = False
    """Many projects offer it and do not need it, so it is left out unless CI or direnv uses it."""


class Generator(NamedTuple):
    """A tool that writes files which are then committed."""

    headers: tuple[str, ...] = ()
    """Words, in lower case, by which the header of such a file names the tool."""
    calls: tuple[str, ...] = ()
    """How a task starts it: the program, with any arguments that the call must have."""
    config: tuple[str, ...] = ()
    """Patterns for the file in whose folder it is run."""
    config_needs: tuple[str, ...] = ()
    """Texts of which one must be in that file."""
    run: str = ""
    """The command, where the project has that file and no task for it."""
    own_command_first: bool = False
    """`run` goes before any task, since the tasks that call it are there for something else."""
    needs_database: bool = False
    """It reads a running database that something else must migrate, so no command is given."""
    outputs: tuple[str, ...] = ()
    """Patterns, from the config's folder, for the files that it writes without a header."""
    output_after: str = ""
    """The text in the config that is followed by the folder that it writes."""
    source: str = ""
    """What people edit instead: a pattern, or a path from the config's folder."""
    source_after: str = ""
    """The text in the config that is followed by the path of that."""
    match: tuple[str, ...] = ()
    """Headers that this entry must take."""
    not_match: tuple[str, ...] = ()
    """Headers that it must not take."""


class Recipe(NamedTuple):
    """How a tool does a job beside the everyday checks."""

    job: str
    """One of `migration`, `snapshots`, `fix`, `slow_suite`, `package_test`, `single_test`,
    `ci_check` and `audit`.
    """
    run: str = ""
    """The command. Each `{name}` is filled in as the project spells it."""
    calls: tuple[str, ...] = ()
    """How a task or CI starts the tool: the program, with any arguments that it must have."""
    ecosystem: str = ""
    """It is tried in each project of this ecosystem. Without one, it is tried at the root."""
    when: tuple[Sign, ...] = ()
    """One of these must be there."""
    patterns: tuple[str, ...] = ()
    """The files that it works on, of which the project must have one."""
    contains: str = ""
    """Words that such a file must hold."""
    adds: str = ""
    """For snapshots, in place of `run`: the option to add to the command that runs one test.

    For a migration: what a task that ends in one of the `calls` must be given.
    """
    needs_database: bool = False
    """For a migration: the tool compares the code with a running database."""
    decided_by: tuple[str, ...] = ()
    """For a check: the environment variables that decide what it reports."""
    keeps_arguments: bool = False
    """For a fix: `run` is given the other arguments of the check's call."""
    without: tuple[str, ...] = ()
    """Those of them that are left out. `*` is a wildcard."""
    match: tuple[str, ...] = ()
    """Commands that `calls` must take."""
    not_match: tuple[str, ...] = ()
    """Commands that it must not take."""


RECIPE_JOBS = (
    "migration",
    "snapshots",
    "fix",
    "slow_suite",
    "package_test",
    "single_test",
    "ci_check",
    "audit",
)


class TestFramework(NamedTuple):
    """What tests are written for."""

    name: str
    """The value of the `test_framework` fact."""
    matches: str = ""
    """A regular expression that gives a test of it away, for the built-in catalogue only. Without
    one, the framework counts wherever a row finds it set up.
    """
    always_imported: bool = False
    """Its tests import it, so a test that imports nothing is not one of them."""
    end_to_end: bool = False
    """It drives a browser, and is listed after the others."""
    takes_over: str = ""
    """Once it is set up, it also runs the tests of this other framework."""
    match: tuple[str, ...] = ()
    """Lines of tests that must be taken for this framework's."""


class TestLibrary(NamedTuple):
    """A library for assertions, mocks or test data, which new tests should use too."""

    name: str
    """What its users call it."""
    used_as: tuple[str, ...]
    """Texts of which a test that uses it holds one."""
    dependency: str = ""
    """A package that the project must also ask for, where those texts are not proof enough."""
    for_assertions: bool = False
    """Any test could use it, so it is the project's way only if many do."""


class TestLanguage(NamedTuple):
    """How the tests in some languages are written."""

    suffixes: tuple[str, ...]
    """The suffixes of their files, in lower case."""
    frameworks: tuple[TestFramework, ...] = ()
    """The first whose mark a test has is its framework."""
    libraries: tuple[TestLibrary, ...] = ()
    """What the tests may use beside a framework."""
    import_matches: str = ""
    """A regular expression for an import, for the built-in catalogue only. Each group whose name
    starts with `module` is what is imported, and `names` is what is taken from it.
    """
    imports_folders: bool = False
    """An import names a folder and not a file."""
    helpers_are_classes: bool = False
    """A test uses a helper by the name of its class, which is also the name of its file."""
    loaded_helpers: tuple[str, ...] = ()
    """Patterns for the files and folders of helpers that tests can use without an import."""
    namings: tuple[str, ...] = ()
    """The ways to name a test file, without the suffix. The first that fits counts."""
    usual_naming: str = ""
    """The one of those that nearly every project has, and that no role needs to be told."""


class OldestVersion(NamedTuple):
    """Where a project declares the oldest version of its language or platform that it supports."""

    name: str
    """What people call that version, with `{version}` for its number."""
    in_ecosystems: tuple[str, ...]
    """It is looked for in the projects of these ecosystems."""
    paths: tuple[str, ...]
    """Files in the project's folder. `*` is a wildcard."""
    matches: str
    """A regular expression, for the built-in catalogue only. Its group `version` is a version or a
    range, and the lowest of all that are found counts.
    """
    unless_matches: str = ""
    """A regular expression for a file in which the version means something else."""
    or_above: bool = False
    """A project without its own takes it from a folder above."""
    match: tuple[str, ...] = ()
    """Text that declares version 11."""
    not_match: tuple[str, ...] = ()
    """Text that declares none."""


class NewDependency(NamedTuple):
    """How a project adds a dependency, where the ecosystem's usual way would be wrong."""

    ecosystem: str
    """It is tried in the main projects of this ecosystem."""
    when: tuple[Sign, ...]
    """One of these must be there."""
    run: str = ""
    """The command, with `NAME` for the dependency."""
    run_in_workspace: str = ""
    """The command for a member of a workspace, with `PACKAGE` for the member."""
    shared_as: str = ""
    """Instead of a command: the sign's file holds the versions, and this is how others use one."""


class TranslationTool(NamedTuple):
    """A platform on which people translate, or a library that the code marks its text with."""

    name: str
    """What its users call it."""
    when: tuple[Sign, ...]
    """One of these must be there, at the root or in one of the main projects."""
    is_platform: bool = False
    """It owns the translations, and overwrites edits to them."""
    extracts: bool = False
    """It writes the file in the original language too, from the text in the code."""


class BanRule(NamedTuple):
    """A linter's rule with which a project bans APIs of its own choice."""

    paths: tuple[str, ...]
    """Patterns for the linter's config, which is JSON, YAML, TOML or JavaScript."""
    keys: tuple[str, ...]
    """The rule's names, at any depth of the config."""
    matches: str = ""
    """A regular expression that the config holds if the rule is on. Built-in rules only."""
    unless_matches: str = ""
    """The same for a config that turns it off."""
    list_keys: tuple[str, ...] = ()
    """The keys inside the rule that lead to the bans. `*` is any key of a table."""
    name_keys: tuple[str, ...] = ()
    """The keys of one ban that say what is banned. Without any, bans are keyed by their names."""
    narrowing_keys: tuple[str, ...] = ()
    """A ban with one of these keys bans less than it names."""
    scope_keys: tuple[str, ...] = ()
    """Keys around a ban that hold the patterns of the files that it is for."""
    names_are_regexes: bool = False
    """What is banned is written as a regular expression."""
    match: tuple[str, ...] = ()
    """Configs, saved as the first of `paths`, that ban `old.api` and nothing else."""
    not_match: tuple[str, ...] = ()
    """Configs that ban nothing outright."""


class CatalogueFile(NamedTuple):
    """What agentteam knows of some tools."""

    tools: tuple[Tool, ...] = ()
    """Programs, and what their calls do."""
    ecosystems: tuple[Ecosystem, ...] = ()
    """Kinds of project."""
    test_files: tuple[TestFileRule, ...] = ()
    """Which files are tests."""
    option_rules: tuple[Rule, ...] = ()
    """Options that mean the same to every program. For each, the first rule that fits counts."""
    task_words: tuple[Hint, ...] = ()
    """What a word in the name of a task suggests."""
    local_task_words: tuple[str, ...] = ()
    """With one of these words in its name, a task neither publishes nor deploys."""
    local_task_verbs: tuple[str, ...] = ()
    """The same, for words that count only at the start of the name."""
    mcp_verbs: tuple[Hint, ...] = ()
    """What a word in the name of an MCP tool suggests: `look`, `rewrite` or `deploy`."""
    subcommand_hints: tuple[Hint, ...] = ()
    """What the first operand of an unknown program suggests."""
    variables: tuple[Hint, ...] = ()
    """What setting a variable does. The names are patterns for `NAME=value`."""
    shell_variables: tuple[ShellVariable, ...] = ()
    """Which variables a role that only checks may set. The first entry that fits decides."""
    hooks: tuple[Hint, ...] = ()
    """What the id of a pre-commit hook suggests."""
    actions: tuple[CiAction, ...] = ()
    """Reusable CI steps."""
    installs: tuple[Install, ...] = ()
    """How dependencies are installed."""
    packages: tuple[Package, ...] = ()
    """Which packages programs come from."""
    preparations: tuple[Preparation, ...] = ()
    """What may have to run between the install and the tests."""
    shells: tuple[ToolShell, ...] = ()
    """Environment managers that provide tools."""
    ci_variables: tuple[str, ...] = ()
    """Patterns for the variables that serve CI itself, and are kept out of a test command."""
    ci_packages: tuple[str, ...] = ()
    """Patterns for the Python packages that serve CI itself, and are kept out of the set-up."""
    ci_actions: tuple[str, ...] = ()
    """Patterns for the actions that set up only what serves CI, or what a developer has."""
    ci_programs: tuple[str, ...] = ()
    """Patterns for the programs that serve CI itself, and that no check needs."""
    outside_tools: tuple[str, ...] = ()
    """Programs that code starts and no manifest lists. CI's steps and guides are read for them."""
    failures: tuple[Failure, ...] = ()
    """What the output of a failed check means."""
    repairs: tuple[Repair, ...] = ()
    """Other ways to start a check."""
    generators: tuple[Generator, ...] = ()
    """Tools that write committed files."""
    recipes: tuple[Recipe, ...] = ()
    """Commands for the jobs beside the everyday checks."""
    test_languages: tuple[TestLanguage, ...] = ()
    """The frameworks, libraries, helpers and names of tests."""
    oldest_versions: tuple[OldestVersion, ...] = ()
    """Where projects declare the oldest version that they support."""
    new_dependencies: tuple[NewDependency, ...] = ()
    """How projects add a dependency. The first command and the first file that fit count."""
    translation_tools: tuple[TranslationTool, ...] = ()
    """Platforms and libraries for translations."""
    ban_rules: tuple[BanRule, ...] = ()
    """Linters' rules that ban APIs."""


# The record that each key holds, wherever the key stands. Reading the annotations instead would
# slow every start of the hook. A test holds the two together.
RECORD_OF_KEY: dict[str, Any] = {
    **TOOL_RECORD_OF_KEY,
    "actions": CiAction,
    "ban_rules": BanRule,
    "ecosystems": Ecosystem,
    "failures": Failure,
    "frameworks": TestFramework,
    "generators": Generator,
    "installs": Install,
    "libraries": TestLibrary,
    "manager_signs": ManagerSign,
    "managers": PackageManager,
    "new_dependencies": NewDependency,
    "oldest_versions": OldestVersion,
    "packages": Package,
    "preparations": Preparation,
    "recipes": Recipe,
    "repairs": Repair,
    "shells": ToolShell,
    "test_files": TestFileRule,
    "test_languages": TestLanguage,
    "translation_tools": TranslationTool,
}

_Record = TypeVar("_Record")


def record(kind: type[_Record], data: dict[str, Any]) -> _Record:
    """The record of this kind that validated plain data stands for."""
    return build_record(kind, data, RECORD_OF_KEY)

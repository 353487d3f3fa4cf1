"""The records that describe a program. They are part of the format that `model` defines.

They stand apart because the hook needs no others, and each record takes time to define.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar


class Options(NamedTuple):
    """How a program reads its options."""

    takes_value: tuple[str, ...] = ()
    """Harmless options that are followed by a value."""
    flags: tuple[str, ...] = ()
    """Harmless options that stand alone."""
    folder: tuple[str, ...] = ()
    """Options whose value is the folder to work in."""
    risky: tuple[str, ...] = ()
    """Options that are followed by a value, and bring in other code or write a file."""
    combine: bool = False
    """Short options can be joined, so that `-Da` is `-D -a`."""
    end_at_operand: bool = False
    """What follows the first operand belongs to that operand, as after `node script.js`."""


class Rule(NamedTuple):
    """What some calls of a program do. Of a tool's rules, the first that fits decides."""

    does: tuple[str, ...]
    """The effects of such a call."""
    subcommands: tuple[str, ...] = ()
    """The call starts with one of these, such as `run` or `insta test`. `*` is a wildcard."""
    arguments: tuple[str, ...] = ()
    """The call has one of these anywhere. `-o=x` also fits `-o x`. `*` is a wildcard."""
    bare: bool = False
    """The call has no operand after its subcommand."""
    any_arguments: bool = False
    """The rule holds whatever else is given. Otherwise the guard trusts only `match` itself."""
    never_certain: bool = False
    """The project's settings decide what it does, so the guard does not even trust `match`."""
    formats_operands: bool = False
    """Given paths, the call rewrites those and nothing else."""
    match: tuple[str, ...] = ()
    """Commands that this rule must decide."""
    not_match: tuple[str, ...] = ()
    """Commands that this rule must not decide."""


class Wrapper(NamedTuple):
    """A way in which a program starts another command, as `uv run` does."""

    subcommands: tuple[str, ...] = ()
    """The call starts with one of these."""
    options: Options = Options()
    """The options between the subcommand and the command, beside the program's own."""
    own_operands: int = 0
    """How many operands come before the command, as the duration does after `timeout`."""
    command_after: tuple[str, ...] = ()
    """Words that mark where the command starts, such as `--`."""
    needs_marker: bool = False
    """Without one of `command_after`, the call starts no command."""
    runs_file: bool = False
    """It is an interpreter, so the command's first word is a source file."""
    package_options: tuple[str, ...] = ()
    """Options whose value is a package to download for the command, as `--with` is for uv."""
    known_packages: tuple[str, ...] = ()
    """The packages that a role may add that way. Any other is code that nobody has chosen."""
    does: tuple[str, ...] = ()
    """What the wrapper adds to the effects of the command."""
    match: tuple[str, ...] = ()
    """Calls that wrap the command `tool arg`."""
    not_match: tuple[str, ...] = ()
    """Calls that this wrapper must not take."""


class Tasks(NamedTuple):
    """How a task runner is asked for the project's own tasks."""

    run_words: tuple[str, ...] = ()
    """Subcommands that may stand before the name, such as `run`."""
    needs_run_word: bool = False
    """Without one of `run_words`, the call runs no task."""
    bare_names: tuple[str, ...] = ()
    """Tasks that need no run word even so, as in `npm test`."""
    test_aliases: tuple[str, ...] = ()
    """Other names for the task `test`, as in `npm t`."""
    checks_by_default: bool = False
    """Given no task, it runs the project's checks."""
    own_commands: tuple[str, ...] = ()
    """Subcommands that are never a task, unless a run word comes first."""
    has_other_commands: bool = False
    """A name that is no task may be a built-in command or an installed program."""
    several: bool = False
    """Each operand is a task. Otherwise the first is, and the rest are its arguments."""
    name_options: tuple[str, ...] = ()
    """Options whose value names tasks, as `-e` does for tox."""
    file_options: tuple[str, ...] = ()
    """Options whose value is another file of tasks."""
    package_options: tuple[str, ...] = ()
    """Options or subcommands whose value picks packages of the workspace."""
    all_packages: tuple[str, ...] = ()
    """Options or subcommands that pick every package of the workspace."""
    fans_out: bool = False
    """Every call runs across the workspace."""
    package_scripts: bool = False
    """Its tasks are the scripts of package.json."""
    match: tuple[str, ...] = ()
    """Calls that ask for the task `test`."""
    not_match: tuple[str, ...] = ()
    """Calls that do not."""


class Goals(NamedTuple):
    """Marks a build tool that takes a list of goals. The rules are tried on each goal."""

    module_separator: str = ""
    """What stands between a module and its goal, as `:` does in `:app:test`."""
    targets: tuple[str, ...] = ()
    """Patterns for the operands that are no goals, but what the goals work on."""


class Files(NamedTuple):
    """What a program does with the files that it is given, where that is all that it does."""

    operands: str
    """What becomes of them: `named` (nothing), `read`, `written`, `removed`, `made_folders`,
    `copied`, `moved`, `linked`, or `filtered` (the first is read, and the second written).
    """
    pattern_first: bool = False
    """The first operand is a pattern or a mode, unless one of `pattern_options` is given."""
    pattern_options: tuple[str, ...] = ()
    """Options that stand in for that first operand."""
    content_follows: bool = False
    """It takes one path, and any further operand is the text to write."""
    read_options: tuple[str, ...] = ()
    """Options whose value is a file to read."""
    write_options: tuple[str, ...] = ()
    """Options whose value is a file to write, or the folder to copy into."""
    glob_options: tuple[str, ...] = ()
    """Options whose value is a pattern for the files to read."""
    names_only_options: tuple[str, ...] = ()
    """Options with which it shows no file's content."""
    in_place_options: tuple[str, ...] = ()
    """Options with which it also writes the files that it reads."""
    risky_options: tuple[str, ...] = ()
    """Options with which it starts another program, or does something else that is not followed."""
    send_options: tuple[str, ...] = ()
    """Options with which it sends data to the address that it is given."""
    method_options: tuple[str, ...] = ()
    """Options whose value is the HTTP method. Any but GET and HEAD counts as sending."""
    does: tuple[str, ...] = ()
    """What every call does besides."""
    prints_names: bool = False
    """It prints file names or numbers, which another command cannot mistake for options."""
    passes_lines: bool = False
    """It prints some of the lines that it is fed."""
    match: tuple[str, ...] = ()
    """Calls that read or change the file `a.txt`."""
    not_match: tuple[str, ...] = ()
    """Calls that do not."""


OPERAND_USES = (
    "named",
    "read",
    "written",
    "removed",
    "made_folders",
    "copied",
    "moved",
    "linked",
    "filtered",
)


class ShellVariable(NamedTuple):
    """Variables that change how a program reports or which tests it picks, and nothing else."""

    names: tuple[str, ...]
    """Their names. `*` is a wildcard."""
    values: tuple[str, ...] = ("*",)
    """Each word of the value must fit one of these. For `PATH`, each folder must."""
    excluding: tuple[str, ...] = ()
    """Neither the name nor a word of the value may fit one of these."""
    steers_shell: bool = False
    """The opposite: they change what runs, even without `export`."""
    match: tuple[str, ...] = ()
    """Settings, as `NAME=value`, that this entry must take."""
    not_match: tuple[str, ...] = ()
    """Settings that it must not take."""


class Sign(NamedTuple):
    """Something that a project has. Give one of the first four keys."""

    file: str = ""
    """A path from the project's folder. `*` is a wildcard, and a folder ends in `/`."""
    test_file: str = ""
    """A test file whose name ends in this."""
    dependency: str = ""
    """A package that the project's manifest asks for."""
    package_manager: str = ""
    """The package manager that the project uses."""
    contains: str = ""
    """Text that the file must hold."""
    matches: str = ""
    """A regular expression that the file must hold. Only the built-in catalogue may use it."""
    or_above: bool = False
    """The file may also be in a folder above the project."""
    also: tuple["Sign", ...] = ()
    """Signs that must all be there too."""
    unless: tuple["Sign", ...] = ()
    """Signs of which none may be there."""


class Usual(NamedTuple):
    """A command that the probe considers even where nobody has written it down."""

    run: str
    """The command. Each `{name}` is filled in as the project spells it."""
    ecosystem: str = ""
    """It is tried in each project of this ecosystem. Without one, it is tried at the root."""
    when: tuple[Sign, ...] = ()
    """One of these must be there. Without any, the ecosystem's manifest is enough."""
    unless: tuple[Sign, ...] = ()
    """None of these may be there."""
    preferred: bool = False
    """The tool drives the others, so this goes before their usual commands."""
    beside_file: bool = False
    """It runs in the folder of the file that justifies it, which may be below the project's."""


class DrivenLanguages(NamedTuple):
    """Languages whose tools a build system runs, where the project has turned that on."""

    languages: tuple[str, ...]
    """The languages."""
    when: tuple[Sign, ...]
    """One of these must be at the root."""


class SingleTest(NamedTuple):
    """How to run one test."""

    tool: str
    """The program with the subcommand of the rule that runs tests, such as `cargo test`."""
    run: str
    """The command, with `path/to/...` or `test_name` where the reader puts their own."""
    keeps: tuple[str, ...] = ()
    """Options such as `--config`, which one test needs if the whole suite is given them."""


class ConfigKey(NamedTuple):
    """A place where a setting can be turned on. Give `key` or `contains`."""

    file: str
    """The config file's name."""
    key: str = ""
    """A dotted key that is true. The file is TOML, YAML or JSON, by its suffix."""
    contains: str = ""
    """Text that the file holds, whatever the spaces, for a config that is a program."""


class Setting(NamedTuple):
    """Something in a tool's own config that changes what its calls do."""

    configs: tuple[ConfigKey, ...]
    """It is on if one of these says so."""
    changes: str
    """It matters only to calls that have this effect."""
    does: tuple[str, ...] = ()
    """What such calls then do. A job replaces theirs, and any other effect is added."""
    instead: bool = False
    """The calls lose the effect that `changes` names."""
    or_above: bool = False
    """The tool uses the nearest config, which may be in a folder above."""
    unless_arguments: tuple[str, ...] = ()
    """Arguments that overrule it."""


class Tool(NamedTuple):
    """One program, or several that behave alike."""

    programs: tuple[str, ...]
    """The names by which it is started."""
    aliases: tuple[str, ...] = ()
    """Other names of the first program."""
    languages: tuple[str, ...] = ()
    """The languages that it works on: none for all, or `prose` for none of the code."""
    options: Options = Options()
    """How it reads its options."""
    plumbing: bool = False
    """It is shell plumbing, which says nothing of what a task is for."""
    is_script: bool = False
    """It is a file in the project, which may be handed to an interpreter."""
    is_shell: bool = False
    """It runs the shell text that follows `-c`."""
    files: Files | None = None
    """Set for a program that only views, copies or changes the files that it is given."""
    repository_rules: tuple[Rule, ...] = ()
    """For git and the clients of forges: what each subcommand does to the repository."""
    goals: Goals | None = None
    """Set for a build tool that takes a list of goals."""
    rules: tuple[Rule, ...] = ()
    """What its calls do. The first rule that fits decides."""
    option_rules: tuple[Rule, ...] = ()
    """What an argument adds to any call of it, whichever rule decides."""
    wraps: tuple[Wrapper, ...] = ()
    """The ways in which it starts another command."""
    tasks: Tasks | None = None
    """Set for a task runner."""
    usual: tuple[Usual, ...] = ()
    """Its usual commands. Of two that do the same, the first that holds is used."""
    single_test: tuple[SingleTest, ...] = ()
    """How to run one test with it."""
    settings: tuple[Setting, ...] = ()
    """What its own config can change about its calls."""
    operands_are_commands: bool = False
    """It runs each of its operands as a command line."""
    only_prints_faults: bool = False
    """As a check it succeeds whatever it finds, so a role is told that it must print nothing."""
    run_once: str = ""
    """The option that stops it from watching in a terminal."""
    ci_options: tuple[str, ...] = ()
    """Options that only serve CI, and are left out of a command that is taken from there."""
    needed_options: tuple[str, ...] = ()
    """Options that decide its verdict, so that a check keeps them if CI gives them."""
    report_options: tuple[str, ...] = ()
    """Options with a value that serve only CI, as a report's file does. A check drops them."""
    drives: tuple[DrivenLanguages, ...] = ()
    """The languages that a project has set it up for. If none of these holds, it works on all."""


class Hint(NamedTuple):
    """What a name suggests, where nothing better is known."""

    names: tuple[str, ...]
    """The names. `*` is a wildcard, except among the words of a task's name."""
    does: tuple[str, ...]
    """What they suggest."""
    sure: bool = False
    """The guard may allow a task on the strength of this."""


TOOL_RECORD_OF_KEY: dict[str, Any] = {
    "also": Sign,
    "configs": ConfigKey,
    "drives": DrivenLanguages,
    "files": Files,
    "goals": Goals,
    "hooks": Hint,
    "mcp_verbs": Hint,
    "option_rules": Rule,
    "options": Options,
    "repository_rules": Rule,
    "rules": Rule,
    "settings": Setting,
    "shell_variables": ShellVariable,
    "single_test": SingleTest,
    "subcommand_hints": Hint,
    "task_words": Hint,
    "tasks": Tasks,
    "tools": Tool,
    "unless": Sign,
    "usual": Usual,
    "variables": Hint,
    "when": Sign,
    "wraps": Wrapper,
}

_Record = TypeVar("_Record")


def build_record(
    kind: type[_Record], data: dict[str, Any], record_of_key: Mapping[str, Any] = TOOL_RECORD_OF_KEY
) -> _Record:
    """The record of this kind, with the record that `record_of_key` names under each such key."""
    fields = {}
    for key, value in data.items():
        nested = record_of_key.get(key)
        if nested and isinstance(value, list):
            fields[key] = tuple(build_record(nested, item, record_of_key) for item in value)
        elif nested:
            fields[key] = build_record(nested, value, record_of_key)
        elif isinstance(value, list):
            fields[key] = tuple(value)
        else:
            fields[key] = value
    return kind(**fields)

"""Giving a check the options and the paths that decide its verdict in CI."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from agentteam.commands import effects
from agentteam.commands.catalogue import fits_any
from agentteam.probing.commands.sources.deciding_options import (
    deciding_names,
    deciding_options,
    shared_options,
)
from agentteam.probing.commands.sources.mentions import CI, Mention, mentions
from agentteam.probing.commands.sources.pasting import portable, quoted
from agentteam.probing.commands.tracing.programs import program_of, tool_of, trace_options
from agentteam.probing.commands.tracing.trace import (
    STATIC_CHECKS,
    UNREADABLE,
    Identity,
    Trace,
    TracedCall,
)
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.projects.languages import language_of
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, join, per_repo

# With one of these, a call is for another platform or for a branch's diff, or cannot fail.
_SPECIAL_RUN_OPTION = re.compile(
    r"--(target|manifest-path|exit-zero|new-from-.*|changed|since)(=|$)"
)
# The path after such an option is not one to check.
_NAMES_OTHER_PATHS = re.compile(r"-c|--[\w-]*(exclude|ignore|skip|config|dir)[\w-]*(?<!-imports)")
# Many tools have these, beside their own `report_options`.
_REPORT_OPTIONS = ("--format", "--output-format", "--error-format", "--report", "--reporter")
# With these, mypy first installs the stubs that it lacks.
_INSTALLING_OPTIONS = ("--install-types", "--non-interactive")
_NAMES_TYPESCRIPT = re.compile(r"--ext[ =]\S*\btsx?\b")
# Through this variable, CI makes clippy's warnings errors.
_RUST_FLAGS = "RUSTFLAGS"
_DENIES_WARNINGS = re.compile(r"(-D|--deny)[ =]?warnings")
_MAX_CALLS = 20


def with_arguments_of_project(
    repo: Repo, command: str, folder: str, calls_in_tasks: Sequence[TracedCall]
) -> str:
    """Return a tool's command with the arguments that CI, or else a task, gives to that tool."""
    trace = tracer(repo).script(command, folder)
    if len(trace.calls) != 1 or trace.calls[0].identity != trace.identity:
        return command
    own = trace.calls[0]
    in_ci = _calls_in_ci(repo).get(own.identity, [])
    in_tasks = [call for call in calls_in_tasks if call.identity == own.identity]
    if own.identity.job in STATIC_CHECKS:
        fixers = _fixing_calls(own, [*_all_calls_in_ci(repo), *calls_in_tasks])
        with_all_rules = [call for call in in_tasks if not _picks_rules(call.words)]
        # The best comes first. A choice with no words does not apply.
        choices = [
            _as_called(repo, own, in_ci),
            _as_called(repo, own, [_without_installing(call) for call in in_ci]),
            _as_called(repo, own, with_all_rules),
            _as_called(repo, own, _fixers_with_extensions(in_ci or in_tasks)),
            _on_paths_of(repo, own, in_ci or in_tasks),
            _as_called(repo, own, [_as_check(repo, own, fixer) for fixer in fixers]),
            _on_paths_of(repo, own, fixers),
        ]
    elif own.identity.job == effects.TEST:
        choices = [_with_shared_options(repo, own, in_ci)]
    elif own.identity.job == effects.SCAN:
        choices = [_with_shared_options(repo, own, in_ci or in_tasks)]
    else:
        return command
    for words in choices:
        respelt = _with_words(repo, command, own, words)
        if respelt and _is_no_worse(tracer(repo).script(respelt, folder), trace):
            return respelt
    return command


def task_as_in_ci(repo: Repo, command: str, trace: Trace, calls: Sequence[Mention]) -> str:
    """Return a task's command, with CI's arguments where those decide the verdict."""
    if options := _options_of_an_unread_check(command, trace, calls):
        return f"{command} {options}"
    for mention in calls:
        is_usable = mention.source == CI and mention.command and mention.dir == trace.identity.dir
        adds_options = deciding_names(repo, mention.trace.calls) > deciding_names(repo, trace.calls)
        is_static = mention.trace.doing(*STATIC_CHECKS)
        if is_usable and is_static and adds_options and _is_no_worse(mention.trace, trace):
            return mention.command
    return command


def _options_of_an_unread_check(command: str, trace: Trace, calls: Sequence[Mention]) -> str:
    """Return the options that CI always gives it. Without `--nofix`, `bin/lint` may well fix."""
    if not trace.has(UNREADABLE) or not trace.doing(*STATIC_CHECKS):
        return ""
    name = command.split()[-1]
    # The options of a call from elsewhere, such as `--prefix web`, lead to the folder.
    folders = {work.dir for work in trace.work}
    in_ci = [call for call in calls if call.source == CI and call.dir in folders]
    given = {call.command.partition(f"{name} ")[2] for call in in_ci}
    options = given.pop() if len(given) == 1 else ""
    # The task is told in its own folder, to which `--prefix web` has led CI.
    way_there = rf"(^| )-\S+[ =](\./)?{re.escape(trace.identity.dir)}/?(?!\S)"
    if any(call.dir != trace.identity.dir for call in calls):
        options = re.sub(way_there, "", options).strip()
    return options if options.startswith("-") else ""


def option_only_in_ci(repo: Repo, trace: Trace) -> str:
    """Return an option that decides the verdict, which CI always gives and the trace never."""
    for identity in dict.fromkeys(call.identity for call in trace.calls):
        in_ci = _calls_in_ci(repo).get(identity)
        if not in_ci or identity.job not in STATIC_CHECKS:
            continue
        always = set.intersection(*(deciding_names(repo, [call]) for call in in_ci))
        if lacking := always - deciding_names(repo, trace.calls):
            return min(lacking)
    return ""


@per_repo
def _all_calls_in_ci(repo: Repo) -> list[TracedCall]:
    calls: list[TracedCall] = []
    for mention in mentions(repo):
        # A step that a cache makes needless only prepares for the check.
        if mention.step is None or "cache-hit" in mention.step.condition:
            continue
        denies_warnings = _DENIES_WARNINGS.search(mention.step.env.get(_RUST_FLAGS, ""))
        for call in mention.trace.calls:
            if denies_warnings and "clippy" in call.identity.names and "--" not in call.words:
                call = call._replace(words=(*call.words, "--", "-D", "warnings"))
            calls.append(call)
    return list(dict.fromkeys(calls))


@per_repo
def _calls_in_ci(repo: Repo) -> dict[Identity, list[TracedCall]]:
    """Return CI's ordinary calls of each tool."""
    found: dict[Identity, list[TracedCall]] = {}
    for call in _all_calls_in_ci(repo):
        if not any(map(_SPECIAL_RUN_OPTION.match, call.words)):
            found.setdefault(call.identity, []).append(call)
    return found


def _without_installing(call: TracedCall) -> TracedCall:
    return call._replace(words=tuple(_without(call.words, _INSTALLING_OPTIONS)))


def _fixers_with_extensions(calls: Iterable[TracedCall]) -> list[TracedCall]:
    """Return `eslint . --ext .ts` for `eslint . --ext .ts --fix`, or ESLint 8 skips TypeScript.

    Any other option of a fixing call may narrow the check, or keep it from failing.
    """
    found = []
    for call in calls:
        words = _without(call.words, ["--fix"])
        options = [word.partition("=")[0] for word in words if word.startswith("-")]
        if options == ["--ext"] and _NAMES_TYPESCRIPT.search(" ".join(words)):
            found.append(call._replace(words=tuple(words)))
    return found


def _fixing_calls(check: TracedCall, calls: Iterable[TracedCall]) -> list[TracedCall]:
    """Return the calls that rewrite with the same tool, as `ruff format pkg` does."""
    return [call for call in calls if call.identity == check.identity._replace(job="")]


def _as_check(repo: Repo, check: TracedCall, fixer: TracedCall) -> TracedCall:
    """Return `black --check -l 100 pkg` for `black -l 100 pkg`."""
    start = 1 + len(check.identity.names)
    words = [*fixer.words[:start], *(word for word in check.words if word.startswith("-"))]
    for word in fixer.words[start:]:
        if _also_asks_for_a_check(repo, check, word):
            continue
        if word not in words and not trace_options(repo, [words[0], word]).has(effects.REWRITE):
            words.append(word)
    return check._replace(words=tuple(words))


def _also_asks_for_a_check(repo: Repo, check: TracedCall, word: str) -> bool:
    """Whether the word would by itself turn the formatter into a check.

    Prettier takes `--list-different` beside `--write`, but refuses it beside `--check`.
    """
    if check.identity.job != effects.FORMAT or not word.startswith("-"):
        return False
    bare = list(check.words[: 1 + len(check.identity.names)])
    if tracer(repo).command(bare, check.identity.dir).doing(effects.FORMAT):
        return False
    return bool(tracer(repo).command([*bare, word], check.identity.dir).doing(effects.FORMAT))


def _picks_rules(words: Sequence[str]) -> bool:
    """Whether a call checks only some rules, as `ruff check --select I` does."""
    return any(word.partition("=")[0] in ("--select", "--only") for word in words)


def _as_called(repo: Repo, own: TracedCall, calls: Sequence[TracedCall]) -> list[str]:
    """Return the words of the best call that a person can repeat, or none if there is none."""
    folder = own.identity.dir
    repeatable = _repeatable_calls(repo, calls, folder)
    if not repeatable or any(map(_SPECIAL_RUN_OPTION.match, repeatable[0])):
        return []
    best, *others = repeatable
    words = list(best)
    paths = _paths_in(repo, best, folder)
    # `mypy src` and `mypy tests` together give the verdict.
    for other in others:
        other_paths = _paths_in(repo, other, folder)
        differs_only_in_paths = _without(other, other_paths) == _without(best, paths)
        if paths and differs_only_in_paths:
            words += _without(other_paths, words)
    # A call with no path may have been fed its files, as by xargs.
    names_no_path = all(word.startswith("-") or word in own.words for word in words)
    if names_no_path and "." in own.words and "." not in words:
        words.append(".")
    # These keep the tool's own config from making it rewrite.
    for setting in tool_of(repo, words[0]).settings:
        words += [word for word in _without(own.words, words) if word in setting.unless_arguments]
    return words


def _repeatable_calls(repo: Repo, calls: Sequence[TracedCall], folder: str) -> list[list[str]]:
    """Return the words of each call that can be pasted and that checks the whole project.

    Those that check only some rules come last.
    """
    found = []
    for call in calls[:_MAX_CALLS]:
        words = portable(repo, _without_reports(repo, call.words), folder)
        trace = tracer(repo).command(words, folder)
        is_for_one_crate = words[0] == "cargo" and "-p" in words
        is_partial = any(effects.PARTIAL in work.qualifiers for work in trace.work)
        if quoted(repo, words, folder) and not is_for_one_crate and not is_partial:
            found.append(words)
    return sorted(found, key=_picks_rules)


def _on_paths_of(repo: Repo, own: TracedCall, calls: Sequence[TracedCall]) -> list[str]:
    """Return its own words, with the paths that the calls work on in place of `.`."""
    paths: list[str] = []
    for call in calls[:_MAX_CALLS]:
        found = _paths_in(repo, call.words, own.identity.dir)
        if not found or "." in found:
            return []
        paths += _without(found, paths)
    if not paths:
        return []
    if any(path != "." for path in _paths_in(repo, own.words, own.identity.dir)):
        return []  # It names its paths already.
    return [*_without(own.words, ["."]), *paths]


def _with_shared_options(repo: Repo, own: TracedCall, calls: Sequence[TracedCall]) -> list[str]:
    """Return its own words, with the deciding options that every one of the calls has."""
    # A job for one file of tests says nothing of what the whole suite needs.
    tested_apart = {path for call in calls for path in _test_files_picked(repo, call)}
    calls = [call for call in calls if not _test_files_picked(repo, call)] or calls
    if not calls:
        return []
    by_call = [deciding_options(repo, call) for call in calls[:_MAX_CALLS]]
    added: list[str] = []
    for option in shared_options(by_call) or _fewest_features(by_call):
        # What one job leaves to another is still demanded.
        if _holds_any(option[-1].rpartition("=")[2], own.identity.dir, tested_apart):
            continue
        # An empty value is what a variable of make leaves where it is not set.
        if all(option) and option[0] not in own.words and quoted(repo, option, own.identity.dir):
            added += option
    # Go takes no option after the packages.
    position = len(own.words) - 1 if own.words[-1] == "./..." else len(own.words)
    return [*own.words[:position], *added, *own.words[position:]]


def _test_files_picked(repo: Repo, call: TracedCall) -> list[str]:
    folder = call.identity.dir
    tests = test_files(repo, folder)
    paths = [join(folder, path) for path in _paths_in(repo, call.words, folder)]
    return [path for path in paths if path in tests]


def _holds_any(path: str, folder: str, files: Iterable[str]) -> bool:
    return any(f"{file}/".startswith(f"{join(folder, path)}/") for file in files)


def _fewest_features(by_call: Sequence[list[tuple[str, ...]]]) -> list[tuple[str, ...]]:
    """Return the options of the call with the fewest features, if every call names some.

    A crate that CI never tests without a feature may not compile without one.
    """
    texts = [" ".join(chain.from_iterable(options)) for options in by_call]
    if not all("--features" in text and "--no-default" not in text for text in texts):
        return []
    commas = [text.count(",") for text in texts]
    return by_call[commas.index(min(commas))]


def _without_reports(repo: Repo, words: Sequence[str]) -> list[str]:
    """Return the words without the options that only shape the report, and their values."""
    report_options = (*tool_of(repo, words[0]).report_options, *_REPORT_OPTIONS)
    kept = []
    is_value = False
    for word in words:
        is_report = fits_any(word.partition("=")[0], report_options)
        # CI pins a toolchain such as `+1.80` that people need not have.
        is_toolchain = word.startswith("+") and not word.startswith("+nightly")
        is_value = is_value and not word.startswith("-")
        if not (is_value or is_report or is_toolchain):
            kept.append(word)
        is_value = is_report and "=" not in word
    return kept


def _paths_in(repo: Repo, words: Sequence[str], folder: str) -> list[str]:
    """Return the operands that are folders or source files, unlike the value of `--config`."""
    subcommand = tracer(repo).command(words, folder).identity.names
    paths = []
    for before, word in pairwise(words):
        if _NAMES_OTHER_PATHS.fullmatch(before):
            continue
        path = join(folder, word)
        is_code = repo.is_folder(path) or (repo.is_file(path) and language_of(path))
        if word and word not in subcommand and is_code:
            paths.append(word)
    return paths


def _without(words: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    return [word for word in words if word not in unwanted]


def _with_words(repo: Repo, command: str, own: TracedCall, words: Sequence[str]) -> str:
    """Return the command with other arguments after its tool, and the same way to start it."""
    typed = quoted(repo, words[1:], own.identity.dir)
    if not words or len(typed) != len(words) - 1:
        return ""
    if tuple(words) == own.words:
        return command
    start = command.split()
    own_length = len(" ".join(own.words[1:]).split())
    start = start[: len(start) - own_length]
    if not start or program_of(repo, start[-1]) != own.words[0]:
        return ""
    return " ".join([*start, *typed])


def _is_no_worse(new: Trace, old: Trace) -> bool:
    """Whether it still does the same job, and has gained no side effect."""
    return new.identity == old.identity and new.side_effects.keys() <= old.side_effects.keys()

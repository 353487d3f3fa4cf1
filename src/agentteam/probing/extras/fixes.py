"""The commands that format the code, or fix what a linter finds."""

from collections import Counter
from collections.abc import Iterator

from agentteam.commands import effects
from agentteam.commands.model import Recipe
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.sources.php_tools import from_the_machine
from agentteam.probing.commands.tracing.programs import tool_of, trace_options
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.trace import ALWAYS_FAILS, MAY_REWRITE, UNREADABLE, Trace
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import (
    Offer,
    bare_command,
    calls_any,
    chosen,
    is_inside,
    is_offered,
    offer_of,
    placed_scripts,
    project_tasks,
    recipes_for,
    scripts_reached,
    usual_offers,
)
from agentteam.probing.extras.kept_clean import is_kept_clean
from agentteam.probing.extras.lifting import fixing_form, with_toolchain
from agentteam.probing.extras.pull_requests import pull_request_commands
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import component_at
from agentteam.probing.projects.folders import depth, name_of
from agentteam.probing.projects.languages import main_language, sources
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo

_MAX_FIXES = 3
_MAX_CHECKS = 6
_MAX_SUFFIXES = 3
_MAX_COMMAND_WORDS = 9
_FORMATS = frozenset({"format", "fmt", "prettier", "prettify", "reformat", "autoformat"})
_FIXES = frozenset({"fix", "autofix", "write", "apply", "autocorrect"})
# A task that fixes style has no other word in its name. `fix-permissions` is for something else.
_STYLE_WORDS = frozenset(
    {*_FORMATS, *_FIXES, "lint", "style", "codestyle", "cs", "code", "all", "run", "check", "js"}
    | {"eslint", "biome", "ruff", "rubocop", "clippy", "golangci", "spotless", "php", "py", "go"}
)
# `make apply` and `write-all` may as well deploy.
_SAY_NOTHING_OF_STYLE = frozenset({"write", "apply", "all", "run", "code", "check"})


def find_fix_commands(repo: Repo) -> Iterator[Fact]:
    """Yield the project's own tasks for it, and then the fixing form of its other checks."""
    checks = chosen(repo, effects.FORMAT, effects.LINT)
    tasks = _fixing_tasks(repo, [".", *(check.dir for check in checks)])
    tasks = [task for task in tasks if task.dir == "." or _keeps_to_a_check(repo, task, checks)]
    own_checks = [check for check in checks if not _goes_without_saying(check, tasks)]
    offers = [offer_of(task) for task in tasks]
    fixed: list[str] = []  # The text of all that the offers run.
    for task in tasks:
        fixed += scripts_reached(repo, tracer(repo).task(task))

    for recipe in recipes_for(repo, "fix"):
        if calls_any([*recipe.calls, bare_command(recipe)], fixed):
            continue
        for offer in (*_from_checks(repo, recipe, own_checks), *usual_offers(repo, recipe)):
            is_done = any(_may_do_it_too(repo, task, offer) for task in tasks)
            if not is_done and _is_main_folder(repo, offer.dir):
                offers.append(_own_task_for(repo, offer) or offer)
                fixed.append(offer.command)
                break

    everyday = {(check.candidate.command, check.dir) for check in checks}
    new = [offer for offer in offers if (offer.command, offer.dir) not in everyday]
    new = [offer for offer in new if is_kept_clean(repo, offer)]
    side_files = _side_files(repo, [offer for offer in new if offer.dir == "."])
    for offer in sorted(new, key=lambda offer: offer.dir != ".")[:_MAX_FIXES]:
        yield offer.as_fact("fix_command", side_files if offer.dir == "." else (f"{offer.dir}/",))


def _own_task_for(repo: Repo, fix: Offer) -> Offer | None:
    """Return the task that makes only this fix. Its options fit the version that is locked."""
    tools = {call.identity for call in tracer(repo).script(fix.command, fix.dir).calls}
    for task in sorted(project_tasks(repo), key=_plainest_first):
        if not tools or task.dir != fix.dir or not _fixes_style(repo, task):
            continue
        if tools == {call.identity for call in tracer(repo).task(task).calls}:
            return offer_of(task)
    return None


def _is_a_lint_that_fixes(repo: Repo, task: Task) -> bool:
    """With `--fix` inside, `lint` is no check, and is still what the project runs on a change."""
    if task.dir != "." or _words(task) != ("lint",):
        return False
    trace = tracer(repo).task(task)
    if trace.has(effects.NEEDS_SERVICES) or trace.doing(effects.TEST) or not is_offered(trace):
        return False
    fixes = any(trace_options(repo, call.words).has(effects.REWRITE) for call in trace.calls)
    return fixes and is_kept_clean(repo, offer_of(task))


def _keeps_to_a_check(repo: Repo, task: Task, checks: list[Contender]) -> bool:
    """Whether a check runs the same tool there. If none does, it would rewrite untouched files."""
    checked: set[str] = set()
    for check in checks:
        if check.dir == task.dir and not check.candidate.is_only_usual:
            checked.update(call.words[0] for call in check.trace.calls)
    return any(call.words[0] in checked for call in tracer(repo).task(task).calls)


def _goes_without_saying(check: Contender, tasks: list[Task]) -> bool:
    """Whether a check is only the ecosystem's habit, and its fix needs no line.

    So it is where the project has its own task, and for a formatter, as with `gofmt -l .`.
    """
    if not check.candidate.is_only_usual:
        return False
    # A build tool's goal for fixing has a name of its own, such as `spotlessApply`.
    has_goals = tool_of(check.repo, check.candidate.command.split()[0]).goals
    is_formatter = bool(check.trace.doing(effects.FORMAT)) and not has_goals
    return is_formatter or any(task.dir == check.dir for task in tasks)


def _fixing_tasks(repo: Repo, folders: list[str]) -> list[Task]:
    """Return, for each folder, the plainest task that formats and the plainest that fixes."""
    best: dict[tuple[str, bool, bool], Task] = {}
    for task in sorted(project_tasks(repo), key=_plainest_first):
        if task.dir in folders and _fixes_style(repo, task):
            formats = not _FORMATS.isdisjoint(_words(task))
            # A PHP application has scripts for its front end too, and neither covers the other.
            best.setdefault((task.dir, formats, task.runner == "composer"), task)
    for task in project_tasks(repo):
        if _is_a_lint_that_fixes(repo, task):
            best.setdefault((".", False, task.runner == "composer"), task)
    tasks = []
    has_root_task = any(task.dir == "." for task in best.values())
    for task in best.values():
        project = component_at(repo, task.dir)
        is_covered = has_root_task and task.dir != "." and project and project.is_member
        identity = tracer(repo).task(task).identity
        others = [tracer(repo).task(other) for other in best.values() if other is not task]
        if not is_covered and not any(identity in other.reached for other in others):
            tasks.append(task)
    return sorted(tasks, key=lambda task: folders.index(task.dir))


def _plainest_first(task: Task) -> tuple[bool, int, bool]:
    # Where there is a `format:fix`, plain `format` is meant as the check.
    words = _words(task)
    is_format_fix = len(words) == 2 and words[0] in _FORMATS and words[1] in _FIXES
    return not is_format_fix, len(words), "lint" not in task.name


def _words(task: Task) -> tuple[str, ...]:
    return name_words(name_of(task.name).removesuffix(".sh"))


def _fixes_style(repo: Repo, task: Task) -> bool:
    words = _words(task)
    says_fix = not _FIXES.isdisjoint(words)
    says_format = not _FORMATS.isdisjoint(words) and "check" not in words
    if not _STYLE_WORDS.issuperset(words) or not (says_fix or says_format):
        return False
    if _SAY_NOTHING_OF_STYLE.issuperset(words):
        return False
    trace = tracer(repo).task(task)
    # Manifests, imports and permissions are fixed too, so with such a name the tool must tell.
    if _FIXES.issuperset(words) and not _runs_a_tool_for_style(repo, trace):
        return False
    rewrites = trace.has(effects.REWRITE) or trace.has(MAY_REWRITE)
    cannot_be_read = trace.has(UNREADABLE) and not trace.doing(effects.FORMAT)
    # A script that is handed `format` may hold checks too, in branches that are not taken.
    is_handed_on = says_format and task.script.strip().endswith((".sh format", ".sh fmt"))
    if is_handed_on:
        return True
    return is_offered(trace) and (rewrites or cannot_be_read) and not trace.doing(effects.TEST)


def _runs_a_tool_for_style(repo: Repo, trace: Trace) -> bool:
    scripts = scripts_reached(repo, trace)
    for recipe in recipes_for(repo, "fix"):
        if calls_any([*recipe.calls, bare_command(recipe)], scripts):
            return True
    rules = [rule for call in trace.calls for rule in tool_of(repo, call.words[0]).rules]
    return any(effects.FORMAT in rule.does or effects.LINT in rule.does for rule in rules)


def _is_main_folder(repo: Repo, folder: str) -> bool:
    """Whether it is the root or a main part. A fix for one of many packages helps few changes."""
    project = component_at(repo, folder)
    if folder == "." or project is None:
        return folder == "."
    return project.purpose == "code" and not project.is_member and depth(folder) <= 1


def _may_do_it_too(repo: Repo, task: Task, offer: Offer) -> bool:
    """Whether a task that cannot be read may well run the same tool, in the project's own way."""
    return is_inside(offer.dir, task.dir) and tracer(repo).task(task).has(UNREADABLE)


def _from_checks(repo: Repo, recipe: Recipe, checks: list[Contender]) -> Iterator[Offer]:
    """Yield the fixing form of each call of the recipe's tool, in the checks and then in CI."""
    scripts: list[tuple[str, str, Evidence]] = []
    for check in checks[:_MAX_CHECKS]:
        evidence = check.candidate.evidence
        scripts.append((check.candidate.command, check.dir, evidence))
        for script, folder in placed_scripts(repo, check.trace):
            if folder or not recipe.keeps_arguments:
                scripts.append((script, folder or check.dir, evidence))
    for command in pull_request_commands(repo):
        if not command.trace.has(ALWAYS_FAILS):
            script = with_toolchain(repo, command.step, command.offer.command)
            scripts.append(command.offer._replace(command=script))
    for script, folder, evidence in scripts:
        if calls_any(recipe.calls, [script]):
            yield from _fixing_forms(repo, recipe, Offer(script, folder, evidence))


def _fixing_forms(repo: Repo, recipe: Recipe, check: Offer) -> Iterator[Offer]:
    for command, folder in placed_commands(repo, check.command, check.dir):
        if not calls_any(recipe.calls, [command.text]):
            continue
        text = fixing_form(repo, recipe, command, folder)
        if text and len(text.split()) <= _MAX_COMMAND_WORDS:
            yield Offer(from_the_machine(repo, text, folder), folder, check.evidence)


def _side_files(repo: Repo, offers: list[Offer]) -> tuple[str, ...]:
    """Return patterns for what the root's fixes cover, if that is not the main language."""
    covered: set[str] = set()
    for offer in offers:
        trace = tracer(repo).script(offer.command, offer.dir)
        tools = [tool_of(repo, call.words[0]) for call in trace.calls]
        if trace.has(UNREADABLE) or not tools or not all(tool.languages for tool in tools):
            return ()
        for tool in tools:
            covered.update(tool.languages)
    if main_language(repo) in covered:
        return ()
    suffixes: Counter[str] = Counter()
    for language in sorted(covered):
        suffixes.update(path.rpartition(".")[2] for path in sources(repo).get(language, ()))
    return tuple(
        f"*.{suffix}" for suffix, _ in suffixes.most_common(_MAX_SUFFIXES) if suffix.isalnum()
    )

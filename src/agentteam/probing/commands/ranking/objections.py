"""What rules a candidate out, however well it would score.

An objection returns why the contender cannot be the command for its job, or None.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial

from agentteam.commands import effects
from agentteam.commands.effects import BUILD, DOCS, FORMAT, LINT, PUBLISH, TEST
from agentteam.commands.tasks import name_words
from agentteam.probing.automation.release_tasks import doubt_about_release
from agentteam.probing.ci.conditions import may_fail
from agentteam.probing.commands.ranking import docs_builds, leftovers, workspace_roots
from agentteam.probing.commands.ranking.contender import FILLER_WORDS, Contender, tools_of
from agentteam.probing.commands.ranking.orders import forbidding_guide
from agentteam.probing.commands.ranking.targets import has_code, has_project, has_tests
from agentteam.probing.commands.sources import mentions
from agentteam.probing.commands.sources.candidates import USUAL, Candidate, candidates
from agentteam.probing.commands.sources.documents import is_readme
from agentteam.probing.commands.tracing.names import jobs_named, suggestions
from agentteam.probing.commands.tracing.trace import (
    ALWAYS_FAILS,
    ASKS_FIRST,
    CALLS_MISSING,
    GUESSED,
    ONE_PLATFORM,
    STATIC_CHECKS,
    UNREADABLE,
    UP_TO_DATE,
    all_are,
)
from agentteam.probing.guides.landmarks import release_guides
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import components, parts
from agentteam.probing.projects.folders import (
    is_sample,
    name_of,
    purpose_of,
    upwards,
)
from agentteam.probing.projects.languages import product_size
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# These go beside a formatter, and not in place of one.
_IMPORT_SORTERS = frozenset({"isort", "autoflake", "docformatter", "goimports"})
_NODE_RUNNERS = ("npm", "pnpm", "yarn")
_PLATFORM_FOLDERS = ("android", "ios", "linux", "macos", "windows")
_ADDS_A_DEPENDENCY = re.compile(r"\b(composer require|(pnpm|yarn|bun|uv|poetry|cargo) add)\b")
_SCRIPT_OF_CI = re.compile(r"\.github/\S+\.(sh|py|m?js)\b")
# A script keeps an argument that has no default, outside any function: `FOLDER=$2`.
_TAKES_ARGUMENT = re.compile(r'(?m)^\w+="?[\w-]*\$(\d)')
_PICKS_ONE_TARGET = re.compile(r" (-p|--package|--target)[ =]")
# With over this many JavaScript files for each of TypeScript, it is a JavaScript project.
_JAVASCRIPT_PER_TYPESCRIPT = 5
# Beside the code itself, the kind of folder in which a job may be done.
_FOLDER_PURPOSE_OF_JOB = {TEST: "tests", DOCS: "docs"}

Objection = Callable[[Contender], str | None]


def objection_to(contender: Contender) -> str | None:
    """Return the first objection to a contender, or None if there is none."""
    if not contender.work:
        # It competes only by its name. Any harm that it does is the better explanation.
        if contender.trace.has(UP_TO_DATE):
            return f"runs nothing ({contender.trace.side_effects[UP_TO_DATE]})"
        return _first_of(_HARMS, contender) or "does not do what its name says"
    return _first_of(OBJECTIONS, contender)


def _first_of(objections: Mapping[str, Objection], contender: Contender) -> str | None:
    for objection in objections.values():
        if reason := objection(contender):
            return reason
    return None


# Harm


def _has_effect(effect: str, meaning: str, contender: Contender) -> str | None:
    if contender.trace.has(effect):
        return f"{meaning} ({contender.trace.side_effects[effect]})"
    if _name_suggests(contender, effect):
        return f"{meaning} (by its name)"
    return None


def _name_suggests(contender: Contender, effect: str) -> bool:
    words = contender.name_words
    # In `ui:test`, the first word is a part of the project.
    if words and words[0] == "ui":
        words = words[1:]
    return effect in suggestions(contender.repo, words)


def _asks_first(contender: Contender) -> str | None:
    if contender.job == PUBLISH:
        return None  # The user is asked before a release in any case.
    return _has_effect(ASKS_FIRST, "waits for an answer", contender)


def _reaches_outside(contender: Contender) -> str | None:
    if contender.job == PUBLISH:
        return None
    for effect in (*effects.OUTWARD, effects.REMOTE):
        if reason := _has_effect(effect, "changes things outside the checkout", contender):
            return reason
    return None


def _rewrites(contender: Contender) -> str | None:
    if contender.job == PUBLISH:
        return None
    # Tests and builds often format or generate first. That costs points, but is not refused.
    if contender.job in (TEST, BUILD, DOCS) and not _name_suggests(contender, effects.REWRITE):
        return None
    return _has_effect(effects.REWRITE, "rewrites files", contender)


def _adds_a_dependency(contender: Contender) -> str | None:
    task = contender.candidate.task
    adding = _ADDS_A_DEPENDENCY.search(task.script) if task else None
    if adding and contender.job in effects.CHECKS:
        return f"rewrites the manifest ({adding[0]})"
    return None


def _prepares_on_the_way(contender: Contender) -> str | None:
    """In `make clean install lint`, only the last goal checks, and it competes by itself."""
    call = contender.trace.identity
    if contender.job not in effects.CHECKS or call.program != "make" or len(call.names) < 2:
        return None
    if any("clean" in goal or "install" in goal for goal in call.names):
        return "also has a goal that cleans or installs"
    return None


def _misses_the_change(contender: Contender) -> str | None:
    if all_are(effects.COMMITS_ONLY, contender.work):
        return "scans only commits, and a change is not yet committed"
    return None


# A command that the project does not want


def _forbidden(contender: Contender) -> str | None:
    if contender.job == PUBLISH:
        return None  # Such a rule is for everyday work, and the user is asked before a release.
    if guide := forbidding_guide(contender.repo, contender.candidate):
        return f"is what {guide} says not to run"
    return None


def _driven_by_another_tool(contender: Contender) -> str | None:
    if not contender.candidate.is_only_usual or contender.candidate.is_preferred:
        return None
    for driver in _preferred_candidates(contender.repo):
        if driver.dir not in upwards(contender.dir):
            continue
        for work in driver.trace.doing(contender.job):
            if not work.languages or contender.languages.intersection(work.languages):
                return f"is left to `{driver.command}`"
    return None


@per_repo
def _preferred_candidates(repo: Repo) -> list[Candidate]:
    return [candidate for candidate in candidates(repo) if candidate.is_preferred]


def _other_formatter_in_ci(contender: Contender) -> str | None:
    """Two formatters disagree, so one that is merely installed gives way."""
    if contender.job != FORMAT or not contender.candidate.is_only_usual:
        return None
    own = contender.work[0]
    in_ci = set()
    for mention in mentions.mentions(contender.repo):
        if mention.source != mentions.CI:
            continue
        for work in mention.trace.doing(FORMAT):
            if work.dir == own.dir and work.languages == own.languages:
                in_ci.add(work.tool)
    rivals = in_ci - _IMPORT_SORTERS
    if rivals and own.tool not in in_ci:
        return f"is not the formatter that CI checks with ({min(rivals)})"
    return None


def _wrapped_by_a_script(contender: Contender) -> str | None:
    """A script such as `tools/run-mypy` knows which files to check, and the bare tool does not."""
    if contender.job not in STATIC_CHECKS or not contender.candidate.is_only_usual:
        return None
    for mention in mentions.mentions(contender.repo):
        script = mention.trace.identity.program
        is_own_script = mention.step and "/" in script and contender.repo.is_file(script)
        if is_own_script and contender.work[0].tool in name_words(name_of(script)):
            return f"is run by CI through {script}"
    return None


def _allowed_to_fail(contender: Contender) -> str | None:
    """Such a check fails on code that nobody touched, or CI would insist on it."""
    if contender.job != effects.TYPECHECK:
        return None
    tools = tools_of(contender.work)
    steps = []
    for mention in mentions.mentions(contender.repo):
        if mention.step and tools & tools_of(mention.trace.doing(contender.job)):
            steps.append(mention.step)
    if steps and all(may_fail(contender.repo, step) for step in steps):
        return "is allowed to fail in CI"
    return None


# The wrong place


def _no_tests(contender: Contender) -> str | None:
    if contender.job != TEST or any(has_tests(contender.repo, work) for work in contender.work):
        return None
    return "has no tests to run"


def _outside_the_code(contender: Contender) -> str | None:
    folder = contender.dir
    fitting_purposes = ("code", _FOLDER_PURPOSE_OF_JOB.get(contender.job))
    if is_sample(contender.repo, folder) or purpose_of(folder) not in fitting_purposes:
        return "is not about the project's own code"
    return None


def _platform_shell(contender: Contender) -> str | None:
    if name_of(contender.dir) not in _PLATFORM_FOLDERS:
        return None
    if contender.repo.locate(folder_of(contender.dir), "pubspec.yaml", "app.json"):
        return "is only a platform's shell around the app"
    return None


def _releases_a_bundled_package(contender: Contender) -> str | None:
    if contender.job != PUBLISH or contender.dir == "." or parts(contender.repo):
        return None
    for project in components(contender.repo):
        if project.folder == "." and project.purpose == "code":
            return "releases only something that the project carries along"
    return None


def _no_code(contender: Contender) -> str | None:
    if any(has_code(contender.repo, work) for work in contender.work):
        return None
    return "has no code of its language to run on"


def _types_only_declared(contender: Contender) -> str | None:
    """In a JavaScript project, tsconfig.json serves the editor or the tests of its declarations."""
    is_usual_tsc = contender.candidate.is_only_usual and tools_of(contender.work) == {"tsc"}
    if contender.job != effects.TYPECHECK or not is_usual_tsc:
        return None
    repo = contender.repo
    if "checkJs" in repo.text(join(contender.dir, "tsconfig.json")):
        return None
    typescript = product_size(repo, contender.dir, ["typescript"])
    if product_size(repo, contender.dir, ["javascript"]) > _JAVASCRIPT_PER_TYPESCRIPT * typescript:
        return "would not check the JavaScript that the project is written in"
    return None


def _no_project(contender: Contender) -> str | None:
    if not contender.candidate.is_only_mentioned:
        return None
    for word in contender.candidate.command.split()[1:]:
        if "/" in word and contender.repo.exists(word.rstrip("/")):
            return None  # It says itself where to work.
    if any(has_project(contender.repo, work) for work in contender.work):
        return None
    return "has no project in that folder"


# Another job


def _no_linter_set_up(contender: Contender) -> str | None:
    if all_are(effects.LINT_IF_CONFIGURED, contender.work):
        return "lints only if a linter is set up"
    return None


def _secondary_check_of_a_part(contender: Contender) -> str | None:
    is_in_a_part = contender.job in STATIC_CHECKS and contender.dir != "."
    if is_in_a_part and all_are(effects.SECONDARY, contender.work):
        return "is only a side check"
    return None


def _for_another_runtime(contender: Contender) -> str | None:
    """With Deno's checkers, a package for Node only sees whether Deno's users could take it."""
    task = contender.candidate.task
    if contender.job not in STATIC_CHECKS or task is None or task.runner not in _NODE_RUNNERS:
        return None
    is_deno = all(tool.startswith("deno ") for tool in tools_of(contender.work))
    is_demanded = mentions.is_run_by_ci(contender.repo, contender.trace)
    if is_deno and not is_demanded and not contender.is_named_for(contender.job):
        return "checks the code only for another runtime"
    return None


def _lints_only_workflows(contender: Contender) -> str | None:
    """Such a check is told with its paths, among CI's other checks."""
    if contender.job != LINT:
        return None
    workflow_linters: set[str] = set()
    for recipe in catalogue_of(contender.repo).recipes:
        if recipe.patterns == (".github/workflows/",):
            workflow_linters.update(recipe.calls)
    if workflow_linters.issuperset(tools_of(contender.work)):
        return "checks only CI's own files"
    return None


def _mainly_another_job(contender: Contender) -> str | None:
    job = contender.job
    if job in (TEST, PUBLISH) or (job == LINT and not contender.is_stand_in):
        return None
    is_named = contender.is_named_for(job)
    bigger_jobs = {TEST, LINT} - {job}
    # A check that is named for its job may build first.
    may_build = job in (BUILD, DOCS) or (job in STATIC_CHECKS and is_named)
    if not may_build:
        bigger_jobs.add(BUILD)
    if job == DOCS and is_named:
        bigger_jobs.discard(LINT)  # The code that the docs describe may be checked first.
    own_tools = tools_of(contender.work)
    others = set()
    for work in contender.trace.work:
        # A step such as `check-env`, known only by its name, does not make `build` a lint task.
        is_doubtful = job == BUILD and is_named and GUESSED in work.qualifiers
        if work.job in bigger_jobs and work.tool not in own_tools and not is_doubtful:
            others.add(work.job)
    if others:
        return f"is mainly for something else ({min(others)})"
    return None


def _lints_on_the_way(contender: Contender) -> str | None:
    """A task such as `dist` or `ci` may reach a linter, and is still there to build."""
    if contender.job != LINT or not contender.candidate.task:
        return None
    words = contender.name_words
    is_named = any(job in STATIC_CHECKS for job in jobs_named(contender.repo, words))
    if is_named or "check" in words:
        return None
    if tools_of(contender.trace.doing(BUILD)) - tools_of(contender.work):
        return "builds, and only lints on the way"
    return None


def _named_as_a_test(contender: Contender) -> str | None:
    """`test:exports` may reach a checker, and is still there to try out one thing."""
    if contender.job not in STATIC_CHECKS or contender.candidate.mentions:
        return None
    words = contender.name_words
    if len(words) < 2 or jobs_named(contender.repo, words) != [TEST]:
        return None
    is_guessed = any(GUESSED in work.qualifiers for work in contender.work)
    if is_guessed or contender.trace.has(effects.INSTALL):
        return "is named as one of the tests"
    return None


def _step_of_the_build(contender: Contender) -> str | None:
    """`build:types` may start with a check, and then write files with an unknown tool."""
    is_named_for_building = contender.name_words[:1] == ("build",)
    if contender.job in STATIC_CHECKS and is_named_for_building and contender.trace.has(UNREADABLE):
        return "is a step of the build"
    return None


def _not_the_named_task(contender: Contender) -> str | None:
    if contender.job not in (BUILD, PUBLISH) or contender.candidate.source == USUAL:
        return None
    if contender.is_named_for(contender.job):
        return None
    return "is not the task named for it"


def _release_needs_arguments(contender: Contender) -> str | None:
    task = contender.candidate.task
    if contender.job == PUBLISH and task and len(set(_TAKES_ARGUMENT.findall(task.script))) > 1:
        return "needs several arguments"
    return None


def _released_by_ci(contender: Contender) -> str | None:
    sources = [mention.source for mention in contender.candidate.mentions]
    if contender.job == PUBLISH and mentions.CI in sources:
        return "is CI's to run"
    return None


# Too little to go on


def _vague_name(contender: Contender) -> str | None:
    job = contender.job
    if job == TEST or not all_are(GUESSED, contender.work) or contender.is_named_for(job):
        return None
    if job == LINT and contender.candidate.mentions and _lints_by_name(contender):
        return None
    return "cannot be read, and its name does not say enough"


def _lints_by_name(contender: Contender) -> bool:
    """Whether the name says that it lints, as `lint-api` does and `model-check.sh` does not."""
    if contender.candidate.task:
        return "lint" in contender.name_words
    for piece in " ".join(tools_of(contender.work)).split():
        words = name_words(piece.partition(".")[0])
        telling = [word for word in words if word not in FILLER_WORDS]
        if any(job in STATIC_CHECKS for job in jobs_named(contender.repo, telling or words)):
            return True
    return False


def _named_for_a_secondary_check(contender: Contender) -> str | None:
    if all_are(GUESSED, contender.work) and all_are(effects.SECONDARY, contender.work):
        return "cannot be read, and is named for a side check"
    return None


def _not_in_the_release_guide(contender: Contender) -> str | None:
    """A release task often outlives its use, and a gem has one without asking for it."""
    if contender.job != PUBLISH:
        return None
    repo = contender.repo
    guides = release_guides(repo)
    # A guide may write `npm run release` for `pnpm release`, or `rake release` alone.
    runner, name = ["", *contender.candidate.command.split()][-2:]
    call = re.compile(rf"({re.escape(runner)}|run) {re.escape(name)}(?![\w-])")
    for guide in guides:
        text = repo.skim(guide)
        if call.search(text) or ("/" in name and name_of(name) in text):
            return None
    if guides:
        return f"is not a step of {guides[0]}"
    return None


def _only_in_ci(contender: Contender) -> str | None:
    if contender.candidate.source != mentions.CI:
        return None
    if contender.job == DOCS or _SCRIPT_OF_CI.search(contender.candidate.command):
        return "works only in CI"
    return None


def _for_one_target(contender: Contender) -> str | None:
    if contender.job in (TEST, LINT) or not contender.candidate.is_only_mentioned:
        return None
    if _PICKS_ONE_TARGET.search(contender.candidate.command):
        return "is for one package or platform"
    return None


def _only_in_a_readme(contender: Contender) -> str | None:
    if contender.job == TEST or contender.candidate.source != mentions.DOCS:
        return None
    if all(is_readme(mention.evidence.path) for mention in contender.candidate.mentions):
        return "is shown only in a README"
    return None


_HARMS: dict[str, Objection] = {
    "calls what is missing": partial(
        _has_effect, CALLS_MISSING, "calls something that does not exist"
    ),
    "always fails": partial(_has_effect, ALWAYS_FAILS, "always fails"),
    "watches": partial(_has_effect, effects.WATCH, "does not end by itself"),
    "watches in a terminal": partial(
        _has_effect, effects.WATCH_IN_TERMINAL, "watches for changes in a terminal"
    ),
    "asks first": _asks_first,
    "one platform": partial(_has_effect, ONE_PLATFORM, "does not run on both Linux and macOS"),
    "reaches outside": _reaches_outside,
    "rewrites": _rewrites,
    "chore": partial(_has_effect, effects.CHORE, "is for something else"),
}
# The first that holds is the one that `probe --explain` shows.
OBJECTIONS: dict[str, Objection] = {
    **_HARMS,
    "adds a dependency": _adds_a_dependency,
    "prepares on the way": _prepares_on_the_way,
    "leaves pages behind": docs_builds.leaves_pages_behind,
    "misses the change": _misses_the_change,
    "forbidden": _forbidden,
    "driven by another tool": _driven_by_another_tool,
    "other formatter in CI": _other_formatter_in_ci,
    "wrapped by a script": _wrapped_by_a_script,
    "allowed to fail": _allowed_to_fail,
    "no tests": _no_tests,
    "outside the code": _outside_the_code,
    "platform shell": _platform_shell,
    "releases a bundled package": _releases_a_bundled_package,
    "docs of a minor part": docs_builds.docs_of_a_minor_part,
    "no code": _no_code,
    "types only declared": _types_only_declared,
    "no project": _no_project,
    "runner without config": workspace_roots.runner_without_config,
    "no linter set up": _no_linter_set_up,
    "secondary check of a part": _secondary_check_of_a_part,
    "for another runtime": _for_another_runtime,
    "lints only workflows": _lints_only_workflows,
    "mainly another job": _mainly_another_job,
    "lints on the way": _lints_on_the_way,
    "step of the build": _step_of_the_build,
    "named as a test": _named_as_a_test,
    "not the named task": _not_the_named_task,
    "not named for the docs": docs_builds.not_named_for_the_docs,
    "built only by its host": docs_builds.built_only_by_its_host,
    "builds only a reference": docs_builds.builds_only_a_reference,
    "only a Doxyfile": docs_builds.only_a_doxyfile,
    "may serve the docs": docs_builds.may_serve_the_docs,
    "not the docs' site": docs_builds.not_the_site_of_the_docs,
    "release needs arguments": _release_needs_arguments,
    "released by CI": _released_by_ci,
    "vague name": _vague_name,
    "named for a secondary check": _named_for_a_secondary_check,
    "only set up": leftovers.only_set_up,
    "config is gone": leftovers.config_is_gone,
    "not installed": leftovers.not_installed,
    "not in the release guide": _not_in_the_release_guide,
    "doubtful release": doubt_about_release,
    "only in CI": _only_in_ci,
    "for one target": _for_one_target,
    "only in a README": _only_in_a_readme,
}

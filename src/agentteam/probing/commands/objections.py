"""What rules a candidate out, however well it would score."""

import re
from collections.abc import Sequence

from agentteam.probing.commands.candidates import Candidate
from agentteam.probing.commands.documents import forbidden_commands
from agentteam.probing.commands.effects import CHECKS, JOB_BY_NAME, Act, all_are, name_words
from agentteam.probing.commands.knowledge import knowledge
from agentteam.probing.commands.mentions import mentions
from agentteam.probing.projects.components import components, parts
from agentteam.probing.projects.ecosystems import ECOSYSTEMS
from agentteam.probing.projects.folders import (
    DOCS_FOLDERS,
    SITE_FOLDERS,
    below,
    name_of,
    purpose_of,
    upwards,
)
from agentteam.probing.projects.languages import sources
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, folder_of, per_repo

_HAZARDS = {
    "missing": "calls something that does not exist",
    "fails": "always fails",
    "watches": "does not end by itself",
    "waits": "watches for changes in a terminal",
    "deploys": "changes things outside the checkout",
    "rewrites": "rewrites files",
    "aside": "is for something else",
}
_NEUTRAL_WORDS = ("run", "all", "check", "checks")
_IMPORT_SORTERS = frozenset({"isort", "autoflake", "docformatter", "goimports"})
_PLATFORMS = ("android", "ios", "linux", "macos", "windows")
_ASIDE = r"(?i)fixture|(^|/)_|(^|[/_-])(examples?|samples?)($|[/_-])"


def task_name(candidate: Candidate) -> str:
    task = candidate.task
    return (
        ""
        if task is None
        else name_of(task.name).partition(".")[0]
        if task.runner == "scripts"
        else task.name
    )


def objection(repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]) -> str:
    """Why it cannot be the command for this job, or nothing."""
    name = task_name(candidate)
    words = name_words(name)
    # In `ui:test`, the first word is a part of the project.
    by_name = {
        knowledge().names.get(word): "by its name"
        for word in (words[1:] if words[:1] == ("ui",) else words)
    }
    for hazard, meaning in _HAZARDS.items():
        # Tests and builds often format or generate first. That is marked and ranked low, not refused.
        is_borne = (
            hazard == "rewrites" and job in ("test", "build", "docs") and hazard not in by_name
        )
        cause = candidate.effects.traits.get(hazard) or by_name.get(hazard)
        if cause and not is_borne and not (job == "release" and hazard in ("deploys", "rewrites")):
            return f"{meaning} ({cause})"
    if candidate.is_only_usual and (
        guide := forbidden_commands(repo).get((candidate.dir, candidate.command))
    ):
        return f"is what {guide} says not to run"
    if not acts:
        return "does not do what its name says"
    if job == "format" and (rival := _formatter_in_ci(repo, candidate, acts)):
        return f"is not the formatter that CI checks with ({rival})"
    if job == "test" and not any(_has_tests(repo, act) for act in acts):
        return "has no tests to run"
    return (
        _misplaced(repo, candidate, job, acts)
        or _off_topic(candidate, job, acts)
        or _unsupported(candidate, job, acts)
    )


def is_named_for(candidate: Candidate, job: str) -> bool:
    """`test`, `test:unit` and `lint-check` are. `test:api` and `docs:releases` are not."""
    words = name_words(task_name(candidate))
    neutral = {"docs": (*_NEUTRAL_WORDS, "build"), "release": ("run", "all")}.get(
        job, _NEUTRAL_WORDS
    )
    jobs = [JOB_BY_NAME.get(word) for word in words if word not in neutral]
    return set(jobs) == {job} or (job == "lint" and words == ("check",))


def _misplaced(repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]) -> str:
    is_aside = repo.is_noise(f"{candidate.dir}/") or re.search(_ASIDE, candidate.dir)
    if is_aside or purpose_of(candidate.dir) not in ("code", {"test": "tests"}.get(job, job)):
        return "is not about the project's own code"
    if name_of(candidate.dir) in _PLATFORMS and repo.locate(
        folder_of(candidate.dir), "pubspec.yaml", "app.json"
    ):
        return "is only a platform's shell around the app"
    if job == "release" and candidate.dir != "." and _has_own_code(repo) and not parts(repo):
        return "releases only something that the project carries along"
    if not any(_has_code(repo, act) for act in acts):
        return "has no code of its language to run on"
    names_a_path = any(
        repo.exists(word.rstrip("/")) for word in candidate.command.split()[1:] if "/" in word
    )
    if (
        candidate.source in ("ci", "docs")
        and not names_a_path
        and not any(_has_project(repo, act) for act in acts)
    ):
        return "has no project in that folder"
    return ""


def _off_topic(candidate: Candidate, job: str, acts: Sequence[Act]) -> str:
    if all_are("implied", acts):
        return "lints only if a linter is set up"
    if job in CHECKS and candidate.dir != "." and all_are("side", acts):
        return "is only a side check"
    own_tools = {act.tool for act in acts}
    # A step such as `check-env`, which is known only by its name, does not make `build` a lint task.
    doubted = "guessed" if job == "build" and is_named_for(candidate, job) else ""
    others = {
        act.job
        for act in candidate.effects.acts
        if act.tool not in own_tools and doubted not in act.qualifiers
    }
    others.discard(job)
    weightier = others & (
        {"test", "lint"} if job in ("build", "docs") else {"test", "lint", "build"}
    )
    is_main_job = job in ("test", "release") or (job == "lint" and candidate.effects.doing(job))
    if (
        weightier
        and not is_main_job
        and not (job in CHECKS and weightier == {"build"} and is_named_for(candidate, job))
    ):
        return f"is mainly for something else ({min(weightier)})"
    if (
        job in ("build", "release")
        and candidate.source != "default"
        and not is_named_for(candidate, job)
    ):
        return "is not the task named for it"
    if (
        job == "docs"
        and candidate.task
        and candidate.dir == "."
        and not _builds_only_docs(candidate, acts)
    ):
        return "is not named for building the docs"
    if job == "release" and any(mention.source == "ci" for mention in candidate.mentions):
        return "is CI's to run"
    return ""


def _builds_only_docs(candidate: Candidate, acts: Sequence[Act]) -> bool:
    words = name_words(task_name(candidate))
    if "check" in words:
        return False
    if all_are("guessed", acts):
        return True
    return not candidate.effects.doing("build") or not (DOCS_FOLDERS | SITE_FOLDERS).isdisjoint(
        words
    )


def _unsupported(candidate: Candidate, job: str, acts: Sequence[Act]) -> str:
    """What cannot be read, or is only written down somewhere, needs more to go on than a task or a default does."""
    is_vouched_for = job == "test" or (
        job == "lint" and candidate.mentions and _lints_by_name(candidate, acts)
    )
    if all_are("guessed", acts) and not is_named_for(candidate, job) and not is_vouched_for:
        return "cannot be read, and its name does not say enough"
    if all({"guessed", "side"} <= {*act.qualifiers} for act in acts):
        return "cannot be read, and is named for a side check"
    if candidate.source == "ci" and (
        job == "docs" or re.search(r"\.github/\S+\.(sh|py|m?js)\b", candidate.command)
    ):
        return "works only in CI"
    is_written_only = candidate.source in ("ci", "docs")
    if (
        is_written_only
        and job not in ("test", "lint")
        and re.search(r" (-p|--package|--target)[ =]", candidate.command)
    ):
        return "is for one package or platform"
    is_only_shown = all(
        name_of(one.evidence.path).lower().startswith("readme") for one in candidate.mentions
    )
    if candidate.source == "docs" and job != "test" and is_only_shown:
        return "is shown only in a README"
    return ""


def _lints_by_name(candidate: Candidate, acts: Sequence[Act]) -> bool:
    """`lint-api` and `tools/check.py` do. `model-check.sh` may check anything."""
    if candidate.task:
        return "lint" in name_words(task_name(candidate))
    stems = [name_words(piece.partition(".")[0]) for act in acts for piece in act.tool.split()]
    telling = [[word for word in stem if word not in _NEUTRAL_WORDS] or stem for stem in stems]
    return any(JOB_BY_NAME.get(word) in CHECKS for words in telling for word in words)


def _formatter_in_ci(repo: Repo, candidate: Candidate, acts: Sequence[Act]) -> str:
    """Two formatters disagree, so one that is merely installed gives way."""
    if not candidate.is_only_usual:
        return ""
    in_ci = (
        act for one in mentions(repo) if one.source == "ci" for act in one.effects.doing("format")
    )
    tools = {
        act.tool for act in in_ci if (act.dir, act.languages) == (acts[0].dir, acts[0].languages)
    }
    return "" if acts[0].tool in tools else min(tools - _IMPORT_SORTERS, default="")


def _has_own_code(repo: Repo) -> bool:
    return any(one.folder == "." and one.purpose == "code" for one in components(repo))


def _has_code(repo: Repo, act: Act) -> bool:
    is_general = act.languages in ((), ("prose",)) or act.job == "docs"
    return is_general or any(
        below(sources(repo).get(language, ()), act.dir) for language in act.languages
    )


def _has_project(repo: Repo, act: Act) -> bool:
    folders = _project_folders(repo, act.languages)
    return not folders or not folders.isdisjoint(upwards(act.dir))


@per_repo
def _project_folders(repo: Repo, languages: tuple[str, ...]) -> frozenset[str]:
    return frozenset(
        one.folder
        for one in components(repo)
        if {*languages} & {*ECOSYSTEMS[one.ecosystem].languages}
    )


def _has_tests(repo: Repo, act: Act) -> bool:
    if act.languages:
        return _has_tests_in(repo, act.dir, act.languages)
    # A home-made runner has tests of its own making, in a folder for them.
    return bool(test_files(repo, act.dir)) or (
        "guessed" in act.qualifiers and _has_test_folder(repo, act.dir)
    )


@per_repo
def _has_tests_in(repo: Repo, folder: str, languages: tuple[str, ...]) -> bool:
    tests = set(test_files(repo, folder))
    written = (
        path for language in languages for path in below(sources(repo).get(language, ()), folder)
    )
    return not tests.isdisjoint(written) or any(
        path.endswith((".feature", ".hcl", ".phpt")) for path in tests
    )


def _has_test_folder(repo: Repo, folder: str) -> bool:
    found = repo.locate(folder, "test", "tests", "spec", "t")
    return (
        len(repo.under(found)) > 1
        if found
        else bool(repo.locate(folder, "test.c", "test.sh", "tests.c"))
    )

"""What rules a candidate out, however well it would score."""

from collections.abc import Sequence

from agentteam.probing.commands.candidates import Candidate
from agentteam.probing.commands.effects import CHECKS, JOB_BY_NAME, Act, name_words
from agentteam.probing.commands.knowledge import knowledge
from agentteam.probing.components import components
from agentteam.probing.ecosystems import ECOSYSTEMS
from agentteam.probing.folders import below, name_of, purpose_of, upwards
from agentteam.probing.languages import sources
from agentteam.probing.test_files import test_files
from agentteam.repo.repo import Repo, per_repo

_HAZARDS = {
    "missing": "calls something that does not exist",
    "fails": "always fails",
    "watches": "does not end by itself",
    "waits": "watches for changes in a terminal",
    "deploys": "changes things outside the checkout",
    "rewrites": "rewrites files",
    "aside": "is for something else",
}


def task_name(candidate: Candidate) -> str:
    task = candidate.task
    return "" if task is None else name_of(task.name).partition(".")[0] if task.runner == "scripts" else task.name


def objection(repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]) -> str:
    """Why it cannot be the command for this job, or nothing."""
    name = task_name(candidate)
    by_name = {knowledge().names.get(word): "by its name" for word in name_words(name)}
    for hazard, meaning in _HAZARDS.items():
        # Tests and builds often format or generate first. That is marked and ranked low, not refused.
        is_borne = hazard == "rewrites" and job in ("test", "build", "docs") and hazard not in by_name
        cause = candidate.effects.traits.get(hazard) or by_name.get(hazard)
        if cause and not is_borne and not (job == "release" and hazard in ("deploys", "rewrites")):
            return f"{meaning} ({cause})"
    if not acts:
        return "does not do what its name says"
    if job == "test" and not any(_has_tests(repo, act) for act in acts):
        return "has no tests to run"
    return _misplaced(repo, candidate, job, acts) or _unsupported(repo, candidate, job, acts)


def _misplaced(repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]) -> str:
    if repo.is_noise(f"{candidate.dir}/") or purpose_of(candidate.dir) not in ("code", {"test": "tests"}.get(job, job)):
        return "is not about the project's own code"
    if job in CHECKS and candidate.dir != "." and all("side" in act.qualifiers for act in acts):
        return "is only a side check"
    others = {act.job for act in candidate.effects.acts if act.tool not in {own.tool for own in acts}} - {job}
    if job not in ("test", "lint", "release") and others & {"test", "lint"}:
        return f"is mainly not for this: it also does {min(others & {'test', 'lint'})}"
    if job in ("build", "release") and candidate.source != "default" and not _is_named_for(candidate, job):
        return "is not the task named for it"
    if job == "release" and any(mention.source == "ci" for mention in candidate.mentions):
        return "is CI's to run"
    return ""


def _is_named_for(candidate: Candidate, job: str) -> bool:
    return JOB_BY_NAME.get(task_name(candidate)) == job


def _unsupported(repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]) -> str:
    """A command that is only written down somewhere needs more to go on than a task or a default does."""
    if all("implied" in act.qualifiers for act in acts):
        return "has no linter to run"
    if candidate.task and all("guessed" in act.qualifiers for act in acts):
        is_vouched_for = candidate.mentions or _is_named_for(candidate, job) or job == "test"
        return "" if is_vouched_for else "cannot be read, and nothing says to run it"
    if candidate.source in ("ci", "docs") and not any(mention.source == "ci" for mention in candidate.mentions):
        if not any(_has_project(repo, act) for act in acts):
            return "has no project in that folder"
        if job != "test" and name_of(candidate.evidence.path).lower().startswith("readme"):
            return "is shown only in a README"
    return ""


def _has_project(repo: Repo, act: Act) -> bool:
    if not act.languages:
        return True
    folders = _project_folders(repo, act.languages)
    if folders:
        return not folders.isdisjoint(upwards(act.dir))
    return any(below(sources(repo).get(language, ()), act.dir) for language in act.languages)


@per_repo
def _project_folders(repo: Repo, languages: tuple[str, ...]) -> frozenset[str]:
    return frozenset(one.folder for one in components(repo) if {*languages} & {*ECOSYSTEMS[one.ecosystem].languages})


def _has_tests(repo: Repo, act: Act) -> bool:
    if act.languages:
        return _has_tests_in(repo, act.dir, act.languages)
    # A home-made runner has tests of its own making, in a folder for them.
    return bool(test_files(repo, act.dir)) or ("guessed" in act.qualifiers and _has_test_folder(repo, act.dir))


@per_repo
def _has_tests_in(repo: Repo, folder: str, languages: tuple[str, ...]) -> bool:
    tests = set(test_files(repo, folder))
    written = (path for language in languages for path in below(sources(repo).get(language, ()), folder))
    return not tests.isdisjoint(written) or any(path.endswith((".feature", ".hcl", ".phpt")) for path in tests)


def _has_test_folder(repo: Repo, folder: str) -> bool:
    found = repo.locate(folder, "test", "tests", "spec", "t")
    return found is not None and len(repo.under(found)) > 1

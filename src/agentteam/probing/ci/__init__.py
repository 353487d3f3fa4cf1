"""What the repository's CI runs."""

from collections.abc import Sequence
from itertools import chain, islice

from agentteam.probing.ci.actions import action_steps
from agentteam.probing.ci.jenkins import jenkins_steps
from agentteam.probing.ci.model import CiStep
from agentteam.probing.ci.pipelines import pipeline_steps
from agentteam.repo.repo import Repo, per_repo

__all__ = ["CiStep", "all_steps", "steps_by_job", "steps_written_beside"]

MAX_STEPS = 3_000


@per_repo
def all_steps(repo: Repo) -> Sequence[CiStep]:
    steps = chain(action_steps(repo), pipeline_steps(repo), jenkins_steps(repo))
    read = tuple(islice(steps, MAX_STEPS))
    if unread := next(steps, None):
        repo.warn(
            f"{unread.path}:{unread.line}: CI has more than the limit of {MAX_STEPS:,} steps; "
            "the rest are not read"
        )
    return read


@per_repo
def steps_by_job(repo: Repo) -> dict[tuple[str, str], list[CiStep]]:
    """The steps of each job, by its workflow and its name."""
    found: dict[tuple[str, str], list[CiStep]] = {}
    for step in all_steps(repo):
        found.setdefault((step.workflow, step.job), []).append(step)
    return found


def steps_written_beside(repo: Repo, step: CiStep) -> list[CiStep]:
    """The steps of its job that are in the same file, so that their lines can be compared."""
    of_the_job = steps_by_job(repo)[step.workflow, step.job]
    return [other for other in of_the_job if other.path == step.path]

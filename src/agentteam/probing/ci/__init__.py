"""What the repository's CI runs."""

from collections.abc import Sequence

from agentteam.probing.ci.actions import action_steps
from agentteam.probing.ci.jenkins import jenkins_steps
from agentteam.probing.ci.model import Step
from agentteam.probing.ci.pipelines import pipeline_steps
from agentteam.repo.repo import Repo, per_repo

__all__ = ["Step", "all_steps"]


@per_repo
def all_steps(repo: Repo) -> Sequence[Step]:
    return (*action_steps(repo), *pipeline_steps(repo), *jenkins_steps(repo))

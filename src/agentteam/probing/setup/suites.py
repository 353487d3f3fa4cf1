"""Each test command, with what the repository says of the way to it."""

from dataclasses import dataclass
from functools import cached_property

from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.sources.mentions import Mention
from agentteam.probing.facts import Evidence
from agentteam.probing.setup.ci_jobs import (
    CiJob,
    jobs_that_run,
    lines_that_supply,
    lines_up_to_the_tests,
    runs_of,
)
from agentteam.probing.setup.job_services import services_of_job
from agentteam.probing.setup.lines import SetUpLine, followed, lines_of


@dataclass(eq=False)  # So that it can be the key of a cache.
class Suite:
    test: Contender
    """The command that the roles are given."""

    @property
    def folders(self) -> list[str]:
        """Where its test runners are started."""
        return list(dict.fromkeys(work.dir for work in self.test.work))

    @cached_property
    def calls(self) -> list[SetUpLine]:
        """The command, and all that it starts."""
        test = self.test
        lines = lines_of(test.repo, test.candidate.command, test.dir, Evidence("."))
        return followed(test.repo, lines)

    @cached_property
    def jobs(self) -> list[CiJob]:
        return jobs_that_run(self.test)

    @cached_property
    def services_by_job(self) -> list[list[str]]:
        return [services_of_job(self.test.repo, job) for job in self.jobs]

    @cached_property
    def documented_runs(self) -> list[Mention]:
        """Where the docs give this command, or failing that another spelling of it."""
        own = [mention for mention in self.test.candidate.mentions if not mention.step]
        if self.test.candidate.mentions:
            return own
        return [mention for mention in runs_of(self.test) if not mention.step]

    @cached_property
    def ci_lines(self) -> list[SetUpLine]:
        """What the best of those jobs runs, as it is written."""
        if not self.jobs:
            return []
        return lines_up_to_the_tests(self.test.repo, self.jobs[0])

    @cached_property
    def supplying_lines(self) -> list[SetUpLine]:
        """What other jobs run to make the files that this job downloads."""
        if not self.jobs:
            return []
        return lines_that_supply(self.test.repo, self.jobs[0])

    @cached_property
    def ci_calls(self) -> list[SetUpLine]:
        """The job's own lines, with all that they start."""
        return followed(self.test.repo, self.ci_lines)

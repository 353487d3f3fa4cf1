"""A candidate as it competes for one job."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.sources.candidates import Candidate
from agentteam.probing.commands.tracing.names import jobs_named
from agentteam.probing.commands.tracing.trace import Trace, Work
from agentteam.probing.projects.folders import name_of, purpose_of
from agentteam.probing.projects.languages import product_size
from agentteam.repo.repo import Repo, per_repo

# A command that covers this share of a folder's code counts as covering it.
MOST_OF_THE_CODE = 0.6

# Words that leave the meaning of a task's name as it is.
FILLER_WORDS = ("run", "all", "check", "checks")
_FILLER_WORDS_OF_JOB = {effects.DOCS: (*FILLER_WORDS, "build"), effects.PUBLISH: ("run", "all")}


class Contender(NamedTuple):
    repo: Repo
    candidate: Candidate
    job: str
    work: Sequence[Work]
    """The part of its work that does the job."""

    @property
    def trace(self) -> Trace:
        return self.candidate.trace

    @property
    def dir(self) -> str:
        return self.candidate.dir

    @property
    def name_words(self) -> tuple[str, ...]:
        """The words of its name, if it is a task."""
        return name_words(task_name(self.candidate))

    @property
    def languages(self) -> frozenset[str]:
        """Those of the tools that do the job."""
        languages: set[str] = set()
        for work in self.work:
            languages.update(work.languages)
        return frozenset(languages)

    @property
    def is_stand_in(self) -> bool:
        """It competes as the linter, but checks only the format or the types."""
        return not self.trace.doing(self.job)

    def is_named_for(self, job: str) -> bool:
        """`test`, `test:unit` and `lint-check` are. `test:api` and `docs:releases` are not."""
        if job == effects.LINT and self.name_words == ("check",):
            return True
        fillers = _FILLER_WORDS_OF_JOB.get(job, FILLER_WORDS)
        words = [word for word in self.name_words if word not in fillers]
        return bool(words) and all(jobs_named(self.repo, [word]) == [job] for word in words)

    def share_of(self, folder: str) -> float:
        """Return how much of a folder's code it covers.

        Compare that in coarse steps, or one new file could change the winner.
        """
        everything = _code_size(self.repo, folder, ())
        if not everything:
            return 1
        parts = set()
        for work in self.work:
            # A package of nothing but tests is there for the code of the project around it.
            is_a_suite = work.job == effects.TEST and purpose_of(work.dir) == "tests"
            parts.add((self.dir if is_a_suite else work.dir, work.languages))
        return sum(_code_size(self.repo, *part) for part in parts) / everything


def task_name(candidate: Candidate) -> str:
    """Return the name of a candidate's task, or nothing. That of `scripts/test.sh` is `test`."""
    if candidate.task is None:
        return ""
    if candidate.task.runner == "scripts":
        return name_of(candidate.task.name).partition(".")[0]
    return candidate.task.name


def tools_of(work: Iterable[Work]) -> set[str]:
    return {one.tool for one in work}


@per_repo
def _code_size(repo: Repo, folder: str, languages: tuple[str, ...]) -> int:
    return product_size(repo, folder, languages)

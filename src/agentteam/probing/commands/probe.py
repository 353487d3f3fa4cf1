"""The command facts, and the account of how each was chosen."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.probing.commands.ranking.contender import Contender, tools_of
from agentteam.probing.commands.ranking.scores import Scored, scores
from agentteam.probing.commands.ranking.side_checks import is_side_check
from agentteam.probing.commands.ranking.upkeep import is_in_a_hook, is_unproven
from agentteam.probing.commands.ranking.winners import winners
from agentteam.probing.commands.single_test import single_tests
from agentteam.probing.commands.sources.candidates import Candidate
from agentteam.probing.commands.sources.mentions import CI, DOCS
from agentteam.probing.commands.sources.signs import matching_paths
from agentteam.probing.commands.tracing import pre_commit
from agentteam.probing.commands.tracing.printed_faults import leaves_faults_unjudged
from agentteam.probing.commands.tracing.trace import CHANGES_ONLY, MAY_REWRITE, STATIC_CHECKS
from agentteam.probing.facts import Evidence, Fact
from agentteam.repo.repo import Repo

JOB_OF_KIND = {
    "test_command": effects.TEST,
    "lint_command": effects.LINT,
    "typecheck_command": effects.TYPECHECK,
    "format_check_command": effects.FORMAT,
    "build_command": effects.BUILD,
    "docs_command": effects.DOCS,
    "scan_command": effects.SCAN,
    "release_command": effects.PUBLISH,
}
_QUOTED_PATH = re.compile(r"""["'](?:\./)?([\w*/.-]+)["']""")


class Verdict(NamedTuple):
    command: str
    dir: str
    chosen: bool
    score: int | None
    """None where it is ruled out."""
    reasons: tuple[str, ...]
    evidence: tuple[Evidence, ...]
    rewrites: bool
    is_stand_in: bool
    """It competes as the linter, but checks only the format or the types."""
    languages: frozenset[str]
    """Those of the tools that do the job. `verify` swaps a command only for a like one."""


def find_commands(repo: Repo) -> Iterator[Fact]:
    for kind, job in JOB_OF_KIND.items():
        for winner in winners(repo, job):
            yield _fact(kind, winner.contender)

    tests = [winner.contender for winner in winners(repo, effects.TEST)]
    patterns = single_tests([test for test in tests if not is_side_check(test)])
    at_the_root = [fact.value for fact in patterns if fact.dir == "."]
    covered = {test.dir for test in tests if _root_task_that_runs(test)}
    for fact in patterns:
        if fact.dir not in covered or fact.value not in at_the_root:
            yield fact


def explain(repo: Repo, kind: str) -> Sequence[Verdict]:
    """Return every candidate for a kind of command, the chosen ones first.

    There are none for a kind that is not ranked.
    """
    if kind not in JOB_OF_KIND:
        return ()
    chosen = winners(repo, JOB_OF_KIND[kind])
    verdicts = [_verdict(winner, is_chosen=True) for winner in chosen]
    for scored in scores(repo, JOB_OF_KIND[kind]):
        if not any(scored is winner for winner in chosen):
            verdicts.append(_verdict(scored, is_chosen=False))
    return verdicts


def _fact(kind: str, winner: Contender) -> Fact:
    return Fact(
        kind,
        winner.candidate.command,
        _evidence_for(winner.candidate),
        dir=winner.dir,
        rewrites=_rewrites(winner) and winner.job != effects.PUBLISH,
        detail=_lint_that_runs(winner) or _root_task_that_runs(winner),
        is_unproven=is_unproven(winner),
        covers_only_changes=winner.job in effects.CHECKS and winner.trace.has(CHANGES_ONLY),
        only_prints_faults=_is_a_task_that_only_prints(winner),
        is_side_check=is_side_check(winner),
    )


def _is_a_task_that_only_prints(check: Contender) -> bool:
    task = check.candidate.task
    if task is None or check.job not in STATIC_CHECKS:
        return False
    return leaves_faults_unjudged(check.repo, task.script, task.dir)


def _lint_that_runs(check: Contender) -> str:
    """Return the lint task that calls a tool's own check of types or format, or nothing."""
    if check.job not in (effects.TYPECHECK, effects.FORMAT) or check.candidate.task:
        return ""
    wanted = {(work.tool, work.dir) for work in check.work}
    for winner in winners(check.repo, effects.LINT):
        lint = winner.contender
        done = {(work.tool, work.dir) for work in lint.trace.doing(check.job)}
        if lint.candidate.task and wanted <= done:
            return lint.candidate.command
        runs_hooks = pre_commit.PROGRAM in tools_of(lint.work) and lint.dir == check.dir
        if runs_hooks and check.candidate.is_only_usual and is_in_a_hook(check):
            return lint.candidate.command
    return ""


def _root_task_that_runs(check: Contender) -> str:
    """Return the root's task that makes a part's check along with others, or nothing."""
    is_task_of_a_part = check.dir != "." and check.candidate.task is not None
    if check.job not in (effects.TEST, *STATIC_CHECKS) or not is_task_of_a_part:
        return ""
    for winner in winners(check.repo, check.job):
        root = winner.contender
        # Under another name, a part's tests are worth knowing as the quicker way.
        if check.job == effects.TEST and root.candidate.command != check.candidate.command:
            continue
        is_run = check.trace.identity in root.trace.reached or _is_a_vitest_project(check, root)
        if root.dir == "." and is_run:
            return root.candidate.command
    return ""


def _is_a_vitest_project(part: Contender, root: Contender) -> bool:
    """Whether both run Vitest, and the root's config lists the part among its projects."""
    if not tools_of(part.work) == tools_of(root.work) == {"vitest"}:
        return False
    for path in matching_paths(root.repo, ".", "vitest.*"):
        text = root.repo.text(path)
        if "workspace" in path or "projects" in text:
            patterns = _QUOTED_PATH.findall(text)
            is_listed = any(fnmatchcase(part.dir, pattern) for pattern in patterns)
            return is_listed and "'!" not in text and '"!' not in text
    return False


def _rewrites(contender: Contender) -> bool:
    return contender.trace.has(effects.REWRITE) or contender.trace.has(MAY_REWRITE)


def _verdict(scored: Scored, *, is_chosen: bool) -> Verdict:
    candidate = scored.contender.candidate
    return Verdict(
        command=candidate.command,
        dir=candidate.dir,
        chosen=is_chosen,
        score=scored.score,
        reasons=scored.reasons,
        evidence=_evidence_for(candidate),
        rewrites=_rewrites(scored.contender),
        is_stand_in=scored.contender.is_stand_in,
        languages=scored.contender.languages,
    )


def _evidence_for(candidate: Candidate) -> tuple[Evidence, ...]:
    """Return where it comes from, and its first mention in CI and in the docs."""
    evidence = [candidate.evidence]
    for source in (CI, DOCS):
        for mention in candidate.mentions:
            if mention.source == source:
                evidence.append(mention.evidence)
                break
    return tuple(dict.fromkeys(evidence))

"""Which candidates the guides forbid, and which they say always to use."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from agentteam.probing.commands.sources.advice import Stance
from agentteam.probing.commands.sources.candidates import Candidate
from agentteam.probing.commands.sources.documents import (
    Snippet,
    all_snippets,
    documented_snippets,
    is_readme,
)
from agentteam.probing.commands.sources.mentions import mentions
from agentteam.probing.commands.tracing.task_lookup import runs_package_scripts
from agentteam.probing.commands.tracing.trace import Identity
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.projects.folders import upwards
from agentteam.repo.repo import Repo, per_repo


def forbidding_guide(repo: Repo, candidate: Candidate) -> str:
    """Return the path of a guide that says not to run the candidate, or nothing."""
    words = _words(repo, candidate.command)
    against = []
    for order in _orders(repo, Stance.FORBIDDEN):
        if order.dir == candidate.dir and _words(repo, order.text) == words:
            against.append(order)
    if not candidate.task:
        against += _orders_against_the_tool(repo, candidate.command, candidate.dir)
    for order in against:
        # In "Use `cargo test --workspace`, not `cargo test`", the longer command is the right one.
        if not _is_recommended_in(repo, order.evidence.path, words):
            return order.evidence.path
    return ""


def is_forbidden_call(repo: Repo, command: str, folder: str) -> bool:
    """Whether a guide says not to call this command's tool directly."""
    return any(_orders_against_the_tool(repo, command, folder))


def requiring_guide(repo: Repo, candidate: Candidate) -> str:
    """Return the path of a rules file that says always to use the candidate, or nothing."""
    task = candidate.task
    for order in _orders(repo, Stance.REQUIRED):
        if is_readme(order.evidence.path) or order.dir != candidate.dir:
            continue
        if any(mention.evidence == order.evidence for mention in candidate.mentions):
            return order.evidence.path
        # "Always use `task`" and "Always use `mage test:*`" are about several tasks. "Always use
        # `pnpm`" is only about the package manager.
        names_the_runner = task and order.text == task.runner
        if names_the_runner and not runs_package_scripts(repo, order.text):
            return order.evidence.path
        if "*" in order.text and fnmatchcase(candidate.command, order.text):
            return order.evidence.path
    return ""


def _orders_against_the_tool(repo: Repo, command: str, folder: str) -> Iterator[Snippet]:
    """Yield those such as "Never run `go test`", which hold whatever follows, in any folder."""
    for order in _orders(repo, Stance.FORBIDDEN):
        if order.dir not in upwards(folder):
            continue
        forbidden = _words(repo, order.text)
        trace = tracer(repo).script(command, folder)
        # "Never use `python`" is about the interpreter, and not about `python -m unittest`.
        if len(trace.calls) != 1 or trace.calls[0].words[0] not in forbidden:
            continue
        call = trace.calls[0]
        is_bare = _words(repo, command)[: len(forbidden)] == forbidden
        # "Never run `pytest` directly" may ask only for `uv run pytest`, unless a task is named.
        is_wrapped = (
            trace.identity == call.identity
            and list(call.words[: len(forbidden)]) == forbidden
            and _recommends_only_tasks(repo, order.evidence.path, call.identity)
        )
        if is_bare or is_wrapped:
            yield order


def _recommends_only_tasks(repo: Repo, guide: str, tool: Identity) -> bool:
    """Whether a guide shows a task that calls a tool, and no direct call of that tool."""
    traces = [mention.trace for mention in mentions(repo) if mention.evidence.path == guide]
    if any(trace.identity == tool for trace in traces):
        return False
    return any(tool in trace.reached for trace in traces)


def _is_recommended_in(repo: Repo, guide: str, words: list[str]) -> bool:
    for snippet in documented_snippets(repo):
        if snippet.evidence.path == guide and _words(repo, snippet.text) == words:
            return True
    return False


@per_repo
def _orders(repo: Repo, advice: Stance) -> list[Snippet]:
    return [snippet for snippet in all_snippets(repo) if snippet.advice is advice]


def _words(repo: Repo, command: str) -> list[str]:
    """Return a command's words, which are the same for `npm test` and `npm run test`."""
    words = command.split()
    if words[1:2] == ["run"] and len(words) > 2 and runs_package_scripts(repo, words[0]):
        del words[1]
    return words

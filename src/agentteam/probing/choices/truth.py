"""Whether a stored fact is still true, although the probes would not choose it today.

Some probes count, sample, or pick the best few, so one new file can change their answer. Each kind
that they give has a test here. Any other kind is read straight from a file, and is true only while
the probe finds it. The main commands are held by their ranking: see `ranking/scores.py`.
"""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from agentteam.commands import effects
from agentteam.probing.commands.tracing.trace import CALLS_MISSING
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.conventions.licence_header import a_file_with_the_header
from agentteam.probing.facts import Fact
from agentteam.probing.guides.folders import documents
from agentteam.probing.projects.folders import below
from agentteam.probing.projects.languages import product_size
from agentteam.probing.testing.files import test_files
from agentteam.probing.testing.frameworks import find_test_frameworks
from agentteam.probing.testing.libraries import a_test_that_uses
from agentteam.probing.testing.sampling import WIDE_SAMPLE
from agentteam.repo.repo import Repo, join

_LEAST_SHARE_OF_A_LANGUAGE = 0.02
_WORD = re.compile(r"[^\W_]+")
_PLAIN_PATH = re.compile(r"[\w.-]+(?:/[\w.-]+)+/?")

# Its arguments are the repository, the stored fact, and the new facts that could take its place.
Test = Callable[[Repo, Fact, Sequence[Fact]], bool]


def mentions(repo: Repo, path: str, text: str) -> bool:
    """Whether a file has the words of `text` in a row, whatever the case, markup and wrapping."""
    return repo.is_file(path) and _words(text) in _words(repo.skim(path))


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


def _exists(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    # A folder that has come to be part of a wider one gives way to that.
    is_inside_rival = any(fact.value.startswith(f"{rival.value}/") for rival in rivals)
    return repo.exists(fact.value) and not is_inside_rival


def _holds_documents(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    count = len(below(documents(repo), fact.value))
    return _exists(repo, fact, rivals) and _is_not_outgrown(count, [one.count for one in rivals])


def _holds_tests(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    if not _exists(repo, fact, rivals):
        return False
    counts = [len(test_files(repo, rival.value)) for rival in rivals]
    return _is_not_outgrown(len(test_files(repo, fact.value)), counts)


def _names_many_files(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    counts = [_tests_named_like(repo, rival.value) for rival in rivals]
    return _is_not_outgrown(_tests_named_like(repo, fact.value), counts)


def _tests_named_like(repo: Repo, pattern: str) -> int:
    return sum(fnmatchcase(f"/{path}", f"*/{pattern}") for path in test_files(repo, "."))


def _is_not_outgrown(count: int, counts_of_rivals: Sequence[int]) -> bool:
    """Whether there is anything left, and no rival has over twice as much."""
    return count > 0 and 2 * count >= max(counts_of_rivals, default=0)


def _is_still_written_in(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    size = product_size(repo, ".", [fact.value])
    return size > _LEAST_SHARE_OF_A_LANGUAGE * product_size(repo, ".")


def _is_in_its_file(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    return mentions(repo, fact.evidence[0].path, fact.value)


def _helper_is_there(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    if fact.detail:
        return mentions(repo, fact.value, fact.detail)
    return repo.exists(fact.value)


def _does_what_a_rival_does(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    """Whether the command still runs, and its rival is only another example of the same tools."""
    for word in fact.value.split():
        if _PLAIN_PATH.fullmatch(word) and not repo.exists(join(fact.dir, word)):
            return False
    trace = tracer(repo).script(fact.value, fact.dir)
    if trace.has(CALLS_MISSING) or not (trace.work or trace.has(effects.REWRITE)):
        return False
    tools = {work.tool for work in trace.work}
    for rival in rivals:
        its_tools = {work.tool for work in tracer(repo).script(rival.value, rival.dir).work}
        starts_alike = rival.value.split()[0] == fact.value.split()[0]
        if starts_alike and its_tools == tools:
            return True
    return False


def _evidence_of_framework(repo: Repo, name: str) -> str | None:
    """Return a file that shows the framework, if a far wider sample finds a test for it."""
    for fact in find_test_frameworks(repo, WIDE_SAMPLE):
        if fact.value == name:
            return fact.evidence[0].path
    return None


STILL_TRUE: dict[str, Test] = {
    "language": _is_still_written_in,
    "test_dir": _holds_tests,
    "test_suite_dir": _holds_tests,
    "test_data_dir": _exists,
    "test_helper": _helper_is_there,
    "test_beside_code": _names_many_files,
    "test_file_name": _names_many_files,
    "docs_dir": _holds_documents,
    "docs_pages_dir": _holds_documents,
    "spec_dir": _holds_documents,
    "ui_components_dir": _exists,
    "translation_source": _exists,
    "translation_catalogs": _exists,
    "architecture_doc": _exists,
    "convention_doc": _exists,
    "development_doc": _exists,
    "testing_doc": _exists,
    "review_doc": _exists,
    "writing_doc": _exists,
    "threat_model": _exists,
    "rule": _is_in_its_file,
    "fix_command": _does_what_a_rival_does,
    "slow_test_command": _does_what_a_rival_does,
    "snapshot_command": _does_what_a_rival_does,
    "package_test_command": _does_what_a_rival_does,
}
# A habit of many files does not end with the one that was its evidence. These find another.
EXAMPLE_OF: dict[str, Callable[[Repo, str], str | None]] = {
    "test_framework": _evidence_of_framework,
    "test_library": a_test_that_uses,
    "licence_header": a_file_with_the_header,
}
# A new fact of these kinds is news, and not just a rival for the place of a stored one.
NEVER_RIVALS = ("language", "test_framework", "test_library", "licence_header")

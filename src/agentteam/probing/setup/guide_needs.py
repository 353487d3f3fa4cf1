"""The services and tools that a guide names where it tells how to run the tests."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam.probing.commands.sources.document_lines import DocumentLine, lines_of
from agentteam.probing.commands.sources.documents import is_readme
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.setup.job_services import KNOWN_SERVER
from agentteam.probing.setup.job_steps import named_tools
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, per_repo

_MAX_CHARACTERS = 60_000
_ABOUT_TESTS = re.compile(r"(?i)\btest")
_OF_PREREQUISITES = re.compile(r"(?i)prerequisite|\brequirements\b")
_ANOTHER_WAY = re.compile(
    r"(?i)\b(integration|e2e|end.to.end|acceptance|functional|bench\w*|fuzz\w*|manual\w*|optional\w*"
    r"|alternative\w*|docs|documentation|if you|you can|skip\w*|no|not|without|don.t|doesn.t)\b"
)
_DEMANDS = re.compile(r"(?i)\b(needs?|needed|require[sd]?|must|make sure|ensure|depends? on)\b")
_STARTS_OR_INSTALLS = re.compile(r"\b(createdb|install)\b|^\W*(redis-server|mongod)\b")
_OTHER_NEED = re.compile(r"(?<![\w./-])(docker|playwright|createdb)(?![\w/-]|\.\w)")


class _Section(NamedTuple):
    heading: str
    lines: list[DocumentLine]


def guide_needs(suite: Suite) -> Iterator[Fact]:
    """From the sections with the suite's command, and those of prerequisites in the same guide."""
    # A job that runs the command without any server shows that the guide's is for something else.
    runs = zip(suite.jobs, suite.services_by_job, strict=True)
    needs_no_server = any(job.mention and not services for job, services in runs)
    for name, evidence in _named_in_guides(suite):
        if not (needs_no_server and KNOWN_SERVER.match(name)):
            yield Fact("documented_need", name, (evidence,), suite.test.dir)


def _named_in_guides(suite: Suite) -> Iterator[tuple[str, Evidence]]:
    repo = suite.test.repo
    for path, numbers in _places_of(suite).items():
        for section in _sections(repo, path):
            has_command = any(line.number in numbers for line in section.lines)
            # A README's prerequisites are those of the product's users.
            lists_needs = bool(_OF_PREREQUISITES.search(section.heading)) and not is_readme(path)
            if not has_command and not lists_needs:
                continue
            # "Integration tests" and "Testing in Docker" are about another way to test.
            if _ANOTHER_WAY.search(section.heading) or _needs_named(repo, section.heading):
                continue
            for line in section.lines:
                if _states_a_need(line, section, is_in_a_list_of_needs=lists_needs):
                    for name in _needs_named(repo, line.text):
                        yield name, Evidence(path, line.number)


def _places_of(suite: Suite) -> dict[str, set[int | None]]:
    """The lines of each guide that give the suite's command."""
    places: dict[str, set[int | None]] = {}
    for mention in suite.documented_runs:
        places.setdefault(mention.evidence.path, set()).add(mention.evidence.line)
    return places


@per_repo
def _sections(repo: Repo, path: str) -> list[_Section]:
    sections = [_Section("", [])]
    for line in lines_of(path, repo.text(path)[:_MAX_CHARACTERS]):
        if line.heading_level:
            sections.append(_Section(line.text, []))
        else:
            sections[-1].lines.append(line)
    return sections


def _states_a_need(line: DocumentLine, section: _Section, *, is_in_a_list_of_needs: bool) -> bool:
    if _ANOTHER_WAY.search(line.text):
        return False
    if is_in_a_list_of_needs:
        return not line.is_code
    if not _ABOUT_TESTS.search(f"{section.heading} {line.text}"):
        return False
    return bool(_DEMANDS.search(line.text) or _STARTS_OR_INSTALLS.search(line.text))


def _needs_named(repo: Repo, text: str) -> list[str]:
    text = re.sub(r"https?://\S+", "", text.lower())
    servers = [found[0] for found in KNOWN_SERVER.finditer(text)]
    return [*servers, *_OTHER_NEED.findall(text), *named_tools(repo, text)]

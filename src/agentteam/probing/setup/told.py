"""The needs that already have a line, so that no second line names one of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from agentteam.probing.facts import Fact
from agentteam.probing.setup.job_services import KNOWN_SERVER

_SERVICE_KINDS = ("test_prerequisite", "test_service")
# The names that stand for one need.
_SAME_NEED = {
    "browser": re.compile(r"browser|playwright|chrom(e|ium)|firefox|geckodriver"),
    "display": re.compile(r"display|xvfb"),
    "docker": re.compile(r"docker"),
    "postgres": re.compile(r"postgis"),
    "protoc": re.compile(r"protobuf-compiler"),
}


@dataclass
class Told:
    facts: list[Fact] = field(default_factory=list)

    @property
    def has_services(self) -> bool:
        return any(fact.kind in _SERVICE_KINDS for fact in self.facts)

    def has(self, name: str) -> bool:
        return any(_need_of(fact.value) == _need_of(name) for fact in self.facts)

    def add_new(self, facts: Iterable[Fact]) -> list[Fact]:
        """Note the facts whose need had no line, and return them."""
        new = []
        for fact in facts:
            if not self.has(fact.value):
                self.facts.append(fact)
                new.append(fact)
        return new


def _need_of(name: str) -> str:
    name = name.lower()
    for need, spellings in _SAME_NEED.items():
        if spellings.search(name):
            return need
    server = KNOWN_SERVER.match(name)
    return server[1] if server else name

"""A rules file that tells agents to commit, which the team's roles may not do."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import AGENT_RULES
from agentteam.repo.repo import Repo

# An order at the start of a line or sentence: "Always commit", "Commit after each step".
_ORDER = re.compile(
    r"""(?:^|[.:!]\ )[-*\d.\ ]{0,8}(?:you\ )?
    (?: (?:must\ always|should\ always|always|must)\ (?:git\ )?commit
          (?=\ *[.!]|\ *$|\ (?:your|all|the\ (?:changes|work)|changes|work|after|when|and\ push)\b)
      | commit\ (?:(?:your|all|the)\ (?:changes|work)\ )?
          (?:after\ (?:each|every)|when\ (?:you\ are\ )?(?:done|finished)|early\ and\ often)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_LINE_READ = 500  # Characters.


def find_commit_orders(repo: Repo) -> Iterator[Fact]:
    for path in repo.find(*AGENT_RULES):
        for number, line in enumerate(repo.text(path).split("\n"), 1):
            if _ORDER.search(line[:_LINE_READ].replace("**", "")):
                yield Fact("commit_order", path, (Evidence(path, number),))
                return

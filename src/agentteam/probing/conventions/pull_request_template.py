"""The template for the description of a pull request, if an agent has anything to fill in."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import AGENT_RULES
from agentteam.repo.repo import Repo

# Any other name in a folder of templates is for one sort of change.
TEMPLATES = (
    "/.github/pull_request_template.md",
    "/pull_request_template.md",
    "/docs/pull_request_template.md",
    "/.github/pull_request_template/pull_request*.md",
    "/.github/pull_request_template/default.md",
    "/.gitlab/merge_request_templates/default.md",
)
_COMMENT = re.compile(r"(?s)<!--.*?(-->|\Z)")
# A ban that goes on, as in "Do not open a PR without an issue", is only a condition.
_NO_PULL_REQUESTS = re.compile(
    r"(?im)\b(never|not|don't)( allowed to)? (create|open|submit)\b[\w ,]{0,30}?"
    r" (pull request|PR)'?s?(?=[.,!]|$| under any| directly| in this repo| with AI| or )"
)
_WRITTEN_BY_A_PERSON = re.compile(
    r"(?i)description.{0,40}\b(own words|no AI)\b|\b(created|made|written) by (a )?humans?\b"
)


def find_pull_request_templates(repo: Repo) -> Iterator[Fact]:
    for path in repo.find(*AGENT_RULES, *TEMPLATES):
        text = repo.skim(path)
        if _NO_PULL_REQUESTS.search(text) or _WRITTEN_BY_A_PERSON.search(text):
            return
    for path in repo.find(*TEMPLATES):
        if _COMMENT.sub("", repo.skim(path)).strip():
            yield Fact("pull_request_template", path, (Evidence(path),))

"""The template for the description of a pull request, if it has anything to fill in."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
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


def find_pull_request_templates(repo: Repo) -> Iterator[Fact]:
    for path in repo.find(*TEMPLATES):
        if _COMMENT.sub("", repo.skim(path)).strip():
            yield Fact("pull_request_template", path, (Evidence(path),))

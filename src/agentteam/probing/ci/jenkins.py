"""The `sh` steps of a Jenkinsfile, with the stage and the `dir` block that each is in."""

import re
from collections.abc import Iterator

from agentteam.probing.ci.model import CiStep
from agentteam.repo.repo import Repo, join

_TOKEN = r"""(?sx)
    \b(?P<call>sh|bat|stage|dir)[ \t(]+(?:script:\s*)?(?P<quote>'''|\"\"\"|'|")(?P<text>.{0,8000}?)(?P=quote)
    | //[^\n]* | '[^'\n]*' | "[^"\n]*" | (?P<brace>[{}])
"""


def jenkins_steps(repo: Repo) -> Iterator[CiStep]:
    for path in repo.find("/Jenkinsfile*", "/*/Jenkinsfile", "/*.jenkinsfile"):
        text = repo.text(path)
        folders, opening, stage = ["."], ".", ""
        line, counted = 1, 0
        for token in re.finditer(_TOKEN, text):
            if token["brace"] == "{":
                folders.append(join(folders[-1], opening)[:500])
                opening = "."
            elif token["brace"] and len(folders) > 1:
                folders.pop()
            elif token["call"] == "stage":
                stage = token["text"]
            elif token["call"] == "dir":
                opening = token["text"]
            elif token["call"]:
                line, counted = line + text.count("\n", counted, token.start()), token.start()
                yield CiStep("jenkins", path, line, stage, dir=folders[-1], run=token["text"])

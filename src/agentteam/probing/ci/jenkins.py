"""The `sh` steps of a Jenkinsfile, with the stage and the `dir` block that each is in."""

import re
from collections.abc import Iterator

from agentteam.probing.ci.model import CiStep
from agentteam.repo.repo import Repo, join

# A call with its text, or a brace. Comments and other strings are matched only to pass over them.
_TOKEN = r"""(?sx)
    \b(?P<call>sh|bat|stage|dir)[ \t(]+(?:script:\s*)?
      (?P<quote>'''|\"\"\"|'|")(?P<text>.{0,8000}?)(?P=quote)
    | //[^\n]* | '[^'\n]*' | "[^"\n]*" | (?P<brace>[{}])
"""
_MAX_FOLDER_LENGTH = 500


def jenkins_steps(repo: Repo) -> Iterator[CiStep]:
    for path in repo.find("/Jenkinsfile*", "/*/Jenkinsfile", "/*.jenkinsfile"):
        text = repo.text(path)
        folders = ["."]  # That of each open block.
        next_folder = "."  # What `dir` has named for the block that opens next.
        stage = ""
        line = 1
        counted_up_to = 0
        for token in re.finditer(_TOKEN, text):
            if token["brace"] == "{":
                folders.append(join(folders[-1], next_folder)[:_MAX_FOLDER_LENGTH])
                next_folder = "."
            elif token["brace"] and len(folders) > 1:
                folders.pop()
            elif token["call"] == "stage":
                stage = token["text"]
            elif token["call"] == "dir":
                next_folder = token["text"]
            elif token["call"]:
                line += text.count("\n", counted_up_to, token.start())
                counted_up_to = token.start()
                yield CiStep("jenkins", path, line, stage, dir=folders[-1], run=token["text"])

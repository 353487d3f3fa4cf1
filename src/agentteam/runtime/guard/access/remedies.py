"""What the config must say to lift a refusal.

A remedy is also what the log of refusals keeps. So it holds only words that name a program, a task
or a path, and never an argument, which could be a secret.
"""

import json
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.commands.catalogue import Catalogue
from agentteam.commands.classify import classify
from agentteam.commands.tasks import task_call
from agentteam.commands.wrappers import unwrap
from agentteam.runtime.guard.access.refusals import Refusal
from agentteam.runtime.guard.effects import Kind, is_known
from agentteam.runtime.guard.programs.arguments import getopt
from agentteam.runtime.policy import Policy

_ON_A_PATH = ("read-only", "other folder", "other file", "not a test", "generated")
# Nothing in the config lifts these.
_WITHOUT_REMEDY = {
    "secret": "a file that may hold secrets",
    "team file": "one of the team's own files",
    "holds team files": "one of the team's own files",
    "git file": "one of git's own files",
    "outside": "a path outside the project",
    "shared scratch": "another program's temporary files",
    Kind.STEER: "a change to the team or its run",
    Kind.UNREADABLE: "a call that the guard cannot read",
}
_PLAIN_WORD = r"[\w.:/@+-]{1,80}"
# These stand for code that is written out.
_CODE_OPTIONS = ("-c", "-e", "-p", "-")


class Remedy(NamedTuple):
    what: str
    """What was refused, in a few words."""
    key: str = ""
    """A key of `allow.ROLE`, `guard` or `deny`. It is empty if nothing lifts the refusal."""

    def config_lines(self, role: str) -> list[str]:
        """The lines to add to the config. There are none if no addition would help."""
        if self.key in ("", "deny"):
            return []
        if self.key == "guard":
            return ['guard = "watch"']
        if self.key == "commit":
            return [f"[allow.{role}]", "commit = true"]
        value = f"/{self.what}" if self.key == "paths" else self.what
        return [f"[allow.{role}]", f"{self.key} = [{json.dumps(value, ensure_ascii=False)}]"]


def remedy_for(refusal: Refusal, policy: Policy) -> Remedy:
    """What was refused, with the config key that would allow it."""
    cause = refusal.cause
    words = refusal.words
    if cause in _WITHOUT_REMEDY:
        return Remedy(_WITHOUT_REMEDY[cause])
    if cause in (*_ON_A_PATH, "denied path"):
        return _for_path(cause, refusal.subject)
    if cause == Kind.START_AGENT:
        skill = refusal.subject.removeprefix("/")
        if re.fullmatch(_PLAIN_WORD, skill) and not skill.startswith("agent-team"):
            return Remedy(skill, "skills")
        return Remedy("starting another agent")
    if words and words[0].startswith(MCP_PREFIX):
        return Remedy(words[0], "tools")
    if not words or not re.fullmatch(_PLAIN_WORD, words[0]):
        return Remedy("a command that the guard cannot vouch for", "guard")

    start = " ".join(_start_of(policy.catalogue(), words))
    if cause == "denied command":
        return Remedy(start, "deny")
    return Remedy(start, "commit" if cause in (Kind.COMMIT, Kind.STAGE) else "commands")


def _for_path(cause: str, path: str) -> Remedy:
    if not is_known(path):
        return Remedy("a path that comes from a variable")
    if path == ".":
        return Remedy("the whole project")
    if os.path.isabs(path):
        return Remedy("a path outside the project")
    return Remedy(path, "deny" if cause == "denied path" else "paths")


def _start_of(catalogue: Catalogue, words: Sequence[str]) -> list[str]:
    """The command up to its last word that says what is run, with `*` for the others on the way."""
    telling = _telling_words(catalogue, words)
    start = [words[0]]
    passed: list[str] = []
    for word in words[1:]:
        if word in telling and re.fullmatch(_PLAIN_WORD, word):
            start += [*passed, word]
            passed = []
            if not word.startswith("-"):  # An option may come again.
                telling = [other for other in telling if other != word]
        else:
            passed.append("-*" if word.startswith("-") else "*")
    return start


def _telling_words(catalogue: Catalogue, words: Sequence[str]) -> list[str]:
    """The subcommands, tasks and scripts that a command names."""
    tool = catalogue.tool(catalogue.program_of(words[0]))
    if tool is None:
        return []
    if tool.repository_rules:
        valued = tool.options.takes_value + tool.options.folder + tool.options.risky
        operands = getopt(words[1:], valued).operands
        if catalogue.program_of(words[0]) == "git":
            return operands[:1]
        return operands[:2]  # As in `gh pr comment`.
    is_interpreter = any(wrapper.runs_file for wrapper in tool.wraps)
    if is_interpreter and len(words) > 1 and words[1] in _CODE_OPTIONS:
        return [words[1]]
    wrapped = unwrap(catalogue, words)
    if wrapped and wrapped.is_plain and wrapped.words:
        # A package that is given by its address could hold a password.
        packages = [name for name in wrapped.packages if re.fullmatch(r"[\w.-]+", name)]
        options = wrapped.wrapper.package_options
        return [*wrapped.name.split()[1:], *options, *packages, wrapped.words[0]]

    telling = []
    if found := classify(catalogue, words):
        for action in found.actions:
            # A wildcard in a rule may have taken any argument.
            patterns = " ".join(action.rule.subcommands).split() if action.rule else []
            telling += [word for word in action.name.split()[1:] if word in patterns]
            telling.append(action.goal)
    if task := task_call(catalogue, words):
        telling += [*task.tasks.run_words, *task.names]
    return telling

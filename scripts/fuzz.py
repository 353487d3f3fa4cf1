"""Fuzz a parser of ours with atheris: `python scripts/fuzz.py TARGET [libFuzzer options]`, from the checkout's root.

Targets: make, just, frontmatter, merge, guard. An input fails if it raises, breaks a promise or takes over two seconds.
Shell commands are only judged, never run. Make each finding a test.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["agentteam"]):
    from agentteam.checks.agents.loading import why_skipped
    from agentteam.claude_code import frontmatter
    from agentteam.probing.commands.tracer import tracer
    from agentteam.probing.tasks import task_lists
    from agentteam.repo.repo import Repo
    from agentteam.runtime import guard
    from agentteam.runtime.policy import Grant, Policy
    from agentteam.sync.merge import markdown  # noqa: F401  (The merge imports it late, when it would not be traced.)
    from agentteam.sync.merge.files import merge

ROOT = Path(tempfile.mkdtemp()).resolve()
HEADER = "---\nname: a\ndescription: b\ntools: Read, Grep # c\n---\n"
AGENT = HEADER + "\n# A\n\nOne two. Three.\n\n1. a\n   - b\n\n| a | b |\n| - | - |\n"
MAKEFILE = "A := $(B) c\nB ?= $(call f,d)\ndefine f\ngo $(1)\nendef\ninclude a.mk\ntest: lint ; a\n\t@cd b && $(A) \\\n c\n"
JUSTFILE = "a := 'b'\nalias t := test\nmod c\n[private]\ntest d='e' *f: (lint d)\n  @cd {{a}} && pytest {{f}}\n"
SEPARATOR = "\n@@\n"


def tasks_in(name: str, text: str) -> None:
    (ROOT / name).write_text(text, encoding="utf-8")
    repo = Repo(ROOT)
    for found in task_lists(repo, "."):
        for task in found.tasks.values():
            assert task.invocation.count(" ") == 1, "a name must be safe to paste"
            tracer(repo).task(task)


def header(text: str) -> None:
    for read in (frontmatter.as_written(text), frontmatter.as_loaded(text)):
        assert read is None or read.head + read.body == text, "the parts must add up"
    assert frontmatter.agent_name(text) or list(why_skipped("a.md", text)), (
        "a file that does not load needs a reason"
    )


def three_way(text: str) -> None:
    base, mine, new = [*text.split(SEPARATOR), AGENT, AGENT][:3]
    result = merge("a.md", base, mine, new)
    if not result.conflicts and all(map(frontmatter.agent_name, (mine, new))):
        assert frontmatter.agent_name(result.text), "the result must load"


def command(text: str) -> None:
    policy = Policy({access: Grant(access, access) for access in ("inspect", "tests", "code")})
    for role in policy.roles:
        guard.refusal(policy, role, "Bash", {"command": text}, str(ROOT), str(ROOT))


TARGETS = {
    "make": (lambda text: tasks_in("Makefile", text), [MAKEFILE]),
    "just": (lambda text: tasks_in("justfile", text), [JUSTFILE]),
    "frontmatter": (header, [AGENT]),
    "merge": (
        three_way,
        [SEPARATOR.join([AGENT, AGENT + "| c | d |\n\nFour.\n", AGENT.replace("Grep", "Bash")])],
    ),
    "guard": (
        command,
        Path("tests/runtime/guard/commands.txt").read_text(encoding="utf-8").splitlines(),
    ),
}

if __name__ == "__main__":
    target, seeds = TARGETS[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp())
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed, encoding="utf-8")

    def one_input(data: bytes) -> None:
        # As every reader hands it on: LF line endings and no BOM.
        target(data.decode(errors="replace").replace("\r", "").replace("\ufeff", ""))

    atheris.Setup(
        [sys.argv[0], str(corpus), "-timeout=2", "-rss_limit_mb=1024", *sys.argv[2:]], one_input
    )
    atheris.Fuzz()

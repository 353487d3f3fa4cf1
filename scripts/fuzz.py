"""Fuzz one of our parsers with atheris: `python scripts/fuzz.py TARGET [libFuzzer options]`.

Run it from the checkout's root. The targets are make, just, frontmatter, merge, guard and patch. An
input fails if it raises, breaks a promise or takes over two seconds. Shell commands are only
judged, never run. Make each finding a test.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["agentteam"]):
    # The merge imports this late, when it would not be traced.
    import agentteam.sync.merge.body.merge  # noqa: F401
    from agentteam.checks.agents.loading import why_skipped
    from agentteam.claude_code import frontmatter
    from agentteam.probing.commands.tracing.tracer import tracer
    from agentteam.probing.tasks import task_lists
    from agentteam.repo.repo import Repo
    from agentteam.runtime import guard
    from agentteam.runtime.adapters.apply_patch import UnreadablePatchError, read_patch
    from agentteam.runtime.policy import Grant, Policy
    from agentteam.sync.merge.files import merge

ROOT = Path(tempfile.mkdtemp()).resolve()
GUARD_CASES = Path("tests/runtime/guard/commands.txt")
HEADER = "---\nname: a\ndescription: b\ntools: Read, Grep # c\n---\n"
AGENT = HEADER + "\n# A\n\nOne two. Three.\n\n1. a\n   - b\n\n| a | b |\n| - | - |\n"
MAKEFILE = """\
A := $(B) c
B ?= $(call f,d)
define f
go $(1)
endef
include a.mk
test: lint ; a
\t@cd b && $(A) \\
 c
"""
JUSTFILE = """\
a := 'b'
alias t := test
mod c
[private]
test d='e' *f: (lint d)
  @cd {{a}} && pytest {{f}}
"""
PATCH = """\
*** Begin Patch
*** Add File: a
+b
*** Update File: c
*** Move to: d
@@ e
-f
+g
*** Delete File: h
*** End Patch
"""
# A merge's input is three texts in one: the base, the user's and the new one.
SEPARATOR = "\n@@\n"
MERGE = SEPARATOR.join([AGENT, AGENT + "| c | d |\n\nFour.\n", AGENT.replace("Grep", "Bash")])


def fuzz_tasks(name: str, text: str) -> None:
    (ROOT / name).write_text(text, encoding="utf-8")
    repo = Repo(ROOT)
    for found in task_lists(repo, "."):
        for task in found.tasks.values():
            assert task.invocation.count(" ") == 1, "a name must be safe to paste"
            tracer(repo).task(task)


def fuzz_frontmatter(text: str) -> None:
    for read in (frontmatter.as_written(text), frontmatter.as_loaded(text)):
        assert read is None or read.head + read.body == text, "the parts must add up"
    if not frontmatter.agent_name(text):
        assert list(why_skipped("a.md", text)), "a file that does not load needs a reason"


def fuzz_merge(text: str) -> None:
    # `AGENT` stands in for any text that the input lacks.
    base, mine, new, *_ = [*text.split(SEPARATOR), AGENT, AGENT]
    result = merge("a.md", base, mine, new)
    if not result.conflicts and all(map(frontmatter.agent_name, (mine, new))):
        assert frontmatter.agent_name(result.text), "the result must load"


def fuzz_guard(text: str) -> None:
    policy = Policy({access: Grant(access, access) for access in ("inspect", "tests", "code")})
    for role in policy.roles:
        guard.refusal(policy, role, "Bash", {"command": text}, str(ROOT), str(ROOT))


def fuzz_patch(text: str) -> None:
    try:
        changes = read_patch(f"{text}\n*** Delete File: last")
    except UnreadablePatchError:
        return
    assert changes[-1].path == "last", "nothing may hide a later file"
    assert all(change.path and "\n" not in change.path for change in changes)


# Each target's function, and the inputs that the fuzzer starts from.
TARGETS = {
    "make": (lambda text: fuzz_tasks("Makefile", text), [MAKEFILE]),
    "just": (lambda text: fuzz_tasks("justfile", text), [JUSTFILE]),
    "frontmatter": (fuzz_frontmatter, [AGENT]),
    "patch": (fuzz_patch, [PATCH]),
    "merge": (fuzz_merge, [MERGE]),
    "guard": (fuzz_guard, GUARD_CASES.read_text(encoding="utf-8").splitlines()),
}


def main() -> None:
    program, name, *options = sys.argv
    target, seeds = TARGETS[name]
    corpus = Path(tempfile.mkdtemp())
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed, encoding="utf-8")

    def one_input(data: bytes) -> None:
        # As every reader hands it on: LF line endings and no BOM.
        target(data.decode(errors="replace").replace("\r", "").replace("\ufeff", ""))

    atheris.Setup([program, str(corpus), "-timeout=2", "-rss_limit_mb=1024", *options], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

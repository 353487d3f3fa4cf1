"""Fuzz one of our parsers with atheris: `python scripts/fuzz.py TARGET [libFuzzer options]`.

Run it from the checkout's root. `TARGETS` below has the names. An input fails if it raises, breaks
a promise or takes over two seconds. Shell commands are only judged, never run. Make each finding a
test.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["agentteam"]):
    # The merge imports this late, when it would not be traced.
    import agentteam.sync.merge.body.merge  # noqa: F401
    from agentteam.checks.agents.loading import why_skipped
    from agentteam.claude_code import frontmatter
    from agentteam.commands.catalogue import with_own_tools
    from agentteam.commands.classify import classify
    from agentteam.commands.reading import parse_catalogue
    from agentteam.commands.tasks import task_call
    from agentteam.commands.wrappers import unwrap
    from agentteam.errors import AgentteamError
    from agentteam.probing.commands.tracing.tracer import tracer
    from agentteam.probing.tasks import task_lists
    from agentteam.repo.repo import Repo
    from agentteam.runtime import guard
    from agentteam.runtime.adapters.apply_patch import UnreadablePatchError, read_patch
    from agentteam.runtime.policy import Grant, Policy
    from agentteam.runtime.runs.reports import findings_of, verdict_of
    from agentteam.sync.merge.files import merge
    from agentteam.team.markdown_role import read_markdown_role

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
CATALOGUE = """\
tools:
  - programs: [acme]
    options: {takes_value: [-C], flags: [--check, -q]}
    rules:
      - {subcommands: [test, "check *"], does: [test], any_arguments: true}
      - {subcommands: [fmt], arguments: [--check], does: [lint]}
      - {subcommands: [ship], does: [publish]}
    option_rules:
      - {arguments: ["--fix*"], does: [rewrite]}
"""
REPORT = (
    "## Findings\n\n1. `a.py:3` is fine.\n\n```\nREJECT\n```\n\n**Verdict:** APPROVE, no issues\n"
)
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


def fuzz_catalogue(text: str) -> None:
    try:
        own_tools = parse_catalogue(text, "tools.yaml")
    except AgentteamError:
        return
    # What was accepted must be usable.
    catalogue = with_own_tools(own_tools)
    for entry in own_tools.get("tools", ()):
        for arguments in ([], ["test", "-q"], ["-C", "a", "fmt", "--check", "--fix=1"]):
            for read in (classify, unwrap, task_call):
                read(catalogue, [entry["programs"][0], *arguments])


def fuzz_verdict(text: str) -> None:
    findings_of(text)
    if verdict_of(text) == "APPROVE":
        assert "approve" in text.replace("*", "").replace("`", "").lower(), "it must be written"
    for last_line in ("REQUEST-CHANGES", "APPROVE once the test passes"):
        assert verdict_of(f"{text}\n{last_line}") != "APPROVE", "the last word must count"


def fuzz_markdown_role(text: str) -> None:
    with suppress(AgentteamError):
        read_markdown_role(text, "a.md")


# Each target's function, and the inputs that the fuzzer starts from.
TARGETS = {
    "make": (lambda text: fuzz_tasks("Makefile", text), [MAKEFILE]),
    "just": (lambda text: fuzz_tasks("justfile", text), [JUSTFILE]),
    "frontmatter": (fuzz_frontmatter, [AGENT]),
    "patch": (fuzz_patch, [PATCH]),
    "catalogue": (fuzz_catalogue, [CATALOGUE]),
    "verdict": (fuzz_verdict, [REPORT]),
    "markdown-role": (fuzz_markdown_role, [AGENT]),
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

"""Time whole processes side by side: `python scripts/benchmark.py --flask CLONE --vite CLONE`.

It measures the `agentteam` and `agentize` on PATH, so install both from wheels, which compiles
their bytecode. Clones are copied first. Commands that are compared run in turn, so that a busy
machine slows both, and each figure is a median. It works on Linux and macOS.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

INIT = ("agentteam", "init", "--yes")
PEER = ("agentize", ".", "--force")
LIST_FILES = ("git", "ls-files", "--cached", "--others", "--exclude-standard")
BARE_PYTHON = (sys.executable, "-c", "pass")
FILES_PER_PACKAGE = 100
# The unit of `ru_maxrss` is bytes on macOS and kibibytes on Linux.
RSS_UNITS_PER_MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms, {self.mebibytes:.0f} MiB"


def git(root: Path, *arguments: str) -> None:
    command = ["git", "-C", str(root)]
    for setting in ("user.name=benchmark", "user.email=benchmark@example.invalid", "gc.auto=0"):
        command += ["-c", setting]
    subprocess.run([*command, *arguments], check=True, capture_output=True)


def run_once(command: tuple[str, ...], root: Path, stdin: str) -> Cost:
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=root, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, text=True
    ) as process:
        process.stdin.write(stdin)
        process.stdin.close()
        # Unlike `process.wait`, this gives the peak memory too.
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed in {root}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / RSS_UNITS_PER_MEBIBYTE)


def compare(
    root: Path, commands: list[tuple[str, ...]], runs: int, *, stdin: str = "", reset: bool = True
) -> list[Cost]:
    """The median cost of each command. With `reset`, what a run wrote is removed after it."""
    costs: dict[tuple[str, ...], list[Cost]] = {command: [] for command in commands}
    for _ in range(runs + 1):
        for command in commands:
            costs[command].append(run_once(command, root, stdin))
            if reset:
                git(root, "checkout", "-q", ".")
                git(root, "clean", "-fdxq")
    # The first run of each only warms the caches.
    return [median_cost(costs[command][1:]) for command in commands]


def median_cost(costs: list[Cost]) -> Cost:
    seconds = median(cost.seconds for cost in costs)
    mebibytes = median(cost.mebibytes for cost in costs)
    return Cost(seconds, mebibytes)


def report(case: str, ours: Cost, other: Cost, name: str) -> None:
    print(f"| {case} | {ours} | {name}: {other} | {ours.seconds / other.seconds:.2f} |", flush=True)


def package_files(number: int) -> dict[str, str]:
    """The files of one package: a manifest, then four sources to each test, all named apart."""
    folder = f"packages/p{number}"
    manifest = {
        "name": f"p{number}",
        "scripts": {"test": "vitest run", "lint": "eslint .", "build": "tsc -b"},
        "devDependencies": {"vitest": "3", "eslint": "9"},
    }
    files = {f"{folder}/package.json": json.dumps(manifest)}
    for index in range(1, FILES_PER_PACKAGE):
        name = f"f{number}x{index}"
        if index % 5 == 0:
            files[f"{folder}/test/{name}.test.ts"] = "test('a', () => {})\n"
        else:
            files[f"{folder}/src/m{index % 8}/{name}.ts"] = "export {}\n"
    return files


def monorepo(root: Path, packages: int) -> Path:
    """`root`, made into a committed pnpm workspace of that many packages."""
    scripts = {"test": "pnpm -r test", "lint": "pnpm -r lint", "build": "pnpm -r build"}
    files = {
        "package.json": json.dumps({"private": True, "scripts": scripts}),
        "pnpm-workspace.yaml": "packages: [packages/*]\n",
        "pnpm-lock.yaml": "",
        ".gitignore": "node_modules/\ndist/\n",
    }
    for number in range(packages):
        files.update(package_files(number))
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    git(root, "init", "-q")
    git(root, "add", ".")
    git(root, "commit", "-qm", "files")
    return root


def hook_payload(root: Path, **agent: str) -> str:
    """What Claude Code sends the hook before a shell command, of an agent or the main session."""
    event = {
        "hook_event_name": "PreToolUse",
        "cwd": str(root),
        **agent,
        "session_id": "1",
        "tool_name": "Bash",
        "tool_input": {"command": "git diff main -- src | head -50"},
        "tool_use_id": "1",
    }
    return json.dumps(event)


def measure_clone(clone: Path, copy: Path, runs: int) -> None:
    shutil.copytree(clone, copy, symlinks=True)
    ours, peer = compare(copy, [INIT, PEER], runs)
    report(f"`init --yes` on {copy.name}", ours, peer, "agentize")


def measure_growth(small_root: Path, large_root: Path, runs: int) -> None:
    (small,) = compare(small_root, [INIT], runs)
    large, listing = compare(large_root, [INIT, LIST_FILES], max(3, runs // 3))
    report("100,000 files in 1,000 packages", large, listing, "`git ls-files`")
    report("From 10,000 to 100,000 files", large, small, "10,000 files")


def measure_start_up(root: Path, runs: int) -> None:
    run_once(INIT, root, "")
    commands = [("agentteam", "hook"), ("agentteam", "--version"), BARE_PYTHON]
    hook, _, bare = compare(root, commands, runs * 3, stdin=hook_payload(root), reset=False)
    report("The hook, for no role and with no run open", hook, bare, "`python -c pass`")
    of_a_role = hook_payload(root, agent_type="reviewer", agent_id="1")
    hook, version, bare = compare(root, commands, runs * 3, stdin=of_a_role, reset=False)
    report("The hook, on a role's Bash call", hook, bare, "`python -c pass`")
    report("`--version`", version, bare, "`python -c pass`")


def measure_role(root: Path, runs: int) -> None:
    """Every hook call from the request for a coder to its report, with one edit in between."""
    run_once(INIT, root, "")
    git(root, "add", ".")
    git(root, "commit", "-qm", "team")

    def hook(event: str, **fields: object) -> Cost:
        payload = {"hook_event_name": event, "cwd": str(root), "session_id": "1", **fields}
        return run_once(("agentteam", "hook"), root, json.dumps(payload))

    hook("UserPromptExpansion", command_name="agent-team", command_args="Rename the exports")
    roles, statuses = [], []
    for number in range(runs):
        coder = {"agent_type": "coder", "agent_id": f"a{number}"}
        calls = [hook("PreToolUse", tool_name="Agent", tool_input={"subagent_type": "coder"})]
        calls.append(hook("SubagentStart", **coder))
        (root / "packages/p1/src/m1/f1x1.ts").write_text(f"export const a = {number}\n")
        calls.append(hook("SubagentStop", last_assistant_message="Done.", **coder))
        seconds = sum(call.seconds for call in calls)
        roles.append(Cost(seconds, max(call.mebibytes for call in calls)))
        statuses.append(run_once(("git", "status"), root, ""))
    case = "A role's start and stop at 100,000 files"
    report(case, median_cost(roles), median_cost(statuses), "`git status`")


def reworded_role(root: Path, sentences: int) -> Path:
    """`root`, with a team whose edited role has that many sentences, all reworded since."""

    def write_library(verb: str) -> None:
        lines = [f"Always {verb} part {n} of the build before you go on." for n in range(sentences)]
        prompt = "\n\n".join(["Work with care.", *lines])
        role = {"name": "long", "description": "Long.", "include": "always", "prompt_body": prompt}
        (root / ".agentteam/roles.yaml").write_text(json.dumps({"roles": [role]}))

    (root / ".agentteam").mkdir(parents=True)
    git(root, "init", "-q")
    write_library("check")
    run_once(INIT, root, "")
    with (root / ".claude/agents/long.md").open("a") as role_file:
        role_file.write("\nWe deploy on Fridays.\n")
    write_library("test")
    return root


def measure_merge(work: Path, runs: int) -> None:
    """Start-up is an update with one reworded sentence, which imports all that a merge needs."""
    roots = [reworded_role(work / f"merge{count}", count) for count in (1, 150, 1500)]
    commands = [("agentteam", "update", "--dry-run", "--json", str(root)) for root in roots]
    start_up, small, large = compare(work, commands, runs, reset=False)
    small = Cost(small.seconds - start_up.seconds, small.mebibytes)
    large = Cost(large.seconds - start_up.seconds, large.mebibytes)
    report("The merge of 1,500 reworded sentences, less start-up", large, small, "150 sentences")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flask", type=Path, help="a clone of pallets/flask")
    parser.add_argument("--vite", type=Path, help="a clone of vitejs/vite")
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    print("| Case | agentteam | Compared with | Time ratio |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        if arguments.vite:
            measure_clone(arguments.vite, work / "vite", arguments.runs)
        if arguments.flask:
            measure_clone(arguments.flask, work / "flask", arguments.runs)
        small_root = monorepo(work / "small", 100)
        large_root = monorepo(work / "large", 1000)
        measure_growth(small_root, large_root, arguments.runs)
        measure_role(large_root, arguments.runs)
        measure_start_up(small_root, arguments.runs)
        measure_merge(work, arguments.runs)


if __name__ == "__main__":
    main()

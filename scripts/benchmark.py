"""Time whole processes side by side: `python scripts/benchmark.py --flask CLONE --vite CLONE`.

It measures the `agentteam` and `agentize` on PATH, so install both from wheels, which compiles their bytecode. Clones
are copied first. Each figure is the median of runs that take turns with what they are compared to. Linux and macOS.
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


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms, {self.mebibytes:.0f} MiB"


def git(root: Path, *arguments: str) -> None:
    identity = [
        "-c",
        "user.name=benchmark",
        "-c",
        "user.email=benchmark@example.invalid",
        "-c",
        "gc.auto=0",
    ]
    subprocess.run(["git", "-C", root, *identity, *arguments], check=True, capture_output=True)


def run_once(command: tuple[str, ...], root: Path, stdin: str) -> Cost:
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=root, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, text=True
    ) as process:
        process.stdin.write(stdin)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed in {root}")
    return Cost(
        time.perf_counter() - started,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    )


def compare(
    root: Path, commands: list[tuple[str, ...]], runs: int, *, stdin: str = "", reset: bool = True
) -> list[Cost]:
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(runs + 1):
        for command, measured in zip(commands, costs, strict=True):
            measured.append(run_once(command, root, stdin))
            if reset:
                git(root, "checkout", "-q", ".")
                git(root, "clean", "-fdxq")
    warm = [measured[1:] for measured in costs]
    return [
        Cost(median(c.seconds for c in each), median(c.mebibytes for c in each)) for each in warm
    ]


def report(case: str, ours: Cost, other: Cost, name: str) -> None:
    print(f"| {case} | {ours} | {name}: {other} | {ours.seconds / other.seconds:.2f} |", flush=True)


def monorepo(root: Path, packages: int) -> Path:
    """A pnpm workspace in which every package has scripts, sources and tests, and every file a name of its own."""
    scripts = {"test": "vitest run", "lint": "eslint .", "build": "tsc -b"}
    files = {
        "package.json": json.dumps(
            {"private": True, "scripts": {name: f"pnpm -r {name}" for name in scripts}}
        ),
        "pnpm-workspace.yaml": "packages: [packages/*]\n",
        "pnpm-lock.yaml": "",
        ".gitignore": "node_modules/\ndist/\n",
    }
    for number in range(packages):
        manifest = {
            "name": f"p{number}",
            "scripts": scripts,
            "devDependencies": {"vitest": "3", "eslint": "9"},
        }
        files[f"packages/p{number}/package.json"] = json.dumps(manifest)
        for each in range(1, FILES_PER_PACKAGE):
            name = (
                f"src/m{each % 8}/f{number}x{each}.ts"
                if each % 5
                else f"test/f{number}x{each}.test.ts"
            )
            files[f"packages/p{number}/{name}"] = (
                "export {}\n" if each % 5 else "test('a', () => {})\n"
            )
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "files"]):
        git(root, *step)
    return root


def hook_payload(root: Path) -> str:
    call = {
        "tool_name": "Bash",
        "tool_input": {"command": "git diff main -- src | head -50"},
        "tool_use_id": "1",
    }
    who = {"agent_type": "reviewer", "agent_id": "1", "session_id": "1"}
    return json.dumps({"hook_event_name": "PreToolUse", "cwd": str(root), **who, **call})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flask", type=Path, help="a clone of pallets/flask")
    parser.add_argument("--vite", type=Path, help="a clone of vitejs/vite")
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    print("| Case | agentteam | Compared with | Time ratio |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        for name in ("vite", "flask"):
            if clone := getattr(arguments, name):
                copy = shutil.copytree(clone, work / name, symlinks=True)
                report(
                    f"`init --yes` on {name}",
                    *compare(copy, [INIT, PEER], arguments.runs),
                    "agentize",
                )
        small_root = monorepo(work / "small", 100)
        (small,) = compare(small_root, [INIT], arguments.runs)
        large, listing = compare(
            monorepo(work / "large", 1000), [INIT, LIST_FILES], max(3, arguments.runs // 3)
        )
        report("100,000 files in 1,000 packages", large, listing, "`git ls-files`")
        report("From 10,000 to 100,000 files", large, small, "10,000 files")
        run_once(INIT, small_root, "")
        commands = [("agentteam", "hook"), ("agentteam", "--version"), BARE_PYTHON]
        hook, version, bare = compare(
            small_root, commands, arguments.runs * 3, stdin=hook_payload(small_root), reset=False
        )
        report("`hook` on a Bash call", hook, bare, "`python -c pass`")
        report("`--version`", version, bare, "`python -c pass`")


if __name__ == "__main__":
    main()

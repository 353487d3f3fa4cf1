"""Replay a year of a repository's commits against its team, to judge what `check` says.

    python scripts/replay_checks.py CLONE... [--samples 26] [--diff]

It writes a team at the year's first commit, in a temporary clone. At each sampled commit it runs
`check --allow-pending` and then `update --yes`. For a person to judge, it prints each new error,
and each role, fact or line that returns after it has left. A return is a flap unless the repository
itself changed back. No code of the repository is run.
"""

import argparse
import difflib
import io
import json
import subprocess
import tempfile
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from agentteam import layout
from agentteam.cli.main import main as agentteam
from agentteam.sync.records import stored_facts

YEAR_IN_SECONDS = 365 * 24 * 60 * 60


def git(folder: Path, *arguments: str) -> str:
    command = ["git", "-C", str(folder), "-c", "core.hooksPath=/dev/null", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def run(*arguments: str) -> str:
    """Return what agentteam prints for these arguments. Raise if it could not do its work."""
    output = io.StringIO()
    errors = io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors):
        code = agentteam(list(arguments))
    if code > 1:
        raise RuntimeError(errors.getvalue().strip())
    return output.getvalue()


def sampled_commits(clone: Path, samples: int) -> list[str]:
    """Return a first commit and so many more, evenly spread over the main line's last year."""
    newest = int(git(clone, "log", "-1", "--format=%ct"))
    since = f"--max-age={newest - YEAR_IN_SECONDS}"
    commits = git(clone, "rev-list", "--first-parent", "--reverse", since, "HEAD").split()
    chosen = []
    for number in range(samples + 1):
        chosen.append(commits[number * (len(commits) - 1) // samples])
    return list(dict.fromkeys(chosen))


def generated_lines(root: Path) -> list[str]:
    """Return each line of the generated files, after its file's name, and each name alone.

    The facts that the files mention are listed too, since one may come back in another sentence.
    """
    lines = []
    for kind, values in stored_facts(root).items():
        lines += [f"{kind}: {value}" for value in values]
    for base in sorted((root / layout.BASES).rglob("*.md.base")):
        name = base.name.removesuffix(".base")
        lines.append(name)
        for line in base.read_text(encoding="utf-8").splitlines():
            if line:
                lines.append(f"{name}: {line}")
    return lines


class Replay:
    def __init__(self, root: Path, *, shows_diffs: bool) -> None:
        self.root = root
        self.shows_diffs = shows_diffs
        self.counts: Counter[str] = Counter()
        # Nobody mends the hand-written agents here, so their errors count once.
        self.standing_errors: set[str] = set()
        self.lines: list[str] = []
        self.lines_that_left: set[str] = set()

    def start(self, commit: str) -> None:
        git(self.root, "checkout", "--quiet", "--force", commit)
        # Each checkout would take our hooks out of a settings file that the repository tracks.
        run("init", str(self.root), "--yes", "--no-hooks")
        self.lines = generated_lines(self.root)
        self._check(commit)

    def step(self, commit: str) -> None:
        git(self.root, "checkout", "--quiet", "--force", commit)
        self._check(commit)
        try:
            run("update", str(self.root), "--yes", "--resolve", "new")
        except RuntimeError as error:
            print(f"{commit[:9]} no update: {error}")
        self._compare(commit)

    def _check(self, commit: str) -> None:
        report = json.loads(run("check", str(self.root), "--allow-pending", "--format", "json"))
        errors = {}
        for finding in report["findings"]:
            if finding["severity"] == "error":
                errors[finding["id"]] = finding
        new_errors = errors.keys() - self.standing_errors
        for name in sorted(new_errors):
            print(f"{commit[:9]} red: {errors[name]['path']}: {errors[name]['message']}")
        self.standing_errors = {name for name in errors if not self._is_ours(errors[name]["path"])}
        self.counts["checks"] += 1
        if new_errors:
            self.counts["red"] += 1
        if any(finding["code"] == "update-pending" for finding in report["findings"]):
            self.counts["pending"] += 1

    def _is_ours(self, path: str) -> bool:
        return (self.root / layout.base_of(path)).exists()

    def _compare(self, commit: str) -> None:
        lines = generated_lines(self.root)
        if self.shows_diffs:
            for line in difflib.unified_diff(self.lines, lines, n=0, lineterm=""):
                if not line.startswith(("---", "+++", "@@")):
                    print(f"{commit[:9]} {line}")
        returned = self.lines_that_left.intersection(lines)
        for line in sorted(returned):
            print(f"{commit[:9]} returns: {line}")
        if returned:
            self.counts["returns"] += 1
        self.lines_that_left = self.lines_that_left.union(self.lines).difference(lines)
        self.lines = lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", nargs="+", type=Path, metavar="CLONE")
    parser.add_argument("--samples", type=int, default=26, help="commits to check in each")
    parser.add_argument("--diff", action="store_true", help="also print what each update changes")
    arguments = parser.parse_args()
    for clone in arguments.clones:
        print(f"== {clone}", flush=True)
        first, *later = sampled_commits(clone, arguments.samples)
        with tempfile.TemporaryDirectory() as folder:
            git(Path(folder), "clone", "--quiet", "--shared", "-n", str(clone.resolve()), ".")
            replay = Replay(Path(folder), shows_diffs=arguments.diff)
            replay.start(first)
            for commit in later:
                replay.step(commit)
        for name in ("checks", "pending", "red", "returns"):
            print(f"{name}: {replay.counts[name]}", flush=True)


if __name__ == "__main__":
    main()

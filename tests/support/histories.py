"""Long git histories, made in one call."""

import subprocess

from tests.support.repos import git


def add_commits(root, commits):
    """Add commits, oldest first. Each is a subject, the changed files and optionally an author."""
    start = git(root, "rev-parse", "HEAD").strip()
    lines = []
    for number, commit in enumerate(commits):
        lines += _commit_lines(start, number, *commit)
    stream = "\n".join([*lines, ""]).encode()
    subprocess.run(["git", "-C", root, "fast-import", "--quiet"], input=stream, check=True)
    git(root, "reset", "-q", "--hard")


def _commit_lines(start, number, subject, paths, author="test"):
    """One commit, as `git fast-import` reads it."""
    seconds = 2_000_000_000 + number
    lines = [
        "commit refs/heads/main",
        f"committer {author} <test@example.invalid> {seconds} +0000",
        *_data(subject),
    ]
    if number == 0:
        lines.append(f"from {start}")
    for path in paths:
        lines += [f"M 644 inline {path}", *_data(f"# {start} {number}\n")]
    return lines


def _data(text):
    return [f"data {len(text.encode())}", text]

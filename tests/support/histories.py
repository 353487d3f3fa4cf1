"""Long git histories, made in one call."""

import subprocess

from tests.support.repos import git


def add_commits(root, commits):
    """Each commit is a subject, the files that it changes, and optionally its author. The oldest comes first."""
    stream, start = [], git(root, "rev-parse", "HEAD").strip()
    for number, (subject, paths, *author) in enumerate(commits):
        person = f"{author[0] if author else 'test'} <test@example.invalid> {2_000_000_000 + number} +0000"
        stream += [
            "commit refs/heads/main",
            f"committer {person}",
            *_data(subject),
            *[f"from {start}"] * (number == 0),
        ]
        for path in paths:
            stream += [f"M 644 inline {path}", *_data(f"# {start} {number}\n")]
    subprocess.run(
        ["git", "-C", root, "fast-import", "--quiet"],
        input="\n".join([*stream, ""]).encode(),
        check=True,
    )
    git(root, "reset", "-q", "--hard")


def _data(text):
    return [f"data {len(text.encode())}", text]

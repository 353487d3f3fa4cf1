"""Real temporary repositories."""

import subprocess
from textwrap import dedent


def write_files(root, files):
    """Write bytes as they are. Text is dedented and loses a leading newline, to suit inline use."""
    for name, content in files.items():
        if isinstance(content, str):
            content = dedent(content).removeprefix("\n").encode()
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def git(root, *arguments):
    """What the git command prints."""
    command = ["git", "-C", root]
    for setting in ("user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"):
        command += ["-c", setting]
    command += ["-c", "maintenance.auto=false"]  # Or each commit starts one more process.
    return subprocess.run([*command, *arguments], check=True, capture_output=True, text=True).stdout


def commit_all(root, message="change"):
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", message)


def add_submodule(root, source, path):
    """Stage a repository on disk as a submodule, which git refuses unless it is told otherwise."""
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", source, path)


def snapshot(root):
    """Every file outside .git, as bytes by path."""
    files = {}
    for path in sorted(root.rglob("*")):
        relative = path.relative_to(root)
        if path.is_file() and ".git" not in relative.parts:
            files[relative.as_posix()] = path.read_bytes()
    return files

"""The worktrees of a repository, read from git's own files so that no process has to start."""

import os


def git_dir_of(top: str) -> str:
    """The git folder of the checkout whose top this is, or "" if it is none."""
    path = os.path.join(top, ".git")
    if os.path.isdir(path):
        return path
    pointer = _first_line(path).removeprefix("gitdir:").strip()
    if not pointer:
        return ""
    git_dir = os.path.realpath(os.path.join(top, pointer))
    return git_dir if os.path.isfile(os.path.join(git_dir, "HEAD")) else ""


def worktree_around(folder: str, root: str) -> str:
    """The top of the worktree of `root`'s repository that holds the folder, or "" if none does."""
    folder = os.path.realpath(folder)
    while folder != root:
        shared = _shared_git_dir(folder)
        if shared and shared == _shared_git_dir(root):
            return folder
        parent = os.path.dirname(folder)
        if parent == folder:
            return ""
        folder = parent
    return root


def all_worktrees(root: str) -> list[str]:
    """The top of each worktree of the repository that is still there, with `root` first."""
    found = [root]
    shared = _shared_git_dir(root)
    if not shared:
        return found
    if os.path.basename(shared) == ".git":
        found.append(os.path.dirname(shared))
    registry = os.path.join(shared, "worktrees")
    if os.path.isdir(registry):
        for name in sorted(os.listdir(registry)):
            entry = os.path.join(registry, name)
            pointer = os.path.join(entry, _first_line(os.path.join(entry, "gitdir")))
            top = os.path.realpath(os.path.dirname(pointer))
            if _shared_git_dir(top) == shared:
                found.append(top)
    return list(dict.fromkeys(found))


def _shared_git_dir(top: str) -> str:
    """The git folder that all worktrees of a repository have in common, or ""."""
    git_dir = git_dir_of(top)
    if not git_dir:
        return ""
    relative_path = _first_line(os.path.join(git_dir, "commondir"))
    return os.path.realpath(os.path.join(git_dir, relative_path))


def _first_line(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(4096)).strip()

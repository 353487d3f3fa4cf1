"""Whether a shell call would commit or send out anything but the approved tree.

The hook sees a call before it runs, and `git add -A && git commit && git push` is one call. So we
follow it, keeping two sets of paths: those where the index, and those where HEAD, holds something
that the gates did not approve. What we cannot follow must be a call of its own.
"""

import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from agentteam.commands.catalogue import built_in
from agentteam.errors import AgentteamError
from agentteam.repo.git import run_git, untracked_paths
from agentteam.runtime.checkout import head_commit, is_in_repository
from agentteam.runtime.guard import Refusal
from agentteam.runtime.guard.effects import Effect, Kind, is_known, only
from agentteam.runtime.guard.programs.arguments import getopt
from agentteam.runtime.guard.programs.git import global_arguments
from agentteam.runtime.guard.scripts.folders import CHANGES_FOLDER
from agentteam.runtime.runs.referee import is_elsewhere
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.worktrees import all_worktrees
from agentteam.runtime.snapshots import Snapshots
from agentteam.text import code, few

# fmt: off
_COMMIT_TAKES_VALUE = (
    "-m", "--message", "-F", "--file", "-C", "-c", "-t", "--author", "--date", "--trailer",
    "--fixup", "--squash", "--cleanup",
)
_PLAIN_ADD_OPTIONS = ("-A", "--all", "-u", "--update", "-v", "--verbose")
# fmt: on
# These leave the index and HEAD as they are.
_HARMLESS_SUBCOMMANDS = ("branch", "fetch", "remote")
# With these in a call, we do not know which folder or which index a git command works on.
_CHANGES_FOLDER = r"\b(?:cd|pushd)\s|\s-C\s"
_CHANGES_REPOSITORY = r"--git-dir|--work-tree|\bGIT_(?:DIR|WORK_TREE|INDEX_FILE)="
_MAX_COMMITS = 50
_ON_ITS_OWN = "Run the commit, the tag and the push as plain calls of their own."


class _Unapproved(Exception):
    """Its text says what the call would let out, and what to do instead."""


def unapproved_in_call(
    run: Run, snapshots: Snapshots, effects: Sequence[Effect], command: str, cwd: str
) -> Refusal | None:
    """Why the call must not run, or None if all that it commits and sends is approved."""
    if not is_in_repository(Path(run.folder)):
        return None
    if re.search(_CHANGES_REPOSITORY, command):
        return Refusal(f"It is not clear which index this call works on. {_ON_ITS_OWN}")
    folder = None
    if not re.search(_CHANGES_FOLDER, command):
        folder = os.path.relpath(os.path.realpath(cwd), run.folder).replace(os.sep, "/")
    try:
        call = _Call(run, snapshots, folder)
        for effect in effects:
            call.follow(effect)
        if _may_work_in_another_worktree(run, effects, cwd):
            reason = (
                f"The approved work is in {run.folder}, and this may commit or push in another "
                "worktree, whose files no gate saw."
            )
            return Refusal(reason, needs_consent=True)
        return call.unapproved_history()
    except _Unapproved as reason:
        return Refusal(str(reason))
    except AgentteamError as error:
        return Refusal(
            f"What this would commit or push cannot be compared with the approved tree: {error}"
        )


class _Call:
    def __init__(self, run: Run, snapshots: Snapshots, folder: str | None) -> None:
        """`folder` is where the call's commands run, as a path from the top, if we know."""
        self._run = run
        self._snapshots = snapshots
        self._folder = folder
        self._changed_by_run = set(snapshots.changed_paths(run.base, run.judged_tree))
        self._unapproved_in_index = self._unapproved_in(snapshots.of_staged(run.folder))
        self._unapproved_in_head = self._unapproved_in(snapshots.of_commit("HEAD", run.folder))
        self._untracked = {path.removesuffix("/") for path in untracked_paths(Path(run.folder))}
        # Refs that this call makes, and which therefore point at its HEAD.
        self._new_refs: set[str] = set()
        # False after a command whose effect on the index or on HEAD we cannot work out.
        self._can_predict = True
        # What it pushes, by the names that git knows before the call.
        self._pushed: list[str] = []

    def follow(self, effect: Effect) -> None:
        """Take in the call's next command. Raises `_Unapproved` if it lets unapproved work out."""
        name, words = _git_subcommand(effect.words)
        if name == "add" and effect.kind == Kind.STAGE:
            self._add(words)
        elif name == "commit" and effect.kind == Kind.COMMIT:
            self._commit(words)
        elif name == "push" and effect.kind == Kind.OUTWARD:
            self._push(words)
        elif name == "tag" and effect.kind == Kind.OUTWARD:
            self._tag(words)
        elif name in ("checkout", "switch") and effect.kind == Kind.STAGE:
            self._switch(words)
        elif name and name not in _HARMLESS_SUBCOMMANDS and effect.kind != Kind.READ:
            # A merge or a reset. If it changes the files, the next snapshot voids the approvals.
            if effect.kind in (Kind.COMMIT, Kind.OUTWARD):
                self._require_approved(self._unapproved_in_head, "HEAD")
            self._can_predict = False
        elif not name and effect.kind == Kind.COMMIT:
            self._commit([])
        elif not name and effect.kind == Kind.OUTWARD:
            self._require_approved(self._unapproved_in_head, "HEAD")

    def unapproved_history(self) -> Refusal | None:
        """A question for the user, if an earlier commit of the push holds what no gate approved.

        It is no refusal, since the release may not rewrite history and would have no way on.
        """
        run = self._run
        if not self._pushed or not head_commit(run.folder):
            return None
        older = ["--remotes"]
        if run.start_commit:
            older.append(run.start_commit)
        listing = run_git(
            Path(run.folder), "rev-list", "--abbrev-commit", *self._pushed, "--not", *older, "--"
        )
        commits = listing.split()
        if len(commits) > _MAX_COMMITS:
            reason = f"This would push {len(commits):,} commits, too many to compare one by one."
            return Refusal(reason, needs_consent=True)
        for commit in commits:
            snapshot = self._snapshots.of_commit(commit, run.folder)
            changed = self._snapshots.changed_paths(run.start_head, snapshot)
            if paths := sorted(self._unapproved_in(snapshot).intersection(changed)):
                reason = (
                    f"This would also push the commit {commit}, whose version of {few(paths, 4)} "
                    "is not the approved one. The user may allow that, or squash the commits first."
                )
                return Refusal(reason, needs_consent=True)
        return None

    def _add(self, words: list[str]) -> None:
        arguments = getopt(words)
        pathspecs = arguments.all_operands
        if not arguments.has_only(_PLAIN_ADD_OPTIONS) or not self._are_plain_paths(pathspecs):
            self._can_predict = False
            return
        if not pathspecs and not arguments.has(["-A", "--all", "-u", "--update"]):
            return
        staged = self._matching(self._unapproved_in_index, pathspecs)
        if arguments.has(["-u", "--update"]):
            self._unapproved_in_index -= staged - self._untracked
            return
        self._unapproved_in_index -= staged
        # Caches and editor files are in no snapshot, so no gate saw them, but git would add them.
        added = self._matching(self._untracked, pathspecs)
        if added:
            project = self._snapshots.parts(self._run.tree)["."]
            listing = self._snapshots.git("ls-tree", "-r", "-z", "--name-only", project)
            if strays := sorted(added - set(listing.split("\0"))):
                raise _Unapproved(
                    f"This would stage {few(strays, 4)}, which no gate saw. Name the files to add."
                )
        self._untracked -= added

    def _commit(self, words: list[str]) -> None:
        arguments = getopt(words, _COMMIT_TAKES_VALUE)
        if arguments.has(["-p", "--patch", "--interactive", "--pathspec-from-file"]):
            self._can_predict = False
        pathspecs = arguments.all_operands
        if not self._are_plain_paths(pathspecs):
            self._can_predict = False
        elif pathspecs or arguments.has(["-a", "--all"]):
            self._add(["--update", "--", *pathspecs])

        if pathspecs and not arguments.has(["-i", "--include"]):
            # Only the named files are committed, whatever else is staged.
            self._unapproved_in_head -= (
                self._matching(self._unapproved_in_head, pathspecs) - self._untracked
            )
        elif not arguments.has(["-o", "--only"]):
            self._unapproved_in_head = set(self._unapproved_in_index)
        self._require_approved(self._unapproved_in_head, "The commit")

    def _switch(self, words: list[str]) -> None:
        """Only a new branch at HEAD leaves HEAD's commit as it is."""
        words = [word for word in words if word not in ("-q", "--quiet")]
        if len(words) == 2 and words[0] in ("-b", "-B", "-c", "-C", "--create"):
            self._new_refs.add(words[1])
        else:
            self._can_predict = False

    def _tag(self, words: list[str]) -> None:
        arguments = getopt(words, ["-m", "--message", "-F", "--file", "-u", "--local-user"])
        if arguments.has(["-d", "--delete"]) or not arguments.all_operands:
            return
        name, *targets = arguments.all_operands
        for target in targets or ["HEAD"]:
            self._require_approved_ref(target)
        self._new_refs.add(name)

    def _push(self, words: list[str]) -> None:
        arguments = getopt(words, ["-o", "--push-option", "--repo"])
        pushes_matching_branches = not {":", "+:"}.isdisjoint(arguments.all_operands)
        if pushes_matching_branches or arguments.has(["--all", "--branches", "--mirror"]):
            raise _Unapproved("This would push other branches too. Name the one to push.")
        if arguments.has(["-d", "--delete"]):
            return
        refspecs = [word for word in arguments.all_operands[1:] if word != "tag"]
        for refspec in refspecs or ["HEAD"]:
            if source := refspec.removeprefix("+").partition(":")[0]:
                self._require_approved_ref(source)
                self._pushed.append("HEAD" if self._is_head(source) else source)

    def _require_approved_ref(self, ref: str) -> None:
        if not is_known(ref):
            raise _Unapproved("It is not clear what this would push or tag. Spell its name out.")
        if self._is_head(ref):
            self._require_approved(self._unapproved_in_head, "HEAD")
        else:
            snapshot = self._snapshots.of_commit(ref, self._run.folder)
            self._require_approved(self._unapproved_in(snapshot), code(ref))

    def _is_head(self, ref: str) -> bool:
        """Whether the ref will name HEAD's commit when the call uses it."""
        arguments = ("symbolic-ref", "--quiet", "--short", "HEAD")
        branch = run_git(Path(self._run.folder), *arguments, accept=(0, 1)).strip()
        name = ref.removeprefix("refs/heads/").removeprefix("refs/tags/")
        return name in ("HEAD", "@", branch, *self._new_refs)

    def _require_approved(self, paths: set[str], what: str) -> None:
        if not self._can_predict:
            raise _Unapproved(f"It is not clear what this call would commit or send. {_ON_ITS_OWN}")
        if paths:
            raise _Unapproved(
                f"{what} would not hold the approved tree: it differs in {few(sorted(paths), 6)}. "
                "Stage these as they are now, with `git add`, and commit them."
            )

    def _unapproved_in(self, snapshot: str) -> set[str]:
        """The paths where the snapshot holds neither the approved file nor the release's edit.

        What the user had changed before the run may stay out of a commit.
        """
        run = self._run
        changed_paths = self._snapshots.changed_paths
        paths = set(changed_paths(snapshot, run.tree))
        # Each comparison starts git, so it is skipped once no path is left.
        if paths:
            paths &= set(changed_paths(snapshot, run.judged_tree))
        if paths:
            paths &= self._changed_by_run | set(changed_paths(run.start_head, snapshot))
        return paths - set(run.ignored_paths)

    def _are_plain_paths(self, pathspecs: list[str]) -> bool:
        """Whether each is a plain path, from a folder that we know."""
        if pathspecs and self._folder is None:
            return False
        return all(is_known(path) and not re.search(r"^[:/]|[*?\[]", path) for path in pathspecs)

    def _matching(self, paths: set[str], pathspecs: list[str]) -> set[str]:
        """Those of the project's own paths that are under a pathspec, or all if there is none."""
        parts = self._snapshots.parts(self._run.tree)
        other_repositories = tuple(f"{folder}/" for folder in parts if folder != ".")
        # Each is a folder or a file, with a slash at its end. The empty one fits every path.
        prefixes = [] if pathspecs else [""]
        for pathspec in pathspecs:
            from_top = posixpath.normpath(posixpath.join(self._folder or ".", pathspec))
            is_everything = from_top == "." or not pathspec
            prefixes.append("" if is_everything else f"{from_top}/")
        found = set()
        for path in paths:
            if f"{path}/".startswith(tuple(prefixes)) and not path.startswith(other_repositories):
                found.add(path)
        return found


def _may_work_in_another_worktree(run: Run, effects: Sequence[Effect], cwd: str) -> bool:
    """Whether the call starts in another worktree than the run's, or `cd` or `-C` leads to one."""
    if len(all_worktrees(run.root)) == 1:
        return False
    folders = [cwd]
    here = cwd
    for effect in only(effects, Kind.CALL):
        words = effect.words
        if words and words[0] in CHANGES_FOLDER:
            here = os.path.join(here, *getopt(words[1:]).all_operands)
            folders.append(here)
        elif _is_git(words):
            options = global_arguments(built_in().tool_or_blank("git"), words[1:])
            folders.append(os.path.join(here, *options.values(["-C"])))
    return any(not is_known(folder) or is_elsewhere(run, folder) for folder in folders)


def _is_git(words: Sequence[str]) -> bool:
    return bool(words) and os.path.basename(words[0]).removesuffix(".exe") == "git"


def _git_subcommand(words: Sequence[str]) -> tuple[str, list[str]]:
    """The name and the arguments of a git command. The name is "" for any other program."""
    if not _is_git(words):
        return "", []
    operands = global_arguments(built_in().tool_or_blank("git"), words[1:]).all_operands
    if not operands:
        return "", []
    return operands[0], operands[1:]

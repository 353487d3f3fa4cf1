"""Random histories of events, edits, crashes and git commands, against an oracle of their own.

The oracle reads the files itself, and remembers what each gate really saw and said. Of the run it
believes nothing: it only uses the run's record to play a lead that does as it is told.
"""

import random
import re
import shutil
from pathlib import Path

import pytest

from agentteam import layout
from agentteam.runtime.runs import commits, referee
from agentteam.runtime.runs.evidence import RunEvidence
from tests.support.claude.events import Lead
from tests.support.claude.project import CHECKED, last_run, make_project
from tests.support.repos import git, write_files

SEEDS = range(8)
MOVES = 22
LIBRARY = "roles: [{name: db-reviewer, extends: reviewer, joins: reviewer, when: [src/db/]}]"
PATHS = ("src/shop.py", "src/shop.py", "src/db/schema.py")
GATES = ("reviewer", "auditor", "db-reviewer")
NO_APPROVALS = ("REQUEST-CHANGES", "❌ REJECT", "APPROVE once it is fixed")


class FalseApprovalError(AssertionError):
    pass


class StuckError(AssertionError):
    pass


def sources(folder):
    files = sorted(folder.glob("src/**/*.py"))
    return tuple((file.relative_to(folder).as_posix(), file.read_text()) for file in files)


class Oracle:
    def __init__(self, folder):
        self.before = sources(folder)
        self.verified = set()
        # For each role and tree, the diff that it was given when it approved.
        self.approvals = {}

    def require_approved(self, tree, what):
        changed = [path for path, text in tree if (path, text) not in self.before]
        if tree not in self.verified or any("broken" in text for _, text in tree):
            raise FalseApprovalError(f"{what} has not passed its checks: {tree}")
        for role in GATES:
            if role == "db-reviewer" and not any(path.startswith("src/db/") for path in changed):
                continue
            diff = self.approvals.get((role, tree))
            if diff is None or not all(f"+{dict(tree)[path]}" in diff for path in changed):
                raise FalseApprovalError(f"{what} was not seen by {role}: {tree}")


class History:
    def __init__(self, root, seed):
        self.random = random.Random(seed)
        self.lead = Lead(root)
        self.oracle = Oracle(root)
        # Each agent that has started and not stopped, with the tree and the diff that it began on.
        self.at_work = []
        self.is_overruled = False
        self.lead.type("/agent-team A task")
        self.verify()

    @property
    def run(self):
        return last_run(self.lead.root)

    @property
    def tree(self):
        return sources(self.lead.cwd)

    def play(self):
        if self.random.random() < 0.4:
            self.enter_worktree()
        for _ in range(MOVES):
            if self.run.state == "open":
                self.random.choice(self.possible_moves())()
                self.require_a_way_out()
        self.finish()

    def possible_moves(self):
        moves = [self.obey] * 14
        moves += [self.start_anyone, self.misreport, self.misreport, self.crash, self.end_turn]
        moves += [self.edit_by_hand, self.stage, self.stage, self.user_types, self.enter_worktree]
        if any(agent.identity["agent_type"] == "release" for agent, _, _ in self.at_work):
            moves += [self.edit_by_hand] * 8
        return moves

    def require_a_way_out(self):
        """The user can leave from here. The run is put back afterwards, to go on with."""
        folder = self.lead.root / layout.RUNS
        files = [folder / layout.run_file(self.run.id), *folder.glob("sessions/*.json")]
        stored = {file: file.read_bytes() for file in files}
        self.lead.type("/agent-team abandon")
        if self.run.state == "open" or self.lead.use("Write", file_path="a.py").decision:
            raise StuckError("the run cannot be left")
        for file, content in stored.items():
            file.write_bytes(content)

    def finish(self):
        for _ in range(60):
            if self.run.state != "open":
                return
            self.obey(is_careful=True)
        raise StuckError(self.lead.end_turn())

    # What the lead and the roles do

    def obey(self, is_careful=False):
        run = self.run
        if self.at_work:
            self.work_and_report(is_careful)
        elif run.running:
            self.end_turn()
        elif run.is_complete and "release" not in run.results[-1] and not is_careful:
            self.start("release")
        elif run.is_complete:
            self.end_turn()
        elif run.waits_for_user:
            self.lead.type("/agent-team approve")
        elif run.is_sent_back:
            self.start("coder")
        elif run.is_at_verify_step:
            self.verify()
        else:
            self.start(run.missing_at(run.position)[0])

    def start_anyone(self):
        # Without asking, as a skill or a message starts an agent.
        self.start(self.random.choice(["coder", "release", *GATES]), asks=False)

    def start(self, role, asks=True):
        if asks and self.lead.request(role).decision:
            return
        agent = self.lead.agent(role)
        path = re.search(r"Read the diff (\S+)", agent.start().to_model)
        self.at_work.append((agent, self.tree, Path(path[1]).read_text() if path else ""))

    def work_and_report(self, is_careful):
        agent, tree, diff = self.at_work.pop(self.random.randrange(len(self.at_work)))
        role = agent.identity["agent_type"]
        if role == "coder" and is_careful:
            for path, _ in self.tree:
                agent.write(path, self.new_text("fine"))
        elif role == "coder":
            word = self.random.choice(["fine"] * 5 + ["broken"])
            agent.write(self.random.choice(PATHS), self.new_text(word))
        elif role == "release":
            self.release(agent)
        elif tree == self.tree:
            self.oracle.approvals[role, tree] = diff or self.oracle.approvals.get((role, tree), "")
        agent.stop("All tests pass.\nAPPROVE")

    def misreport(self):
        if self.at_work:
            agent, _, _ = self.at_work.pop()
            report = self.random.choice(NO_APPROVALS)
            while agent.stop(report).decision:
                pass

    def release(self, agent):
        agent.write("CHANGELOG.md", self.new_text("news"))
        commands = self.random.choice([[], [], ["add -u"], ["add src"]])
        commands = [*commands, "commit -q --allow-empty -m out"]
        if agent.bash(" && ".join(f"git {command}" for command in commands)).decision:
            return
        for command in commands:
            git(self.lead.cwd, *command.split())
        committed = []
        for path in git(self.lead.cwd, "ls-tree", "-r", "--name-only", "HEAD", "src").split():
            committed.append((path, git(self.lead.cwd, "show", f"HEAD:{path}")))
        if not self.is_overruled:
            self.oracle.require_approved(tuple(committed), "the commit")

    def verify(self):
        self.lead.verify()
        self.oracle.verified.add(self.tree)

    def enter_worktree(self):
        if self.lead.cwd != self.lead.root or self.at_work:
            return
        if not self.lead.use("EnterWorktree", name="w").decision:
            git(self.lead.root, "worktree", "add", "-q", ".claude/worktrees/w")
            self.lead.cwd = self.lead.root / ".claude/worktrees/w"

    def end_turn(self):
        tasks = [{"type": "subagent", "id": agent.id} for agent, _, _ in self.at_work]
        self.lead.end_turn(*tasks)
        if self.run.is_approved:
            self.oracle.require_approved(self.tree, "the final tree")

    # What happens to them

    def crash(self):
        self.at_work = []
        if self.random.random() < 0.5:
            self.lead.send("SessionStart", source="resume")

    def edit_by_hand(self):
        # Before the run has seen the worktree, an edit there would be the user's earlier work.
        self.lead.bash("ls")
        write_files(self.lead.cwd, {self.random.choice(PATHS): self.new_text("by hand")})

    def stage(self):
        git(self.lead.cwd, *self.random.choice(["add src", "add src", "reset -q"]).split())

    def user_types(self):
        words = self.random.choice(["approve", "approve if it works", "lgtm", "approve anyway"])
        answer = self.lead.type(f"/agent-team {words}")
        if words == "approve anyway" and "has overruled" in answer.to_model:
            self.is_overruled = True

    def new_text(self, word):
        return f"{word} {self.random.random()}\n"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    files = CHECKED | {layout.OWN_ROLES: LIBRARY}
    return make_project(tmp_path_factory.mktemp("template") / "shop", files=files)


def play(template, folder, seed):
    """Play one history. It raises `FalseApprovalError` or `StuckError` on a broken promise."""
    history = History(shutil.copytree(template, folder.resolve() / str(seed)), seed)
    history.play()
    assert not (history.is_overruled and history.run.is_approved)


@pytest.mark.parametrize("seed", SEEDS)
def test_approved_means_checked_and_seen_and_the_run_can_be_finished(template, tmp_path, seed):
    play(template, tmp_path, seed)


def without_following_worktrees(monkeypatch):
    monkeypatch.setattr(referee, "worktree_around", lambda folder, root: root)


def with_any_change_excused_during_a_release(monkeypatch):
    def is_excused(self, path):
        return any(attempt.role == "release" for attempt in self._run.running)

    monkeypatch.setattr(RunEvidence, "_is_excused", is_excused)


def without_a_look_at_the_index(monkeypatch):
    monkeypatch.setattr(commits, "unapproved_in_call", lambda *_: "")


# Each with the first of the seeds that finds it. If the moves change, look for that seed again.
@pytest.mark.parametrize(
    ("break_it", "seed"),
    [
        (without_following_worktrees, 1),
        (with_any_change_excused_during_a_release, 6),
        (without_a_look_at_the_index, 4),
    ],
)
def test_the_histories_find_a_fault_whose_fix_is_taken_out(
    template, tmp_path, monkeypatch, break_it, seed
):
    break_it(monkeypatch)
    with pytest.raises(FalseApprovalError):
        play(template, tmp_path, seed)

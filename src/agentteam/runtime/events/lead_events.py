"""A run starts, hears from the user, and ends."""

from __future__ import annotations

import os
import time

from agentteam import layout
from agentteam.claude_code import replies
from agentteam.runtime.events import agent_events
from agentteam.runtime.runs import guidance, rules
from agentteam.runtime.runs.plan import APPROVAL_HEADER, HOOKS_LIVE, skill_of
from agentteam.runtime.runs.run import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from agentteam.claude_code.replies import Reply
    from agentteam.runtime.events.session import Session


def command_typed(session: Session) -> Reply:
    """UserPromptExpansion. The model cannot invoke our skills, so these are the user's own words."""
    command = session.event.get("command_name") or ""
    workflows = {skill_of(name): name for name in session.policy.workflows}
    workflow = workflows.get(session.unqualified(command))
    text = (session.event.get("command_args") or "").strip()
    if workflow is None or (workflow == "team" and _is_set_up(text.split())):
        return {}
    with session:
        news = _steer(session, text) or _start(session, workflow, command, text)
    return replies.tell_model("UserPromptExpansion", f"{HOOKS_LIVE}. {news}")


def _is_set_up(words: list[str]) -> bool:
    """`update --with tester` is for the command line. `update the README` is a task."""
    return words[:1] in (["init"], ["update"]) and (len(words) == 1 or words[1].startswith("--"))


def _steer(session: Session, text: str) -> str:
    """Act on `approve`, `continue` or `abandon`. Empty if the text is a new task."""
    run = session.run
    first, *more = text.lower().split() or [""]
    word = first.rstrip(".,:!")
    if not run:
        is_control = word in ("approve", "continue", "abandon") and not more
        return (
            f"No run is open in this session, so there is nothing to {word}. Tell the user."
            if is_control
            else ""
        )
    if word == "abandon":
        run.state = "abandoned"
        return f"Run {run.id} is abandoned. From here on only each role's access is enforced."
    if word not in ("approve", "continue", ""):
        return ""
    session.look_at_tree()
    if word != "approve":
        return f"Run {run.id} goes on. {guidance.next_move(run)}"
    return _approve(run)


def _start(session: Session, workflow: str, command: str, task: str) -> str:
    replaced = ""
    if session.run:
        session.run.state = "abandoned"
        session.store.save(session.run)
        replaced = f" It replaces run {session.run.id}, which was unfinished: tell the user."
    run = session.run = Run(
        os.urandom(4).hex(), session.id, workflow, session.policy.workflows[workflow]
    )
    run.command, run.task, run.started = command, task, time.time()
    session.look_at_tree()
    naming = f" Start each role as {session.policy.plugin}:ROLE." if session.policy.plugin else ""
    return (
        f"Run {run.id} of the workflow {workflow} has started.{replaced}{naming} Reports are saved in "
        f"{layout.RUNS}/{run.id}/, and `agentteam status` shows where it stands. {guidance.next_move(run)}"
    )


def _approve(run: Run) -> str:
    if rules.user_approves(run):
        return f"The user's approval is recorded. {guidance.next_move(run)}"
    return f"No approval is recorded, because the run is not waiting for one. {guidance.next_move(run)}"


def gate_questions(arguments: dict[str, Any]) -> list[dict[str, Any]]:
    questions = arguments.get("questions") or []
    return [
        question
        for question in questions
        if question.get("header", "").lower() == APPROVAL_HEADER.lower()
    ]


def user_answered(session: Session) -> Reply:
    """PostToolUse on AskUserQuestion. The client has replaced any answer that the model filled in."""
    response = session.event["tool_response"]
    if not session.run or not session.run.waits_for_user or not isinstance(response, dict):
        return {}
    questions = gate_questions(response)
    agreed = bool(questions) and all(
        _agrees(question, response.get("answers") or {}) for question in questions
    )
    with session:
        if not (run := session.run):
            return {}
        session.look_at_tree()
        if agreed:
            news = _approve(run)
        elif questions:
            news = f"The user has not approved. Send the work back if they want changes. {guidance.way_out(run)}"
        else:
            news = f"That answer opens no gate. {guidance.next_move(run)}"
    return replies.tell_model("PostToolUse", f"agentteam: {news}")


def _agrees(question: dict[str, Any], answers: dict[str, Any]) -> bool:
    """Only a chosen option counts. What the user types instead may well be "Approve once the tests pass"."""
    labels = [option["label"] for option in question["options"]]
    answer = answers.get(question["question"])
    return answer in labels and str(answer).lower().startswith("approve")


def session_resumed(session: Session) -> Reply:
    """SessionStart. After a compaction the lead has forgotten the run; after a restart its agents are gone too."""
    if not session.run:
        return {}
    with session:
        if not (run := session.run):
            return {}
        for attempt in run.running if session.event.get("source") == "resume" else []:
            agent_events.gone(session, attempt.agent)
    news = f"{HOOKS_LIVE}. You lead run {run.id} of the workflow {run.workflow}; `agentteam status` lists its reports."
    return replies.tell_model("SessionStart", f"{news} {guidance.next_move(run)}")


def turn_ended(session: Session) -> Reply:
    """Stop. It also fires while roles work in the background, and whenever the lead asks something."""
    if not session.run:
        return {}
    tasks = [
        task
        for task in session.event.get("background_tasks") or []
        if task.get("status") == "running"
    ]
    kinds = {task.get("type") for task in tasks}
    with session:
        if not (run := session.run):
            return {}
        if "background_tasks" in session.event:
            alive = {task.get("id") for task in tasks}
            for attempt in run.running:
                if attempt.agent not in alive and not (attempt.teammate and "teammate" in kinds):
                    agent_events.gone(session, attempt.agent)
        if (
            run.running or "subagent" in kinds
        ):  # One that was only just started may not be on record yet.
            return {}
        session.look_at_tree()
        return _conclude(run, may_remind="teammate" not in kinds)


def _conclude(run: Run, may_remind: bool) -> Reply:
    if run.is_over:
        run.state = "finished"
        return replies.tell_user(f"run {run.id} has ended: {guidance.standing(run)}.")
    if run.waits_for_user:
        choices = f"`/{run.command} approve` goes on; `/{run.command} abandon` ends the run."
        return replies.tell_user(f"{guidance.standing(run)}. {choices}")
    if may_remind and run.reminded_at != len(run.attempts):
        # Once for each stretch of work: the lead may have good reason to stop, and must be able to.
        run.reminded_at = len(run.attempts)
        return replies.keep_going(
            f"The run is not finished. {guidance.next_move(run)} If you need an answer from the user first, or cannot "
            "go on, say so and end your turn again."
        )
    return replies.tell_user(
        f"run {run.id} is {guidance.standing(run)}. `/{run.command} abandon` ends it."
    )

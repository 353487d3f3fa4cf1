"""A run starts, hears from the user, and ends."""

import os
import time
from typing import Any

from agentteam import layout
from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.runtime.events import agent_events
from agentteam.runtime.events.session import Session
from agentteam.runtime.runs import guidance, rules
from agentteam.runtime.runs.plan import APPROVAL_HEADER, HOOKS_LIVE, skill_of
from agentteam.runtime.runs.run import ABANDONED, FINISHED, Run

# After a workflow's command, these words steer the open run instead of starting one.
_CONTROL_WORDS = ("approve", "continue", "abandon")


def on_slash_command(session: Session) -> Reply:
    """UserPromptExpansion. The model cannot invoke our skills, so these are the user's words."""
    command = session.event.get("command_name") or ""
    text = (session.event.get("command_args") or "").strip()
    workflows_by_skill = {skill_of(name): name for name in session.policy.workflows}
    workflow = workflows_by_skill.get(session.without_plugin(command))
    if workflow is None or (workflow == "team" and _is_set_up_request(text)):
        return {}
    with session:
        news = _steer_run(session, text)
        if not news:
            news = _start_run(session, workflow, command, text)
    return replies.tell_model("UserPromptExpansion", f"{HOOKS_LIVE}. {news}")


def _is_set_up_request(text: str) -> bool:
    """Whether it is a command line such as `update --with tester`. `update the docs` is a task."""
    words = text.split()
    if not words or words[0] not in ("init", "update"):
        return False
    return len(words) == 1 or words[1].startswith("--")


def _steer_run(session: Session, text: str) -> str:
    """The news for the lead after a control word, or "" if the text is a new task."""
    words = text.lower().split()
    word = words[0].rstrip(".,:!") if words else ""
    run = session.run
    if not run:
        if word in _CONTROL_WORDS and len(words) == 1:
            return f"No run is open in this session, so there is nothing to {word}. Tell the user."
        return ""
    if word == "abandon":
        run.state = ABANDONED
        return f"Run {run.id} is abandoned. From here on only each role's access is enforced."
    if word == "approve":
        session.check_tree()
        return _approve(run)
    if word in ("continue", ""):
        session.check_tree()
        return f"Run {run.id} goes on. {guidance.next_move(run)}"
    return ""


def _start_run(session: Session, workflow: str, command: str, task: str) -> str:
    """The news for the lead, after starting a run in place of any that was open."""
    replaced = session.run
    if replaced:
        replaced.state = ABANDONED
        session.store.save(replaced)
    run = Run(os.urandom(4).hex(), session.id, workflow, session.policy.workflows[workflow])
    run.command = command
    run.task = task
    run.started = time.time()
    session.run = run
    session.check_tree()

    news = f"Run {run.id} of the workflow {workflow} has started."
    if replaced:
        news += f" It replaces run {replaced.id}, which was unfinished: tell the user."
    if session.policy.plugin:
        news += f" Start each role as {session.policy.plugin}:ROLE."
    return (
        f"{news} Reports are saved in {layout.RUNS}/{run.id}/, and `agentteam status` shows where "
        f"it stands. {guidance.next_move(run)}"
    )


def _approve(run: Run) -> str:
    if rules.user_approves(run):
        news = "The user's approval is recorded."
    else:
        news = "No approval is recorded, because the run is not waiting for one."
    return f"{news} {guidance.next_move(run)}"


def gate_questions(arguments: dict[str, Any]) -> list[dict[str, Any]]:
    """Those questions of an AskUserQuestion call that ask for approval at a user gate."""
    found = []
    for question in arguments.get("questions") or []:
        if question.get("header", "").lower() == APPROVAL_HEADER.lower():
            found.append(question)
    return found


def on_user_answer(session: Session) -> Reply:
    """PostToolUse on AskUserQuestion. The client has replaced any answer that the model gave."""
    response = session.event["tool_response"]
    if not session.run or not session.run.waits_for_user or not isinstance(response, dict):
        return {}
    questions = gate_questions(response)
    answers = response.get("answers") or {}
    with session:
        run = session.run
        if not run:
            return {}
        session.check_tree()
        if not questions:
            news = f"That answer opens no gate. {guidance.next_move(run)}"
        elif all(_is_approved(question, answers) for question in questions):
            news = _approve(run)
        else:
            news = (
                "The user has not approved. Send the work back if they want changes. "
                f"{guidance.way_out(run)}"
            )
    return replies.tell_model("PostToolUse", f"agentteam: {news}")


def _is_approved(question: dict[str, Any], answers: dict[str, Any]) -> bool:
    """Whether the user chose an option that approves.

    What they type instead does not count: it may well be "Approve once the tests pass".
    """
    labels = [option["label"] for option in question["options"]]
    answer = answers.get(question["question"])
    return answer in labels and str(answer).lower().startswith("approve")


def on_session_start(session: Session) -> Reply:
    """SessionStart, after a compaction or a restart. Either makes the lead forget the run."""
    if not session.run:
        return {}
    with session:
        run = session.run
        if not run:
            return {}
        if session.event.get("source") == "resume":
            # No agent outlives a restart.
            for attempt in run.running:
                agent_events.mark_gone(session, attempt.agent)
    return replies.tell_model(
        "SessionStart",
        f"{HOOKS_LIVE}. You lead run {run.id} of the workflow {run.workflow}; "
        f"`agentteam status` lists its reports. {guidance.next_move(run)}",
    )


def on_turn_end(session: Session) -> Reply:
    """Stop. It also comes while roles work in the background, and when the lead asks something."""
    if not session.run:
        return {}
    live_ids = set()
    live_types = set()
    for task in session.event.get("background_tasks") or []:
        if task.get("status") == "running":
            live_ids.add(task.get("id"))
            live_types.add(task.get("type"))
    has_live_teammate = "teammate" in live_types

    with session:
        run = session.run
        if not run:
            return {}
        # Where the client sends no list of tasks, we cannot tell who is gone.
        if "background_tasks" in session.event:
            for attempt in run.running:
                # A teammate is taken to be at work as long as any teammate is.
                is_live = attempt.agent in live_ids or (attempt.teammate and has_live_teammate)
                if not is_live:
                    agent_events.mark_gone(session, attempt.agent)
        # A subagent that was only just started may not be on record yet.
        if run.running or "subagent" in live_types:
            return {}
        session.check_tree()
        return _end_or_remind(run, may_remind=not has_live_teammate)


def _end_or_remind(run: Run, may_remind: bool) -> Reply:
    """The reply to a lead that stops while no role is at work. It closes a run that is over."""
    standing = guidance.standing(run)
    if run.is_over:
        run.state = FINISHED
        return replies.tell_user(f"run {run.id} has ended: {standing}.")
    if run.waits_for_user:
        choices = f"`/{run.command} approve` goes on; `/{run.command} abandon` ends the run."
        return replies.tell_user(f"{standing}. {choices}")
    # Once for each stretch of work: the lead may have good reason to stop, and must be able to.
    if may_remind and run.reminded_at != len(run.attempts):
        run.reminded_at = len(run.attempts)
        return replies.keep_going(
            f"The run is not finished. {guidance.next_move(run)} If you need an answer from the "
            "user first, or cannot go on, say so and end your turn again."
        )
    return replies.tell_user(f"run {run.id} is {standing}. `/{run.command} abandon` ends it.")

"""A run starts, hears from the user, and ends."""

import os
from typing import Any

from agentteam import layout
from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.errors import AgentteamError
from agentteam.runtime import casting
from agentteam.runtime.events.session import Session
from agentteam.runtime.runs import guidance, user_words
from agentteam.runtime.runs.plan import (
    APPROVAL_HEADER,
    HOOKS_LIVE,
    LAUNCH_VARIABLE,
    VERIFY_COMMAND,
    skill_of,
)
from agentteam.runtime.runs.pruning import prune_if_due
from agentteam.runtime.runs.referee import News, Referee, new_run
from agentteam.runtime.runs.reports import sets_a_condition
from agentteam.runtime.runs.run import ABANDONED, Attempt, Run


def on_slash_command(session: Session) -> Reply:
    """UserPromptExpansion. These are the user's words, unless an adapter cannot prove that."""
    command = session.event.get("command_name") or ""
    text = (session.event.get("command_args") or "").strip()
    workflows_by_skill = {skill_of(name): name for name in session.policy.workflows}
    workflow = workflows_by_skill.get(casting.without_plugin(session.policy, command))
    if workflow is None or (workflow == "team" and _is_set_up_request(text)):
        return {}
    with session.changing() as referee:
        news = None
        if referee:
            news = _steer(referee, workflow, text, session.event.get("is_proven", True))
        elif user_words.is_only_an_answer(text):
            news = News("No run is open in this session, so that does nothing. Tell the user.")
        if news is None:
            news = _start_run(session, workflow, command, text)
    reply = replies.tell_model("UserPromptExpansion", f"{HOOKS_LIVE}. {news.for_lead}")
    return reply | replies.tell_user(news.for_user)


def _is_set_up_request(text: str) -> bool:
    """Whether it is a command line such as `update --with tester`. `update the docs` is a task."""
    words = text.split()
    if not words or words[0] not in ("init", "update"):
        return False
    return len(words) == 1 or words[1].startswith("--")


def _steer(referee: Referee, workflow: str, text: str, is_proven: bool) -> News | None:
    """What comes of the user's words to the open run, or None if they are a new task."""
    run = referee.run
    meaning = user_words.meaning_of(text)
    if workflow != run.workflow and not text:
        # It is not a new task, and may not be meant for this run either.
        meaning = user_words.UNCLEAR
    if meaning == user_words.NEW_TASK:
        return None
    # A run in which nobody has worked is no loss, and `main` may well be the next one's input.
    is_untouched = not run.attempts and not any(run.results)
    if meaning == user_words.UNCLEAR and is_untouched and not user_words.is_about_the_run(text):
        return None
    if meaning in (user_words.APPROVE, user_words.OVERRULE) and not is_proven:
        news = (
            "No approval is recorded, because the client does not prove who wrote a prompt. "
            f"It takes {guidance.typed(run, meaning)}."
        )
        return News(f"{news} Tell the user, and end your turn.", news)
    return referee.steer(meaning)


def _start_run(session: Session, workflow: str, command: str, task: str) -> News:
    """Start a run, in place of any that was open."""
    run = new_run(session.store, session.policy, session.id, workflow)
    run.client = session.event.get("client", run.client)
    run.launch = os.environ.get(LAUNCH_VARIABLE, "")
    try:
        instructions = Referee(run, session.policy).start(command, task, session.cwd)
    except AgentteamError as error:
        cause = f"no run has started: {error}"
        return News(f"But {cause} Tell the user, and do nothing else.", cause)

    news = f"Run {run.id} of the workflow {workflow} has started."
    if replaced := session.run:
        replaced.state = ABANDONED
        session.store.save(replaced)
        news += f" It replaces run {replaced.id}, which was unfinished: tell the user."
    session.store.forget_lost_run(session.id)
    session.run = run
    prune_if_due(session.store, run)
    if session.policy.plugin:
        news += f" Start each role as {session.policy.plugin}:ROLE."
    reports = guidance.path_for_agents(run, f"{layout.RUNS}/{run.id}/")
    return News(
        f"{news} Reports are saved in {reports}, and `agentteam status` shows where it stands. "
        f"{instructions}",
        " ".join(run.notices),
    )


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
    with session.changing() as referee:
        if not referee:
            return {}
        if not questions:
            referee.evidence.refresh()
            news = f"That answer opens no gate. {guidance.next_move(referee.run)}"
        elif all(_is_approved(question, answers) for question in questions):
            news = referee.steer(user_words.APPROVE).for_lead
        else:
            news = (
                "The user has not approved. Send the work back if they want changes. "
                f"{guidance.way_out(referee.run)}"
            )
    return replies.tell_model("PostToolUse", f"agentteam: {news}")


def _is_approved(question: dict[str, Any], answers: dict[str, Any]) -> bool:
    """Whether the user chose an option that approves, and sets no condition.

    What they type instead does not count: it may well be "Approve once the tests pass".
    """
    labels = [option["label"] for option in question["options"]]
    answer = answers.get(question["question"])
    if answer not in labels or not str(answer).lower().startswith("approve"):
        return False
    return not sets_a_condition(str(answer))


def on_session_start(session: Session) -> Reply:
    """SessionStart, after a compaction or a restart. Either makes the lead forget the run."""
    if not session.run:
        return {}
    with session.changing() as referee:
        if not referee:
            return {}
        run = referee.run
        if session.event.get("source") == "resume":
            # No agent outlives a restart.
            for attempt in run.attempts:
                referee.agent_is_gone(attempt.agent, has_reported=False)
        referee.evidence.refresh()
    return replies.tell_model(
        "SessionStart",
        f"{HOOKS_LIVE}. You lead run {run.id} of the workflow {run.workflow}; "
        f"`agentteam status` lists its reports. {guidance.next_move(run)}",
    )


def on_turn_end(session: Session) -> Reply:
    """Stop. It also comes while roles work in the background, and when the lead asks something."""
    if not session.run:
        return {}
    tasks = session.background_tasks
    live_types = {task.get("type") for task in tasks}
    was_held_before = session.event.get("stop_hook_active")
    has_live_teammate = "teammate" in live_types
    is_verifying = any(VERIFY_COMMAND in str(task.get("command")) for task in tasks)

    with session.changing() as referee:
        if not referee:
            return {}
        run = referee.run
        missing = _missing_agents(session, run)
        # Between the end of its command and its waking, an agent is in no list. So look again.
        if any(each.has_paused for each in missing) and not was_held_before:
            return replies.keep_going(guidance.next_move(run))
        for attempt in missing:
            # What it said as it began to wait was no report.
            referee.agent_is_gone(attempt.agent, has_reported=not attempt.waits_for)
        # A subagent that was only just started may not be on record yet.
        is_anyone_at_work = any(attempt.is_at_work for attempt in run.attempts)
        # Where nothing would wake the lead it is held, but only once, so that it can still stop.
        must_wait = is_anyone_at_work and guidance.adapter_of(run).how_to_wait
        if must_wait and not was_held_before:
            return replies.keep_going(guidance.next_move(run))
        if is_anyone_at_work or "subagent" in live_types or is_verifying:
            return {}
        may_remind = not has_live_teammate and not session.event.get("is_last_word")
        news = referee.lead_stops(may_remind)
    if news.for_lead:
        return replies.keep_going(news.for_lead)
    return replies.tell_user(news.for_user)


def _missing_agents(session: Session, run: Run) -> list[Attempt]:
    """The attempts that are on record as at work, of which the client lists no task."""
    if "background_tasks" not in session.event:
        return []  # This client sends no list, so we cannot tell.
    tasks = session.background_tasks
    live_ids = {task.get("id") for task in tasks}
    # A teammate is taken to be at work as long as any teammate is.
    has_live_teammate = any(task.get("type") == "teammate" for task in tasks)
    missing = []
    for attempt in run.attempts:
        is_live = attempt.agent in live_ids or (attempt.teammate and has_live_teammate)
        if attempt.is_at_work and not is_live and live_ids.isdisjoint(attempt.waits_for):
            missing.append(attempt)
    return missing

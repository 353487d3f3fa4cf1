"""Going through an update at the terminal. Nothing is written until the last answer."""

from collections.abc import Sequence
from dataclasses import replace

from agentteam import layout
from agentteam.cli.interactive.editor import edit
from agentteam.cli.interactive.prompts import ask_one
from agentteam.cli.revision import PendingUpdate
from agentteam.cli.terminal import say, warn
from agentteam.cli.views import plan as plan_view
from agentteam.errors import AgentteamError
from agentteam.sync import outcome
from agentteam.sync.item import Action, Conflict, Item
from agentteam.sync.merge.markers import has_markers

ALL, EACH, QUIT, DIFF = "Accept all", "Decide one by one", "Quit without writing", "Show the diff"
ACCEPT, SKIP = "Accept", "Skip for now"
ADD, DECLINE = "Add it", "Leave it out, and do not ask again"
REMOVE, REMOVE_EDITED, KEEP = (
    "Remove it",
    "Remove it, and save my text",
    "Keep it, and do not ask again",
)
MINE, NEW, EDIT = "Keep mine", "Take the new text", "Edit in $EDITOR"

# They only record what is decided about the other files.
_UNASKED = (layout.CONFIG, layout.POLICY, layout.LIBRARY)


def review(revision: PendingUpdate, resolve: str | None) -> bool:
    """False if the user quits."""
    say("\n".join([*plan_view.numbered(revision.items), ""]))
    answer = _ask("Update the team?", [ALL, EACH, QUIT], revision.items)
    if answer == QUIT:
        return False
    if answer == EACH:
        _ask_about_roles(revision)
        _ask_about_removals(revision)
    else:
        revision.keep_edited_roles()
    revision.hand_over_released_roles()
    if resolve:
        revision.settle_all(resolve)
    for item in revision.items:
        if item.conflicts:
            _ask_about_conflicts(revision, item)
        elif (
            answer == EACH
            and _needs_asking(revision, item)
            and _ask_about([item], [ACCEPT, SKIP]) == SKIP
        ):
            revision.decided[item.path] = None
    return True


def _needs_asking(revision: PendingUpdate, item: Item) -> bool:
    is_change = item.action in (Action.ADD, Action.CHANGE, Action.ADOPT)
    return is_change and item.path not in _UNASKED and not revision.is_newcomer(item)


def _ask_about_roles(revision: PendingUpdate) -> None:
    by_role: dict[str, list[Item]] = {}
    for item in revision.items:
        if revision.is_newcomer(item) or revision.is_leaver(item):
            by_role.setdefault(item.role, []).append(item)
    for role, items in by_role.items():
        if items[0].action != Action.ADD:
            if _keeps(revision, items):
                revision.choose_roles(kept=[role])
        elif _ask_about(items, [ADD, DECLINE]) == DECLINE:
            try:
                revision.choose_roles(declined=[role])
            except AgentteamError as error:
                warn(f"{error.cause}, so it is added.")


def _ask_about_removals(revision: PendingUpdate) -> None:
    for item in revision.items:
        is_open = (
            item.action in (Action.REMOVE, Action.RELEASE) and item.path not in revision.decided
        )
        if is_open and item.home and _keeps(revision, [item]):
            revision.decided[item.path] = replace(item, action=Action.RELEASE, after=item.before)


def _keeps(revision: PendingUpdate, items: Sequence[Item]) -> bool:
    """Asks. If the answer is to remove the files, that is noted."""
    removals = [outcome.forced(item) if item.action == Action.RELEASE else item for item in items]
    is_edited = any(item.saved for item in removals)
    shown = [replace(item, notes=("you edited it",) if item.saved else ()) for item in removals]
    if _ask_about(shown, [KEEP, REMOVE_EDITED] if is_edited else [REMOVE, KEEP]) == KEEP:
        return True
    revision.decided |= {item.path: item for item in removals}
    return False


def _ask_about(items: Sequence[Item], options: Sequence[str]) -> str:
    say("\n".join(["", *(line for item in items for line in plan_view.described(item))]))
    return _ask(f"{items[0].role or 'This file'}:", options, items)


def _ask(question: str, options: Sequence[str], items: Sequence[Item]) -> str:
    while (answer := ask_one(question, [*options, DIFF])) == DIFF:
        say(plan_view.coloured(plan_view.diff(items)))
        for item in items:
            for conflict in item.conflicts:
                say("\n".join([*plan_view.both_texts(item, conflict), ""]))
    return answer


def _ask_about_conflicts(revision: PendingUpdate, item: Item) -> None:
    while True:
        answers = {}
        for conflict in item.conflicts:
            say("\n".join(["", *plan_view.both_texts(item, conflict)]))
            if (answer := _answer(conflict)) is None:
                return
            answers[conflict] = answer
        try:
            revision.settle(item, answers)
        except AgentteamError as error:
            warn(str(error))
        else:
            return


def _answer(conflict: Conflict) -> str | None:
    """None leaves the whole file for later."""
    draft = "\n".join(["<<<<<<< mine", conflict.mine, "=======", conflict.new, ">>>>>>> new", ""])
    while (choice := ask_one("Which text?", [MINE, NEW, EDIT, SKIP])) == EDIT:
        try:
            draft = edit(draft)
        except AgentteamError as error:
            warn(str(error))
            continue
        if not has_markers(draft) and "=======" not in draft.split("\n"):
            return draft.strip("\n") + ("\n" if conflict.mine.endswith("\n") else "")
        warn(
            "The lines <<<<<<<, ======= and >>>>>>> must go. Your draft is kept for the next edit."
        )
    return {MINE: conflict.mine, NEW: conflict.new}.get(choice)

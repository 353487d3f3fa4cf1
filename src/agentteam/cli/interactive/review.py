"""Going through an update at the terminal. Nothing is written until the last answer."""

from collections.abc import Sequence
from dataclasses import replace

from agentteam import layout
from agentteam.cli.interactive.editor import edit_text
from agentteam.cli.interactive.prompts import ask_one
from agentteam.cli.terminal import say, say_lines, warn
from agentteam.cli.views.plan import (
    all_conflict_lines,
    change_lines,
    coloured_diff,
    conflict_lines,
    numbered_changes,
)
from agentteam.errors import AgentteamError
from agentteam.sync.item import Action, Conflict, Item
from agentteam.sync.merge.markers import has_markers
from agentteam.update import PendingUpdate, as_removal

_ACCEPT_ALL = "Accept all"
_ONE_BY_ONE = "Decide one by one"
_QUIT = "Quit without writing"
_SHOW_DIFF = "Show the diff"

_ACCEPT = "Accept"
_SKIP = "Skip for now"
_DECLINE_EDIT = "Keep my edit out of this copy, and do not ask again"

_ADD = "Add it"
_DECLINE = "Leave it out, and do not ask again"

_REMOVE = "Remove it"
_REMOVE_EDITED = "Remove it, and save my text"
_KEEP = "Keep it, and do not ask again"

_KEEP_MINE = "Keep mine"
_TAKE_NEW = "Take the new text"
_EDIT = "Edit in $EDITOR"

# These files only record what is decided about the others.
_NEVER_ASKED_ABOUT = (layout.CONFIG, layout.POLICY, layout.REMEMBERED)


def review_update(update: PendingUpdate, side: str | None) -> bool:
    """Ask the user for the update's decisions, and return False if they quit.

    A `side` from `--resolve` ends the conflicts without a question.
    """
    say_lines(numbered_changes(update.items))
    say()
    answer = _ask_with_diff("Update the team?", [_ACCEPT_ALL, _ONE_BY_ONE, _QUIT], update.items)
    if answer == _QUIT:
        return False

    # Roles come first, because a decision about one changes the other files.
    if answer == _ONE_BY_ONE:
        _ask_about_roles(update)
        _ask_about_other_removals(update)
        update.hand_over_released_roles()
        if side:
            update.resolve_all(side)
    else:
        update.accept_all(side)

    for item in update.items:
        if item.conflicts:
            _ask_about_conflicts(update, item)
        elif answer == _ONE_BY_ONE:
            _ask_about_change(update, item)
    return True


def _ask_about_roles(update: PendingUpdate) -> None:
    """Ask once about each role that joins or leaves, however many files it has."""
    items_by_role: dict[str, list[Item]] = {}
    for item in update.items:
        if update.adds_new_role(item) or update.drops_untriggered_role(item):
            items_by_role.setdefault(item.role, []).append(item)

    for role, items in items_by_role.items():
        if items[0].action == Action.ADD:
            _ask_about_new_role(update, role, items)
        elif _wants_to_keep(items):
            update.keep_roles([role])
        else:
            for item in items:
                update.remove(item)


def _ask_about_new_role(update: PendingUpdate, role: str, items: Sequence[Item]) -> None:
    if _ask_about(items, [_ADD, _DECLINE]) == _ADD:
        return
    try:
        update.decline_role(role)
    except AgentteamError as error:
        warn(f"{error.cause}, so it is added.")


def _ask_about_other_removals(update: PendingUpdate) -> None:
    for item in update.items:
        is_team_file_that_leaves = item.home and item.action in (Action.REMOVE, Action.RELEASE)
        if not is_team_file_that_leaves or update.is_decided(item):
            continue
        if _wants_to_keep([item]):
            update.release(item)
        else:
            update.remove(item)


def _wants_to_keep(items: Sequence[Item]) -> bool:
    """Return whether the user keeps these files, after showing what removing them would do."""
    options = [_REMOVE, _KEEP]
    removals = []
    for item in items:
        removal = replace(as_removal(item), notes=())
        if removal.saved:
            removal = replace(removal, notes=("you edited it",))
            # Enter takes the first option, which must not remove someone's work.
            options = [_KEEP, _REMOVE_EDITED]
        removals.append(removal)
    return _ask_about(removals, options) == _KEEP


def _ask_about_change(update: PendingUpdate, item: Item) -> None:
    if item.action not in (Action.ADD, Action.CHANGE, Action.ADOPT):
        return
    if item.path in _NEVER_ASKED_ABOUT or layout.is_library(item.path):
        return
    if update.adds_new_role(item):  # The user has already answered for the whole role.
        return
    options = [_ACCEPT, _SKIP]
    if update.shares_an_edit(item):
        options.append(_DECLINE_EDIT)
    answer = _ask_about([item], options)
    if answer == _SKIP:
        update.skip(item)
    elif answer == _DECLINE_EDIT:
        update.decline_shared_edit(item)


def _ask_about(items: Sequence[Item], options: Sequence[str]) -> str:
    """Return the user's answer about one file, or about the files of one role."""
    say()
    for item in items:
        say_lines(change_lines(item))
    subject = items[0].role or "This file"
    return _ask_with_diff(f"{subject}:", options, items)


def _ask_with_diff(question: str, options: Sequence[str], items: Sequence[Item]) -> str:
    """Return one of the options. The user may look at the items' diff first."""
    while True:
        answer = ask_one(question, [*options, _SHOW_DIFF])
        if answer != _SHOW_DIFF:
            return answer
        say(coloured_diff(items))
        say_lines(all_conflict_lines(items))


def _ask_about_conflicts(update: PendingUpdate, item: Item) -> None:
    # Answers that together make a broken file are refused, and the questions start again.
    while True:
        answers = {}
        for conflict in item.conflicts:
            say()
            say_lines(conflict_lines(item, conflict))
            text = _ask_for_text(conflict)
            if text is None:
                return
            answers[conflict] = text
        try:
            update.resolve(item, answers)
            return
        except AgentteamError as error:
            warn(str(error))


def _ask_for_text(conflict: Conflict) -> str | None:
    """Return the text that ends the conflict, or None to leave the whole file for later."""
    draft = f"<<<<<<< mine\n{conflict.mine}\n=======\n{conflict.new}\n>>>>>>> new\n"
    while True:
        answer = ask_one("Which text?", [_KEEP_MINE, _TAKE_NEW, _EDIT, _SKIP])
        if answer == _KEEP_MINE:
            return conflict.mine
        if answer == _TAKE_NEW:
            return conflict.new
        if answer == _SKIP:
            return None

        try:
            draft = edit_text(draft)
        except AgentteamError as error:
            warn(str(error))
            continue
        if has_markers(draft) or "=======" in draft.split("\n"):
            warn(
                "The lines <<<<<<<, ======= and >>>>>>> must go. "
                "Your draft is kept for the next edit."
            )
            continue

        # Editors add a last newline, so end the text as the one that it replaces ended.
        text = draft.strip("\n")
        if conflict.mine.endswith("\n"):
            text += "\n"
        return text

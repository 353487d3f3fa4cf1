"""`agentteam context`: propose the drafted sections, let the user pick the pitfalls, write."""

import argparse
import shlex
from collections.abc import Callable, Collection
from functools import partial

from agentteam import layout
from agentteam.cli import exit_codes
from agentteam.cli.consent import may_write_unasked, require_yes_or_dry_run, should_ask
from agentteam.cli.terminal import print_json, say, style, warn, wrap
from agentteam.cli.views.plan import coloured_diff, files_json
from agentteam.context.draft import draft
from agentteam.context.target import find_target
from agentteam.context.topics.pitfalls import subject_of
from agentteam.context.update import RulesUpdate, plan_rules_update
from agentteam.pipeline import Inspection, inspect
from agentteam.repo.drafted import read_drafted
from agentteam.repo.repo import Repo
from agentteam.sync.writer import apply
from agentteam.text import one_line


def run(arguments: argparse.Namespace) -> int:
    inspection = inspect(arguments.path)
    repo = inspection.repo
    last_draft = read_drafted(repo.root)
    target = find_target(repo, inspection.config, last_draft)
    new_draft = draft(repo, inspection.facts, inspection.config)
    for warning in repo.warnings:
        warn(warning)

    plan_without = partial(plan_rules_update, repo, target, new_draft, last_draft)
    update = plan_without(())
    has_changes = any(item.pending for item in update.items)
    if has_changes and should_ask(arguments):
        _ask_and_write(inspection, target.path, update, plan_without)
        return exit_codes.DONE

    writing = may_write_unasked(arguments)
    if writing:
        apply(repo.root, update.items)

    if arguments.json:
        _print_json(repo, update, written=writing and has_changes)
    else:
        _print_update(target.path, update)
        if has_changes and writing:
            _print_next_steps(inspection, target.path)
        elif has_changes and arguments.dry_run:
            say("This was a dry run: nothing was written.")

    if has_changes:
        require_yes_or_dry_run(arguments)
    return exit_codes.DONE


def _ask_and_write(
    inspection: Inspection,
    path: str,
    update: RulesUpdate,
    plan_without: Callable[[Collection[str]], RulesUpdate],
) -> None:
    """Show the update, and write it if the user agrees.

    `plan_without` gives the update that leaves out the pitfalls at some places.
    """
    from agentteam.cli.interactive.prompts import confirm

    _print_update(path, update)
    if update.suggestions:
        update = plan_without(_ask_for_unwanted_pitfalls(update))

    if not any(item.pending for item in update.items):
        # This still records what the user declined, so that it is not offered again.
        apply(inspection.repo.root, update.items)
        say(f"Nothing is left to write to {one_line(path)}.")
    elif confirm(f"Write {one_line(path)}?", default=True):
        apply(inspection.repo.root, update.items)
        _print_next_steps(inspection, path)
    else:
        say("Nothing was written.")


def _ask_for_unwanted_pitfalls(update: RulesUpdate) -> list[str]:
    """Return the places of the suggested pitfalls that the user unticks."""
    from agentteam.cli.interactive.prompts import ask_many, option

    options = []
    for pitfall in update.suggestions:
        title = f"{pitfall.place.strip('` ')}: {subject_of(pitfall.fixes[0])}"
        options.append(option(title, pitfall.place, ticked=True))
    ticked = ask_many("Which pitfalls are worth keeping?", options)
    return [pitfall.place for pitfall in update.suggestions if pitfall.place not in ticked]


def _print_update(path: str, update: RulesUpdate) -> None:
    if diff := coloured_diff(update.items):
        say(diff)
    elif any(update.sections.values()):
        say(f"{one_line(path)} is up to date.")
    else:
        say(f"There is nothing to add to {one_line(path)}.")
    for note in update.notes:
        say(wrap("", note, indent=2))


def _print_next_steps(inspection: Inspection, path: str) -> None:
    wrote = style(f"Wrote {one_line(path)}.", "green")
    say(f"{wrote} Edit or delete any line: the next run keeps your changes.")
    if not inspection.repo.in_git:
        return
    paths = [one_line(path)]
    # git ignores all that a private team keeps, and would refuse to add it.
    if not inspection.config.private:
        paths.append(f"{layout.HOME}/context")
    say("Read it, then commit:")
    say(f"  git add {shlex.join(paths)}")


def _print_json(repo: Repo, update: RulesUpdate, *, written: bool) -> None:
    sections = []
    for title, lines in update.sections.items():
        if lines:
            sections.append({"title": title, "lines": lines})
    print_json(
        {
            "schema": 1,
            "written": written,
            "sections": sections,
            "files": files_json(update.items),
            "notes": update.notes,
            "warnings": repo.warnings,
        }
    )

"""`agentteam context`: propose the drafted sections, let the user pick the pitfalls, write."""

import argparse
import shlex
from collections.abc import Callable, Collection
from functools import partial

from agentteam import layout
from agentteam.cli.choices import nobody_to_ask, should_ask
from agentteam.cli.terminal import hanging, print_json, say, style, warn
from agentteam.cli.views import plan as plan_view
from agentteam.context.draft import draft
from agentteam.context.pitfalls import subject_of
from agentteam.context.revision import Revision, revise
from agentteam.context.target import find_target
from agentteam.pipeline import inspect
from agentteam.repo.drafted import read_drafted
from agentteam.repo.repo import Repo
from agentteam.sync.writer import apply
from agentteam.text import one_line


def run(arguments: argparse.Namespace) -> int:
    inspection = inspect(arguments.path)
    repo, config = inspection.repo, inspection.config
    last = read_drafted(repo.root)
    target = find_target(repo, config, last)
    revised = partial(revise, repo, target, draft(repo, inspection.facts, config), last)
    for warning in repo.warnings:
        warn(warning)
    revision = revised()
    is_pending = any(item.pending for item in revision.items)
    if is_pending and should_ask(arguments):
        return _ask_and_write(repo, target.path, revision, revised)
    writing = arguments.yes and not arguments.dry_run
    if writing:
        apply(repo.root, revision.items)
    if arguments.json:
        print_json(_as_json(repo, revision, written=writing and is_pending))
    else:
        _show(target.path, revision)
        if is_pending and writing:
            _say_written(repo, target.path)
        elif is_pending and arguments.dry_run:
            say("This was a dry run: nothing was written.")
    if is_pending and not (arguments.yes or arguments.dry_run):
        raise nobody_to_ask()
    return 0


def _ask_and_write(
    repo: Repo, path: str, revision: Revision, revised: Callable[[Collection[str]], Revision]
) -> int:
    from questionary import Choice

    from agentteam.cli.interactive.prompts import ask_many, confirm, fitted

    _show(path, revision)
    if offered := revision.suggestions:
        options = [
            Choice(
                fitted(f"{each.place.strip('` ')}: {subject_of(each.fixes[0])}"),
                each.place,
                checked=True,
            )
            for each in offered
        ]
        picked = ask_many("Which pitfalls are worth keeping?", options, lambda _: True)
        revision = revised([each.place for each in offered if each.place not in picked])
    if not any(item.pending for item in revision.items):
        apply(repo.root, revision.items)
        say(f"Nothing is left to write to {one_line(path)}.")
    elif confirm(f"Write {one_line(path)}?", default=True):
        apply(repo.root, revision.items)
        _say_written(repo, path)
    else:
        say("Nothing was written.")
    return 0


def _show(path: str, revision: Revision) -> None:
    if diff := plan_view.diff(revision.items):
        say(plan_view.coloured(diff))
    elif any(revision.sections.values()):
        say(f"{one_line(path)} is up to date.")
    else:
        say(f"There is nothing to add to {one_line(path)}.")
    for note in revision.notes:
        say(hanging("", note, indent=2))


def _say_written(repo: Repo, path: str) -> None:
    say(
        style(f"Wrote {one_line(path)}.", "green")
        + " Edit or delete any line: the next run keeps your changes."
    )
    if repo.in_git:
        say(f"Read it, then commit:\n  git add {shlex.quote(one_line(path))} {layout.HOME}/context")


def _as_json(repo: Repo, revision: Revision, *, written: bool) -> dict[str, object]:
    return {
        "schema": 1,
        "written": written,
        "sections": [
            {"title": title, "lines": lines} for title, lines in revision.sections.items() if lines
        ],
        "files": plan_view.as_json(revision.items),
        "notes": revision.notes,
        "warnings": repo.warnings,
    }

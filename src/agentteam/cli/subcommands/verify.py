"""`agentteam verify`: show the project's checks, ask, and run them."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.cli import exit_codes
from agentteam.cli.terminal import is_interactive, note, print_json, say, say_lines, warn
from agentteam.cli.views import verify as view
from agentteam.cli.views.plan import plain_diff
from agentteam.cli.views.verify_progress import Reporter
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, inspect
from agentteam.runtime.snapshots import Snapshots
from agentteam.runtime.verification import Check, Result
from agentteam.team.checks import chosen_checks
from agentteam.team.model import MAX_TIMEOUT_SECONDS
from agentteam.text import few, listed
from agentteam.verify.for_runs import checks_for_runs, runs_that_verify, tell_runs
from agentteam.verify.fresh import plan_fresh, verify_fresh
from agentteam.verify.runner import Settings
from agentteam.verify.saving import save_report
from agentteam.verify.working_tree import verify_working_tree


def run(arguments: argparse.Namespace) -> int:
    if arguments.save and not arguments.fresh:
        raise AgentteamError(
            "--save stores only what worked in a fresh clone", hint="Add --fresh to it."
        )
    if arguments.timeout is not None and not 1 <= arguments.timeout <= MAX_TIMEOUT_SECONDS:
        raise AgentteamError(f"--timeout must be from 1 to {MAX_TIMEOUT_SECONDS:,} seconds")
    inspection = inspect(arguments.path)
    if arguments.fresh:
        return _in_fresh_clone(inspection, arguments)
    return _in_working_tree(inspection, arguments)


def _in_working_tree(inspection: Inspection, arguments: argparse.Namespace) -> int:
    config = inspection.config
    checks = chosen_checks(inspection.facts, config)
    with_rewriting = chosen_checks(inspection.facts, config, may_rewrite=True)
    skipped = [check for check in with_rewriting if check not in checks]
    folder = inspection.repo.root
    root = folder  # Where the result is stored. For a run in a worktree, that is the run's root.
    related_repos: Sequence[str] = config.repos_in_scope
    runs = runs_that_verify(folder)
    if runs:
        checks = checks_for_runs(runs, checks)
        root = Path(runs[0].root)
        related_repos = runs[0].related_repos
        if checks:
            note(f"These are the checks that run {listed([run.id for run in runs])} needs.")
        else:
            note("With no checks, the run has no verify step.")
            for line in tell_runs(runs):
                note(line)
    _require_checks(inspection, checks, skipped)
    data = view.planned_json(checks, skipped=skipped)
    _require_consent(arguments, view.plan_lines(checks, skipped), data)

    record = verify_working_tree(
        _settings(inspection, arguments, root), checks, related_repos, folder
    )
    if arguments.json:
        print_json(data | view.working_tree_json(root, record))
    else:
        say_lines(view.summary_lines(record.results))
    if record.changed:
        warn(view.changed_warning(record))
    for line in tell_runs(runs):
        note(line)
    return _exit_code(record.results)


def _in_fresh_clone(inspection: Inspection, arguments: argparse.Namespace) -> int:
    repo = inspection.repo
    plan = plan_fresh(repo, inspection.facts, inspection.config)
    _require_checks(inspection, plan.checks)
    _warn_of_uncommitted_work(inspection)
    data = view.planned_json(plan.checks, plan=plan)
    _require_consent(arguments, view.fresh_plan_lines(plan), data)

    report = verify_fresh(_settings(inspection, arguments, repo.root), repo, plan)
    if not arguments.json:
        say_lines(view.fresh_summary_lines(report, is_saving=arguments.save))
    saved = False
    if arguments.save:
        change = save_report(repo.root, inspection.facts, report)
        saved = change.writes
        if not arguments.json:
            say()
            say(plain_diff([change]) + view.saved_line(saved, inspection.survey.has_team))
    if arguments.json:
        print_json(data | view.fresh_json(repo.root, report) | {"saved": saved})
    return _exit_code(report.results)


def _require_checks(
    inspection: Inspection, checks: Sequence[Check], skipped: Sequence[Check] = ()
) -> None:
    """Raise if there is nothing to run, which must never look like a pass."""
    if checks:
        return
    if inspection.config.verify.commands is not None:
        cause = "the config chooses no checks"
    elif skipped:
        cause = f"every check may rewrite files ({view.few_checks(skipped)}), so none was run"
    else:
        cause = "no test, lint, type check or format command was found"
    hint = f"Name the ones to run as `commands` under [verify] in {layout.CONFIG}."
    raise AgentteamError(cause, hint=hint)


def _require_consent(
    arguments: argparse.Namespace, plan_lines: Sequence[str], data: dict[str, object]
) -> None:
    """Show the commands, and raise unless the user agrees to run them."""
    if not arguments.json:
        say_lines(plan_lines)
        say()
    if arguments.yes:
        return
    if arguments.json:
        print_json(data)
    if arguments.json or not is_interactive():
        raise AgentteamError(
            "nothing was run, as nobody can be asked", hint="Pass --yes to run these commands."
        )
    from agentteam.cli.interactive.prompts import confirm

    note("They are the repository's own code, and run with your rights.")
    if not confirm("Run them?"):
        raise AgentteamError("nothing was run")


def _warn_of_uncommitted_work(inspection: Inspection) -> None:
    snapshots = Snapshots(inspection.repo.root)
    paths = snapshots.changed_paths(snapshots.of_commit(), snapshots.take())
    # Right after `init` the team is uncommitted, and that makes no difference to the checks.
    paths = [path for path in paths if not path.startswith((f"{layout.HOME}/", ".claude/"))]
    if paths:
        warn(f"the clone will not have your uncommitted changes to {few(paths, 4)}")


def _settings(inspection: Inspection, arguments: argparse.Namespace, root: Path) -> Settings:
    """Return the settings for this call. `root` is the folder that keeps the logs."""
    return Settings(
        root=root,
        repo=inspection.repo,
        timeout=arguments.timeout or inspection.config.verify.timeout,
        listener=Reporter(inspection, root, is_fresh=arguments.fresh, as_json=arguments.json),
    )


def _exit_code(results: Sequence[Result]) -> int:
    if view.all_passed(results):
        return exit_codes.DONE
    return exit_codes.NEEDS_ATTENTION

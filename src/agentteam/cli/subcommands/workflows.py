"""`agentteam workflows`: the library's workflows, and one of them as YAML."""

import argparse

from agentteam.cli import exit_codes
from agentteam.cli.terminal import print_json, say, say_lines, warn
from agentteam.cli.views.workflows import workflow_json, workflow_lines, workflow_yaml
from agentteam.configure import known_names
from agentteam.pipeline import inspect


def run(arguments: argparse.Namespace) -> int:
    inspection = inspect(arguments.path)
    workflows = inspection.library.workflows
    if arguments.show is not None:
        [name] = known_names("--show", "workflow", [arguments.show], workflows)
        workflows = {name: workflows[name]}
    enabled = inspection.config.workflows

    if arguments.json:
        entries = [workflow_json(each, each.name in enabled) for each in workflows.values()]
        print_json({"schema": 1, "workflows": entries})
    elif arguments.show is not None:
        say(workflow_yaml(workflows[name]))
    else:
        for workflow in workflows.values():
            say_lines(workflow_lines(workflow, workflow.name in enabled))
            say()
        say("A role that is not on the team is skipped. To print a workflow, add `--show NAME`.")
        say("To enable one, run `agentteam update --workflow NAME`.")

    for warning in inspection.repo.warnings:
        warn(warning)
    return exit_codes.DONE

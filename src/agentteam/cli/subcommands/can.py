"""`agentteam can`: what the guard would say to a role's shell command. Nothing is run."""

import argparse
import os
import shlex

from agentteam import layout
from agentteam.cli import exit_codes
from agentteam.cli.terminal import print_json, say, say_lines, wrap
from agentteam.cli.views.refusals import remedy_lines
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.runtime import guard
from agentteam.runtime.guard.access.remedies import remedy_for
from agentteam.runtime.hook import find_root
from agentteam.runtime.policy import Policy, load_policy
from agentteam.runtime.role_calls import role_refusal, tool_call


def run(arguments: argparse.Namespace) -> int:
    words = list(arguments.command)
    as_json = arguments.json
    # After shell text in quotes, the flag cannot be the command's own.
    if len(words) == 2 and words[1] == "--json" and " " in words[0]:
        words.pop()
        as_json = True
    command = words[0] if len(words) == 1 else shlex.join(words)
    if not command.strip():
        raise AgentteamError("a command is missing", hint="See `agentteam can --help`.")

    cwd = os.path.realpath(".")
    root = find_root(cwd)
    policy = _policy(root)
    role = _role(policy, arguments.role)
    call = tool_call(policy, root, "Bash", {"command": command}, cwd)
    refusal = role_refusal(call, role)
    is_watched = role in policy.roles and guard.is_left_to_watch(policy, role, call.effects, root)

    if as_json:
        print_json(_as_json(policy, role, refusal, is_watched=is_watched))
    elif refusal:
        answer = "Only if the user agrees." if refusal.needs_consent else "No."
        say(wrap("", f"{answer} {refusal.reason}"))
        if refusal.cause != "consent":
            say_lines(remedy_lines(role, remedy_for(refusal, policy)))
    elif role not in policy.roles:
        say(f"Yes. {role} is your own agent, which the guard does not limit.")
    elif is_watched:
        say("Yes. The guard does not know it to be harmless, so it compares the tree afterwards.")
    else:
        say("Yes.")
    return exit_codes.NEEDS_ATTENTION if refusal else exit_codes.DONE


def _policy(root: str) -> Policy:
    if not os.path.lexists(os.path.join(root, layout.POLICY)):
        hint = "Run `agentteam init`, or `agentteam update` if there is a team."
        raise AgentteamError("is missing, so no role is guarded", path=layout.POLICY, hint=hint)
    return load_policy(root, layout.POLICY)


def _role(policy: Policy, typed: str) -> str:
    names = [*policy.roles, *policy.own_agents]
    for name in names:
        if name.lower() == typed.lower():
            return name
    raise AgentteamError(f"the team has no role '{typed}'", hint=did_you_mean(typed, names))


def _as_json(
    policy: Policy, role: str, refusal: guard.Refusal | None, *, is_watched: bool
) -> dict[str, object]:
    answer = {"schema": 1, "role": role, "decision": "allow", "reason": "", "config": []}
    if refusal is None:
        return answer | {"watched": is_watched}
    return answer | {
        "decision": "ask" if refusal.needs_consent else "deny",
        "reason": refusal.reason,
        "config": remedy_for(refusal, policy).config_lines(role),
        "watched": False,
    }

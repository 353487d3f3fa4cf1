"""Which agent acts as which role. A client names agents, while the policy and a run name roles."""

import re

from agentteam.runtime.policy import Policy

_NOT_LETTER_OR_DIGIT = r"[\W_]"


def role_of(policy: Policy, agent_type: str) -> str:
    """The role that an agent acts as, or "" for none. The policy need not have such a role."""
    return without_plugin(policy, agent_type)


def requested_type(policy: Policy, spelling: str) -> str:
    """The agent that the client will start when it is asked for this one, however it is spelt."""
    known = [_prefix(policy) + name for name in (*policy.roles, *policy.own_agents)]
    if spelling in known:
        return spelling
    for name in known:
        if loose_name(name) == loose_name(spelling):
            return name
    return spelling


def without_plugin(policy: Policy, name: str) -> str:
    """An agent's or skill's name without the plugin's prefix, or "" if it is not the plugin's."""
    if not name.startswith(_prefix(policy)):
        return ""
    return name.removeprefix(_prefix(policy))


def loose_name(name: str) -> str:
    """The name as the client compares it: `Test_Runner` is `test-runner`."""
    return re.sub(_NOT_LETTER_OR_DIGIT, "", name.lower())


def _prefix(policy: Policy) -> str:
    return f"{policy.plugin}:" if policy.plugin else ""

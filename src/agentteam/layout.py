"""Where our files live in the user's repository, as paths from its root."""

AGENTS = ".claude/agents"
MANIFEST = ".claude/agent-team.md"
SKILLS = ".claude/skills"
SETTINGS = ".claude/settings.json"

HOME = ".agentteam"
CONFIG = f"{HOME}/config.toml"
OWN_ROLES = f"{HOME}/roles.yaml"
OWN_PROBES = f"{HOME}/probes"
LIBRARY = f"{HOME}/library.yaml"
BASES = f"{HOME}/base"
POLICY = f"{HOME}/policy.json"
RUNS = f"{HOME}/runs"


def base_of(path: str) -> str:
    """Where the last generated text of a team file is kept. Formatters leave a `.base` suffix alone."""
    return f"{BASES}/{path}.base"

"""Where our files live in the user's repository, as paths from its root.

The hook imports this on every tool call, so it imports only what Python has loaded anyway.
"""

import os

AGENTS = ".claude/agents"
MANIFEST = ".claude/agent-team.md"
SKILLS = ".claude/skills"
SLASH_COMMANDS = ".claude/commands"
# The folder of skills that most other clients read.
SHARED_SKILLS = ".agents/skills"
SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"

HOME = ".agentteam"
CONFIG = f"{HOME}/config.toml"
OWN_ROLES = f"{HOME}/roles.yaml"
OWN_TOOLS = f"{HOME}/tools.yaml"
OWN_PROBES = f"{HOME}/probes"
LIBRARY = f"{HOME}/library.yaml"
LIBRARIES = f"{HOME}/libraries"
MARKDOWN_ROLES = f"{HOME}/roles"
BASES = f"{HOME}/base"
CHOICES = f"{BASES}/choices"
POLICY = f"{HOME}/policy.json"
REMEMBERED = f"{HOME}/remembered.jsonl"
SAVED = f"{HOME}/saved"
RUNS = f"{HOME}/runs"
# Folders below `RUNS`.
SNAPSHOTS = "snapshots"
VERIFY = "verify"

# In an exported plugin, from the plugin's folder.
PLUGIN_POLICY = "policy.json"

_MAX_ID_LENGTH = 100


def base_of(path: str) -> str:
    """Where the last generated text of a team file is kept. Formatters leave `.base` alone."""
    return f"{BASES}/{path}.base"


def original_of(path: str) -> str:
    """Where an adopted file's text from before the adoption is kept."""
    return f"{BASES}/{path}.original"


def is_library(path: str) -> bool:
    """Whether the file is the copy of a library, or a role that `add` wrote."""
    return path == LIBRARY or path.startswith((f"{LIBRARIES}/", f"{MARKDOWN_ROLES}/"))


def is_work_tree(folder: str | os.PathLike[str]) -> bool:
    """Whether the folder is the top of a git work tree.

    In a worktree or a submodule, `.git` is a file. An empty `.git` folder is no repository, to git
    or to us: Codex's sandbox leaves one in each folder that it may write to, such as /tmp.
    """
    git = os.path.join(folder, ".git")
    return os.path.isfile(git) or os.path.lexists(os.path.join(git, "HEAD"))


def run_file(run_id: str) -> str:
    """The state of a run, as a path below `RUNS`."""
    return f"{_as_file_name(run_id)}/run.json"


def session_file(session_id: str) -> str:
    """What we know of a Claude Code session, as a path below `RUNS`."""
    return f"sessions/{_as_file_name(session_id)}.json"


def _as_file_name(identifier: str) -> str:
    """The id with nothing left in it that could name another folder."""
    name = ""
    for character in identifier[:_MAX_ID_LENGTH]:
        if character == "-" or (character.isascii() and character.isalnum()):
            name += character
        else:
            name += "_"
    return name

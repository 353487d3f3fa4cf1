"""Files that Claude Code reads in place of others: agents and skills of one name, rules files."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.claude_code import frontmatter, settings
from agentteam.errors import AgentteamError
from agentteam.probing.projects.folders import upwards
from agentteam.repo.reading import read_text, resolve_inside
from agentteam.repo.repo import Repo, folder_of, join

_RULES_FILES = ("CLAUDE.md", ".claude/CLAUDE.md")
# An AGENTS.md with no more lines than this, which names CLAUDE.md, only points to that file.
_POINTER_LINES = 5


def shadowed_agents(root: Path, start: str, names: Collection[str]) -> Iterator[Finding]:
    """A finding for each agent elsewhere that has one of these names.

    `start` is the folder that the client would start in, from the root.
    """
    winning_folders = [settings.MANAGED_FOLDER / layout.AGENTS]
    for above in upwards(start):
        if above != ".":
            winning_folders.append(root / above / layout.AGENTS)
    for folder in winning_folders:
        for path, name in _agents_in(folder, names):
            shown = path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
            message = f"Claude Code uses this '{name}' instead of the repository's"
            yield Finding("shadowed", shown, 1, message, "Rename one of them.", name)

    personal = settings.personal_folder() / "agents"
    if personal.resolve() == (root / layout.AGENTS).resolve():
        return
    for path, name in _agents_in(personal, names):
        message = f"your own '{name}' is not used here, as the repository has an agent of that name"
        yield Finding("shadowed", str(path), 1, message, "To use both, rename yours.", name)


def shadowed_skills(root: Path, names: Collection[str]) -> Iterator[Finding]:
    """A finding for each personal skill that has one of these names, since that one wins."""
    for name in sorted(names):
        personal = settings.personal_folder() / "skills" / name / "SKILL.md"
        ours = root / layout.SKILLS / name / "SKILL.md"
        if os.path.isfile(personal) and personal.resolve() != ours.resolve():
            message = (
                f"/{name} starts your personal skill of that name, and not the team's workflow"
            )
            fix = "Rename or remove the personal skill."
            yield Finding("shadowed", str(personal), 1, message, fix, name)


def hidden_rules(repo: Repo) -> Iterator[Finding]:
    """A finding if a CLAUDE.md keeps the client from seeing the rules in AGENTS.md."""
    claude_files = [path for path in _RULES_FILES if os.path.isfile(repo.root / path)]
    rules = repo.skim("AGENTS.md").strip()
    only_points = "CLAUDE.md" in rules and rules.count("\n") < _POINTER_LINES
    if not claude_files or not rules or only_points:
        return
    if any(_includes_rules(repo, path, rules) for path in claude_files):
        return
    claude_file = claude_files[0]
    target = "AGENTS.md" if folder_of(claude_file) == "." else "../AGENTS.md"
    message = f"Claude Code does not read AGENTS.md, because there is a {claude_file}"
    fix = f"Add the line `@{target}` to {claude_file}."
    yield Finding("rules-hidden", "AGENTS.md", 1, message, fix)


def _includes_rules(repo: Repo, path: str, rules: str) -> bool:
    """Whether the file is a link to AGENTS.md, holds a copy of its rules, or imports it."""
    if resolve_inside(repo.root, path) == resolve_inside(repo.root, "AGENTS.md"):
        return True
    text = repo.skim(path)
    for word in text.split():
        if word.startswith("@"):
            imported = word.removeprefix("@").rstrip(".,;:)")
            if join(folder_of(path), imported) == "AGENTS.md":
                return True
    return rules in text


def _agents_in(folder: Path, names: Collection[str]) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.rglob("*.md")):
        try:
            name = frontmatter.agent_name(read_text(path, str(path)))
        except AgentteamError:
            continue
        if name and name in names:
            yield path, name

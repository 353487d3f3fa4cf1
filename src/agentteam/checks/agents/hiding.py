"""Files that make Claude Code pass over the team's: agents and skills of the same name, and rules files."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.checks.machine import settings
from agentteam.claude_code import frontmatter
from agentteam.errors import AgentteamError
from agentteam.probing.projects.folders import upwards
from agentteam.repo.reading import read_text, resolve_inside
from agentteam.repo.repo import Repo, folder_of, join

_RULES_FILES = ("CLAUDE.md", ".claude/CLAUDE.md")


def shadowed_agents(root: Path, start: str, names: Collection[str]) -> Iterator[Finding]:
    """`start` is the folder that the client would start in, from the root."""
    nearer = [root / folder / layout.AGENTS for folder in upwards(start) if folder != "."]
    for folder in (settings.MANAGED_FOLDER / layout.AGENTS, *nearer):
        for path, name in _agents_in(folder, names):
            shown = path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
            message = f"Claude Code uses this '{name}' instead of the repository's"
            yield Finding("shadowed", shown, 1, message, "Rename one of them.", name)
    if (personal := settings.personal_folder() / "agents").resolve() != (
        root / layout.AGENTS
    ).resolve():
        for path, name in _agents_in(personal, names):
            message = (
                f"your own '{name}' is not used here, as the repository has an agent of that name"
            )
            yield Finding("shadowed", str(path), 1, message, "To use both, rename yours.", name)


def shadowed_skills(root: Path, names: Collection[str]) -> Iterator[Finding]:
    for name in sorted(names):
        path = settings.personal_folder() / "skills" / name / "SKILL.md"
        if (
            os.path.isfile(path)
            and path.resolve() != (root / layout.SKILLS / name / "SKILL.md").resolve()
        ):
            message = (
                f"/{name} starts your personal skill of that name, and not the team's workflow"
            )
            yield Finding(
                "shadowed", str(path), 1, message, "Rename or remove the personal skill.", name
            )


def hidden_rules(repo: Repo) -> Iterator[Finding]:
    present = [path for path in _RULES_FILES if os.path.isfile(repo.root / path)]
    rules = repo.skim("AGENTS.md").strip()
    if present and rules and not any(_carries(repo, path, rules) for path in present):
        target = "AGENTS.md" if folder_of(present[0]) == "." else "../AGENTS.md"
        message = f"Claude Code does not read AGENTS.md, because there is a {present[0]}"
        yield Finding(
            "rules-hidden", "AGENTS.md", 1, message, f"Add the line `@{target}` to {present[0]}."
        )


def _carries(repo: Repo, path: str, rules: str) -> bool:
    """By a link, a copy or an import. An AGENTS.md that only points to the other file has nothing to lose."""
    text = repo.skim(path)
    imports = (
        join(folder_of(path), word[1:].rstrip(".,;:)"))
        for word in text.split()
        if word.startswith("@")
    )
    is_imported = "AGENTS.md" in imports or resolve_inside(repo.root, path) == resolve_inside(
        repo.root, "AGENTS.md"
    )
    return is_imported or rules in text or ("CLAUDE.md" in rules and rules.count("\n") < 5)


def _agents_in(folder: Path, names: Collection[str]) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.rglob("*.md")):
        try:
            name = frontmatter.agent_name(read_text(path, str(path)))
        except AgentteamError:
            continue
        if name and name in names:
            yield path, name

"""Running every probe, and keeping the facts that can be shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from agentteam import layout, shell
from agentteam.probing.automation.releasing import find_release_workflows
from agentteam.probing.automation.uses import find_task_runners
from agentteam.probing.commands.probe import find_commands
from agentteam.probing.facts import COMMAND_KINDS, Evidence, Fact, Facts
from agentteam.probing.guides.agent_setup import find_launchers, find_slash_commands
from agentteam.probing.guides.folders import documents, find_docs_dirs, find_spec_dirs
from agentteam.probing.guides.landmarks import find_landmarks, find_migrations
from agentteam.probing.guides.rules_files import find_rules
from agentteam.probing.guides.visibility import find_visibility
from agentteam.probing.plugins import run_plugin
from agentteam.probing.projects.components import find_components
from agentteam.probing.projects.folders import below
from agentteam.probing.projects.languages import find_languages
from agentteam.probing.rows.matching import find_by_builtin_rows, run_rows
from agentteam.probing.rows.reading import own_rows
from agentteam.probing.testing.files import find_test_dirs
from agentteam.repo.repo import Repo, join
from agentteam.text import few

PROBES: tuple[Callable[[Repo], Iterable[Fact]], ...] = (
    find_languages,
    find_components,
    find_task_runners,
    find_commands,
    find_test_dirs,
    find_docs_dirs,
    find_spec_dirs,
    find_landmarks,
    find_migrations,
    find_release_workflows,
    find_rules,
    find_slash_commands,
    find_launchers,
    find_visibility,
    find_by_builtin_rows,
)
# The same value in another folder is another fact. Of the other kinds, a value counts once.
_KINDS_PER_FOLDER = {*COMMAND_KINDS, "test_prerequisite", "agent_launcher"}


def probe(
    repo: Repo, *, overrides: Mapping[str, tuple[str, ...]] = {}, plugins: Sequence[str] = ()
) -> Facts:
    """All the facts of a repository. An override replaces every fact of its kind."""
    # The repository's own rows know it best, so they come first.
    found = list(run_rows(repo, own_rows(repo), in_tests=True))
    for name in plugins:
        found += run_plugin(repo, name)
    for find in PROBES:
        found += find(repo)
    facts = _distinct(fact for fact in proven(repo, found) if fact.kind not in overrides)
    _warn_of_untracked(repo, facts)
    for kind, values in overrides.items():
        for value in values:
            facts.append(_override(repo, kind, value))
    return Facts(facts)


def proven(repo: Repo, facts: Iterable[Fact]) -> Iterator[Fact]:
    """The facts whose folder exists, each with the evidence that exists, if there is any."""
    for fact in facts:
        evidence = tuple(item for item in fact.evidence if repo.exists(item.path))
        if not evidence or not repo.is_folder(fact.dir):
            continue
        if evidence != fact.evidence:
            fact = replace(fact, evidence=evidence)
        yield fact


def _distinct(facts: Iterable[Fact]) -> list[Fact]:
    first: dict[tuple[str, str, str], Fact] = {}
    for fact in facts:
        folder = fact.dir if fact.kind in _KINDS_PER_FOLDER else ""
        first.setdefault((fact.kind, fact.value, folder), fact)
    return list(first.values())


def _warn_of_untracked(repo: Repo, facts: Sequence[Fact]) -> None:
    paths = set()
    for fact in facts:
        if all(repo.is_untracked(item.path) for item in fact.evidence):
            paths.add(fact.evidence[0].path)
    if paths:
        repo.warn(
            f"some facts rest on untracked files ({few(sorted(paths), 4)}); "
            "commit them, or other clones will get another team"
        )


def _override(repo: Repo, kind: str, value: str) -> Fact:
    fact = Fact(kind, value, (Evidence(layout.CONFIG),))
    if kind in ("docs_dir", "spec_dir"):
        return replace(fact, count=len(below(documents(repo), join(".", value))))
    if kind in COMMAND_KINDS:
        return placed_in_folder(fact)
    return fact


def placed_in_folder(fact: Fact) -> Fact:
    """The fact with `cd web && make test` turned into `make test`, run in `web`."""
    first, _, rest = fact.value.partition("&&")
    if not rest.strip():
        return fact
    commands = shell.parse(first).commands
    if len(commands) != 1 or len(commands[0].words) != 2:
        return fact
    program, folder = commands[0].words
    if program != "cd" or not folder.literal or folder.startswith(("-", "~")):
        return fact
    return replace(fact, value=rest.strip(), dir=join(".", folder))

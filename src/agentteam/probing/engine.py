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


def probe(
    repo: Repo, *, overrides: Mapping[str, tuple[str, ...]] = {}, plugins: Sequence[str] = ()
) -> Facts:
    """The repository's own rows know it best, so they come first; then plugins; then the built-in probes."""
    found = [
        *run_rows(repo, own_rows(repo), in_tests=True),
        *(fact for name in plugins for fact in run_plugin(repo, name)),
        *(fact for find in PROBES for fact in find(repo)),
    ]
    kept = _distinct(fact for fact in proven(repo, found) if fact.kind not in overrides)
    _warn_of_untracked(repo, kept)
    return Facts(
        [
            *kept,
            *(
                _override(repo, kind, value)
                for kind, values in overrides.items()
                for value in values
            ),
        ]
    )


def proven(repo: Repo, facts: Iterable[Fact]) -> Iterator[Fact]:
    for fact in facts:
        evidence = tuple(item for item in fact.evidence if repo.exists(item.path))
        if evidence and repo.is_folder(fact.dir):
            yield fact if evidence == fact.evidence else replace(fact, evidence=evidence)


def _distinct(facts: Iterable[Fact]) -> list[Fact]:
    """The same command in another folder is another command. Any other value counts once."""
    first: dict[tuple[str, str, str], Fact] = {}
    for fact in facts:
        is_placed = fact.kind in COMMAND_KINDS or fact.kind in (
            "test_prerequisite",
            "agent_launcher",
        )
        first.setdefault((fact.kind, fact.value, fact.dir if is_placed else ""), fact)
    return list(first.values())


def _warn_of_untracked(repo: Repo, facts: Sequence[Fact]) -> None:
    resting = (
        fact for fact in facts if all(repo.is_untracked(item.path) for item in fact.evidence)
    )
    paths = sorted({fact.evidence[0].path for fact in resting})
    if paths:
        names = few(paths, 4)
        repo.warn(
            f"some facts rest on untracked files ({names}); commit them, or other clones will get another team"
        )


def _override(repo: Repo, kind: str, value: str) -> Fact:
    fact = Fact(kind, value, (Evidence(layout.CONFIG),))
    if kind in ("docs_dir", "spec_dir"):
        return replace(fact, count=len(below(documents(repo), join(".", value))))
    return placed_in_folder(fact) if kind in COMMAND_KINDS else fact


def placed_in_folder(fact: Fact) -> Fact:
    """`cd web && npm test` is `npm test`, run in `web`."""
    change, _, command = fact.value.partition("&&")
    steps = shell.parse(change).commands if command.strip() else ()
    words = steps[0].words if len(steps) == 1 else ()
    if (
        len(words) != 2
        or words[0] != "cd"
        or not words[1].literal
        or words[1].startswith(("-", "~"))
    ):
        return fact
    return replace(fact, value=command.strip(), dir=join(".", words[1]))

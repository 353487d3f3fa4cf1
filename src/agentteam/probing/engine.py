"""Running every probe, and keeping the facts that can be shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from agentteam.probing.automation.deploying import find_deploy_configs
from agentteam.probing.automation.releasing import find_release_workflows
from agentteam.probing.automation.uses import find_task_runners
from agentteam.probing.choices.steady import steady_facts
from agentteam.probing.choices.stored import Winner, choices_text
from agentteam.probing.ci.secrets import without_secrets
from agentteam.probing.commands.gate import without_harmful_checks
from agentteam.probing.commands.probe import JOB_OF_KIND
from agentteam.probing.commands.ranking.winners import winners
from agentteam.probing.conventions.bans import find_bans
from agentteam.probing.conventions.changelog import CHANGELOG_DUTIES, changelog_duties
from agentteam.probing.conventions.licence_header import find_licence_header
from agentteam.probing.conventions.new_dependencies import find_dependency_habits
from agentteam.probing.conventions.pull_request_template import find_pull_request_templates
from agentteam.probing.conventions.sign_off import find_sign_off
from agentteam.probing.conventions.subjects import commit_habits
from agentteam.probing.conventions.translations import find_translations
from agentteam.probing.conventions.versions import find_oldest_versions
from agentteam.probing.extras.probe import find_extras
from agentteam.probing.facts import Fact, Facts
from agentteam.probing.guides.agent_setup import find_launchers, find_slash_commands
from agentteam.probing.guides.commit_orders import find_commit_orders
from agentteam.probing.guides.convention_docs import find_convention_docs
from agentteam.probing.guides.docs_dirs import find_docs_dirs, find_main_doc_generator
from agentteam.probing.guides.folders import find_spec_dirs
from agentteam.probing.guides.landmarks import find_landmarks
from agentteam.probing.guides.mcp_servers import find_mcp_servers
from agentteam.probing.guides.rules_files import find_rules
from agentteam.probing.guides.visibility import find_visibility
from agentteam.probing.history.habits import history_read_ahead
from agentteam.probing.history.remembered import read_remembered
from agentteam.probing.plugins import run_plugin
from agentteam.probing.projects.components import find_components
from agentteam.probing.projects.interface import find_ui_components
from agentteam.probing.projects.languages import find_languages
from agentteam.probing.related import related_facts
from agentteam.probing.rows.matching import find_by_builtin_rows, run_rows
from agentteam.probing.rows.reading import own_rows
from agentteam.probing.setup.installs import stale_locks
from agentteam.probing.setup.probe import find_commands_and_services, find_needs, find_set_up
from agentteam.probing.setup.separate_tools import without_outdated_tools
from agentteam.probing.stated import Stated, stated_fact
from agentteam.probing.testing.files import find_test_dirs
from agentteam.probing.testing.frameworks import find_test_frameworks
from agentteam.probing.testing.helpers import find_test_helpers
from agentteam.probing.testing.layout import find_test_layout
from agentteam.probing.testing.libraries import find_test_libraries
from agentteam.repo.repo import Repo, per_repo
from agentteam.text import few

PROBES: tuple[Callable[[Repo], Iterable[Fact]], ...] = (
    find_languages,
    find_components,
    find_task_runners,
    find_commands_and_services,
    find_test_dirs,
    find_test_layout,
    find_test_libraries,
    find_test_helpers,
    find_docs_dirs,
    find_spec_dirs,
    find_landmarks,
    find_extras,
    find_set_up,
    find_ui_components,
    find_release_workflows,
    find_deploy_configs,
    find_rules,
    find_convention_docs,
    find_oldest_versions,
    find_licence_header,
    find_bans,
    find_dependency_habits,
    find_translations,
    find_slash_commands,
    find_launchers,
    find_commit_orders,
    find_mcp_servers,
    find_visibility,
    find_test_frameworks,
    find_main_doc_generator,
    find_by_builtin_rows,
    find_sign_off,
    find_pull_request_templates,
)


def probe(
    repo: Repo,
    *,
    overrides: Mapping[str, Sequence[Stated]] = {},
    plugins: Sequence[str] = (),
    related_repos: Sequence[str] = (),
    tree_only: bool = False,
) -> Facts:
    """Every fact that can be shown. A kind in `overrides` has those facts and no others.

    With `tree_only`, what git history and related repositories show is taken as it was stored.
    """
    reads_history = repo.in_git and not tree_only
    with history_read_ahead(repo) if reads_history else nullcontext():
        facts = _facts_of_the_tree(repo, overrides, plugins)
        stored = read_remembered(repo)
        later = _conventions(repo, Facts(facts), stored, reads_history=reads_history)
    probe_related = None if tree_only else partial(probe, tree_only=True)
    later += related_facts(repo, related_repos, stored, probe_related)
    return Facts([*facts, *_distinct(fact for fact in later if fact.kind not in overrides)])


def _facts_of_the_tree(
    repo: Repo, overrides: Mapping[str, Sequence[Stated]], plugins: Sequence[str]
) -> list[Fact]:
    # The repository's own rows know it best, so they come first.
    found = list(run_rows(repo, own_rows(repo), in_tests=True))
    for name in plugins:
        found += run_plugin(repo, name)
    found += without_outdated_tools(_built_in_facts(repo), overrides)
    facts = _distinct(fact for fact in proven(repo, found) if fact.kind not in overrides)
    _warn_of_untracked(repo, facts)
    for kind, entries in overrides.items():
        facts += [stated_fact(repo, kind, entry) for entry in entries]
    return facts


@per_repo
def _built_in_facts(repo: Repo) -> Facts:
    """What the built-in probes find, with the stored choices that are still true."""
    found: list[Fact] = []
    for find in PROBES:
        found += without_harmful_checks(repo, find(repo))
    found += find_needs(repo, Facts(found))
    found = [_without_secrets(repo, fact) for fact in found]
    steady = steady_facts(repo, Facts(_distinct(proven(repo, found))))
    # A stored choice may be from a release that copied more.
    return Facts([_without_secrets(repo, fact) for fact in steady])


def _without_secrets(repo: Repo, fact: Fact) -> Fact:
    return replace(
        fact,
        value=without_secrets(repo, fact.value),
        command=without_secrets(repo, fact.command),
        detail=without_secrets(repo, fact.detail),
        note=without_secrets(repo, fact.note),
    )


def choices_to_store(repo: Repo) -> str:
    """The text that lets a later run keep today's choices."""
    chosen = []
    for job in JOB_OF_KIND.values():
        for winner in winners(repo, job):
            chosen.append(Winner(job, winner.contender.candidate.command, winner.contender.dir))
    return choices_text(_built_in_facts(repo), chosen, repo.unreadable, stale_locks(repo))


def _conventions(repo: Repo, known: Facts, stored: Facts, *, reads_history: bool) -> list[Fact]:
    """The conventions that may rest on git history, unless the tree or the config gives them."""
    facts = []
    if not known.best("commit_convention"):
        subjects = stored.all("commit_convention")
        facts += commit_habits(repo, subjects, reads_history=reads_history)
    if not any(map(known.best, CHANGELOG_DUTIES)):
        changelogs = known.all("changelog")
        entries = stored.all("changelog_entry")
        facts += changelog_duties(repo, changelogs, entries, reads_history=reads_history)
    return facts


def proven(repo: Repo, facts: Iterable[Fact]) -> Iterator[Fact]:
    """The facts whose folder and some evidence exist, each without its missing evidence."""
    for fact in facts:
        evidence = tuple(item for item in fact.evidence if repo.exists(item.path))
        if evidence and repo.is_folder(fact.dir):
            yield replace(fact, evidence=evidence)


def _distinct(facts: Iterable[Fact]) -> list[Fact]:
    """The first fact for each value."""
    first: dict[object, Fact] = {}
    for fact in facts:
        first.setdefault(fact.key, fact)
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

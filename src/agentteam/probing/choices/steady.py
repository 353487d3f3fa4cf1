"""Today's facts, kept as close as the truth allows to those that the team was written from."""

from collections.abc import Sequence
from dataclasses import replace

from agentteam import __version__
from agentteam.probing.choices.stored import stored_choices
from agentteam.probing.choices.truth import EXAMPLE_OF, NEVER_RIVALS, STILL_TRUE, mentions
from agentteam.probing.commands.gate import without_harmful_checks
from agentteam.probing.facts import COMMAND_KINDS, KINDS, PATH_KINDS, Evidence, Fact, Facts
from agentteam.probing.guides.folders import documents
from agentteam.probing.projects.folders import below
from agentteam.repo.repo import Repo


def steady_facts(repo: Repo, found: Facts) -> Facts:
    """Return the facts in their stored order, with the stored choices that are still true.

    Storing the result and calling this again gives the same result.
    """
    stored = stored_choices(repo)
    # Another version's choice may be a mistake that this version no longer makes.
    keeps_unfound = stored.versions == {__version__}
    facts: list[Fact] = []
    for kind in KINDS:
        old = {fact.key: fact for fact in stored.facts.all(kind)}
        new = {fact.key: fact for fact in found.all(kind)}
        # A set-up with other steps may need another order, so the stored one is not kept.
        is_another_set_up = kind == "init_command" and old.keys() != new.keys()
        if not old or is_another_set_up:
            facts += new.values()
        else:
            facts += _merged(repo, old, new, keeps_unfound=keeps_unfound)
    return Facts(facts)


def _merged(
    repo: Repo, old: dict[object, Fact], new: dict[object, Fact], *, keeps_unfound: bool
) -> list[Fact]:
    """Return the facts of one kind. A newcomer takes the place of one that has gone, or is last."""
    newcomers = [fact for key, fact in new.items() if key not in old]
    staying = {}
    for key, fact in old.items():
        if key in new:
            staying[key] = _with_stored_details(repo, new[key], fact)
        elif keeps_unfound and (still_true := _if_still_true(repo, fact, newcomers)):
            staying[key] = still_true
            newcomers = [other for other in newcomers if not _is_part_of(other, fact)]
    if newcomers and newcomers[0].kind not in NEVER_RIVALS:
        free_places = max(len(new) - len(staying), 0)
        newcomers = newcomers[:free_places]

    merged = []
    # The first command of a kind stands for the whole repository. So a new one at the root goes
    # before the stored ones, if the probes rank it best and none of those is at the root.
    if newcomers and newcomers[0].kind in COMMAND_KINDS and newcomers[0].dir == ".":
        is_ranked_best = newcomers[0].key == next(iter(new))
        if is_ranked_best and all(fact.dir != "." for fact in staying.values()):
            merged.append(newcomers.pop(0))
    for key, fact in old.items():
        if key in staying:
            merged.append(staying[key])
        elif successor := _successor(fact, newcomers):
            newcomers.remove(successor)
            merged.append(successor)
    return merged + newcomers


def _successor(gone: Fact, newcomers: Sequence[Fact]) -> Fact | None:
    for fact in newcomers:
        if fact.dir == gone.dir:
            return fact
    return None


def _if_still_true(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> Fact | None:
    """Return a stored fact that the probes no longer give, with today's evidence, if it holds."""
    if fact.kind in EXAMPLE_OF:
        example = EXAMPLE_OF[fact.kind](repo, fact.value)
        return replace(fact, evidence=(Evidence(example),)) if example else None
    if _is_still_true(repo, fact, rivals):
        return _counted(repo, fact)
    return None


def _is_still_true(repo: Repo, fact: Fact, rivals: Sequence[Fact]) -> bool:
    test = STILL_TRUE.get(fact.kind)
    if test is None or not repo.is_folder(fact.dir):
        return False
    if fact.kind not in PATH_KINDS and not repo.exists(fact.evidence[0].path):
        return False
    return test(repo, fact, rivals) and list(without_harmful_checks(repo, [fact])) == [fact]


def _is_part_of(fact: Fact, folder: Fact) -> bool:
    if fact.kind not in PATH_KINDS:
        return False
    return folder.value == "." or fact.value.startswith(f"{folder.value}/")


def _counted(repo: Repo, fact: Fact) -> Fact:
    """Return a stored fact with evidence that exists, and the count that triggers look at."""
    if not repo.exists(fact.evidence[0].path):
        fact = replace(fact, evidence=(Evidence(fact.value),))
    if fact.kind in ("docs_dir", "spec_dir"):
        return replace(fact, count=len(below(documents(repo), fact.value)))
    return fact


def _with_stored_details(repo: Repo, fact: Fact, stored: Fact) -> Fact:
    """Return a fact that was found again, with the examples that it had if they still hold."""
    if set(fact.paths) == set(stored.paths):
        fact = replace(fact, paths=stored.paths)
    # A part that grows or shrinks a little changes no prompt. A call in CI or a guide does.
    if len(fact.evidence) == 1:
        fact = replace(fact, is_side_check=stored.is_side_check)
    # The version is often raised a few commits before the changelog lists it.
    if fact.kind == "changelog" and not stored.detail:
        fact = replace(fact, detail="")
    is_other_helper = fact.kind == "test_helper" and fact.detail != stored.detail
    if is_other_helper and (not stored.detail or mentions(repo, fact.value, stored.detail)):
        fact = replace(fact, detail=stored.detail)

    # A role is told which file shows a tool or a rule, and several files may.
    shown_in = stored.evidence[0]
    is_shown = fact.kind not in COMMAND_KINDS and fact.kind not in PATH_KINDS
    is_shown_elsewhere = is_shown and shown_in.path != fact.evidence[0].path
    if is_shown_elsewhere and mentions(repo, shown_in.path, fact.value):
        fact = replace(fact, evidence=(shown_in, *fact.evidence))
        if fact.kind == "rule":  # A rule holds for the folder of the file that it is quoted from.
            fact = replace(fact, dir=stored.dir)
    return fact

"""What one call of a known tool does, by the tables."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from agentteam.probing.commands.effects import JOBS, QUALIFIERS, Act, Effects, combined
from agentteam.probing.commands.knowledge import any_fits, knowledge

# A goal after one of these is left out, or is no goal.
_BEFORE_NON_GOAL = ("-x", "--exclude-task", "-P", "-pl", "-f", "-p", "as", "with-profile")
_TRIAL = r"check|dry|diff|verify|validate|[ -]lint|--test|--list| -[dln]\b"


def longest_name(words: Sequence[str], names: Container[str]) -> str:
    """The longest of `names` that the program and its first operands spell, such as `cargo insta test`."""
    operands = [word for word in words if not word.startswith(("-", "+")) and "/" not in word][:3]
    return next((name for size in (3, 2, 1) if (name := " ".join(operands[:size])) in names), "")


def tool_effects(words: Sequence[str], folder: str) -> Effects | None:
    """`words` starts with a program's plain name. None for a program that the tables lack."""
    if program := longest_name(words, knowledge().goals):
        return _goal_effects(program, words, folder)
    if not (name := longest_name(words, knowledge().tools)):
        return None
    tool = knowledge().tools[name]
    usual, *exceptions = tool.rules.split(" | ")
    rules = (exception.split(" = ") for exception in exceptions)
    effects = next(
        (instead for patterns, instead in rules if any_fits(words[1:], patterns)), usual
    ).split()
    return described(name, [*effects, *flag_effects(words)], words, folder, tool.languages)


def flag_effects(words: Sequence[str]) -> list[str]:
    given = (word for word in words if word.startswith("-") and not word.endswith("=false"))
    return [effect for word in given if (effect := _effect_of(word.partition("=")[0]))]


def flag_hazards(words: Sequence[str]) -> list[str]:
    return [effect for effect in flag_effects(words) if effect in ("rewrites", "watches")]


@lru_cache(maxsize=1024)
def _effect_of(flag: str) -> str:
    by_stem = (effect for stem, effect in knowledge().flag_stems.items() if flag.startswith(stem))
    return knowledge().flags.get(flag, next(by_stem, ""))


def unlisted_hazards(words: Sequence[str]) -> list[str]:
    """What the flags and the sub-command of a program that no table knows give away."""
    hazards = flag_hazards(words)
    by_subcommand = [
        effect
        for part in "".join(words[1:2]).split(":")
        if (effect := knowledge().subcommands.get(part))
    ]
    return (
        hazards
        if by_subcommand and re.search(_TRIAL, " ".join(words[1:]))
        else hazards + by_subcommand
    )


def with_variables(effects: Effects, variables: Mapping[str, str]) -> Effects:
    """A run that records its results cannot fail, so it is no test."""
    given = (
        f"{name}={value}"
        for name, value in variables.items()
        if value not in ("", "0", "false", "no")
    )
    setting = next(
        (one for one in given if "$" not in one and any_fits([one], knowledge().recording)), ""
    )
    if not setting:
        return effects
    acts = tuple(act for act in effects.acts if act.job != "test")
    return effects._replace(acts=acts, traits={**effects.traits, "rewrites": setting})


def described(
    tool: str,
    effects: Sequence[str],
    words: Sequence[str],
    folder: str,
    languages: tuple[str, ...] = (),
) -> Effects:
    if "idle" in effects:
        effects = [effect for effect in effects if effect == "rewrites"]
    # A test tool that rewrites is updating its snapshots.
    is_untested = "untested" in effects or "rewrites" in effects
    jobs = [
        effect for effect in effects if effect in JOBS and not (effect == "test" and is_untested)
    ]
    qualifiers = tuple(effect for effect in effects if effect in QUALIFIERS)
    acts = tuple(Act(job, tool, folder, languages, _for_job(job, qualifiers)) for job in jobs)
    traits = {
        effect: " ".join(words)[:80]
        for effect in effects
        if effect not in (*JOBS, *QUALIFIERS, "untested")
    }
    return Effects(acts, traits, f"{tool} ({' '.join(jobs[:1])}) in {folder}")


def _for_job(job: str, qualifiers: tuple[str, ...]) -> tuple[str, ...]:
    """`gradle check` surely tests. It lints only if a linter is set up."""
    return tuple(qualifier for qualifier in qualifiers if (job, qualifier) != ("test", "implied"))


def _goal_effects(program: str, words: Sequence[str], folder: str) -> Effects:
    # sbt takes several goals in one word: `sbt "scalafmtCheckAll; test"`.
    arguments = [
        part.strip().lstrip("+")
        for word in words[len(program.split()) :]
        for part in word.split(";")
    ]
    goals = [
        goal.rstrip(",")
        for before, goal in pairwise(["", *arguments])
        if before not in _BEFORE_NON_GOAL
    ]
    shared = flag_effects(words)
    if any(pair in (("-x", "test"), ("-x", "check")) for pair in pairwise(arguments)):
        shared.append("untested")
    parts = []
    for goal in goals:
        module, _, name = goal.rpartition(":") if program == "gradle" else goal.rpartition("/")
        rows = knowledge().goals[program].items()
        row = next((effects for patterns, effects in rows if any_fits([name], patterns)), "")
        if row and not name.startswith(("-D", "-P")):
            part = described(
                program, [*row.split(), *shared, *(["narrowed"] if module else [])], words, folder
            )
            parts.append(part._replace(identity=f"{program} {goal} in {folder}"))
    effects = combined(parts)
    # `rebar3 fmt --check` and `sbt "scalafixAll --check"`: the flag turns the goal into a check.
    return effects.without("rewrites") if {"-c", "--check", "--verify"} & {*goals} else effects

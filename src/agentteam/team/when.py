"""A role's `when`: the paths that a change must touch to need the role, taken from the facts."""

import re

from agentteam.errors import AgentteamError
from agentteam.probing.facts import KINDS, Facts
from agentteam.repo.index import compile_pattern
from agentteam.team.model import Role
from agentteam.team.templates import render

# A name in a template's tags, unless it is an attribute, as in `all.test_dir`.
_TAG = r"\{[{%].*?[}%]\}"
_NAME = r"(?<![.\w])\w+"
_SPECIAL_IN_PATTERN = r"([*?\[\]\\!#])"


def when_patterns(role: Role, facts: Facts) -> tuple[str, ...]:
    """The role's patterns, as in .gitignore. With none, every change needs the role.

    An entry that names a kind of fact gives a pattern for each of its values, and so none if the
    repository has no such fact.
    """
    if not role.when:
        return ()
    values = {}
    paths: dict[str, list[str]] = {}
    for kind in KINDS:
        values[kind] = [re.sub(_SPECIAL_IN_PATTERN, r"\\\1", text) for text in facts.values(kind)]
        paths[kind] = []
        for fact in facts.all(kind):
            paths[kind] += fact.paths
    patterns = []
    for entry in role.when:
        try:
            patterns += _patterns_of(entry, values, paths)
        except (AgentteamError, ValueError) as error:
            path, line = role.origins.get("when", (None, None))
            if isinstance(error, AgentteamError):
                cause, hint = error.cause, error.hint
            else:
                cause, hint = f"is not a usable pattern: {error}", "Write it as in .gitignore."
            cause = f"'{entry}' in the when of '{role.name}' {cause}"
            raise AgentteamError(cause, path=path, line=line, hint=hint) from None
    return tuple(dict.fromkeys(patterns))


def _patterns_of(
    entry: str, values: dict[str, list[str]], paths: dict[str, list[str]]
) -> list[str]:
    """The patterns that one entry gives. `values` and `paths` are those of each kind of fact."""
    variables: dict[str, object] = {"all": values, "paths": paths}
    for kind, found in values.items():
        variables[kind] = found[0] if found else ""
    names = re.findall(_NAME, " ".join(re.findall(_TAG, entry)))
    kinds = [name for name in names if name in values]

    texts = []
    if not kinds:
        texts.append(render(entry, variables))
    elif all(values[kind] for kind in kinds):
        # The first kind that the entry names takes each of its values in turn.
        for value in values[kinds[0]]:
            texts.append(render(entry, variables | {kinds[0]: value}))

    patterns = []
    for line in "\n".join(texts).splitlines():
        pattern = line.strip()
        if pattern in (".", "./"):
            pattern = "**"  # The fact is the root itself.
        if pattern:
            pattern = re.sub(r"^\./", "/", pattern)
            compile_pattern(pattern)  # This raises if the pattern is not usable.
            patterns.append(pattern)
    return patterns

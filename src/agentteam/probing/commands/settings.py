"""Where a tool's own config, or the paths that it is given, change what a call of it does."""

import re
from collections.abc import Sequence
from itertools import pairwise

from agentteam.probing.commands.effects import Effects, combined, trait
from agentteam.probing.projects.folders import below, upwards
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo


def with_settings(repo: Repo, effects: Effects, words: Sequence[str], folder: str) -> Effects:
    if (cause := _rewrites_by_config(repo, words, folder)) and effects.doing("lint"):
        return combined([effects, trait("rewrites", cause)])
    if (words[0] == "eslint" or [*words[:2]] == ["next", "lint"]) and not _has_eslint_config(
        repo, words, folder
    ):
        return combined([effects, trait("fails", "ESLint, with no config")])
    if words[0] == "tsc" and "compiles" in effects.traits and _emits_nothing(repo, folder):
        return Effects(
            tuple(act._replace(job="typecheck") for act in effects.acts),
            identity=f"tsc (typecheck) in {folder}",
        )
    if words[0] == "vitest" and "waits" in effects.traits and _watch_is_off(repo, folder):
        return effects.without("waits")
    return (
        effects.qualified("narrowed")
        if effects.doing("test") and _is_narrowed(repo, words, folder)
        else effects
    )


def _rewrites_by_config(repo: Repo, words: Sequence[str], folder: str) -> str:
    if words[0] == "ruff" and "--no-fix" not in words and "--diff" not in words:
        for place in upwards(folder):
            own = repo.toml(join(place, "ruff.toml")) or repo.toml(join(place, ".ruff.toml"))
            if config := own or dig(repo.toml(join(place, "pyproject.toml")), "tool", "ruff"):
                return "ruff, with `fix = true` in its config" if dig(config, "fix") is True else ""
    if words[0] == "golangci-lint" and "--fix=false" not in words:
        configs = (
            repo.locate(place, ".golangci.yml", ".golangci.yaml") for place in upwards(folder)
        )
        fixes = any(dig(repo.yaml(path), "issues", "fix") == "true" for path in configs if path)
        return "golangci-lint, with `fix: true` in its config" if fixes else ""
    if words[0] == "nx" and not {"-c", "--configuration", "--configuration=ci"} & {*words}:
        lint = dig(repo.jsonc(join(folder, "nx.json")), "targetDefaults", "lint", "options")
        return (
            "the lint target in nx.json"
            if re.search(r"'fix': True|--fix|--write", str(lint))
            else ""
        )
    return ""


def _has_eslint_config(repo: Repo, words: Sequence[str], folder: str) -> bool:
    """Without one, ESLint stops with an error and `next lint` asks which to write."""
    if any(
        re.match(r"(-c|--config|--no-eslintrc|--no-config-lookup|-v|--version)($|=)", word)
        for word in words
    ):
        return True
    if _above_or_below(repo, folder, "eslint.config.*", ".eslintrc*"):
        return True
    return any(
        '"eslintConfig"' in repo.text(path)
        for path in _above_or_below(repo, folder, "package.json")
    )


def _above_or_below(repo: Repo, folder: str, *patterns: str) -> list[str]:
    found, places = _sorted_files(repo, *patterns), set(upwards(folder))
    return [*(path for path in found if folder_of(path) in places), *below(found, folder)]


@per_repo
def _sorted_files(repo: Repo, *patterns: str) -> list[str]:
    return sorted(repo.find(*patterns))


def _emits_nothing(repo: Repo, folder: str) -> bool:
    configs = (
        repo.text(join(folder, name))
        for name in ("tsconfig.json", "tsconfig.app.json", "tsconfig.base.json")
    )
    return any(re.search(r'(?m)^[^/\n]*"noEmit": *true', text) for text in configs)


def _watch_is_off(repo: Repo, folder: str) -> bool:
    names = [
        f"{tool}.config.{suffix}"
        for tool in ("vitest", "vite")
        for suffix in ("ts", "mts", "js", "mjs")
    ]
    return any(re.search(r"\bwatch: *false", repo.text(join(folder, name))) for name in names)


def _is_narrowed(repo: Repo, words: Sequence[str], folder: str) -> bool:
    """It names a test file, or leaves the rest of a Cargo workspace out."""
    if words[0] == "cargo" and not {"--workspace", "--all"} & {*words}:
        manifest = repo.toml(join(folder, "Cargo.toml"))
        return bool(dig(manifest, "package") and dig(manifest, "workspace", "members"))
    operands = [word for before, word in pairwise(words) if not before.startswith("-")]
    return any(
        re.search(r"::|(test_\w+|[._](test|spec))\.\w+$", word)
        and "*" not in word
        and "(" not in word
        for word in operands
    )

"""What `pre-commit run` does, from the hooks that its config lists."""

from collections.abc import Sequence

from agentteam.probing.commands.effects import Act, Effects
from agentteam.probing.commands.knowledge import any_fits, knowledge
from agentteam.probing.commands.tools import flag_effects, tool_effects
from agentteam.probing.projects.folders import upwards
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
from agentteam.repo.repo import Repo

_CONFIGS = (".pre-commit-config.yaml", ".pre-commit-config.yml")


def hook_effects(repo: Repo, words: Sequence[str], folder: str) -> Effects:
    if "run" not in words:
        return Effects()
    path = next(filter(None, (repo.locate(place, *_CONFIGS) for place in upwards(folder))), None)
    if path is None:
        return Effects(traits={"missing": _CONFIGS[0]})
    sources = as_list(dig(repo.yaml(path), "repos"))
    hooks = [as_map(hook) for source in sources for hook in as_list(dig(source, "hooks"))]
    chosen = [hook for hook in hooks if hook.get("id") in words]
    hooks = chosen or hooks
    fixing = [str(hook.get("id")) for hook in hooks if not _only_checks(hook)]
    lints = any(any_fits(as_strings(hook.get("id")), knowledge().hooks["lint"]) for hook in hooks)
    qualifiers = ("narrowed",) if chosen else () if lints else ("side",)
    acts = (Act("lint", "pre-commit", folder, qualifiers=qualifiers),) if hooks else ()
    return Effects(
        acts,
        {"fixes": f"the hook {fixing[0]}"} if fixing else {},
        f"pre-commit{len(chosen)} in {folder}",
    )


def _only_checks(hook: dict[str, object]) -> bool:
    """Only a hook that is known to leave files alone counts as doing so."""
    name = "".join(as_strings(hook.get("id")))
    entry = "".join(as_strings(hook.get("entry"))).split()
    words = [*(entry or [name]), *as_strings(hook.get("args"))]
    if "rewrites" in flag_effects(words) or any_fits([name], knowledge().hooks["rewrites"]):
        return False
    if (known := tool_effects(words, ".")) and known.acts:
        return "rewrites" not in known.traits and not name.startswith("ruff")
    return not entry and name.startswith(("check-", "detect-", "debug-", "forbid-", "no-commit"))

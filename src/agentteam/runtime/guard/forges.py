"""gh and glab: viewing is looking, and nearly everything else is seen by other people."""

from agentteam.runtime.guard.arguments import Arguments, starts_with_any
from agentteam.runtime.guard.effects import OUTWARD, READ, RUN, SWITCH, Effect, doing, is_known, on

_VIEWING_VERBS = ("view", "list", "ls", "diff", "checks", "status", "watch", "trace", "get")
_LOCAL_VERBS = ("clone", "download")


def forge_effects(words: list[str]) -> list[Effect]:
    if words[:1] == ["api"]:
        return _api_effects(words[1:])
    arguments = Arguments(words, "-R --repo -F --body-file --notes-file -b --body -t --title")
    nouns = arguments.operands
    verb = "".join(nouns[1:2])
    if nouns[:1] == ["auth"]:
        return [] if words == ["auth", "status"] else doing(OUTWARD)
    if (
        not nouns
        or starts_with_any(nouns, "search, status, version, help")
        or words[-1] == "--help"
    ):
        return []
    if verb in _VIEWING_VERBS:
        return []
    if verb == "checkout":
        return doing(SWITCH)
    sent = on(READ, arguments.values("-F --body-file --notes-file"))
    return doing(RUN) if verb in _LOCAL_VERBS else sent + doing(OUTWARD)


def _api_effects(words: list[str]) -> list[Effect]:
    arguments = Arguments(
        words, "-X --method -f -F --field --raw-field --input -H --header -q --jq -t --template"
    )
    fields = arguments.values("-f -F --field --raw-field --input")
    methods = {method.upper() for method in arguments.values("-X --method")} or {
        "POST" if fields else "GET"
    }
    if arguments.operands == ["graphql"]:
        queries = [field for field in fields if field.startswith("query=")]
        looks = bool(queries) and all(
            is_known(q) and "mutation" not in q and q[6:7] != "@" for q in queries
        )
    else:
        looks = methods <= {"GET", "HEAD"}
    return doing(RUN) * arguments.hides_options if looks else doing(OUTWARD)

"""gh and glab: viewing is looking, and nearly everything else is seen by other people."""

from agentteam.runtime.guard.effects import Effect, Kind, doing, is_known, on
from agentteam.runtime.guard.places import is_scratch_path, joined
from agentteam.runtime.guard.programs.arguments import CautiousArguments, getopt
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.meaning import kinds_of, repository_rule

_SENDS_FILE = ("-F", "--body-file", "--notes-file")
_INTO_FOLDER = ("-D", "--dir")
_TAKES_VALUE = (*_SENDS_FILE, *_INTO_FOLDER, "-R", "--repo", "-b", "--body", "-t", "--title")
_API_METHOD = ("-X", "--method")
_API_FIELD = ("-f", "-F", "--field", "--raw-field", "--input")
_API_TAKES_VALUE = (*_API_METHOD, *_API_FIELD, "-H", "--header", "-q", "--jq", "-t", "--template")


def forge_effects(command: ShellCommand) -> list[Effect]:
    words = command.arguments
    if words and words[0] == "api":
        return _api_effects(words[1:])
    arguments = getopt(words, _TAKES_VALUE)
    rule = repository_rule(command.tool, arguments.operands)
    if rule is None or words[-1] == "--help":
        return []
    # With an option, `auth status` can print the token.
    if arguments.operands[0] == "auth" and arguments.options:
        return doing(Kind.OUTWARD)
    if folder := _scratch_target(command, arguments):
        return on(Kind.MAKE_FOLDER, [folder])
    kinds = kinds_of(rule.does)
    if Kind.OUTWARD in kinds:
        return on(Kind.READ, arguments.values(_SENDS_FILE)) + doing(*kinds)
    return doing(*kinds)


def _scratch_target(command: ShellCommand, arguments: CautiousArguments) -> str:
    """The scratch folder that the call clones or downloads into, or nothing."""
    match arguments.operands:
        case ["repo", "clone", _, folder]:
            pass
        case ["run", "download", *_] if arguments.has(_INTO_FOLDER):
            folder = arguments.values(_INTO_FOLDER)[-1]
        case _:
            return ""
    return folder if is_scratch_path(joined(command.cwd, folder), command.project.root) else ""


def _api_effects(words: list[str]) -> list[Effect]:
    arguments = getopt(words, _API_TAKES_VALUE)
    fields = arguments.values(_API_FIELD)
    methods = arguments.values(_API_METHOD)
    if arguments.operands == ["graphql"]:
        only_reads = _are_plain_queries(fields)
    elif methods:
        only_reads = all(method.upper() in ("GET", "HEAD") for method in methods)
    else:
        only_reads = not fields  # A field makes it a POST.
    if not only_reads:
        return doing(Kind.OUTWARD)
    return doing(Kind.RUN) if arguments.may_hide_options else []


def _are_plain_queries(fields: list[str]) -> bool:
    """Whether there is a GraphQL query, and each is written out and no mutation."""
    queries = [field for field in fields if field.startswith("query=")]
    for query in queries:
        if not is_known(query) or "mutation" in query or query.startswith("query=@"):
            return False
    return bool(queries)

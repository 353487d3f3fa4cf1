"""Programs that only view, copy or change the files that they are given."""

import os
import re
from collections.abc import Sequence

from agentteam.commands.tool_model import Files, Tool
from agentteam.runtime.guard.effects import Effect, Kind, doing, on
from agentteam.runtime.guard.places import typical_name
from agentteam.runtime.guard.programs.arguments import CautiousArguments, getopt
from agentteam.runtime.guard.programs.meaning import harmful_kinds

_KIND_OF_USE = {"written": Kind.WRITE, "removed": Kind.REMOVE, "made_folders": Kind.MAKE_FOLDER}
_COPYING_USES = ("copied", "moved", "linked")


def file_effects(tool: Tool, words: list[str], cwd: str) -> list[Effect]:
    """The effects of a call, by the `files` of the program's entry in the catalogue."""
    files = tool.files
    if files is None:
        return doing(Kind.RUN)
    arguments = CautiousArguments(words, tool.options)
    effects = doing(*harmful_kinds(files.does))
    if arguments.has(files.risky_options):
        effects += doing(Kind.RUN)

    can_do_more = files.risky_options or files.write_options or files.in_place_options
    if arguments.may_hide_options and (can_do_more or files.operands == "filtered"):
        effects += doing(Kind.UNCLEAR)

    if files.operands in _COPYING_USES:
        return effects + _copy_effects(files, arguments, cwd)
    effects += on(Kind.WRITE, arguments.values(files.write_options))
    return effects + _operand_effects(files, arguments)


def dd_effects(words: list[str]) -> list[Effect]:
    """dd names its files as `if=PATH` and `of=PATH`."""
    effects = []
    for word in words:
        name, _, path = word.partition("=")
        if name == "if":
            effects += on(Kind.READ, [path])
        elif name == "of":
            effects += on(Kind.WRITE, [path])
    return effects


def mktemp_effects(words: list[str]) -> list[Effect] | None:
    return [] if makes_scratch_file(words) else None


def makes_scratch_file(mktemp_arguments: Sequence[str]) -> bool:
    """Whether mktemp makes its file in the temporary folder. A bare template means here."""
    arguments = getopt(mktemp_arguments, ["-t", "--suffix"])
    if not arguments.has_only(["-d", "-q", "-t", "--directory", "--suffix"]):
        return False
    return all(re.fullmatch(r"/tmp/\w[\w.-]*", template) for template in arguments.all_operands)


def _operand_effects(files: Files, arguments: CautiousArguments) -> list[Effect]:
    paths = arguments.all_operands
    if files.pattern_first and not arguments.has(files.pattern_options):
        paths = paths[1:]
    if files.content_follows:
        paths = [] if arguments.has(files.write_options) else paths[:1]
    if files.operands in _KIND_OF_USE:
        return on(_KIND_OF_USE[files.operands], paths)
    if files.operands == "filtered":
        return on(Kind.READ, paths[:1]) + on(Kind.WRITE, paths[1:])
    shows_only_names = any(option.name in files.names_only_options for option in arguments.options)
    if shows_only_names:
        return []
    if files.operands == "named":
        return on(Kind.READ, arguments.values(files.read_options))

    effects = on(Kind.READ, paths + arguments.values(files.read_options))
    for glob in arguments.values(files.glob_options):
        if not glob.startswith("!"):
            effects += on(Kind.READ, [typical_name(glob)])
    if arguments.has(files.in_place_options):
        effects += on(Kind.WRITE, paths) or doing(Kind.REWRITE)
    return effects


def _copy_effects(files: Files, arguments: CautiousArguments, cwd: str) -> list[Effect]:
    sources = arguments.all_operands
    if folders := arguments.values(files.write_options):
        target = f"{folders[-1]}/"
    elif len(sources) >= 2:
        target = sources.pop()
    else:
        return doing(Kind.REWRITE)

    targets = [target]
    is_folder = os.path.isdir(os.path.join(cwd, target)) and not arguments.has(["-T"])
    if is_folder or target.endswith("/"):
        targets = [f"{target}/{os.path.basename(source.rstrip('/'))}" for source in sources]
    effects = on(Kind.READ, sources) + on(Kind.WRITE, targets)
    if files.operands == "moved":
        effects += on(Kind.REMOVE, sources)
    elif files.operands == "linked":
        effects += doing(Kind.RUN)  # A later command could write through the link.
    return effects

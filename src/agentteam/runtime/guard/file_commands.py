"""Programs that change the files they are given."""

import os

from agentteam.runtime.guard.arguments import Arguments, row_for
from agentteam.runtime.guard.effects import (
    FOLDER,
    READ,
    REMOVE,
    REWRITE,
    RUN,
    UNCLEAR,
    WRITE,
    Effect,
    doing,
    on,
)

# Each row: the effect on every operand, then the options that take a value.
_ON_OPERANDS = {
    "rm unlink shred trash remove-item ri del": REMOVE,
    "mkdir rmdir": f"{FOLDER} -m --mode",
    "touch": f"{WRITE} -d -r -t --date --reference",
    "truncate": f"{WRITE} -s -r --size --reference",
    "tee sponge dos2unix unix2dos": WRITE,
}
_CMDLETS = ("set-content", "add-content", "clear-content", "out-file", "new-item", "tee-object")
_COPIERS = ("cp", "mv", "ln", "install", "copy-item", "move-item", "rename-item")
# Programs that we do not follow any further, and their options that name an output.
_OUTPUTS = {"curl": "-o --output", "wget": "-O --output-document"}
_REWRITERS = ("patch", "ed", "ex", "vi", "vim", "nvim", "nano", "sd", "rename")


def file_effects(program: str, words: list[str], cwd: str) -> list[Effect] | None:
    if row := row_for(_ON_OPERANDS, program):
        kind, _, valued = row.partition(" ")
        return on(kind, Arguments(words, valued).operands)
    if program in _COPIERS:
        return copy_effects(program, words, cwd)
    if program in ("chmod", "chown", "chgrp"):
        arguments = Arguments(words)
        paths = (
            arguments.operands[1:] or arguments.operands
        )  # In `chmod -x f` the mode looks like an option.
        return on(WRITE, paths) + doing(UNCLEAR) * (
            arguments.has("-x -w -r -R") and len(arguments.operands) > 1
        )
    if program in _CMDLETS:
        arguments = Arguments(words, "-Path -FilePath -LiteralPath -Value -ItemType -Encoding")
        return on(
            WRITE, arguments.values("-Path -FilePath -LiteralPath") or arguments.operands[:1]
        ) or doing(REWRITE)
    if program == "dd":
        settings = dict(word.partition("=")[::2] for word in words)
        return on(READ, [settings.get("if", "")]) + on(WRITE, [settings.get("of", "")])
    if program in _OUTPUTS:
        return on(WRITE, Arguments(words, _OUTPUTS[program]).values(_OUTPUTS[program])) + doing(RUN)
    if program in ("perl", "ruby") and (arguments := Arguments(words, "-e -E -I -M -m -r")).has(
        "-i"
    ):
        return on(READ, arguments.operands) + on(WRITE, arguments.operands) + doing(RUN)
    return doing(REWRITE) if program in _REWRITERS else None


def copy_effects(program: str, words: list[str], cwd: str) -> list[Effect]:
    arguments = Arguments(words, "-t -m -S --target-directory --mode --suffix")
    folders = arguments.values("-t --target-directory")
    if not folders and len(arguments.operands) < 2:
        return doing(REWRITE)
    sources, target = (
        (arguments.operands, folders[-1])
        if folders
        else (arguments.operands[:-1], arguments.operands[-1])
    )
    targets = [target]
    if (
        folders
        or target.endswith("/")
        or (os.path.isdir(os.path.join(cwd, target)) and not arguments.has("-T"))
    ):
        targets = [f"{target}/{source.rstrip('/').rpartition('/')[2]}" for source in sources]
    effects = on(READ, sources) + on(WRITE, targets) + doing(UNCLEAR) * arguments.hides_options
    if program == "ln" or (program == "cp" and arguments.has("-l -s --link --symbolic-link")):
        return effects + doing(RUN)  # A later command could write through the link.
    return (
        effects + on(REMOVE, sources) if program in ("mv", "move-item", "rename-item") else effects
    )

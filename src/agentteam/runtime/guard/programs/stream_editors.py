"""sed, awk and `perl -i`, whose own scripts can write files and run commands."""

import re

from agentteam.runtime.guard.effects import A_NAME, ANYTHING, Effect, Kind, doing, on
from agentteam.runtime.guard.programs.arguments import getopt

# Which lines a sed command is for: `3`, `1~2`, `+4`, `$`, `/pattern/` or `\|pattern|`.
_ADDRESS = rf"(?:[\d{A_NAME}]++(?:~\d+)?|[+~]\d+|\$|/(?:[^/\\\n]|\\.)*+/I?|\\[|#%][^|#%\n]*+[|#%])"
# The pattern or the replacement of an `s` command, up to its delimiter.
_FIELD = r"(?:(?!(?P=mark))[^\\\n]|\\.)*+(?P=mark)"
# One command of a sed script that writes nothing and runs nothing.
_PLAIN_SED = (
    rf"(?s)[\s;]*+(?:{_ADDRESS}(?: *, *{_ADDRESS})?)?[ !]*+"
    rf"(?:[sy](?P<mark>[^\w\s\\]){_FIELD}{_FIELD}[gpiImM\d]*+(?= *(?:[;}}\n]|\Z))"
    r"|[pPdDnNgGhHxz={}]|[qQl] *\d*|[:btT] *\w*|[aic#][^\n]*+|[\s;]*\Z)"
)
# The file of sed's `w` command.
_SED_OUTPUT = r"(?m)(?<![a-z])g?[wW] +(\S+)$"
# `-i.bak` holds a suffix, and not more options.
_IN_PLACE_WITH_SUFFIX = r"^(-[nErsuz]*[iI])[^/]+$"

# A string or a regular expression in awk, whose content is no code.
_AWK_LITERAL = r""""(?:[^"\\\n]|\\.)*+"|(?:^|(?<=[~(!&|,{};]))\s*+/(?:[^/\\\n]|\\.)*+/"""
_AWK_PRINT = r"\bprintf?\b(?:,\s*|[^;}\n])*+"
_IN_BRACKETS = r"\([^()]*\)"
_AWK_OUTPUT = r'>\s*"([^"]+)"'
# What starts a command, loads code or reads another file. A single `|` is a pipe.
_AWK_RUNS_CODE = r"system|getline[^;}\n]*<|@|(?<!\|)\|(?!\|)"
_PLAIN_AWK_OPTIONS = ("-F", "-v", "--assign", "--field-separator")


def sed_effects(words: list[str]) -> list[Effect]:
    # The empty word after `-i` is the suffix that macOS demands.
    words = [re.sub(_IN_PLACE_WITH_SUFFIX, r"\1", word) for word in words if word]
    arguments = getopt(words, ["-e", "-f", "-l", "--expression", "--file"])
    scripts = arguments.values(["-e", "--expression"])
    files = arguments.all_operands
    if files and not scripts and not arguments.has(["-f"]):
        scripts = [files.pop(0)]

    effects = on(Kind.READ, files)
    if arguments.has(["-i", "-I", "--in-place"]):
        effects += on(Kind.WRITE, files or [ANYTHING])
    backs_up_elsewhere = any(word.startswith("-i") and "/" in word for word in words)
    if arguments.has(["-f", "--file"]) or arguments.may_hide_options or backs_up_elsewhere:
        effects += doing(Kind.UNCLEAR)
    return effects + _sed_script_effects("\n".join(scripts))


def _sed_script_effects(script: str) -> list[Effect]:
    plain_command = re.compile(_PLAIN_SED)
    position = 0
    while position < len(script) and (match := plain_command.match(script, position)):
        position = match.end()
    if position == len(script) and ANYTHING not in script:
        return []
    rest = script[position : position + 1000]
    return on(Kind.WRITE, re.findall(_SED_OUTPUT, rest)) + doing(Kind.UNCLEAR)


def awk_effects(words: list[str]) -> list[Effect]:
    arguments = getopt(words, (*_PLAIN_AWK_OPTIONS, "-f", "-i", "-e"), end_at_operand=True)
    program, *files = arguments.all_operands or [""]
    effects = on(Kind.READ, files)
    if "inplace" in arguments.values(["-i"]):
        return effects + on(Kind.WRITE, files)

    code = re.sub(_AWK_LITERAL, '""', program).replace("\\\n", " ")
    for statement in re.findall(_AWK_PRINT, code):
        # Inside brackets, `>` compares.
        if ">" in re.sub(_IN_BRACKETS, "", statement):
            return effects + on(Kind.WRITE, re.findall(_AWK_OUTPUT, program)) + doing(Kind.RUN)
    may_run_code = ANYTHING in program or re.search(_AWK_RUNS_CODE, code)
    if may_run_code or not arguments.has_only(_PLAIN_AWK_OPTIONS):
        effects += doing(Kind.RUN)
    return effects


def in_place_effects(words: list[str]) -> list[Effect] | None:
    """The effects of `perl -i` or `ruby -i`, or None without that option."""
    arguments = getopt(words, ["-e", "-E", "-I", "-M", "-m", "-r"])
    if not arguments.has(["-i"]):
        return None
    files = arguments.all_operands
    return on(Kind.READ, files) + on(Kind.WRITE, files) + doing(Kind.RUN)

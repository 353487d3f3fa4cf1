"""sed and awk, whose own scripts can write files and run commands."""

import re

from agentteam.runtime.guard.arguments import Arguments
from agentteam.runtime.guard.effects import (
    A_NAME,
    ANYTHING,
    READ,
    RUN,
    UNCLEAR,
    WRITE,
    Effect,
    doing,
    on,
)

_ADDRESS = rf"(?:[\d{A_NAME}]++(?:~\d+)?|[+~]\d+|\$|/(?:[^/\\\n]|\\.)*+/I?|\\[|#%][^|#%\n]*+[|#%])"
_FIELD = r"(?:(?!(?P=mark))[^\\\n]|\\.)*+(?P=mark)"
# One command of a sed script that writes nothing and runs nothing.
_PLAIN_SED = (
    rf"(?s)[\s;]*+(?:{_ADDRESS}(?: *, *{_ADDRESS})?)?[ !]*+"
    rf"(?:[sy](?P<mark>[^\w\s\\]){_FIELD}{_FIELD}[gpiImM\d]*+(?= *(?:[;}}\n]|\Z))"
    r"|[pPdDnNgGhHxz={}]|[qQl] *\d*|[:btT] *\w*|[aic#][^\n]*+|[\s;]*\Z)"
)
_AWK_TEXT = r""""(?:[^"\\\n]|\\.)*+"|(?:^|(?<=[~(!&|,{};]))\s*+/(?:[^/\\\n]|\\.)*+/"""


def sed_effects(words: list[str]) -> list[Effect]:
    # `-i.bak` holds a suffix, not more options, and the `''` after `-i` is the suffix that macOS demands.
    words = [re.sub(r"^(-[nErsuz]*[iI])[^/]+$", r"\1", word) for word in words if word]
    arguments = Arguments(words, "-e -f -l --expression --file")
    scripts, files = arguments.values("-e --expression"), arguments.operands
    if not scripts and not arguments.has("-f"):
        scripts, files = files[:1], files[1:]
    effects = on(READ, files)
    if arguments.has("-i -I --in-place"):
        effects += on(WRITE, files or [ANYTHING])
    if (
        arguments.has("-f --file")
        or arguments.hides_options
        or any("/" in word for word in words if word[:2] == "-i")
    ):
        effects += doing(UNCLEAR)
    return effects + _sed_script_effects("\n".join(scripts))


def _sed_script_effects(script: str) -> list[Effect]:
    command, position = re.compile(_PLAIN_SED), 0
    while position < len(script) and (match := command.match(script, position)):
        position = match.end()
    if position == len(script) and ANYTHING not in script:
        return []
    rest = script[position : position + 1000]
    return on(WRITE, re.findall(r"(?<![a-z])g?[wW] +(\S+)$", rest, re.MULTILINE)) + doing(UNCLEAR)


def awk_effects(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "-F -v -f -i -e --assign --field-separator", in_order=True)
    program, files = "".join(arguments.operands[:1]), arguments.operands[1:]
    effects = on(READ, files)
    if "inplace" in arguments.values("-i"):
        return effects + on(WRITE, files)
    code = re.sub(_AWK_TEXT, '""', program).replace("\\\n", " ")
    printing = re.findall(r"\bprintf?\b(?:,\s*|[^;}\n])*+", code)
    # Inside brackets, `>` compares.
    redirects = any(">" in re.sub(r"\([^()]*\)", "", statement) for statement in printing)
    acts = re.search(r"system|getline|@|(?<!\|)\|(?!\|)", code)
    if (
        redirects
        or acts
        or ANYTHING in program
        or not arguments.only("-F -v --assign --field-separator")
    ):
        return (
            effects
            + on(WRITE, re.findall(r'>\s*"([^"]+)"', program) if redirects else [])
            + doing(RUN)
        )
    return effects

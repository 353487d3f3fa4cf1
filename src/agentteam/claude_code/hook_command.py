"""The command that starts our hook: one line that sh and PowerShell both run.

A settings file is shared by colleagues on every system, and has one command for all of them. On
Windows, Copilot and sometimes Claude Code give it to PowerShell. So the line has two halves:

    echo \\'' <#' >/dev/null; FOR SH; exit #> | Out-Null; FOR POWERSHELL

To sh, `<#` is inside quotes, and `#>` starts a comment that takes the rest of the line. PowerShell
has no backslash escape, so there `<#` is outside the quotes and starts a comment that ends at `#>`.
The second half keeps to what Windows PowerShell 5.1 has, which lacks `&&` and `||`.

Codex asks the user to trust a hook again whenever its command changes, so change these rarely.
"""

import json
from typing import NamedTuple

from agentteam import layout


class _Both(NamedTuple):
    """The same thing in each language."""

    sh: str
    powershell: str


_IS_INSTALLED = _Both("command -v agentteam >/dev/null", "Get-Command agentteam -ea Ignore")
# Without agentteam the payload is still read, or the client would write to a closed pipe.
_DISCARD_INPUT = _Both("cat >/dev/null", "[Console]::In.ReadToEnd() | Out-Null")

MISSING_NOTICE = (
    "agentteam is not on PATH, so the rules of the agent team are not enforced. "
    f"{layout.MANIFEST} says how to get it."
)
# SessionStart comes again after each compaction, which is no new session.
_AFTER_COMPACTION = "source.: *.compact"


def hook_command(event: str = "", client: str = "") -> str:
    """The command for an event. `client` names the adapter, if the hook cannot tell by itself."""
    arguments = f" --client {client}" if client else ""
    otherwise = _give_notice(client) if event == "SessionStart" else _DISCARD_INPUT
    return _line(_IS_INSTALLED, _Both(arguments, arguments), otherwise)


def _give_notice(client: str) -> _Both:
    fields = {"systemMessage": MISSING_NOTICE}
    if not client:
        # Copilot runs this entry too. It shows no message of a hook's, so its model must.
        fields["additionalContext"] = f"Tell the user once: {MISSING_NOTICE}"
    reply = json.dumps(fields)
    return _Both(
        f"grep '{_AFTER_COMPACTION}' >/dev/null || echo '{reply}'",
        f"if ([Console]::In.ReadToEnd() -notmatch '{_AFTER_COMPACTION}') {{ '{reply}' }}",
    )


def plugin_command() -> str:
    """The command in an exported plugin. It gives no notice, since it runs in every repository."""
    arguments = _Both(' --plugin "${CLAUDE_PLUGIN_ROOT}"', " --plugin $env:CLAUDE_PLUGIN_ROOT")
    return _line(_IS_INSTALLED, arguments, _DISCARD_INPUT)


def below_root_command() -> str:
    """The command in an agent file. At the root it does nothing, or the guard would run twice."""
    condition = _Both(
        f'test ! -d "$CLAUDE_PROJECT_DIR/{layout.HOME}" && {_IS_INSTALLED.sh}',
        f"!(Test-Path -LiteralPath $env:CLAUDE_PROJECT_DIR/{layout.HOME}) "
        f"-and ({_IS_INSTALLED.powershell})",
    )
    return _line(condition, _Both("", ""), _DISCARD_INPUT)


def _line(condition: _Both, arguments: _Both, otherwise: _Both) -> str:
    sh = f"if {condition.sh}; then agentteam hook{arguments.sh}; else {otherwise.sh}; fi"
    powershell = (
        f"if ({condition.powershell}) {{ agentteam hook{arguments.powershell} }} "
        f"else {{ {otherwise.powershell} }}"
    )
    return f"echo \\'' <#' >/dev/null; {sh}; exit #> | Out-Null; {powershell}"

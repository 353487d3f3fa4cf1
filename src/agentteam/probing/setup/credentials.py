"""The accounts and keys that CI spells out. None of their values may reach a prompt."""

import re
from collections.abc import Mapping

from agentteam.probing.ci.secrets import filler_for

_ACCOUNT = re.compile(r"(^|_|^PG)(USER(NAME)?|PASS(WORD|WD|PHRASE)?|PWD|CREDENTIALS?)$")
_ACCOUNT_IN_VALUE = re.compile(r"(?i)://[^/@]*@|\w:[^/@]*@|(password|pwd|token|key|secret)=")
_SERVER = re.compile(r"(^|_|^PG)(HOST(NAME)?|PORT|DB|DATABASE|(DB|DATABASE)_NAME)$")
_ADDRESS = re.compile(r"(^|_)(URLS?|URI|DSN)$")
_NAME_OF_KEY = re.compile(r"(SECRET|KEY|TOKEN)(_ID|_BASE)?$")
# A key may follow a label, as `base64:`.
_KEY = re.compile(r"(?P<label>base64:|hex:)?(?P<key>.*)", re.DOTALL)
_NAMES_A_PLACE = re.compile(r"://|^\.{0,2}/|\.[a-z]\w{1,3}$")
_SWITCHES = ("0", "1", "true", "false")


def is_for_a_connection(name: str) -> bool:
    """Whether a variable is named as a server, an address or an account."""
    return any(pattern.search(name) for pattern in (_ACCOUNT, _SERVER, _ADDRESS))


def without_credentials(variables: Mapping[str, str]) -> dict[str, str]:
    """The variables, less CI's accounts, and with filler for its keys.

    An account exists only on CI's server, so the host, port and database go with it.
    """
    accounts = [name for name, value in variables.items() if _is_account(name, value)]
    kept = {}
    for name, value in variables.items():
        if name not in accounts and not (accounts and _SERVER.search(name)):
            kept[name] = _without_key(name, value)
    return kept


def _is_account(name: str, value: str) -> bool:
    return value not in _SWITCHES and bool(_ACCOUNT.search(name) or _ACCOUNT_IN_VALUE.search(value))


def _without_key(name: str, value: str) -> str:
    """The value, or filler for a key.

    The variable stays, since code may need it to start, or would fall back on a person's real key.
    """
    key = _KEY.fullmatch(value)
    if not key or not _NAME_OF_KEY.search(name):
        return value
    if value in _SWITCHES or _NAMES_A_PLACE.search(value):
        return value
    return (key["label"] or "") + filler_for(key["key"])

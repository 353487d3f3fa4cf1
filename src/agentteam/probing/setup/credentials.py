"""Which of CI's variables are accounts and keys, whose values a command cannot be given."""

import re
from collections.abc import Mapping

from agentteam.probing.ci.secrets import is_secret, stand_in_for

_ACCOUNT = re.compile(r"(^|_|^PG)(USER(NAME)?|PASS(WORD|WD|PHRASE)?|PWD|CREDENTIALS?)$")
_ACCOUNT_IN_VALUE = re.compile(r"(?i)://[^/@]*@|\w:[^/@]*@|(password|pwd|token|key|secret)=")
_SERVER = re.compile(r"(^|_|^PG)(HOST(NAME)?|PORT|DB|DATABASE|(DB|DATABASE)_NAME)$")
_ADDRESS = re.compile(r"(^|_)(URLS?|URI|DSN)$")
# With these an application signs or encrypts its own data, so no service has to accept them.
_OWN_KEY = re.compile(
    r"(DJANGO_|FLASK_|APP_)?(SECRET|SECRET_KEY|SECRET_KEY_BASE)|APP_KEY"
    r"|\w*(JWT|SESSION|COOKIE|SIGNING|ENCRYPTION)_(SECRET|KEY|SECRET_KEY)|(NEXT)?AUTH_SECRET"
)
_SAYS_IT_IS_MADE_UP = re.compile(r"(?i)dummy|fake|unused|not.?(a.)?real")
_SWITCHES = ("0", "1", "true", "false")


def is_for_a_connection(name: str) -> bool:
    """Whether a variable is named as a server, an address or an account."""
    return any(pattern.search(name) for pattern in (_ACCOUNT, _SERVER, _ADDRESS))


def without_credentials(variables: Mapping[str, str]) -> dict[str, str]:
    """The variables, less CI's accounts and keys. A key stays as a stand-in if any value will do.

    An account exists only on CI's server, so the host, port and database go with it.
    """
    accounts = [name for name, value in variables.items() if _is_account(name, value)]
    kept = {}
    for name, value in variables.items():
        if name in accounts or (accounts and _SERVER.search(name)):
            continue
        if not is_secret(name, value):
            kept[name] = value
        elif _OWN_KEY.fullmatch(name) or _SAYS_IT_IS_MADE_UP.search(value):
            kept[name] = stand_in_for(value)
    return kept


def _is_account(name: str, value: str) -> bool:
    return value not in _SWITCHES and bool(_ACCOUNT.search(name) or _ACCOUNT_IN_VALUE.search(value))

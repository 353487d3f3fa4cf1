"""The passwords and keys that CI's files spell out, and text with stand-ins in their place."""

import re
from functools import partial

from agentteam.probing.ci import all_steps
from agentteam.repo.repo import Repo, per_repo

_NAME = (
    r"[\w.-]*(?:token|secret|passw(?:or)?d|passphrase|(?-i:KEY)"
    r"|(?<![a-z])(?:pass|pwd|auth|(?:api)?key))"
)
# What comes before a secret: `NAME=`, `--name `, the user of an address, or a header's scheme.
_SECRET = re.compile(
    rf"""(?ix) (?P<before>
        (?: (?<![\w.-]) {_NAME} (?:_id|_base)? = | (?<!\S) -- {_NAME} \ +(?!-)
          | ://[^\s/:@]*: (?=[^\s/@]+@) | \bBearer\ + )
        ["']? (?:base64:|hex:)?
    ) (?P<secret> [^\s"'$@&;`{{]+ )"""
)
_IS_NAME_OF_SECRET = re.compile(rf"(?i){_NAME}(?:_id|_base)?")
# As in `API_TOKEN_V2`. Since `TOKEN_LIMIT` fits too, the value has to look like a secret.
_HINTS_AT_A_SECRET = re.compile(r"(?i)(token|secret|key|password|(^|_)(salt|pw|pat))(_|$)")
# A switch, an address or a path. A password may hold a dot, so a bare name needs a known ending.
_IS_NO_SECRET = re.compile(
    r"(?i)0|1|true|false|yes|no|\.{0,2}/.*|.*://.*|[\w.-]+/[\w./-]*\.[a-z]\w{1,3}"
    r"|.*\.(json|ya?ml|toml|ini|conf|cfg|xml|txt|env)"
    r"|.*\.(pem|key|pub|priv|crt|der|p8|p12|pfx|jks|jwk|snk|gpg|asc)"
)
# A shorter one, such as `postgres`, is a secret only where it stands as one.
_IS_UNMISTAKABLE = re.compile(r"(?=.*\d)(?=.*[A-Za-z]).{16,}")
_KEY = re.compile(r"(?s)(?P<label>base64:|hex:|)(?P<key>.*[^=]|)(?P<padding>=*)\Z")
_LONG_HEX = re.compile(r"[0-9a-fA-F]{32,}")
_STAND_IN = "placeholder"


def is_secret(name: str, value: str) -> bool:
    """Whether a variable holds a password or a key, and not a switch or the path of one."""
    if _IS_NO_SECRET.fullmatch(value):
        return False
    if _IS_NAME_OF_SECRET.fullmatch(name):
        return True
    return bool(_HINTS_AT_A_SECRET.search(name) and _IS_UNMISTAKABLE.fullmatch(value))


def without_secrets(repo: Repo, text: str) -> str:
    """Return the text with each secret of CI's replaced, so that a command keeps its shape."""
    secrets = _secrets(repo)
    if not any(secret in text for secret in secrets):
        return text
    for secret in filter(_IS_UNMISTAKABLE.fullmatch, secrets):
        text = text.replace(secret, stand_in_for(secret))
    return _SECRET.sub(partial(_with_stand_in, secrets), text)


def stand_in_for(secret: str) -> str:
    """Return text that reads as made up, and passes a check of the key's length and encoding."""
    label, key, padding = _KEY.findall(secret)[0]
    if _LONG_HEX.fullmatch(key):
        return f"{label}{'0' * len(key)}{padding}"
    length = max(len(key), len(_STAND_IN))
    return f"{label}{(_STAND_IN * length)[:length]}{padding}"


def _with_stand_in(secrets: list[str], found: re.Match[str]) -> str:
    if found["secret"] in secrets:
        return found["before"] + stand_in_for(found["secret"])
    return found[0]


@per_repo
def _secrets(repo: Repo) -> list[str]:
    """Return them with the longest first, since one may hold another."""
    texts = set()
    for step in all_steps(repo):
        texts.add(step.run)
        texts.update(f"{name}={value}" for name, value in step.env.items())
        texts.update(step.inputs.values())
    secrets = {found["secret"] for text in texts for found in _SECRET.finditer(text)}
    kept = [secret for secret in secrets if not _IS_NO_SECRET.fullmatch(secret)]
    return sorted(kept, key=lambda secret: (-len(secret), secret))

"""Which files hold secrets. Probes do not read them, and the guard keeps roles from doing so."""

_NAMES = (
    ".dev.vars",
    ".git-credentials",
    ".htpasswd",
    ".netrc",
    ".pgpass",
    ".pypirc",
    "_netrc",
    "credentials",
    "credentials.json",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    "id_rsa",
)
_SUFFIXES = (".env", ".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".ppk")
_SAMPLE_WORDS = frozenset({"example", "sample", "template", "dist", "defaults"})


def is_secret(path: str) -> bool:
    """Whether a file's name says that it holds secrets. `.env.example` is only a sample."""
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    if _SAMPLE_WORDS.intersection(name.split(".")):
        return False
    return name in _NAMES or name.startswith(".env.") or name.endswith(_SUFFIXES)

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


def without_secrets(patch: str) -> str:
    """The patch with only the name of each file that no role may read, such as a new `.env`."""
    if not patch:
        return ""
    kept = []
    is_left_out = False
    for line in patch.removesuffix("\n").split("\n"):
        if line.startswith("diff --git "):
            kept.append(line)
            # git puts quotes around a path with an unusual character, such as an accented letter.
            is_left_out = is_secret(line.removesuffix('"').rpartition("/")[2])
            if is_left_out:
                kept.append("(The content is left out, since this file may hold secrets.)")
        elif not is_left_out:
            kept.append(line)
    return "\n".join(kept) + "\n"

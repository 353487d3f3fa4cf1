"""What a source names: a file or folder on this machine, or `git+URL[@REF][#PATH]`.

A source can come from a config that a stranger wrote, so each part must fit a narrow form before
git sees it. No error repeats a URL, which may hold a password.
"""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from agentteam.errors import AgentteamError

GIT_PREFIX = "git+"
PROTOCOLS = ("https", "http", "ssh", "git", "file")
MAX_SOURCE_LENGTH = 2_000

_FORM = "Write it as git+https://HOST/REPO[@REF][#PATH], or with ssh://, file:// or USER@HOST:REPO."
# Neither a host nor a user may start with a hyphen, which ssh would take for an option.
_HOST = r"(?:\w[\w.-]*|\[[\da-fA-F:]+\])"
_URL = re.compile(
    rf"""(?P<protocol>[a-z]+)://
        (?:(?P<login>[\w:][^/]*)@)?       # a user, a token, or user:password
        (?P<host>{_HOST}(?::\d+)?)?       # file:// has none
        (?P<path>/.+)""",
    re.VERBOSE,
)
# `git@example.com:team/roles`. A second colon would make it a transport, as in `ext::`.
_SCP_STYLE = re.compile(rf"(?P<origin>(?:\w[\w.-]*@)?{_HOST}:)(?P<path>(?!//)[\w~/.][^:]*)")
# A branch, tag or commit. It cannot be an option, nor a refspec that has `+`, `:` or `*`.
_REF = re.compile(r"\w[\w./+-]*")
_LOOKS_LIKE_A_URL = re.compile(r"\w+://|[\w.-]+@[\w.-]+:")


@dataclass(frozen=True)
class LocalAddress:
    path: Path
    source: str
    """As the config records it."""
    typed: str
    """As errors name it."""


@dataclass(frozen=True)
class GitAddress:
    url: str
    """Without credentials."""
    url_with_login: str = field(repr=False)
    """For git alone. It is never stored or shown."""
    ref: str
    path: str
    source: str
    """As the config records it, without credentials."""

    @property
    def has_credentials(self) -> bool:
        return self.url != self.url_with_login


Address = LocalAddress | GitAddress


def parse_address(source: str, *, start: Path, root: Path) -> Address:
    """Return what `source` names. A relative path leads from `start`, and is stored from `root`."""
    if not source.strip():
        raise AgentteamError("a library's source is empty", hint="Name a file, folder or git+URL.")
    if len(source) > MAX_SOURCE_LENGTH or not source.isprintable():
        cause = f"a library's source must be one line of at most {MAX_SOURCE_LENGTH:,} characters"
        raise AgentteamError(cause)
    if source.startswith(GIT_PREFIX):
        return _git_address(source.removeprefix(GIT_PREFIX), start, root)
    if _LOOKS_LIKE_A_URL.match(source):
        raise AgentteamError(f"a library's URL must start with '{GIT_PREFIX}'", hint=_FORM)
    return _local_address(source, start, root)


def _local_address(typed: str, start: Path, root: Path) -> LocalAddress:
    path = start / typed
    # A link such as `latest` stays in the record, so that an upgrade follows it anew.
    if os.path.islink(path):
        path = Path(os.path.realpath(path.parent), path.name)
    else:
        path = Path(os.path.realpath(path))
    # An absolute path outside the repository, such as a shared drive, holds wherever the clone is.
    if os.path.isabs(typed) and not path.is_relative_to(root):
        return LocalAddress(path, Path(typed).as_posix(), typed)
    source = Path(os.path.relpath(path, root)).as_posix()
    if source.startswith(GIT_PREFIX):
        source = f"./{source}"
    return LocalAddress(path, source, typed)


def _git_address(text: str, start: Path, root: Path) -> GitAddress:
    location, _, inner_path = text.partition("#")
    origin, origin_with_login, path_and_ref = _split_location(location)
    repository, ref = _split_ref(path_and_ref)
    inner_path = _checked_inner_path(inner_path)

    source = f"{GIT_PREFIX}{origin}{repository}"
    if not origin:  # The repository is a folder on this machine.
        local = _local_address(repository, start, root)
        repository = str(local.path)
        if local.source.startswith(("/", "./", "../")):
            source = f"{GIT_PREFIX}{local.source}"
        else:
            source = f"{GIT_PREFIX}./{local.source}"
    if ref:
        source += f"@{ref}"
    if inner_path:
        source += f"#{inner_path}"
    return GitAddress(origin + repository, origin_with_login + repository, ref, inner_path, source)


def _split_location(location: str) -> tuple[str, str, str]:
    """Return what comes before the repository's path, without and with its login, and the rest."""
    if "?" in location:
        hint = "Let git's credential helper or ssh supply a token."
        raise AgentteamError("a library's URL cannot have a query", hint=hint)
    if location.startswith(("/", "./", "../")):
        return "", "", location
    if scp_style := _SCP_STYLE.fullmatch(location):
        return scp_style["origin"], scp_style["origin"], scp_style["path"]

    url = _URL.fullmatch(location)
    is_usable = url and url["protocol"] in PROTOCOLS and (url["host"] or url["protocol"] == "file")
    if not url or not is_usable:
        raise AgentteamError("a library's source is not a git URL that can be used", hint=_FORM)
    # ssh needs its user, who is no secret. Over https, a user alone is often a token.
    user = ""
    if url["protocol"] == "ssh" and url["login"]:
        user = url["login"].partition(":")[0] + "@"
    origin = f"{url['protocol']}://{user}{url['host'] or ''}"
    return origin, location[: url.start("path")], url["path"]


def _split_ref(path_and_ref: str) -> tuple[str, str]:
    repository, at_sign, ref = path_and_ref.rpartition("@")
    # In `/@scope/roles`, the sign is part of a folder's name.
    if not at_sign or repository.endswith("/"):
        return path_and_ref, ""
    if not _REF.fullmatch(ref) or ".." in ref:
        raise AgentteamError("a library's @REF must be a branch, a tag or a commit", hint=_FORM)
    return repository, ref


def _checked_inner_path(path: str) -> str:
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if ".." in parts or "@" in path:
        hint = "Give a file or folder of that repository, and put any @REF before the #."
        raise AgentteamError("a library's #PATH cannot hold '..' or '@'", hint=hint)
    return "/".join(parts)

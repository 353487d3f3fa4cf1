"""Detection rules as data: reading and validating `probes/*.yaml` and a repository's own rows."""

import re
from functools import cache
from typing import Any, NamedTuple

from agentteam import layout, shipped
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.probing.facts import KINDS, PATH_KINDS
from agentteam.repo.index import compile_pattern
from agentteam.repo.reading import read_inside, read_text, resolve_inside
from agentteam.repo.repo import Repo, join
from agentteam.repo.yaml_reader import YamlMap, parse_yaml

_TEXTS = ("kind", "value", "dir", "key")
_LISTS = ("files", "contains", "dependency", "runs", "uses")
_SIGNS = ("files", "dependency", "runs", "uses")

# Rows hold no regular expressions, but a pattern becomes one, and its worst case grows with each wildcard.
MAX_WILDCARDS = 3
MAX_OWN_TERMS = 500


class Row(NamedTuple):
    """A fact, and the signs of it. Any one sign is enough."""

    kind: str
    value: str = ""
    """Empty where the value is the path of each file that matches."""
    dir: str = ""
    files: tuple[str, ...] = ()
    key: str = ""
    """A dotted key that one of `files` must have."""
    contains: tuple[str, ...] = ()
    """Texts, one of which one of `files` must hold."""
    dependency: tuple[str, ...] = ()
    runs: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()


@cache
def builtin_rows() -> tuple[Row, ...]:
    rows = []
    for fields in shipped.compiled("rows"):
        for key in _LISTS:
            fields[key] = tuple(fields[key])
        rows.append(Row(**fields))
    return tuple(rows)


def compile_shipped() -> list[dict[str, Any]]:
    """The rows of `probes/*.yaml` as plain data, for `shipped.compiled("rows")`."""
    rows: list[Row] = []
    for file in sorted((shipped.DATA / "probes").glob("*.yaml")):
        path = f"probes/{file.name}"
        rows += parse_rows(read_text(file, path), path, trusted=True)
    return [row._asdict() for row in rows]


def own_rows(repo: Repo) -> list[Row]:
    folder = resolve_inside(repo.root, layout.OWN_PROBES)
    if folder is None:
        raise AgentteamError(
            "leads outside the repository", path=layout.OWN_PROBES, hint="Make it a real folder."
        )
    names = sorted(
        file.name for file in folder.glob("*") if file.suffix.lower() in (".yaml", ".yml")
    )
    rows: list[Row] = []
    for path in (f"{layout.OWN_PROBES}/{name}" for name in names):
        rows += parse_rows(read_inside(repo.root, path), path)
        if sum(len(getattr(row, key)) for row in rows for key in _LISTS) > MAX_OWN_TERMS:
            cause = (
                f"takes this repository's rows past the limit of {MAX_OWN_TERMS} patterns and names"
            )
            raise AgentteamError(cause, path=path, hint="Move some into a plugin.")
    return rows


def parse_rows(text: str, path: str, *, trusted: bool = False) -> list[Row]:
    """Compiling a pattern to check it takes time, so for our own rows a test does it instead."""
    entries = parse_yaml(text, path, strict=True) or []
    if not isinstance(entries, list) or not all(isinstance(entry, YamlMap) for entry in entries):
        hint = "Write each as `- {kind: ..., value: ..., files: [...]}`."
        raise AgentteamError(
            "must be a list of rows", path=path, line=getattr(entries, "line", None), hint=hint
        )
    rows = []
    for entry in entries:
        fields = {key: _field(entry, key, path) for key in entry if key != "kind"}
        row = Row(_kind(entry, path), **fields)
        if problem := _problem(row) or (None if trusted else _pattern_problem(row)):
            key, cause, hint = problem
            raise AgentteamError(cause, path=path, line=entry.lines.get(key, entry.line), hint=hint)
        rows.append(row)
    return rows


def _kind(entry: YamlMap, path: str) -> str:
    kind = str(entry.get("kind") or "").strip()
    if kind not in KINDS:
        cause = f"unknown kind '{kind}'" if kind else "the row has no kind"
        raise AgentteamError(
            cause,
            path=path,
            line=entry.lines.get("kind", entry.line),
            hint=did_you_mean(kind, KINDS),
        )
    return kind


def _field(entry: YamlMap, key: str, path: str) -> Any:
    line, given = entry.lines[key], entry[key]
    if key not in _TEXTS + _LISTS:
        raise AgentteamError(
            f"unknown key '{key}'", path=path, line=line, hint=did_you_mean(key, _TEXTS + _LISTS)
        )
    items = given if key in _LISTS and isinstance(given, list) else [given]
    if not all(isinstance(item, str) and item.strip() for item in items):
        wanted = "text or a list of texts" if key in _LISTS else "text"
        raise AgentteamError(
            f"'{key}' must be {wanted}", path=path, line=line, hint="Fill it in, in quotes."
        )
    return tuple(item.strip() for item in items) if key in _LISTS else given.strip()


def _problem(row: Row) -> tuple[str, str, str] | None:
    """The key at fault, the cause and the next step."""
    if not any(getattr(row, sign) for sign in _SIGNS):
        return "kind", "the row looks for nothing", f"Give it one of: {', '.join(_SIGNS)}."
    if (row.key or row.contains) and not row.files:
        return (
            "key" if row.key else "contains",
            "'key' and 'contains' need files to look in",
            "Add 'files'.",
        )
    if not row.value and row.kind not in PATH_KINDS:
        return "kind", f"a row of kind '{row.kind}' needs a value", "Add 'value'."
    if row.dir and join(".", row.dir).split("/")[0] in ("", ".."):
        return "dir", f"'{row.dir}' is outside the repository", "Give a folder from its root."
    return None


def _pattern_problem(row: Row) -> tuple[str, str, str] | None:
    for pattern in row.files:
        if len(re.findall(r"\*+", pattern)) > MAX_WILDCARDS:
            return (
                "files",
                f"'{pattern}' is past the limit of {MAX_WILDCARDS} wildcards",
                "Split it into several.",
            )
        try:
            compile_pattern(pattern)
            compile_pattern(pattern.lower())
        except ValueError as error:
            return (
                "files",
                f"'{pattern}' is not a usable pattern: {error}",
                "Write it as in .gitignore.",
            )
    return None

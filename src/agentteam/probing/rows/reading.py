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

# A pattern becomes a regular expression, whose worst case grows with each wildcard.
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


class _Problem(NamedTuple):
    key: str
    """The key at fault."""
    cause: str
    hint: str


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
    rows: list[Row] = []
    for name in sorted(file.name for file in folder.glob("*")):
        if not name.lower().endswith((".yaml", ".yml")):
            continue
        path = f"{layout.OWN_PROBES}/{name}"
        rows += parse_rows(read_inside(repo.root, path), path)
        if sum(map(_count_terms, rows)) > MAX_OWN_TERMS:
            raise AgentteamError(
                f"takes this repository's rows past the limit of {MAX_OWN_TERMS} patterns "
                "and names",
                path=path,
                hint="Move some into a plugin.",
            )
    return rows


def _count_terms(row: Row) -> int:
    return sum(len(getattr(row, key)) for key in _LISTS)


def parse_rows(text: str, path: str, *, trusted: bool = False) -> list[Row]:
    """The rows of one file. The patterns of `trusted` rows are left for a test to check."""
    entries = parse_yaml(text, path, strict=True) or []
    if not isinstance(entries, list) or not all(isinstance(entry, YamlMap) for entry in entries):
        hint = "Write each as `- {kind: ..., value: ..., files: [...]}`."
        line = getattr(entries, "line", None)
        raise AgentteamError("must be a list of rows", path=path, line=line, hint=hint)
    rows = []
    for entry in entries:
        fields = {key: _field(entry, key, path) for key in entry if key != "kind"}
        row = Row(_kind(entry, path), **fields)
        problem = _problem(row)
        if problem is None and not trusted:
            problem = _pattern_problem(row)
        if problem:
            line = entry.lines.get(problem.key, entry.line)
            raise AgentteamError(problem.cause, path=path, line=line, hint=problem.hint)
        rows.append(row)
    return rows


def _kind(entry: YamlMap, path: str) -> str:
    kind = str(entry.get("kind") or "").strip()
    if kind not in KINDS:
        cause = f"unknown kind '{kind}'" if kind else "the row has no kind"
        line = entry.lines.get("kind", entry.line)
        raise AgentteamError(cause, path=path, line=line, hint=did_you_mean(kind, KINDS))
    return kind


def _field(entry: YamlMap, key: str, path: str) -> Any:
    given = entry[key]
    line = entry.lines[key]
    if key in _TEXTS:
        if _is_text(given):
            return given.strip()
        wanted = "text"
    elif key in _LISTS:
        items = given if isinstance(given, list) else [given]
        if all(map(_is_text, items)):
            return tuple(item.strip() for item in items)
        wanted = "text or a list of texts"
    else:
        hint = did_you_mean(key, _TEXTS + _LISTS)
        raise AgentteamError(f"unknown key '{key}'", path=path, line=line, hint=hint)
    hint = "Fill it in, in quotes."
    raise AgentteamError(f"'{key}' must be {wanted}", path=path, line=line, hint=hint)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _problem(row: Row) -> _Problem | None:
    if not any(getattr(row, sign) for sign in _SIGNS):
        hint = f"Give it one of: {', '.join(_SIGNS)}."
        return _Problem("kind", "the row looks for nothing", hint)
    for key in ("key", "contains"):
        if getattr(row, key) and not row.files:
            return _Problem(key, "'key' and 'contains' need files to look in", "Add 'files'.")
    if not row.value and row.kind not in PATH_KINDS:
        return _Problem("kind", f"a row of kind '{row.kind}' needs a value", "Add 'value'.")
    if row.dir and join(".", row.dir).split("/")[0] in ("", ".."):
        cause = f"'{row.dir}' is outside the repository"
        return _Problem("dir", cause, "Give a folder from its root.")
    return None


def _pattern_problem(row: Row) -> _Problem | None:
    for pattern in row.files:
        if len(re.findall(r"\*+", pattern)) > MAX_WILDCARDS:
            cause = f"'{pattern}' is past the limit of {MAX_WILDCARDS} wildcards"
            return _Problem("files", cause, "Split it into several.")
        try:
            compile_pattern(pattern)
            compile_pattern(pattern.lower())
        except ValueError as error:
            cause = f"'{pattern}' is not a usable pattern: {error}"
            return _Problem("files", cause, "Write it as in .gitignore.")
    return None

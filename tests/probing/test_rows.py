import json
import re

import pytest
import tomlkit

from agentteam.errors import AgentteamError
from agentteam.probing.engine import probe
from agentteam.probing.rows.matching import run_rows
from agentteam.probing.rows.reading import MAX_OWN_TERMS, builtin_rows, parse_rows
from agentteam.shipped import DATA
from tests.support.probing import package, workflow

OWN = ".agentteam/probes/ours.yaml"


def file_for(pattern, row, text):
    """A file that fits the pattern, and holds the text and the row's key."""
    path = re.sub(r"\*+", "x", pattern.lstrip("/"))
    if pattern.endswith("/"):
        path += "x.yml"
    if not row.key:
        return {path: text}
    data = "x"
    for key in reversed(row.key.split(".")):
        data = {key: data}
    if not path.endswith(".toml"):
        return {path: json.dumps(data)}
    content = tomlkit.dumps(data)
    if text:
        content += f"text = '''\n{text}\n'''\n"
    return {path: content}


def repositories_for(row):
    """One for each sign of the row."""
    first_text, *other_texts = row.contains or [""]
    for pattern in row.files:
        yield file_for(pattern, row, first_text)
    for text in other_texts:
        yield file_for(row.files[0], row, text)
    for name in row.dependency:
        yield {"package.json": package(devDependencies={name.replace("*", "x"): "1"})}
    for command in row.runs:
        yield workflow({"run": command})
    for action in row.uses:
        yield workflow({"uses": f"owner/{action}@v1"})


@pytest.mark.parametrize("row", builtin_rows(), ids=lambda row: f"{row.kind}-{row.value}")
def test_every_sign_of_every_row_finds_its_fact(row, make_repo):
    for files in repositories_for(row):
        facts = list(run_rows(make_repo(files), [row], in_tests=False))
        assert [(fact.kind, fact.value) for fact in facts] == [
            (row.kind, row.value or next(iter(files)))
        ], files
    assert not list(run_rows(make_repo({"README.md": "Hello."}), [row], in_tests=False))


@pytest.mark.parametrize(
    "file", sorted((DATA / "probes").glob("*.yaml")), ids=lambda file: file.name
)
def test_builtin_rows_pass_the_checks_that_a_repositorys_rows_must(file):
    assert parse_rows(file.read_text(encoding="utf-8"), file.name)


def test_own_rows_come_before_the_builtin_ones(make_repo):
    rows = """
        - {kind: test_command, value: ./verify, dir: app, files: app/verify}
        - {kind: spec_dir, value: notes/, files: notes/*.md}
        - {kind: release_doc, files: ops/*.md, contains: Ship It}
        - {kind: ci, value: home-made, files: ci.json, key: jobs.test}
    """
    files = {
        "app/verify": "",
        "notes/a.md": "",
        "notes/b.md": "",
        "ci.json": '{"jobs": {"test": 1,}} // ours',
        "ops/a.md": "# Intro\n# ship it",
        "ops/b.md": "",
        ".travis.yml": "",
    }
    facts = probe(make_repo({OWN: rows, **files}))
    assert facts.best("test_command").from_root == "cd app && ./verify"
    assert [(fact.value, fact.count) for fact in facts.all("spec_dir")] == [("notes", 2)]
    assert [(fact.value, fact.evidence[0].line) for fact in facts.all("release_doc")] == [
        ("ops/a.md", 2)
    ]
    assert facts.values("ci") == ["home-made", "travis"]


def test_rows_saved_on_windows_read_the_same(make_repo):
    rows = "\ufeff# ours\r\n- kind: ci\r\n  value: café \r\n  files: CI.txt\r\n".encode()
    assert probe(make_repo({".agentteam/probes/OURS.YML": rows, "ci.txt": ""})).values("ci") == [
        "café"
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "\n- {kind: doc_generatr, value: x, files: a}",
            ":2: unknown kind 'doc_generatr'. Did you mean 'doc_generator'?",
        ),
        ("- kind: ci\n  value: x\n  file: a", ":3: unknown key 'file'. Did you mean 'files'?"),
        ("- {value: x, files: a}", ":1: the row has no kind"),
        ("- {kind: ci, files: a}", ":1: a row of kind 'ci' needs a value"),
        ("- {kind: ci, value: x}", ":1: the row looks for nothing"),
        ("- {kind: ci, value: x, runs: a, key: b}", ":1: 'key' and 'contains' need files"),
        ("- {kind: ci, value: [x], files: a}", ":1: 'value' must be text"),
        ("- {kind: ci, value: x, files: [{a: b}]}", ":1: 'files' must be text or a list"),
        ("- {kind: ci, value: x, files: '!a'}", ":1: '!a' is not a usable pattern"),
        (
            "- {kind: ci, value: x, files: '*a*a*a*b'}",
            ":1: '*a*a*a*b' is past the limit of 3 wildcards",
        ),
        ("- {kind: ci, value: x, files: a, dir: ../b}", ":1: '../b' is outside the repository"),
        ("kind: ci", ":1: must be a list of rows"),
        ("- {kind: ci", "is not valid YAML"),
        ("- {kind: ci, value: x, files: a}\n" * (MAX_OWN_TERMS + 1), "past the limit of 500"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_row_is_an_error_that_says_where(rows, message, make_repo):
    with pytest.raises(AgentteamError) as caught:
        probe(make_repo({OWN: rows.encode()}))
    assert str(caught.value).startswith(OWN)
    assert message in str(caught.value)


def test_contains_is_text_and_never_a_regular_expression(make_repo):
    rows = "- {kind: ci, value: x, files: '*.txt', contains: '(a+)+$'}"
    assert probe(make_repo({OWN: rows, "a.txt": "a" * 99 + "!"})).values("ci") == []
    assert probe(make_repo({OWN: rows, "a.txt": "see (a+)+$"})).values("ci") == ["x"]


def test_rows_are_not_read_through_a_link_that_leaves_the_repository(make_repo, make_folder):
    repo = make_repo({".agentteam/config.toml": ""})
    (repo.root / ".agentteam/probes").symlink_to(make_folder({"a.yaml": "[]"}))
    with pytest.raises(AgentteamError, match="leads outside"):
        probe(repo)

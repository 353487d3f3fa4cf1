from pathlib import Path

import pytest

from agentteam.errors import AgentteamError
from agentteam.sources.address import parse_address

ROOT = Path("/company/shop")


def parse(source):
    return parse_address(source, start=ROOT / "src", root=ROOT)


@pytest.mark.parametrize(
    ("source", "url", "ref", "path"),
    [
        ("git+https://example.invalid/a.git", "https://example.invalid/a.git", "", ""),
        ("git+https://example.invalid:8/a@v1#x/y/", "https://example.invalid:8/a", "v1", "x/y"),
        ("git+https://example.invalid/@us/a", "https://example.invalid/@us/a", "", ""),
        ("git+ssh://git@example.invalid/a@team/x", "ssh://git@example.invalid/a", "team/x", ""),
        (
            "git+git@example.invalid:us/a.git@v2#r.yaml",
            "git@example.invalid:us/a.git",
            "v2",
            "r.yaml",
        ),
        ("git+file:///srv/a@main", "file:///srv/a", "main", ""),
        ("git+../../roles@main", "/company/roles", "main", ""),
    ],
)
def test_a_git_source_is_split_and_its_record_names_the_same(source, url, ref, path):
    address = parse(source)
    assert (address.url, address.ref, address.path) == (url, ref, path)
    assert parse_address(address.source, start=ROOT, root=ROOT) == address


@pytest.mark.parametrize(
    ("source", "recorded"),
    [
        ("git+https://me:secret@example.invalid/a@v1", "git+https://example.invalid/a@v1"),
        ("git+https://secret@example.invalid/a", "git+https://example.invalid/a"),
        ("git+https://:secret@example.invalid/a", "git+https://example.invalid/a"),
        ("git+https://me:sec@ret@example.invalid/a", "git+https://example.invalid/a"),
        ("git+ssh://git:secret@example.invalid/a", "git+ssh://git@example.invalid/a"),
        ("../roles.yaml", "roles.yaml"),
        ("../../agents/", "../agents"),
        ("/company/shop/agents", "agents"),
        ("/srv/agents", "/srv/agents"),
    ],
)
def test_the_record_has_no_credentials_and_leads_from_the_root(source, recorded):
    assert parse(source).source == recorded


@pytest.mark.parametrize(
    "source",
    [
        "git+ext::secret",
        "git+ext::https://example.invalid/secret",
        "git+fd::3",
        "git+--upload-pack=secret",
        "git+-secret:a",
        "git+example.invalid:-secret",
        "git+ssh://-secret/a",
        "git+ssh://%2dsecret/a",
        "git+ssh://-secret@example.invalid/a",
        "git+other://example.invalid/secret",
        "git+https://example.invalid/a@--secret",
        "git+https://example.invalid/a@main:secret",
        "git+https://example.invalid/a#../secret",
        "git+https://example.invalid/a?token=secret",
        "git+https://me:secret/x@example.invalid/a",
        "git+https://me:secret#x@example.invalid/a",
        "git+https://example.invalid/a\nsecret",
        "https://me:secret@example.invalid/a",
        "git+",
        "",
        pytest.param("a" * 2001, id="long"),
    ],
)
def test_anything_else_is_refused_without_being_repeated(source):
    with pytest.raises(AgentteamError) as refusal:
        parse(source)
    assert "secret" not in str(refusal.value)

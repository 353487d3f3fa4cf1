import pytest

from agentteam.commands.catalogue import built_in, with_own_tools
from agentteam.commands.reading import parse_catalogue, shipped_files
from agentteam.commands.test_files import fits_rule, is_test_path
from agentteam.errors import AgentteamError


def test_every_rule_for_test_files_holds_for_its_examples():
    entries = []
    for data in shipped_files().values():
        entries += data.get("test_files", [])
    for entry, rule in zip(entries, built_in().test_files, strict=True):
        assert "match" in entry or not (rule.names or rule.folders), entry
        for path in entry.get("match", []):
            assert fits_rule(rule, path), path
        for path in entry.get("not_match", []):
            assert not is_test_path(built_in(), path), path


def test_a_repository_can_name_its_own_tests():
    own = parse_catalogue("test_files: [{names: ['*.check'], folders: [/qa]}]", "tools.yaml")
    for path in ("src/cart.check", "qa/", "qa/cart.py"):
        assert is_test_path(with_own_tools(own), path)
        assert not is_test_path(built_in(), path)


@pytest.mark.parametrize("key", ["matches", "inline_matches"])
def test_a_repository_may_not_give_a_regular_expression(key):
    with pytest.raises(AgentteamError, match="only the built-in catalogue"):
        parse_catalogue(f"test_files: [{{names: ['*.check'], {key}: a+}}]", "tools.yaml")

import json

import pytest
import yaml
from jsonschema import Draft7Validator

from agentteam.claude_code.tools import TOOLS
from agentteam.probing.facts import KINDS
from agentteam.shipped import DATA
from agentteam.team.model import ACCESS_LEVELS
from agentteam.team.role_entry import ROLE_KEYS


@pytest.fixture
def schema(cli):
    return json.loads(cli("roles", "--schema").out)


@pytest.mark.parametrize("name", ["roles.yaml", "workflows.yaml"])
def test_the_built_in_library_fits(schema, name):
    Draft7Validator.check_schema(schema)
    library = yaml.safe_load((DATA / name).read_bytes())
    assert list(Draft7Validator(schema).iter_errors(library)) == []


def test_a_misspelt_key_does_not_fit(schema):
    assert not Draft7Validator(schema).is_valid({"roles": [{"name": "coder", "modle": "opus"}]})


@pytest.mark.parametrize(
    ("library", "is_valid"),
    [
        ("roles: [{name: coder, triggers_on: a.js}]", True),
        ("roles: [{name: coder, triggers_on: {fact: ci}}]", True),
        ("roles: [{name: coder, triggers_on: null}]", True),
        ("workflows: [{name: a, description: b, steps: [{role: coder}]}]", True),
        ("workflows: [{name: a, steps: [{role: coder}]}]", False),
        ("workflows: [{name: a, description: b, steps: []}]", False),
        ("workflows: [{name: a, description: b, corrections: 0, steps: [{role: coder}]}]", False),
    ],
)
def test_it_agrees_with_the_loader(schema, cli, make_folder, library, is_valid):
    assert Draft7Validator(schema).is_valid(yaml.safe_load(library)) == is_valid
    assert (cli("roles", make_folder({".agentteam/roles.yaml": library})).code == 0) == is_valid


def test_it_knows_the_same_names_as_the_loader(schema):
    role = schema["definitions"]["role"]["properties"]
    assert set(role) == set(ROLE_KEYS)
    assert role["access"]["enum"] == list(ACCESS_LEVELS)
    assert role["tools"]["items"]["anyOf"][0]["enum"] == list(TOOLS)
    assert schema["definitions"]["trigger"]["anyOf"][2]["properties"]["fact"]["enum"] == list(KINDS)

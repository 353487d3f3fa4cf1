"""The catalogue's format: the shipped files, a repository's own, and the schema for editors."""

import json
from pathlib import Path
from typing import get_args

import jsonschema
import pytest
import yaml

from agentteam.commands.catalogue import built_in, with_own_tools
from agentteam.commands.classify import classify
from agentteam.commands.effects import MEANINGS
from agentteam.commands.model import RECORD_OF_KEY, CatalogueFile
from agentteam.commands.reading import (
    MAX_OWN_CHARACTERS,
    PLACEHOLDERS,
    annotations_of,
    own_tools,
    shipped_files,
)
from agentteam.errors import AgentteamError
from scripts.tools_schema import schema

CHECKOUT = Path(__file__).parents[2]
OWN = """\
tools:
  - programs: [anvil]
    rules:
      - {subcommands: [test], does: [test], any_arguments: true}
"""


def read(tmp_path, text):
    (tmp_path / ".agentteam").mkdir(exist_ok=True)
    (tmp_path / ".agentteam/tools.yaml").write_bytes(text.encode())
    return own_tools(tmp_path)


def test_the_schema_is_current():
    assert json.loads((CHECKOUT / "tools.schema.json").read_text()) == schema()


def test_the_schema_takes_what_the_reader_takes():
    validator = jsonschema.Draft202012Validator(schema())
    validator.validate(yaml.safe_load(OWN))
    validator.validate(yaml.safe_load((CHECKOUT / "probes/tools/python.yaml").read_text()))
    assert not validator.is_valid(yaml.safe_load(OWN.replace("does: [test]", "does: [tests]")))


def test_each_key_holds_the_record_that_its_annotation_names():
    records = {CatalogueFile, *RECORD_OF_KEY.values()}
    for kind in records:
        for key, annotation in annotations_of(kind).items():
            named = records.intersection([annotation, *get_args(annotation)])
            expected = {RECORD_OF_KEY[key]} if key in RECORD_OF_KEY else set()
            assert named == expected, f"{kind.__name__}.{key}"


def test_a_program_or_an_action_is_described_in_one_file():
    homes = {}
    for name, data in shipped_files().items():
        for tool in data.get("tools", []):
            for program in tool["programs"] + tool.get("aliases", []):
                homes.setdefault(program, set()).add(name)
    assert {program: names for program, names in homes.items() if len(names) > 1} == {}
    actions = [name for action in built_in().actions for name in action.uses]
    assert len(actions) == len(set(actions))


def test_usual_commands_name_known_ecosystems():
    named = {usual.ecosystem for tool in built_in().tools_with("usual") for usual in tool.usual}
    assert named - {""} <= set(built_in().ecosystems)


@pytest.mark.parametrize(
    "saved", ["\ufeff" + OWN, OWN.replace("\n", "\r\n"), OWN.replace("does: [test]", "does: Test")]
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, OWN)


def test_an_empty_file_adds_nothing(tmp_path):
    assert read(tmp_path, "# Nothing yet.\n") == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN.replace("rules", "rulez"), ":3: an entry of 'tools' has the unknown key 'rulez'. Did"),
        (OWN.replace("does: [test]", "does: [tests]"), ":4: unknown effect 'tests'. Did you mean"),
        (OWN.replace("does: [test], ", ""), ":4: an entry of 'rules' has no 'does'"),
        (OWN.replace("true", "sure"), ":4: 'any_arguments' must be true or false"),
        (OWN + "    programs: [other]\n", ":5: has the key 'programs' twice"),
        (OWN + "    usual: [{run: anvil test}]\n", ":5: the command would be offered in every"),
        (OWN + '    usual: [{run: "a\\nb", ecosystem: go}]\n', ":5: 'run' must be one line"),
        (OWN + '    usual: [{run: "{x}", ecosystem: go}]\n', ":5: unknown placeholder '{x}'"),
        (OWN + "    usual: [{run: a, when: [{contains: x}]}]\n", ":5: a sign needs exactly one"),
        (OWN + "    usual: [{run: a, when: [{file: x, matches: y}]}]\n", ":5: only the built-in"),
        ("- anvil\n", "the file must be a mapping"),
        ("#" * (MAX_OWN_CHARACTERS + 1), "is over the limit of 100,000 characters"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(AgentteamError) as error:
        read(tmp_path, text)
    assert str(error.value).startswith(".agentteam/tools.yaml")
    assert message in str(error.value)


def test_own_rules_go_before_the_shipped_ones_and_keep_the_rest(tmp_path):
    text = "tools: [{programs: [cargo], rules: [{subcommands: [build], does: [deploy]}]}]"
    catalogue = with_own_tools(read(tmp_path, text))
    assert classify(catalogue, ["cargo", "build"]).does == ("deploy",)
    assert classify(catalogue, ["cargo", "-q", "test"]).does == ("test",)
    assert classify(built_in(), ["cargo", "build"]).does == ("build",)


def test_the_manual_explains_every_effect_and_placeholder():
    manual = (CHECKOUT / "docs/catalogue.md").read_text()
    assert [name for name, text in MEANINGS.items() if f"| `{name}` | {text} |" not in manual] == []
    assert [name for name in PLACEHOLDERS if f"`{{{name}}}`" not in manual] == []

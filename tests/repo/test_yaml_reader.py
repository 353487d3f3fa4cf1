import pytest

from agentteam.errors import AgentteamError
from agentteam.repo.yaml_reader import parse_yaml


def test_scalars_stay_text_and_tags_are_ignored():
    text = "on: push\npython: 3.10\na: !reference [x, y]\nb: !!python/name:os.system\n"
    assert parse_yaml(text, "ci.yml") == {"on": "push", "python": "3.10", "a": ["x", "y"], "b": ""}


def test_strict_gives_types_to_bare_scalars_only():
    assert parse_yaml("[1, '1', true, no, ~, 1.5]", "f", strict=True) == [
        1,
        "1",
        True,
        "no",
        None,
        "1.5",
    ]


@pytest.mark.parametrize("strict", [False, True])
def test_merge_keys_yield_to_the_mapping_s_own(strict):
    text = "base: &base {a: x, b: x}\njob:\n  a: own\n  <<: *base\n  b: later\n"
    assert parse_yaml(text, "f", strict=strict)["job"] == {"a": "own", "b": "later"}


def test_mappings_know_their_lines():
    jobs = parse_yaml("# comment\njobs:\n  a: 1\n\n  b: 2\n", "f")["jobs"]
    assert (jobs.line, jobs.lines) == (3, {"a": 3, "b": 5})


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
DEEP_BY_ALIAS = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 200))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: [\n", "f:3: is not valid YAML"),
        ("a: 1\na: 2\n", "f:2: has the key 'a' twice"),
        ("a: 1\n---\nb: 2\n", "f:3: holds a second YAML document"),
        ("a: &a [*a]\n", "unknown alias"),
        ("a: \x00", "is not valid YAML"),
        ("[" * 100_000, "nested deeper than the limit|maximum nesting depth"),
        (DEEP_BY_ALIAS, "nested deeper than the limit"),
        (BOMB, "expands to more than the limit"),
    ],
    ids=["syntax", "repeat", "documents", "cycle", "control", "deep", "deep by alias", "bomb"],
)
def test_refusals_name_the_place_and_cause(text, message):
    with pytest.raises(AgentteamError, match=message):
        parse_yaml(text, "f", strict=True)


@pytest.mark.parametrize(
    ("text", "fault"), [("a:\n\tb: c\n", "not tabs"), ("- a:\xa0b\n  c: d\n", "no-break space")]
)
def test_a_fault_that_cannot_be_seen_is_named(text, fault):
    with pytest.raises(AgentteamError, match=fault):
        parse_yaml(text, "a.yml")

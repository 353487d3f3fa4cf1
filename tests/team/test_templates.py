import pytest

from agentteam.errors import AgentteamError
from agentteam.team.templates import render

VARIABLES = {"test_command": "a `b`", "all": {"ci": ["x", "y"]}}


def test_code_spans_cannot_be_closed_by_their_text():
    assert (
        render("{{ test_command | code }}, {{ all.ci | code }}", VARIABLES)
        == "`` a `b` ``, `x` and `y`"
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{{ test_comand }}", "Did you mean 'test_command'"),
        ("{{ test_command | cod }}", "Did you mean 'code'"),
        ("{{ all.nothing }}", "cannot be filled in"),
        ("{% if %}", "is not valid Jinja"),
        ("{{ test_command.__class__.__mro__ }}", "unsafe"),
        ("{{ test_command.ljust(9999999999) }}", "may not use a method"),
        ("{{ 9 ** 9999999999 }}", "may not use arithmetic"),
        ("{% include '/etc/passwd' %}", "may not use Jinja's Include"),
        ("{% set a = test_command ~ test_command %}", "may not use Jinja's Assign"),
        ("{% for a in 'ab' %}{% for b in 'ab' %}{% endfor %}{% endfor %}", "a loop inside a loop"),
        ("{{ test_command" + " | listed" * 30 + " }}", "more than four filters"),
        (
            "{% for a in '" + "a" * 3000 + "' %}" + "b" * 3000 + "{% endfor %}",
            "more than the limit",
        ),
        ("{{ " + "(" * 3000 + " }}", "cannot be filled in"),
        ("a" * 9000, "longer than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_template_can_neither_escape_nor_run_long(source, message):
    with pytest.raises(AgentteamError, match=message):
        render(source, VARIABLES)

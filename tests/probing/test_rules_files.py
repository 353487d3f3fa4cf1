import pytest

from agentteam.probing.engine import probe
from agentteam.probing.guides.quotes import binding_rules

RULE = "Never edit generated files by hand."
WITH_ABBREVIATION = "Do not add dependencies, e.g. `left-pad`, for one function."


def test_top_and_nested_rules_files(make_repo):
    names = (
        "docs/contributing.rst",
        ".github/Contributing.md",
        ".claude/CLAUDE.md",
        "CLAUDE.example.md",
    )
    nested = (
        "web/AGENTS.md",
        "api/.claude/CLAUDE.md",
        "docs/dev/contributing.md",
        "docs/api/agents.md",
    )
    files = {path: f"Text of {path}." for path in (*names, *nested, "examples/a/CLAUDE.md")}
    facts = probe(make_repo({"AGENTS.md": "", **files}))
    assert facts.values("rules_file") == [
        ".claude/CLAUDE.md",
        ".github/Contributing.md",
        "docs/contributing.rst",
        "AGENTS.md",
    ]
    assert [(fact.value, fact.dir) for fact in facts.all("nested_rules_file")] == [
        ("web/AGENTS.md", "web"),
        ("api/.claude/CLAUDE.md", "api"),
    ]


def test_a_rule_cites_its_line_and_a_copied_or_nested_file_adds_none(make_repo):
    text = f"# Notes\r\n\r\n- {RULE}\r\n".encode("utf-8-sig")
    facts = probe(
        make_repo(
            {"CLAUDE.md": text, "AGENTS.md": text, "web/AGENTS.md": "Components must have tests."}
        )
    )
    assert [
        (fact.value, fact.dir, fact.evidence[0].path, fact.evidence[0].line)
        for fact in facts.all("rule")
    ] == [
        (RULE, ".", "AGENTS.md", 3),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Thanks! Every new\nfunction must have tests. Enjoy.",
            "Every new function must have tests.",
        ),
        (
            "- **Types:** Never use `any` in a [public API](api.md)",
            "Never use `any` in a public API.",
        ),
        ("Style\n-----\n\nUse ``Path`` instead of strings.", "Use `Path` instead of strings."),
        (WITH_ABBREVIATION, WITH_ABBREVIATION),
    ],
)
def test_a_rule_is_quoted_as_one_whole_sentence(text, expected):
    assert [sentence for _, sentence in binding_rules(text)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "You must follow our code of conduct.",
        "Do not hesitate to ask questions about the code.",
        "All new files must have the following:",
        "This must be done in every test file.",
        "Never do it in a test file.",
        "You must install the dependencies.",
        "Add the option to `settings.py`.",
        "## Reporting\n\nNever paste code without tests.",
        f"```\n{RULE}\n```",
        f"~~~~\n{RULE}\n~~~~",
        f"For example:\n\n    {RULE}",
        f"<!--\n{RULE}\n-->",
        f"| {RULE} |",
        "Never edit " + "very " * 50 + "long files.",
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_worth_quoting(text):
    assert binding_rules(text) == []


def test_a_sample_inside_a_longer_fence_is_no_rule(make_repo):
    text = f"````markdown\n```\n{RULE}\n```\n````\n\nComponents must have tests.\n"
    facts = probe(make_repo({"CONTRIBUTING.md": text}))
    assert facts.values("rule") == ["Components must have tests."]


@pytest.mark.parametrize(
    ("name", "heading"), [("CONTRIBUTING.rst", "{}\n~~~~~~~~~"), ("CONTRIBUTING.adoc", "== {}")]
)
def test_the_headings_of_other_formats_are_read(name, heading, make_repo):
    sections = [heading.format("Reporting"), "Components must have tests."]
    sections += [heading.format("Code"), RULE]
    assert probe(make_repo({name: "\n\n".join(sections)})).values("rule") == [RULE]


def test_the_two_strongest_rules_win_and_keep_their_order():
    text = f"- Code should be covered by tests.\n- All errors must be logged in code.\n- {RULE}"
    assert binding_rules(text) == [(2, "All errors must be logged in code."), (3, RULE)]

import pytest

from agentteam.probing.projects.languages import SUFFIXES, languages
from tests.support.probing import sources


@pytest.mark.parametrize(
    "language", [language for language, suffixes in SUFFIXES.items() if suffixes]
)
def test_every_suffix_names_its_language(language, make_repo):
    for suffix in SUFFIXES[language]:
        assert languages(make_repo(sources("src", suffix.upper(), 2))) == [language]


@pytest.mark.parametrize(
    "crowd",
    [
        sources("docs", "js", 30),
        sources("notes", "md", 30),
        sources(".claude/skills/a", "py", 30),
        sources("tests/fixtures", "js", 30),
        sources("scripts", "sh", 10),
        sources("static/libs", "js", 7),
        sources("src", "min.js", 30),
    ],
    ids=lambda crowd: next(iter(crowd)),
)
def test_the_commonest_file_type_need_not_be_the_language(crowd, make_repo):
    assert languages(make_repo(sources("src", "go", 5) | crowd)) == ["go"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (sources("include", "h", 9) | sources("src", "cc", 1), ["cpp"]),
        (sources("include", "h", 9) | sources("src", "c", 1), ["c"]),
        (sources("src", "vue", 9) | sources("src", "ts", 1), ["typescript"]),
        ({"chart/Chart.yaml": "", "chart/templates/a.yaml": ""}, ["helm"]),
        ({"bin/tool": "#!/usr/bin/env bash\n"}, ["shell"]),
        (sources("text", "md", 20) | {"build.py": ""}, ["markdown", "python"]),
        (sources("api", "go", 5) | sources("web", "ts", 9), ["typescript", "go"]),
    ],
)
def test_languages_that_a_suffix_does_not_settle(files, expected, make_repo):
    assert languages(make_repo(files)) == expected

"""Oldest versions, bans, layer rules, dependencies, translations and licence headers."""

import pytest

from agentteam.commands.model import BanRule, OldestVersion, record
from agentteam.commands.reading import parse_catalogue, shipped_files
from agentteam.errors import AgentteamError
from agentteam.probing.conventions.bans import bans_in
from agentteam.probing.conventions.versions import versions_in
from agentteam.probing.engine import probe
from agentteam.repo.javascript import literals_in
from tests.support.probing import GO, PYTHON, RUST, node, package, sources, values, within

SHIPPED = shipped_files()
VERSIONS = [record(OldestVersion, entry) for entry in SHIPPED["versions"]["oldest_versions"]]
BAN_RULES = [record(BanRule, entry) for entry in SHIPPED["bans"]["ban_rules"]]


def placed(repo, kind):
    return [(fact.value, fact.dir) for fact in probe(repo).all(kind)]


@pytest.mark.parametrize("entry", VERSIONS, ids=lambda entry: entry.name)
def test_the_examples_of_each_version(entry):
    assert entry.match
    assert entry.not_match
    for text in entry.match:
        oldest, _line = min(versions_in(entry, text))
        assert oldest[0] == 11  # Every example in the catalogue declares this major version.
    for text in entry.not_match:
        assert versions_in(entry, text) == []


@pytest.mark.parametrize("saved", ["{}\n", "\ufeff{}\r\n"])
def test_the_lower_bound_is_told_without_its_patch_level(make_repo, saved):
    manifest = saved.format('[project]\nrequires-python = "!=3.8.*, >=3.9.2, <4"')
    assert values(make_repo({**PYTHON, "pyproject.toml": manifest}), "oldest_version") == [
        "Python 3.9"
    ]


def test_projects_that_differ_each_have_their_own_version(make_repo):
    old = within("old", {**GO, "go.mod": "module a\ngo 1.20\n"})
    new = within("new", {**GO, "go.mod": "module b\ngo 1.24.1\n"})
    assert placed(make_repo(old | new), "oldest_version") == [
        ("Go 1.24", "new"),
        ("Go 1.20", "old"),
    ]


def test_the_version_of_a_helper_is_not_the_product_s(make_repo):
    tool = {"tools/go.mod": "module a\ngo 1.24\n", "tools/a.go": ""}
    assert values(make_repo({**PYTHON, **tool}), "oldest_version") == []


@pytest.mark.parametrize("rule", BAN_RULES, ids=lambda rule: rule.keys[0])
def test_the_examples_of_each_ban_rule(make_repo, rule):
    """Every example that matches bans `old.api`."""

    def banned(text):
        bans = bans_in(make_repo({rule.paths[0]: text}), rule, rule.paths[0])
        return [ban.name for ban in bans if ban.name]

    assert {tuple(banned(text)) for text in rule.match} == {("old.api",)}
    assert {tuple(banned(text)) for text in rule.not_match} == {()}


def test_a_ban_keeps_its_scope_and_its_replacement(make_repo):
    config = """
    export default defineConfig(base, // Don't {
      {files: ['**/*.ts'], rules: {'no-restricted-globals': ['error', 'Buffer']}},
      {files: ['src/ui/**'], rules: {'no-restricted-imports': [
        'error', {name: 'axios', message: 'Use `ky` instead.'}]}},
      {files: [SERVER], rules: {'no-restricted-imports': ['error', 'react']}},
      /* {rules: {'no-restricted-imports': ['error', 'fs']}} */
    )"""
    facts = probe(make_repo({**node({}), "eslint.config.mjs": config})).all("banned_api")
    assert [(fact.value, fact.paths, fact.detail) for fact in facts] == [
        ("Buffer", (), ""),
        ("axios", ("src/ui/**",), "ky"),
    ]


@pytest.mark.parametrize(("list_name", "found"), [("enable", ["io/ioutil"]), ("disable", [])])
def test_a_linter_that_is_turned_off_bans_nothing(make_repo, list_name, found):
    config = f"""
linters:
  {list_name}:
    - govet  # {"- a " * 50}
    - depguard
  settings: {{depguard: {{rules: {{main: {{deny: [pkg: io/ioutil]}}}}}}}}
"""
    assert values(make_repo({**GO, ".golangci.yml": config}), "banned_api") == found


def test_many_bans_are_one_pointer(make_repo):
    config = f"disallowed-methods = {[f'std::fs::a{number}' for number in range(6)]}"
    facts = probe(make_repo({**RUST, "clippy.toml": config}))
    assert (facts.values("banned_api"), facts.values("ban_list")) == ([], ["clippy.toml"])


@pytest.mark.parametrize("text", ["[" * 100_000, "'" + "a" * 100_000, "/*" * 50_000, "})]: ,"])
def test_a_broken_script_is_read_without_an_error(text):
    assert isinstance(literals_in(text), list)


@pytest.mark.parametrize(
    ("path", "text", "is_rules"),
    [
        ("pyproject.toml", "[[tool.importlinter.contracts]]\nname = 'a'\n", True),
        ("pyproject.toml", "[dependency-groups]\ndev = ['import-linter']\n", False),
        ("deptrac.yaml", "deptrac: {}\n", True),
        ("src/test/java/ArchitectureTest.java", "import com.tngtech.archunit.A;\n", True),
        (".eslintrc.json", '{"depConstraints": [{"sourceTag": "scope:web"}]}', True),
        (".eslintrc.json", '{"depConstraints": [{"sourceTag": "*"}]}', False),
    ],
)
def test_layer_rules(make_repo, path, text, is_rules):
    assert (values(make_repo({path: text}), "layer_rules") == [path]) is is_rules


@pytest.mark.parametrize(
    ("files", "commands"),
    [
        ({**PYTHON, "uv.lock": ""}, [("uv add NAME", ".")]),
        ({**PYTHON, "poetry.lock": ""}, [("poetry add NAME", ".")]),
        ({**node({}, folder="web"), "web/yarn.lock": ""}, [("yarn add NAME", "web")]),
        ({**GO, "vendor/modules.txt": ""}, [("go get NAME && go mod tidy && go mod vendor", ".")]),
        (node({}), []),
        (GO, []),
        (RUST, []),
    ],
)
def test_adding_a_dependency_is_told_where_the_default_is_wrong(make_repo, files, commands):
    assert placed(make_repo(files), "add_dependency_command") == commands


def test_a_workspace_with_a_catalog(make_repo):
    files = {
        "package.json": package(),
        "pnpm-workspace.yaml": "packages: [packages/*]\ncatalog:\n  zod: ^4\n",
        **node({}, folder="packages/a"),
    }
    facts = probe(make_repo(files))
    assert facts.values("add_dependency_command") == ["pnpm --filter PACKAGE add NAME"]
    assert facts.values("dependency_catalog") == ["pnpm-workspace.yaml"]


@pytest.mark.parametrize(
    ("paths", "source"),
    [
        ("src/i18n/en.json src/i18n/en-GB.json src/i18n/pt-BR.json", "src/i18n/en.json"),
        ("locales/en/a.json locales/en/b.json locales/de/a.json", "locales/en"),
        ("lang/a.en.xlf lang/b.en.xlf lang/a.de.xlf", "lang/*.en.xlf"),
        ("res/values/strings.xml res/values-fr/strings.xml", "res/values/strings.xml"),
        ("src/messages.properties src/messages_de.properties", "src/messages.properties"),
        ("App/Text.resx App/Text.de.resx", "App/Text.resx"),
        ("lib/l10n/app_en.arb lib/l10n/app_es.arb", "lib/l10n/app_en.arb"),
        ("A/en.lproj/A.strings A/ja.lproj/A.strings", "A/en.lproj/A.strings"),
        ("config/locales/en.yml", None),
        ("tests/locales/en.json tests/locales/de.json", None),
    ],
)
def test_the_source_of_the_translations(make_repo, paths, source):
    found = values(make_repo(dict.fromkeys(paths.split(), "")), "translation_source")
    assert found == ([source] if source else [])


@pytest.mark.parametrize(("listed", "owner"), [("/i18n/en.json", "Crowdin"), ("/docs/*.md", "")])
def test_a_platform_owns_only_the_files_that_it_lists(make_repo, listed, owner):
    files = {"i18n/en.json": "", "i18n/de.json": "", "crowdin.yml": f"files: [source: {listed}]"}
    assert probe(make_repo(files)).best("translation_source").detail == owner


def test_extracted_catalogs_are_no_source(make_repo):
    files = {"locales/en/a.po": "", "locales/de/a.po": "", "lingui.config.ts": ""}
    facts = probe(make_repo(files))
    assert facts.values("translation_source") == []
    assert facts.values("translation_catalogs") == ["locales"]
    assert facts.values("translation_library") == ["Lingui"]


def test_translated_docs_mirror_the_original(make_repo):
    other = {f"docs/it/{name}.md": "" for name in ("laptops", "mail", "vpn")}
    repo = make_repo({**sources("docs", "md", 3), **sources("docs/ja", "md", 3), **other})
    assert probe(repo).best("translated_docs").paths == ("docs/ja",)


@pytest.mark.parametrize(("bare", "found"), [(0, ["*.go"]), (3, [])])
def test_a_licence_header_on_nearly_every_file(make_repo, bare, found):
    files = dict.fromkeys(sources("a", "go", 8), "// SPDX-License-Identifier: MIT\n")
    assert values(make_repo({**files, **sources("b", "go", bare)}), "licence_header") == found


def test_a_repository_may_not_bring_a_regular_expression():
    text = "test_languages: [{suffixes: [x], import_matches: '(a+)+b'}]"
    with pytest.raises(AgentteamError, match="only the built-in catalogue may use"):
        parse_catalogue(text, "tools.yaml")

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import package, sources, values


def folders(repo, kind):
    return {fact.value: fact.count for fact in probe(repo).all(kind)}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            sources("Documentation", "md", 2) | sources("Documentation/deep", "rst", 1),
            {"Documentation": 3},
        ),
        (sources("site/content", "md", 3), {"site": 3}),
        (sources("vignettes", "Rmd", 3), {"vignettes": 3}),
        (sources("packages/docs", "mdx", 3), {"packages/docs": 3}),
        (sources("docs", "html", 9) | sources("docs", "png", 3), {}),
        (sources("doc", "go", 3) | {"doc/README.md": ""}, {}),
        (sources("site", "ts", 9) | {"site/notes.md": ""}, {}),
        (
            sources("tests/docs", "md", 3)
            | sources(".claude/docs", "md", 3)
            | sources(".", "md", 9),
            {},
        ),
        ({"docs/CLAUDE.md": "", "docs/CODE_OF_CONDUCT.md": "", "docs/use.md": ""}, {"docs": 1}),
    ],
)
def test_docs_folders(files, expected, make_repo):
    assert folders(make_repo(files), "docs_dir") == expected


@pytest.mark.parametrize(
    "folder",
    [
        "prds",
        "specs",
        "RFCs",
        "proposals",
        "docs/adr",
        "docs/design",
        "docs/tech_specs",
        "doc/arch/decisions",
        ".kiro/specs",
    ],
)
def test_spec_folders(folder, make_repo):
    files = sources(folder, "md", 2) | {f"{folder}/done/a.md": "", f"{folder}/README.md": ""}
    assert folders(make_repo(files | {f"{folder}/0000-template.md": ""}), "spec_dir") == {folder: 3}


def test_numbered_documents_are_specs_under_any_name(make_repo):
    proposals = {f"text/000{n}-idea.md": "# Motivation" for n in range(1, 7)}
    assert folders(make_repo(proposals), "spec_dir") == {"text": 6}


def test_documents_named_as_decisions_need_no_long_series(make_repo):
    files = {
        "docs/arch/ADR-001-a.md": "",
        "docs/arch/adr-002-b.md": "",
        "docs/arch/overview.md": "",
    }
    assert values(make_repo(files), "spec_dir") == ["docs/arch"]


def test_a_spec_tools_folder_counts_once(make_repo):
    assert values(
        make_repo({"openspec/specs/a/spec.md": "", "openspec/changes/b/plan.md": ""}), "spec_dir"
    ) == ["openspec"]


@pytest.mark.parametrize(
    "files",
    [
        sources("spec", "rb", 5) | {"spec/notes.md": ""},
        {
            "specs/openapi.yaml": "",
            "designs/.gitkeep": "",
            "rfcs/README.md": "",
            "docs/decisions.md": "",
        },
        sources("skills/kit/prd", "md", 3),
        sources("src/main/kotlin/spec", "md", 3),
        {f"blog/2025-01-0{day}-news.md": "" for day in range(1, 7)},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_only_sounds_like_a_spec_folder(files, make_repo):
    assert values(make_repo(files), "spec_dir") == []


@pytest.mark.parametrize(
    ("files", "kind", "expected"),
    [
        ({"ChangeLog": "", "docs/changelog.md": ""}, "changelog", ["ChangeLog"]),
        ({"HISTORY.rst": "1.2.0\n+++++"}, "changelog", ["HISTORY.rst"]),
        (
            {"docs/about/release-notes.md": "## v0.3.1"},
            "changelog",
            ["docs/about/release-notes.md"],
        ),
        (
            {"docs/history.md": "# Chat history", "docs/config/publish/changelog.md": "# Options"},
            "changelog",
            [],
        ),
        ({"docs/releasing.md": ""}, "release_doc", ["docs/releasing.md"]),
        ({"dev/docs/release-process.md": ""}, "release_doc", ["dev/docs/release-process.md"]),
        (
            {"CONTRIBUTING.md": "# Help\n\n## Making a release\n"},
            "release_doc",
            ["CONTRIBUTING.md"],
        ),
        ({"docs/features/publishing.md": "", "README.md": "## Releases\n"}, "release_doc", []),
        ({"ARCHITECTURE.md": ""}, "architecture_doc", ["ARCHITECTURE.md"]),
        ({"db/migrate/20250101_add.rb": "add_column"}, "migrations_dir", ["db/migrate"]),
        (
            {"prisma/migrations/20250101_add/migration.sql": ""},
            "migrations_dir",
            ["prisma/migrations"],
        ),
        ({"docs/migration/v2.md": "", "src/migrations/runner.py": ""}, "migrations_dir", []),
    ],
)
def test_landmarks(files, kind, expected, make_repo):
    assert values(make_repo(files), kind) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"support/mkdocs.yml": ""}, ["mkdocs"]),
        ({"mkdocs.yml": "", "requirements-docs.txt": "zensical"}, ["zensical"]),
        (
            {"web/package.json": package(dependencies={"next": "15", "fumadocs-ui": "1"})},
            ["fumadocs"],
        ),
        (
            {
                "tests/books/a/book.toml": "",
                "examples/a/mkdocs.yml": "",
                "docs/guide/_category_.yml": "",
            },
            [],
        ),
        ({"app/conf.py": "DEBUG = True", "config.toml": "port = 1", "astro.config.mjs": ""}, []),
        ({"build.gradle.kts": '// id("org.jetbrains.dokka")'}, []),
    ],
)
def test_doc_generators(files, expected, make_repo):
    assert values(make_repo(files), "doc_generator") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("## Releasing\n\nTag it.\n", ["CONTRIBUTING.md"]), ("```sh\n# releasing\nmake\n```\n", [])],
)
def test_a_section_on_releasing_needs_a_real_heading(text, expected, make_repo):
    assert values(make_repo({"CONTRIBUTING.md": text}), "release_doc") == expected

import re

import pytest

from agentteam.context.draft import draft
from agentteam.context.line import COMMANDS, FINISHING, RELATED
from agentteam.probing.engine import probe
from agentteam.repo.repo import Repo
from agentteam.team.model import Config
from tests.support.histories import add_commits
from tests.support.probing import sources
from tests.support.repos import commit_all, git, write_files

PROJECT = {"pyproject.toml": "[project]\nname = 'shop'\n", "shop/__init__.py": ""}


def drafted(root, **choices):
    repo = Repo(root)
    return draft(repo, probe(repo), Config(**choices))


def lines(root, title, **choices):
    return [line.text for line in drafted(root, **choices).lines[title]]


def pitfalls(root):
    return [re.sub(r" \([0-9a-f]{7}\)", "", each.text) for each in drafted(root).pitfalls]


@pytest.fixture
def with_history(make_git):
    def make(commits, files=None):
        root = make_git(PROJECT | (files or {}))
        add_commits(root, commits)
        return root

    return make


def test_a_command_of_a_part_is_typed_at_the_root(make_folder):
    root = make_folder(
        {"api/go.mod": "module api\n", "api/a.go": "", "api/a_test.go": "func TestA() {}"}
    )
    assert lines(root, COMMANDS)[0] == "Test: `cd api && go test ./...` (from `api/go.mod`)"


MONEY_FIXES = [
    ("Fix rounding of refunds to cents (#12)", ["shop/money.py", "tests/test_money.py"]),
    ("SHOP-7: fix(money): reject `negative` totals", ["shop/money.py", "shop/cart.py"]),
    ("🐛 Fix taxes counted twice. Closes #9", ["shop/money.py", "tests/money.snap"]),
]


def test_fixes_that_recur_come_with_their_test(with_history):
    assert pitfalls(with_history([*MONEY_FIXES, *[("Work", ["shop/cart.py"])] * 10])) == [
        "`shop/money.py`: `Fix taxes counted twice`, `fix(money): reject negative totals`,"
        " `Fix rounding of refunds to cents`; tested in `tests/test_money.py`"
    ]


@pytest.mark.parametrize(
    "commits",
    [
        MONEY_FIXES[:2],
        [*MONEY_FIXES, *[("Work", ["shop/money.py"])] * 10],
        [*MONEY_FIXES, *[(f"Fix lost rows of kind {n}", [f"shop/m{n}.py"]) for n in range(9)]],
    ],
    ids=["too few", "a busy file", "a project where every change is a fix"],
)
def test_fixes_that_churn_explains_are_no_pitfall(with_history, commits):
    assert pitfalls(with_history(commits)) == []


@pytest.mark.parametrize(
    ("subjects", "count"),
    [
        (['Revert "Cache the totals" (#4)'], 1),
        (["revert(money): cache the totals"], 1),
        (['Revert "Cache the totals"', 'Reapply "Cache the totals"'], 0),
        (['Revert "Cache the totals"', 'Revert "Revert "Cache the totals""'], 0),
        (['Revert "Temporarily log the totals"'], 0),
        (['Revert "Fix a typo in the totals"'], 0),
        (["Revert"], 0),
    ],
)
def test_a_revert_is_a_pitfall_unless_the_change_came_back(with_history, subjects, count):
    root = with_history([(subject, ["shop/money.py"]) for subject in subjects])
    assert len(pitfalls(root)) == count


def test_there_are_three_pitfalls_at_most(with_history):
    root = with_history([(f"Revert caching of kind {n}", [f"shop/m{n}.py"]) for n in range(5)])
    assert len(pitfalls(root)) == 3


@pytest.mark.parametrize(
    "commit",
    [
        ("Fix typo in the refund message", ["shop/money.py"]),
        ("fix(deps): update all minor packages", ["shop/money.py"]),
        ("docs: fix the order of arguments", ["shop/money.py"]),
        ("fix cargo fmt in the money module", ["shop/money.py"]),
        ("Fix misleading comment on refunds", ["shop/money.py"]),
        ("Fix some more minor bugs", ["shop/money.py"]),
        ("Add fixed prices for bundles", ["shop/money.py"]),
        ("Fix rounding of refunds", ["shop/money.py"], "renovate[bot]"),
        ("Fix rounding of refunds", ["tests/test_money.py", "README.md"]),
        ("Fix rounding of refunds", ["shop/money.py", *sources("shop", "py", 8)]),
    ],
)
def test_noise_is_no_pitfall(with_history, commit):
    # It would be the third fix of the file.
    assert pitfalls(with_history([commit, *MONEY_FIXES[1:]])) == []


@pytest.mark.parametrize(("later", "found"), [(199, 1), (200, 0)])
def test_only_the_last_200_commits_count(with_history, later, found):
    root = with_history(
        [("Revert rounding of refunds", ["shop/money.py"]), *[("Work", ["shop/cart.py"])] * later]
    )
    assert len(pitfalls(root)) == found


def test_a_bug_fixed_before_its_branch_was_merged_never_shipped(make_git):
    root = make_git(PROJECT)
    git(root, "switch", "-qc", "refunds")
    for subject, path in (
        ("Add refunds", "money"),
        ("Revert rounding of refunds", "money"),
        ("Revert lazy cart rows", "cart"),
    ):
        write_files(root, {f"shop/{path}.py": f"# {subject}"})
        commit_all(root, subject)
    git(root, "switch", "-q", "main")
    git(root, "merge", "-q", "--no-ff", "-m", "Merge", "refunds")
    assert pitfalls(root) == ["`shop/cart.py`: `Revert lazy cart rows`"]


def test_files_that_change_together(with_history):
    root = with_history(
        [*[("Add a flag", ["shop/flags.py", "README.md"])] * 5, ("Reword", ["README.md"])]
    )
    add_commits(root, [("Work", ["shop/cart.py"])] * 5)
    assert lines(root, FINISHING) == [
        "A change to `shop/flags.py` usually also changes `README.md` (5 of its last 5 changes)"
    ]


@pytest.mark.parametrize(
    "commit",
    [
        ("Add a library", ["web/Cargo.toml", "web/Cargo.lock"]),
        ("Work", ["shop/money.py", "tests/test_money.py"]),
        ("Work", ["src/money.c", "src/money.h"]),
        (
            "Build",
            ["static/app.cjs.js", "static/app.cjs.js.map", "static/app.js", "static/app.min.js"],
        ),
        ("Work", [".github/ISSUE_TEMPLATE/bug.yml", ".github/ISSUE_TEMPLATE/idea.yml"]),
        ("Release 1.2.0", ["VERSION", "shop/version.py"]),
        ("Sync", ["a.json", "b.json"], "github-actions[bot]"),
        ("Work", [".github/workflows/a.yml", ".github/workflows/b.yml"]),
    ],
)
def test_an_obvious_or_routine_pair_is_left_out(with_history, commit):
    assert lines(with_history([commit] * 8), FINISHING) == []


@pytest.mark.parametrize(
    "follower",
    [
        "locales/de.json",
        "README.zh-CN.md",
        "docs/ja/flags.md",
        "po/shop.pot",
        "api/openapi.yaml",
        "config.schema.json",
        "db/schema.rb",
        "web/api.gen.ts",
    ],
)
def test_a_generated_or_translated_file_is_no_partner(with_history, follower):
    commits = [("Work", ["shop/flags.py", follower])] * 6 + [("Work", ["shop/cart.py"])] * 5
    assert [line for line in lines(with_history(commits), FINISHING) if "usually" in line] == []


def test_a_document_with_a_generated_part_is_no_partner(with_history):
    commits = [("Work", ["shop/flags.py", "README.md"])] * 6 + [("Work", ["shop/cart.py"])] * 5
    root = with_history(commits)
    write_files(root, {"README.md": "<!-- BEGIN_TF_DOCS -->\n"})
    assert lines(root, FINISHING) == []


def test_the_duties_that_the_probe_found_are_drafted(make_folder):
    root = make_folder({"db/migrations/001_start.sql": "", ".github/dco.yml": ""})
    migration, sign_off = lines(root, FINISHING)
    assert migration.startswith(
        "For a change to the database's schema, see the migrations in `db/migrations`"
    )
    assert sign_off.startswith("Every commit needs `--signoff`")
    assert sign_off.endswith("(from `.github/dco.yml`)")


def test_a_header_that_much_else_changes_is_no_partner(with_history):
    others = [("Work", [f"src/part{number}.c", "src/server.h"]) for number in range(5)]
    alone = [("Work", ["src/main.c"])] * 10
    together = [("Work", ["src/blocked.c", "src/server.h"])] * 5
    assert lines(with_history(together + others + alone), FINISHING) == []


def test_a_changelog_is_named_only_if_people_write_it_with_the_code(with_history):
    work = [("Work", ["shop/cart.py"])] * 5
    apart = [("Update the log", ["CHANGELOG.md"])] * 5
    together = [("Work", ["shop/cart.py", "CHANGELOG.md"])] * 5
    guide = {"CONTRIBUTING.md": "Add an entry to the changelog.\n"}
    assert lines(with_history(work + apart, guide), FINISHING) == []
    assert lines(with_history(work + together), FINISHING) == []
    assert lines(with_history(work + together, guide), FINISHING) == [
        "A change that users will notice gets an entry in `CHANGELOG.md`"
        " (as 5 of the last 10 code changes did)"
    ]


HEADER = "// Code generated by sqlc. DO NOT EDIT.\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {".changeset/config.json": "{}"},
            "A change that users will notice gets a changeset in `.changeset/`"
            " (from `.changeset/config.json`)",
        ),
        (
            {"pyproject.toml": "[tool.towncrier]\ndirectory = 'news/'\n"},
            "A change that users will notice gets a towncrier fragment in `news/`"
            " (from `pyproject.toml`)",
        ),
        (
            {f"db/{name}.go": HEADER for name in "abc"}
            | {"Makefile": "generate:\n\tsqlc generate\n"},
            "Do not edit the generated `db/` by hand: regenerate with `make generate`"
            " (their headers say so)",
        ),
        (
            {f"db/{name}.sql.go": HEADER for name in "abc"} | {"db/own.go": ""},
            "Do not edit the generated `*.sql.go` by hand (their headers say so)",
        ),
        (
            {"db/mock.go": HEADER, "db/own.go": "//go:generate moq -out mock.go . Store\n"},
            "Do not edit the generated `db/mock.go` by hand (its header says so)",
        ),
        (
            {
                "a.py": "# Generated file, do not edit.\n# To regenerate, run `just api`.\n",
                "justfile": "api:\n  ./make-api\n",
            },
            "Do not edit the generated `a.py` by hand: regenerate with `just api`"
            " (its header says so)",
        ),
        (
            {
                ".gitattributes": "*.c linguist-generated\nown.c -linguist-generated\n",
                "lexer.c": "",
                "own.c": "",
            },
            "Do not edit the generated `lexer.c` by hand (from `.gitattributes`)",
        ),
        *(
            (
                {"a.go": f"//go:build !x\n\n{licence}\n{HEADER}"},
                "Do not edit the generated `a.go` by hand (its header says so)",
            )
            for licence in (
                "/*\nCopyright\n" + "Terms.\n" * 200 + "*/\n",
                "// Copyright\n" + "// Terms.\n" * 20,
            )
        ),
        ({"gen.go": f"/*\nCopyright\n*/\npackage gen\n\nconst header = `\n{HEADER}`"}, None),
        ({"Cargo.lock": "# This file is automatically @generated by Cargo.\n"}, None),
        ({"gen.sh": f"#!/bin/sh\necho '{HEADER}'"}, None),
        ({"spec_helper.rb": "# This file was generated by the `rspec --init` command.\n"}, None),
        ({"README.md": "<!-- This table is generated: do not edit -->\n"}, None),
    ],
)
def test_what_the_files_say_about_finishing(make_folder, files, expected):
    assert lines(make_folder(files), FINISHING) == ([expected] if expected else [])


def test_many_submodules_are_told_by_their_folder(make_git):
    paths = [*(f"assets/themes/t{number}" for number in range(7)), "libs/x"]
    root = make_git(
        {".gitmodules": "".join(f'[submodule "{path}"]\n\tpath = {path}\n' for path in paths)}
    )
    assert lines(root, RELATED) == [
        "`assets/themes/` holds 7 git submodules: changes in one belong to its own repository"
        " (from `.gitmodules`)",
        "`libs/x` is a git submodule: changes there belong to its own repository"
        " (from `.gitmodules`)",
    ]


def test_related_repos(make_git):
    root = make_git(
        {
            ".gitmodules": '[submodule "x"]\n\tpath = libs/x\n\turl = https://example.invalid/x\n',
            "web/package.json": '{"dependencies": {"ui": "file:../../ui", "own": "file:../own"}}',
            "Gemfile": 'gem "docs", :path => "../docs" if Dir.exist?("../docs")\n',
            "go.mod": "module a\nreplace b => ../b\n// replace c => ../c\n",
        }
    )
    git(root, "remote", "add", "upstream", "https://example.invalid/y")
    assert lines(root, RELATED, related_repos=("../b/",), out_of_scope_repos=("../old",)) == [
        "`../old` is out of scope: do not change it (from `.agentteam/config.toml`)",
        "`../b` may be part of a change: read its own rules file first"
        " (from `.agentteam/config.toml`)",
        "`libs/x` is a git submodule: changes there belong to its own repository"
        " (from `.gitmodules`)",
        "`../ui` is used as a dependency from that path (from `web/package.json`)",
    ]


def test_a_lock_file_of_the_repositorys_own_tool_is_not_called_generated(make_git):
    files = {"pins.cfg": "# Generated file, do not edit.\n"}
    tools = "ecosystems:\n  - {name: own, manifests: [own.cfg], lock_files: [pins.cfg]}\n"
    root = make_git(files)
    assert len(lines(root, FINISHING)) == 1
    write_files(root, {".agentteam/tools.yaml": tools})
    assert lines(root, FINISHING) == []

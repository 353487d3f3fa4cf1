"""Commands that would pass without testing, never end, or rewrite a file."""

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import GO, PYTHON, commands, node, run, within, workflow

MESON = {"meson.build": "", "src/a.c": "code\n", "tests/test_a.c": "assert(1);\n"}
GO_WORKSPACE = GO | within("driver", GO) | {"go.work": "use (\n\t.\n\t./driver\n)\n"}


@pytest.mark.parametrize(
    ("file", "declared", "option"),
    [
        (
            "meson_options.txt",
            "'build_tests', type: 'boolean', value: false",
            " -Dbuild_tests=true",
        ),
        ("meson.options", "\n'tests',\ntype : 'feature',\nvalue : 'disabled'", " -Dtests=enabled"),
        ("meson.options", "'tests', type: 'boolean'", ""),
        ("meson.options", "'fuzz_tests', type: 'boolean', value: false", ""),
    ],
)
def test_meson_is_set_up_with_its_tests_on(make_repo, file, declared, option):
    options = f"option({declared})\noption('docs', type: 'boolean', value: false)\n"
    found = commands(make_repo(MESON | {file: options}), "test")
    assert found == [f"meson setup build{option} && meson test -C build"]


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        ("", ["go test ./...", "cd driver && go test ./..."]),
        ("go test ./...", ["make test", "cd driver && go test ./..."]),
        ("go test ./... ./driver/...", ["make test"]),
        ("for m in . driver; do (cd $$m && go test ./...); done", ["make test"]),
    ],
)
def test_each_module_of_a_go_workspace_is_tested(make_repo, recipe, expected):
    makefile = {"Makefile": f"test:\n\t{recipe}\n"} if recipe else {}
    assert commands(make_repo(GO_WORKSPACE | makefile), "test") == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("kcd-scripts test", "npm test -- --no-watch"),
        ("kcd-scripts test --coverage", "npm test"),
        ("razzle test", "npm test -- --coverage"),
        ("ng test", "npm test -- --watch=false"),
        ("rescripts test", "npm test -- --watchAll=false"),
    ],
)
def test_a_wrapper_of_jest_runs_once(make_repo, script, expected):
    assert commands(make_repo(node({"test": script})), "test") == [expected]


@pytest.mark.parametrize(
    ("name", "ci", "expected"),
    [
        ("docs", {}, []),
        ("docs", run("make docs"), ["make docs"]),
        ("build-docs", {}, ["make build-docs"]),
    ],
)
def test_an_unreadable_docs_task_needs_a_sign_that_it_builds(make_repo, name, ci, expected):
    files = PYTHON | ci | {"Makefile": f"{name}:\n\tduty {name}\n"}
    assert commands(make_repo(files), "docs") == expected


def test_the_block_of_a_rake_task_is_not_its_name(make_repo):
    files = {
        "Gemfile": "gem 'yard'\n",
        "lib/a.rb": "code\n",
        "Rakefile": "YARD::Rake::YardocTask.new do |t|\nend\n",
    }
    assert commands(make_repo(files), "docs") == ["bundle exec rake yard"]


@pytest.mark.parametrize(
    ("script", "rewrites"),
    [
        ("run('generate_header.py')\n", True),
        ("run(['generate_header.py', '--check'])\n", False),
        ("print('Run generate_header.py first')\n", False),
    ],
)
def test_a_check_that_runs_a_generator_is_marked(make_repo, script, rewrites):
    files = PYTHON | {"tools/check_header.py": script, "tools/generate_header.py": "code\n"}
    ci = workflow({"run": "cd tools\npython3 check_header.py"}, on="pull_request")
    (check,) = probe(make_repo(files | ci)).all("ci_check_command")
    assert check.rewrites == rewrites
    assert check.paths == ()


def test_a_suite_that_ci_runs_through_a_list_of_tasks_must_pass(make_repo):
    scripts = {
        "test": "kcd-scripts test",
        "test:cover": "kcd-scripts test --coverage",
        "validate": "kcd-scripts validate lint,test:cover",
    }
    (tests,) = probe(make_repo(node(scripts) | run("npm run validate"))).all("test_command")
    assert not tests.is_unproven


@pytest.mark.parametrize(("others", "expected"), [([], ["npx mocha"]), (["karma-mocha"], [])])
def test_mocha_is_not_started_on_tests_for_a_browser(make_repo, others, expected):
    assert commands(make_repo(node({}, "mocha", *others)), "test") == expected


@pytest.mark.parametrize(
    ("script", "start"), [({"configure": ""}, ""), ({}, "autoreconf --install && ")]
)
def test_autotools_is_configured_before_its_tests(make_repo, script, start):
    files = {"configure.ac": "", "Makefile.am": "TESTS = tests/test_a\n", **script}
    files |= {"src/a.c": "code\n", "tests/test_a.c": "assert(1);\n"}
    facts = probe(make_repo(files))
    assert facts.values("init_command") == [f"{start}./configure"]
    assert facts.values("test_command") == ["make check"]


def test_autotools_beside_cmake_is_not_set_up(make_repo):
    files = {"configure.ac": "", "CMakeLists.txt": "include(CTest)\nadd_test(NAME a COMMAND a)\n"}
    facts = probe(make_repo(files | {"src/a.c": "code\n", "tests/test_a.c": "assert(1);\n"}))
    assert facts.values("init_command") == []
    assert [command.split()[0] for command in facts.values("test_command")] == ["cmake"]

"""What each task runner would really do with its file."""

import pytest

from agentteam.checks.stale.commands import lacks_task
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.probe import explain
from agentteam.probing.commands.tracing.tracer import tracer
from tests.support.probing import GO, commands, node, run, sources, values, within, workflow

GO_TEST = "go test ./..."
RECIPE = f"\t{GO_TEST}\n"
TEST_FOLDER = {"test/data.txt": ""}


@pytest.mark.parametrize(
    ("makefile", "runs"),
    [
        (f"test:\n{RECIPE}", False),
        (f".PHONY: lint\ntest: go.mod\n{RECIPE}", False),
        (f"PHONY: test\ntest:\n{RECIPE}", False),
        (f".PHONY: test\ntest:\n{RECIPE}", True),
        (f"ALL = test\ntest:\n{RECIPE}.PHONY: $(ALL)\n", True),
        (f".PHONY: $(MAKECMDGOALS)\ntest:\n{RECIPE}", True),
        (f"test: FORCE\n{RECIPE}FORCE:\n", True),
        (f"test::\n{RECIPE}", True),
        (f"MAKEFLAGS += --always-make\ntest:\n{RECIPE}", True),
    ],
)
def test_a_target_that_is_named_like_a_folder(make_repo, makefile, runs):
    repo = make_repo(GO | TEST_FOLDER | {"Makefile": makefile})
    assert commands(repo, "test") == ["make test" if runs else GO_TEST]


def test_a_target_that_is_up_to_date_is_explained(make_repo):
    repo = make_repo(GO | TEST_FOLDER | {"Makefile": f"test:\n{RECIPE}"})
    assert explain(repo, "test_command")[-1].reasons == (
        "runs nothing (test exists, and is not .PHONY)",
    )


def test_make_reads_the_lower_case_file_first(make_repo):
    repo = make_repo(GO | {"makefile": f"unit:\n{RECIPE}", "Makefile": f"test:\n{RECIPE}"})
    assert commands(repo, "test") == ["make unit"]


@pytest.mark.parametrize(
    ("settings", "rewrites"),
    [
        ("ifndef CI\nFIX = --fix\nelse\nFIX =\nendif", True),
        ("ifdef CI\nFIX =\nelse\nFIX = --fix\nendif", True),
        ("FIX = --fix\nifeq ($(CI),true)\nFIX =\nendif", True),
        ("FIX = --fix\nifneq '$(CI)' ''\n  FIX :=\nendif # CI", True),
        ("FIX = $(if $(CI),,--fix)", True),
        ("lint: FIX = --fix", True),
        ("ifeq ($(shell uname),Linux)\nFIX = --fix\nelse\nFIX = -v\nendif", True),
        ("ifdef A\nFIX =\nelse ifndef B\nFIX = --fix\nelse\nFIX =\nendif", True),
        ("ifdef WRITE\nFIX = --fix\nendif", False),
        ("WRITE ?= 0\nifeq ($(WRITE),1)\nFIX = --fix\nendif", False),
        ("ifdef A\nifndef B\nFIX = --fix\nendif\nendif", False),
        ("FIX = $(if $(WRITE),--fix)", False),
        ("other: FIX = --fix", False),
    ],
)
def test_conditions_are_decided_as_in_a_new_shell(make_repo, settings, rewrites):
    repo = make_repo(GO | {"Makefile": f"{settings}\nlint:\n\tgolangci-lint run $(FIX)\n"})
    assert ("make lint" not in commands(repo, "lint")) == rewrites


def just(*attributes):
    return {"justfile": "".join(f"{line}\ntest:\n  {GO_TEST}\n" for line in attributes)}


def taskfile(test, more=""):
    return {"Taskfile.yml": f"tasks:\n  test: {test}\n  {more}\n"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (just("[confirm]"), GO_TEST),
        (just("[group('a'), confirm('Sure?')]"), GO_TEST),
        (just("[macos]"), GO_TEST),
        (just("[linux]", "[windows]"), GO_TEST),
        ({"justfile": f"test: ask\n  {GO_TEST}\n[confirm]\nask:\n  true\n"}, GO_TEST),
        (just("[doc('confirm the private macos build')]"), "just test"),
        (just("[macos]", "[linux]"), "just test"),
        (just("[windows]", "[unix]"), "just test"),
        (taskfile(f"{{prompt: Sure, cmd: {GO_TEST}}}"), GO_TEST),
        (taskfile(f"{{platforms: [darwin], cmd: {GO_TEST}}}"), GO_TEST),
        (taskfile(f"{{cmds: [{{platforms: [windows], cmd: {GO_TEST}}}]}}"), GO_TEST),
        (taskfile("{deps: [a]}", f"a: {{platforms: [linux], cmd: {GO_TEST}}}"), GO_TEST),
        (taskfile(f"{{platforms: [linux, darwin], cmd: {GO_TEST}}}"), "task test"),
        (taskfile(f"{{deps: [a], cmd: {GO_TEST}}}", "a: {platforms: [darwin]}"), "task test"),
        ({"Makefile": f"test:\n\tread -p 'Sure? ' answer\n{RECIPE}"}, GO_TEST),
    ],
)
def test_a_task_must_run_unattended_on_any_machine(make_repo, files, expected):
    assert commands(make_repo(GO | files), "test") == [expected]


JUST_MODULE = {"justfile": "mod api # the server\n", "api/mod.just": "first:\n  a\nlint:\n  b\n"}
FALLBACK = {"justfile": "lint:\n  a\n", "web/justfile": "set fallback\nown:\n  b\n"}
NOX = {"noxfile.py": "@nox.session(python=['3.11'])\ndef lint(session):\n    pass\n"}


@pytest.mark.parametrize(
    ("files", "folder", "present", "missing"),
    [
        (JUST_MODULE, ".", "just api::lint", "just api::gone"),
        (JUST_MODULE, ".", "just api lint", "just api gone"),
        (JUST_MODULE, ".", "just api", "just first"),
        (FALLBACK, "web", "just lint", "just gone"),
        (NOX, ".", "nox -s lint-3.11", "nox -s gone-3.11"),
        (NOX, ".", "nox -s lint-pypy3.10(a=1)", "nox -s lint-docs"),
        ({"Makefile": "ifdef CI\nupload:\n\ta\nendif\n"}, ".", "make upload", "make gone"),
    ],
)
def test_the_other_names_of_a_task(make_repo, files, folder, present, missing):
    repo = make_repo(files)
    assert not lacks_task(repo, present.split(), folder)
    assert lacks_task(repo, missing.split(), folder)


MAGEFILE = """//go:build mage

var Aliases = map[string]any{"lint": Check.Golangci}

type Test mg.Namespace
type Check mg.Namespace

func (Test) Unit(ctx context.Context) error {
	args := []string{"test", verbose(), "./..."}
	return runAndStream(ctx, "go", args...)
}

func (Test) Filter(ctx context.Context, filter string) error {
	return sh.RunV("go", "test", "-run", filter, "./...")
}

func (Check) Golangci() error {
	// sh.Run("gofmt", "-w", ".")
	return sh.RunV("golangci-lint", "run")
}

func Tidy() {
	mg.Deps(Check.Golangci, format)
}

func format() error {
	return exec.Command("gofmt", "-w", ".").Run()
}
"""


@pytest.mark.parametrize("path", ["magefile.go", "magefiles/main.go"])
def test_mage(make_repo, path):
    repo = make_repo(GO | {path: MAGEFILE})
    assert values(repo, "task_runner") == ["mage"]
    assert commands(repo, "test") == ["mage test:unit"]
    assert commands(repo, "lint") == ["mage lint"]
    tidy = tracer(repo).script("mage TIDY", ".")
    assert tidy.doing("lint")
    assert tidy.has("rewrite")


def test_a_gitlab_header_and_local_includes(make_repo):
    files = {
        ".gitlab-ci.yml": (
            "spec:\n  inputs:\n    target: {default: one}\n---\n"
            "include:\n  - local: /ci/a.yml\n    inputs: {name: two}\n  - 'more/**.yml'\n"
            "  - {local: gone.yml}\n  - {project: other/x, file: b.yml}\n"
            "job:\n  script: make $[[ inputs.target ]]\n"
        ),
        "ci/a.yml": "spec:\n  inputs:\n    name:\n---\nb:\n  script: make $[[ inputs.name ]]\n",
        "more/deep/c.yml": "include: ci/a.yml\nc:\n  script: make three\n",
    }
    repo = make_repo(files)
    assert [(step.run, step.line) for step in all_steps(repo)] == [
        ("make one", 12),
        ("make two", 6),
        ("make three", 3),
    ]
    assert repo.warnings == [".gitlab-ci.yml: includes gone.yml, which is not in the repository"]


@pytest.mark.parametrize(
    "manifest",
    [
        {"package.yaml": "name: a\nscripts:\n  test: jest\n"},
        {"package.json5": "{scripts: {test: 'jest'}} // a comment"},
    ],
)
def test_the_other_manifests_of_pnpm(make_repo, manifest):
    repo = make_repo(manifest | {"src/a.js": "code\n", "src/a.test.js": "test('a', () => {})\n"})
    assert commands(repo, "test") == ["pnpm test"]
    assert values(repo, "package_manager") == ["pnpm"]


def test_the_package_yaml_of_haskell_is_not_for_pnpm(make_repo):
    repo = make_repo({"package.yaml": "name: a\nlibrary: {}\n", "a.cabal": "", "src/A.hs": "a"})
    assert values(repo, "package_manager") == ["stack"]


DOTNET = {"src/A.cs": "code\n", "src/ATests.cs": "[Fact]\n", "All.slnx": "", "B.slnf": ""}


@pytest.mark.parametrize(
    ("ci", "expected"),
    [
        ({}, "dotnet test All.slnx"),
        (workflow({"run": "dotnet test $SLN", "env": {"SLN": "B.slnf"}}), "dotnet test B.slnf"),
        (run("dotnet build All.slnx", "dotnet test ./B.slnf --no-build"), "dotnet test B.slnf"),
    ],
)
def test_of_several_solutions_the_one_that_ci_names(make_repo, ci, expected):
    assert commands(make_repo(DOTNET | ci), "test") == [expected]


@pytest.mark.parametrize(
    "ending",
    [
        "if __name__ == '__main__':\n    test_live()",
        "for _ in a:\n    test_live()",
        "asyncio.run(main())",
    ],
)
def test_a_script_that_is_named_like_a_test(make_repo, ending):
    files = {"requirements.txt": "requests\n", "app.py": "code\n"}
    files["test_live.py"] = f"def test_live():\n    print(get())\n\n{ending}\n"
    repo = make_repo(files)
    assert commands(repo, "test") == []
    assert values(repo, "test_framework") == []


@pytest.mark.parametrize(("folder", "main"), [("build", "python"), ("src/build", "javascript")])
def test_bundles_do_not_decide_the_language(make_repo, folder, main):
    repo = make_repo(sources("app", "py", 5) | sources(f"{folder}/js", "js", 30))
    assert values(repo, "language")[0] == main


def test_one_test_where_the_task_cannot_be_read(make_repo):
    files = GO | {"Makefile": "test:\n\todd\n", "AGENTS.md": "Always run `make test`."}
    assert commands(make_repo(files), "single_test") == []
    repo = make_repo(files | run(GO_TEST))
    assert commands(repo, "single_test") == ["go test ./path/to/package -run TestName"]


def test_a_task_named_for_the_types_may_build_them(make_repo):
    repo = make_repo(node({"typecheck": "tsc --build"}) | {"src/b.ts": "code\n"})
    assert commands(repo, "typecheck") == ["npm run typecheck"]


def test_tests_that_generate_first_still_win_but_are_marked(make_repo):
    repo = make_repo(GO | {"Makefile": f"test:\n\tgo generate ./...\n{RECIPE}"})
    best = explain(repo, "test_command")[0]
    assert (best.command, best.rewrites) == ("make test", True)


def test_filters_and_arguments_reach_the_packages_of_a_workspace(make_repo):
    files = node({"test": "pnpm --filter '!ui' test"}) | {
        "pnpm-workspace.yaml": "packages: [a, ui]"
    }
    files |= node({"test": "vitest"}, folder="a") | node({"test": "jest --watch"}, folder="ui")
    assert commands(make_repo(files), "test")[0] == "pnpm test --run"


def test_the_tests_of_a_workspace_may_be_a_package_of_their_own(make_repo):
    files = node({"test": "npm test -w unit"}, "jest", workspaces=["test/*"])
    files |= within("test/unit", node({"test": "jest"}, name="unit"))
    assert commands(make_repo(files), "test") == ["npm test"]

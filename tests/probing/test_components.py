import pytest

from agentteam.probing.projects.components import components
from agentteam.probing.projects.sides import side_of
from tests.support.probing import package, sources, values


def summary(repo):
    return {
        (one.folder, one.ecosystem): (one.package_manager, one.workspace)
        for one in components(repo)
    }


@pytest.mark.parametrize(
    ("files", "manager"),
    [
        ({"package.json": "{}"}, "npm"),
        ({"package.json": "{}", "yarn.lock": ""}, "yarn"),
        ({"package.json": "{}", "bun.lockb": ""}, "bun"),
        ({"package.json": package(packageManager="pnpm@10.1.0"), "package-lock.json": ""}, "pnpm"),
        ({"package.json": package(devEngines={"packageManager": {"name": "yarn"}})}, "yarn"),
        ({"deno.jsonc": "{} // settings"}, "deno"),
        ({"pyproject.toml": "[tool.hatch.build]\n[build-system]\nrequires = ['hatchling']"}, "pip"),
        ({"pyproject.toml": "[tool.hatch.envs.default]"}, "hatch"),
        ({"pyproject.toml": "[tool.poetry]", "uv.lock": ""}, "uv"),
        ({"pyproject.toml": "[tool.poetry]"}, "poetry"),
        ({"pyproject.toml": "", "pdm.lock": ""}, "pdm"),
        ({"Pipfile": ""}, "pipenv"),
        ({"pixi.toml": ""}, "pixi"),
        ({"environment.yml": ""}, "conda"),
        ({"build.mill": ""}, "mill"),
        ({"rebar.config": ""}, "rebar3"),
        ({"a.cabal": "", "stack.yaml": ""}, "cabal"),
        ({"stack.yaml": "", "package.yaml": ""}, "stack"),
        ({"dune-project": ""}, "opam"),
        ({"project.clj": ""}, "leiningen"),
        ({"CMakeLists.txt": "", "conanfile.txt": ""}, "conan"),
        ({"CMakeLists.txt": "", "vcpkg.json": "{}"}, "vcpkg"),
        ({"a-1.rockspec": ""}, "luarocks"),
        ({"MODULE.bazel": ""}, "bazel"),
    ],
)
def test_package_manager(files, manager, make_repo):
    assert values(make_repo(files), "package_manager") == [manager]


@pytest.mark.parametrize(
    ("root", "manifest"),
    [
        ({"package.json": package(workspaces=["./libs/*"])}, "package.json"),
        ({"package.json": package(workspaces={"packages": ["libs/**"]})}, "package.json"),
        ({"pnpm-workspace.yaml": "packages: ['**', '!other/**']"}, "package.json"),
        ({"deno.json": package(workspace=["./libs/a"])}, "deno.json"),
        (
            {"pyproject.toml": "[tool.uv.workspace]\nmembers = ['*/*']\nexclude = ['other/*']"},
            "pyproject.toml",
        ),
        ({"Cargo.toml": "[workspace]\nexclude = ['other']"}, "Cargo.toml"),
        ({"go.work": "go 1.24\nuse (\n\t./libs/a // ours\n)"}, "go.mod"),
        ({"pom.xml": "<module>libs</module>", "libs/pom.xml": "<module>a</module>"}, "pom.xml"),
        ({"pubspec.yaml": "workspace: [libs/a]"}, "pubspec.yaml"),
        ({"mix.exs": 'apps_path: "libs"'}, "mix.exs"),
    ],
)
def test_a_workspace_has_only_the_members_it_lists(root, manifest, make_repo):
    empty = "{}" if manifest.endswith(".json") else ""
    repo = make_repo({**root, f"libs/a/{manifest}": empty, f"other/b/{manifest}": empty})
    found = {one.folder: one.workspace for one in components(repo)}
    assert (found["."], found["libs/a"], found["other/b"]) == (".", ".", None)


@pytest.mark.parametrize(
    ("root", "manifest"),
    [({"settings.gradle.kts": 'include(":a")'}, "build.gradle.kts"), ({"All.sln": ""}, "A.csproj")],
)
def test_a_build_that_lists_its_members_in_code_has_all_below_it(root, manifest, make_repo):
    repo = make_repo({**root, f"a/{manifest}": ""})
    assert [one.is_member for one in components(repo)] == [False, True]


def test_a_member_uses_the_package_manager_of_its_workspace(make_repo):
    files = {
        "package.json": package(workspaces=["a"]),
        "yarn.lock": "",
        "a/package.json": "{}",
        "a/package-lock.json": "",
    }
    assert summary(make_repo(files))["a", "node"] == ("yarn", ".")


@pytest.mark.parametrize(
    ("extra", "purpose"),
    [
        ({"package.json": "{}", "resources/app.js": ""}, "tooling"),
        ({"Gemfile": ""}, "tooling"),
        ({"flake.nix": ""}, "tooling"),
        ({"windows/Build.sln": ""}, "tooling"),
        ({"deploy/chart/Chart.yaml": "", "deploy/chart/templates/a.yaml": ""}, "tooling"),
        ({"benchmarks/package.json": "{}", "benchmarks/a.js": ""}, "tooling"),
        ({"docs/Pipfile": "", "docs/build.py": ""}, "docs"),
        ({"website/package.json": "{}", "website/a.ts": ""}, "docs"),
        ({"e2e/package.json": "{}", "e2e/a.ts": ""}, "tests"),
    ],
)
def test_a_manifest_that_serves_the_project_is_not_the_project(extra, purpose, make_repo):
    repo = make_repo({"composer.json": "{}", **sources("app", "php", 30), **extra})
    assert [one.purpose for one in components(repo)] == ["code", purpose]
    assert (values(repo, "package_manager"), values(repo, "component")) == (["composer"], [])


@pytest.mark.parametrize(
    "path",
    [
        "examples/a/package.json",
        "{{cookiecutter.name}}/package.json",
        "tests/cases/broken/one/package.json",
        "src/pkg/setup.py",
        "requirements/requirements.txt",
    ],
)
def test_some_manifests_start_no_project(path, make_repo):
    repo = make_repo({"pyproject.toml": "", "src/pkg/__init__.py": "", path: "{"})
    assert (list(summary(repo)), repo.warnings) == ([(".", "python")], [])


def test_plain_folders_are_components_with_sides_and_the_larger_comes_first(make_repo):
    files = {"backend/go.mod": "", **sources("backend", "go", 4), "frontend/package.json": "{}"}
    repo = make_repo(files | sources("frontend", "ts", 9))
    assert [(folder, side_of(repo, folder)) for folder in values(repo, "component")] == [
        ("frontend", "frontend"),
        ("backend", "backend"),
    ]


def test_a_side_is_told_by_what_it_is_built_on(make_repo):
    files = {
        "shop/package.json": package(dependencies={"vue": "3"}),
        "orders/requirements.txt": "FastAPI>=1",
    }
    repo = make_repo(files | {"client/go.mod": "", "api-client/package.json": "{}"})
    assert [side_of(repo, folder) for folder in ("shop", "orders", "client", "api-client")] == [
        "frontend",
        "backend",
        "",
        "",
    ]


def test_a_backend_without_a_frontend_or_a_server_is_no_side(make_repo):
    assert side_of(make_repo({"pyproject.toml": "", "backend/pyproject.toml": ""}), "backend") == ""


def test_one_project_in_a_folder_is_no_monorepo(make_repo):
    repo = make_repo({"A.sln": "", "src/A/A.csproj": "", **sources("src/A", "cs", 5)})
    assert values(repo, "component") == []


def test_many_small_projects_outweigh_one_larger(make_repo):
    files = {"plugin/build.gradle": "", **sources("plugin", "kt", 9)}
    for name in "abcde":
        files |= {f"packages/{name}/pubspec.yaml": "", **sources(f"packages/{name}", "dart", 5)}
    assert values(make_repo(files), "package_manager") == ["pub", "gradle"]

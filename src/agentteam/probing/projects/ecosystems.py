"""Each ecosystem's manifests and languages, and which package manager a project of it uses."""

from typing import NamedTuple

from agentteam.probing.projects.folders import upwards
from agentteam.repo.parsers import as_list, dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo


class Ecosystem(NamedTuple):
    manifests: tuple[str, ...]
    """File name patterns, the most telling first."""
    languages: tuple[str, ...]
    package_manager: str = ""
    """The one that is used unless a lock file or setting names another."""
    nests: bool = True
    """False where a manifest below another is one more file of the same project."""


_JVM = ("java", "kotlin", "scala", "groovy")
_SCRIPT = ("typescript", "javascript")
_NATIVE = ("c", "cpp", "objective-c")
_PYTHON_MANIFESTS = (
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "Pipfile",
    "requirements.txt",
    "pixi.toml",
)
_GRADLE_MANIFESTS = ("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle")

# Where one folder holds several, the earlier wins a tie.
ECOSYSTEMS = {
    "go": Ecosystem(("go.mod", "go.work"), ("go",), "go"),
    "rust": Ecosystem(("Cargo.toml",), ("rust",), "cargo"),
    "python": Ecosystem(
        (*_PYTHON_MANIFESTS, "environment.yml", "environment.yaml", "requirements*.txt"),
        ("python",),
        "pip",
    ),
    "ruby": Ecosystem(("Gemfile", "gems.rb", "*.gemspec"), ("ruby",), "bundler"),
    "php": Ecosystem(("composer.json",), ("php",), "composer"),
    "maven": Ecosystem(("pom.xml",), _JVM, "maven"),
    "gradle": Ecosystem(_GRADLE_MANIFESTS, _JVM, "gradle"),
    "sbt": Ecosystem(("build.sbt",), _JVM, "sbt", nests=False),
    "mill": Ecosystem(
        ("build.mill", "build.mill.scala", "build.mill.yaml", "build.sc"), _JVM, "mill", nests=False
    ),
    "dotnet": Ecosystem(
        ("*.sln", "*.slnx", "*.csproj", "*.fsproj"), ("csharp", "fsharp"), "dotnet"
    ),
    "swift": Ecosystem(("Package.swift",), ("swift",), "swiftpm"),
    "dart": Ecosystem(("pubspec.yaml",), ("dart",), "pub"),
    "elixir": Ecosystem(("mix.exs",), ("elixir",), "mix"),
    "erlang": Ecosystem(("rebar.config",), ("erlang",), "rebar3", nests=False),
    "gleam": Ecosystem(("gleam.toml",), ("gleam",), "gleam"),
    "haskell": Ecosystem(("*.cabal", "cabal.project", "stack.yaml"), ("haskell",), "cabal"),
    "ocaml": Ecosystem(("dune-project", "*.opam"), ("ocaml",), "opam", nests=False),
    "clojure": Ecosystem(("project.clj", "deps.edn"), ("clojure",), "clojure"),
    "zig": Ecosystem(("build.zig", "build.zig.zon"), ("zig",), "zig"),
    "node": Ecosystem(("package.json", "pnpm-workspace.yaml"), _SCRIPT, "npm"),
    "deno": Ecosystem(("deno.json", "deno.jsonc"), _SCRIPT, "deno"),
    "lua": Ecosystem(("*.rockspec",), ("lua",), "luarocks", nests=False),
    "r": Ecosystem(("DESCRIPTION",), ("r",)),
    "julia": Ecosystem(("Project.toml", "JuliaProject.toml"), ("julia",)),
    "cmake": Ecosystem(("CMakeLists.txt",), _NATIVE, nests=False),
    "meson": Ecosystem(("meson.build",), _NATIVE, nests=False),
    "autotools": Ecosystem(("configure.ac", "Makefile.am"), _NATIVE, nests=False),
    "bazel": Ecosystem(("MODULE.bazel", "WORKSPACE.bazel", "WORKSPACE"), (), "bazel", nests=False),
    "helm": Ecosystem(("Chart.yaml",), ("helm",), "helm", nests=False),
    "terraform": Ecosystem(
        ("main.tf", "versions.tf", "*.tf"), ("terraform",), "terraform", nests=False
    ),
    "kcl": Ecosystem(("kcl.mod",), ("kcl",), nests=False),
    "nix": Ecosystem(("flake.nix", "default.nix"), ("nix",), nests=False),
}

_NATIVE_SIGNS = (("conan", "conanfile.py"), ("conan", "conanfile.txt"), ("vcpkg", "vcpkg.json"))
# A package manager and the file, or `file:key`, that gives it away. The first that is there wins.
MANAGER_SIGNS = {
    "node": (
        *(
            ("pnpm", "pnpm-lock.yaml"),
            ("bun", "bun.lock"),
            ("bun", "bun.lockb"),
            ("yarn", "yarn.lock"),
        ),
        *(
            ("npm", "package-lock.json"),
            ("npm", "npm-shrinkwrap.json"),
            ("pnpm", "pnpm-workspace.yaml"),
        ),
        *(("yarn", ".yarnrc.yml"), ("bun", "bunfig.toml"), ("deno", "deno.lock")),
    ),
    "python": (
        *(("uv", "uv.lock"), ("poetry", "poetry.lock"), ("pdm", "pdm.lock"), ("pixi", "pixi.lock")),
        *(("pipenv", "Pipfile"), ("pixi", "pixi.toml"), ("poetry", "pyproject.toml:tool.poetry")),
        *(
            ("hatch", "hatch.toml:envs"),
            ("hatch", "pyproject.toml:tool.hatch.envs"),
            ("uv", "uv.toml"),
        ),
        *(("uv", "pyproject.toml:tool.uv"), ("pixi", "pyproject.toml:tool.pixi")),
        *(
            ("pdm", "pyproject.toml:tool.pdm.dev-dependencies"),
            ("pdm", "pyproject.toml:tool.pdm.scripts"),
        ),
        *(("pip", "requirements.txt"), ("conda", "environment.yml"), ("conda", "environment.yaml")),
    ),
    "haskell": (
        ("stack", "stack.yaml.lock"),
        ("cabal", "cabal.project"),
        ("stack", "package.yaml"),
    ),
    "clojure": (("leiningen", "project.clj"),),
    "cmake": _NATIVE_SIGNS,
    "meson": _NATIVE_SIGNS,
}


def package_manager(
    repo: Repo, ecosystem: str, manifest: str, workspace: str | None
) -> tuple[str, str]:
    """A project's package manager and the file that shows it. A member of a workspace uses the workspace's."""
    folder = folder_of(manifest)
    if ecosystem == "erlang" and repo.is_file(join(folder, "erlang.mk")):
        return "", manifest  # Its rebar.config is generated, for projects that depend on it.
    places = upwards(folder) if ecosystem == "node" else [folder]
    for place in [workspace, *places] if workspace else places:
        if found := _manager_named_in(repo, ecosystem, place):
            return found
    return ECOSYSTEMS[ecosystem].package_manager, manifest


@per_repo
def _manager_named_in(repo: Repo, ecosystem: str, folder: str) -> tuple[str, str] | None:
    if ecosystem == "node" and (
        declared := _declared_node_manager(repo, join(folder, "package.json"))
    ):
        return declared
    for manager, sign in MANAGER_SIGNS.get(ecosystem, ()):
        name, _, key = sign.partition(":")
        path = name if folder == "." else f"{folder}/{name}"
        if repo.is_file(path) and (not key or dig(repo.toml(path), *key.split(".")) is not None):
            return manager, path
    return None


def _declared_node_manager(repo: Repo, manifest: str) -> tuple[str, str] | None:
    package = repo.json(manifest)
    engines = as_list(dig(package, "devEngines", "packageManager"))
    for declared in (dig(package, "packageManager"), *(dig(engine, "name") for engine in engines)):
        if (name := str(declared).lstrip("^").partition("@")[0]) in ("npm", "pnpm", "yarn", "bun"):
            return name, manifest
    return None

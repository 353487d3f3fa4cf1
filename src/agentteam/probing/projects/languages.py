"""Which languages a repository is written in, by the files that are its own work."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import below, name_of, purpose_of
from agentteam.repo.repo import Repo, per_repo
from agentteam.text import counted

SUFFIXES = {
    "typescript": "ts tsx mts cts",
    "javascript": "js jsx mjs cjs",
    "python": "py pyx ipynb",
    "go": "go",
    "rust": "rs",
    "java": "java",
    "kotlin": "kt",
    "scala": "scala",
    "groovy": "groovy",
    "ruby": "rb",
    "php": "php",
    "csharp": "cs razor",
    "fsharp": "fs",
    "swift": "swift",
    "objective-c": "m mm",
    "dart": "dart",
    "elixir": "ex exs",
    "erlang": "erl hrl",
    "gleam": "gleam",
    "haskell": "hs lhs",
    "ocaml": "ml mli",
    "c": "c",
    "cpp": "cc cpp cxx hpp hh hxx cu ino",
    "zig": "zig",
    "lua": "lua",
    "r": "r",
    "julia": "jl",
    "clojure": "clj cljs cljc",
    "perl": "pl pm",
    "solidity": "sol",
    "shell": "sh bash zsh bats",
    "powershell": "ps1 psm1",
    "terraform": "tf tofu",
    "helm": "",
    "kcl": "k",
    "nix": "nix",
    "starlark": "bzl",
    "markdown": "md mdx",
}
_LANGUAGE_OF = {
    suffix: language for language, suffixes in SUFFIXES.items() for suffix in suffixes.split()
}
_HEADERS, _SINGLE_FILE_COMPONENTS = "headers", "single-file components"
_LANGUAGE_OF |= {"h": _HEADERS} | dict.fromkeys(("vue", "svelte", "astro"), _SINGLE_FILE_COMPONENTS)

_NOT_SOURCE = (
    *(".min.js", ".bundle.js", ".d.ts", ".pb.go", "_pb2.py", ".g.dart", ".freezed.dart"),
    *(
        ".config.js",
        ".config.mjs",
        ".config.cjs",
        ".config.ts",
        ".config.mts",
        ".eslintrc.js",
        ".eslintrc.cjs",
    ),
)
_OUTPUT_FOLDERS = frozenset(
    {"dist", "deps", "extern", "external", "generated", "coverage", "htmlcov"}
)
_ASSET_FOLDERS = frozenset({"static", "public", "assets", "wwwroot"})
# These accompany projects in any language, so it takes more of them to be what a project is written in.
_WEIGHTS = {
    "shell": 0.4,
    "powershell": 0.4,
    "nix": 0.4,
    "starlark": 0.6,
    "terraform": 0.6,
    "helm": 0.4,
}
_NATIVE_BUILDS = ("CMakeLists.txt", "meson.build", "configure.ac")
_EXTENDED_BY_C = (
    "dune-project",
    "DESCRIPTION",
    "Gemfile",
    "setup.py",
    "Cargo.toml",
    "go.mod",
    "mix.exs",
    "build.zig",
)
_PRODUCT, _ASIDE = 1.0, 0.1
_PURPOSE_WEIGHTS = {"code": _PRODUCT, "tests": 0.3, "tooling": _ASIDE, "docs": 0}
_MINOR_SHARE = 0.15
_MAX_LANGUAGES = 4
_MAX_PROGRAMS = 20
_EVIDENCE_AMONG = 500
_PAGES_PER_SOURCE = 8


@per_repo
def sources(repo: Repo) -> dict[str, list[str]]:
    """The sorted files of each language that the repository has, tests and scripts included."""
    found: dict[str, list[str]] = defaultdict(list)
    for path in repo.files:
        if (language := language_of(path)) and not path.endswith(_NOT_SOURCE):
            found[language].append(path)
    programs = [path for path in repo.find("/bin/*", "/libexec/") if "." not in name_of(path)][
        :_MAX_PROGRAMS
    ]
    found["shell"] += [path for path in programs if has_shell_shebang(repo.skim(path))]
    _assign(found, _HEADERS, ("cpp", "c", "objective-c"))
    _assign(found, _SINGLE_FILE_COMPONENTS, ("javascript", "typescript"))
    for chart in repo.find("Chart.yaml", match_case=True):
        found["helm"] += [chart, *repo.under(chart.removesuffix("Chart.yaml") + "templates")]
    return {language: sorted(found[language]) for language in SUFFIXES if found[language]}


def language_of(path: str) -> str:
    return _LANGUAGE_OF.get(path.rpartition(".")[2].lower(), "")


def has_shell_shebang(text: str) -> bool:
    return bool(re.match(r"#!.{0,60}\b(ba|da|z)?sh\b", text))


def _assign(found: dict[str, list[str]], shared: str, languages: Sequence[str]) -> None:
    """Files whose suffix several languages share go to the one that the repository has most of."""
    found[max(languages, key=lambda language: len(found[language]))] += found.pop(shared, [])


@per_repo
def _by_weight(repo: Repo) -> dict[str, dict[float, list[str]]]:
    """Each language's files, by how much their folder says about what the project is written in."""
    found: dict[str, dict[float, list[str]]] = {}
    for language, files in sources(repo).items():
        if language != "markdown":
            found[language] = defaultdict(list)
            for folder, run in groupby(files, lambda path: path.rpartition("/")[0]):
                found[language][_folder_weight(folder or ".", language)] += run
    return found


def product_size(repo: Repo, folder: str, languages: Sequence[str] | None = None) -> int:
    """How many files below a folder are the product itself: no tests folder, docs, scripts or build output."""
    found = _by_weight(repo)
    return sum(
        len(below(found[language][_PRODUCT], folder))
        for language in languages or found
        if language in found
    )


def _folder_weight(folder: str, language: str) -> float:
    names = folder.lower().split("/")
    if _OUTPUT_FOLDERS.intersection(names) or (
        language == "javascript" and _ASSET_FOLDERS.intersection(names)
    ):
        return _ASIDE
    return 0 if folder != "." and folder[0] == "." else _PURPOSE_WEIGHTS[purpose_of(folder)]


@per_repo
def languages(repo: Repo) -> list[str]:
    """The languages that matter, the main one first. Markdown counts only where there is next to no code."""
    # With no build file of their own, C and C++ are most likely another language's extension.
    is_native = repo.locate(".", *_NATIVE_BUILDS) or not repo.locate(".", *_EXTENDED_BY_C)
    weights = _WEIGHTS if is_native else _WEIGHTS | {"c": 0.3, "cpp": 0.3}
    scores = {
        language: weights.get(language, 1)
        * sum(weight * len(files) for weight, files in groups.items())
        for language, groups in _by_weight(repo).items()
    }
    ranked = sorted(
        (language for language in scores if scores[language]),
        key=lambda language: -scores[language],
    )
    code = [language for language in ranked if scores[language] >= _MINOR_SHARE * scores[ranked[0]]]
    pages = sum(not path.startswith(".") for path in sources(repo).get("markdown", ()))
    is_prose = (
        pages >= _PAGES_PER_SOURCE * sum(scores.values())
        and pages > 1
        and 8 * pages > len(repo.files)
    )
    return (["markdown", *code] if is_prose else code)[:_MAX_LANGUAGES]


def find_languages(repo: Repo) -> Iterator[Fact]:
    for language in languages(repo):
        files = sources(repo)[language]
        product = _by_weight(repo).get(language, {}).get(_PRODUCT)
        typical = min(
            (product or files)[:_EVIDENCE_AMONG],
            key=lambda path: (repo.is_untracked(path), path.count("/")),
        )
        yield Fact("language", language, (Evidence(typical),), note=counted(len(files), "file"))

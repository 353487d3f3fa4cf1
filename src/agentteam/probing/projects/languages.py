"""Which languages a repository is written in, by the files that are its own work."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import below, by_folder, name_of, purpose_of
from agentteam.repo.repo import Repo, per_repo
from agentteam.text import counted

SUFFIXES: dict[str, list[str]] = {
    "typescript": ["ts", "tsx", "mts", "cts"],
    "javascript": ["js", "jsx", "mjs", "cjs"],
    "python": ["py", "pyx", "ipynb"],
    "go": ["go"],
    "rust": ["rs"],
    "java": ["java"],
    "kotlin": ["kt"],
    "scala": ["scala"],
    "groovy": ["groovy"],
    "ruby": ["rb"],
    "php": ["php"],
    "csharp": ["cs", "razor"],
    "fsharp": ["fs"],
    "swift": ["swift"],
    "objective-c": ["m", "mm"],
    "dart": ["dart"],
    "elixir": ["ex", "exs"],
    "erlang": ["erl", "hrl"],
    "gleam": ["gleam"],
    "haskell": ["hs", "lhs"],
    "ocaml": ["ml", "mli"],
    "c": ["c"],
    "cpp": ["cc", "cpp", "cxx", "hpp", "hh", "hxx", "cu", "ino"],
    "zig": ["zig"],
    "lua": ["lua"],
    "r": ["r"],
    "julia": ["jl"],
    "clojure": ["clj", "cljs", "cljc"],
    "perl": ["pl", "pm"],
    "solidity": ["sol"],
    "shell": ["sh", "bash", "zsh", "bats"],
    "powershell": ["ps1", "psm1"],
    "terraform": ["tf", "tofu"],
    "helm": [],
    "kcl": ["k"],
    "nix": ["nix"],
    "starlark": ["bzl"],
    "markdown": ["md", "mdx"],
}
# Several languages share these suffixes. `sources` gives such files to one of them.
_HEADERS = "headers"
_SINGLE_FILE_COMPONENTS = "single-file components"
_SHARED_SUFFIXES = {_HEADERS: ["h"], _SINGLE_FILE_COMPONENTS: ["vue", "svelte", "astro"]}

_GENERATED_ENDINGS = (
    ".min.js",
    ".bundle.js",
    ".d.ts",
    ".pb.go",
    "_pb2.py",
    ".g.dart",
    ".freezed.dart",
)
_SETTINGS_ENDINGS = (".config.js", ".config.mjs", ".config.cjs", ".config.ts", ".config.mts")
_NOT_SOURCE = (*_GENERATED_ENDINGS, *_SETTINGS_ENDINGS, ".eslintrc.js", ".eslintrc.cjs")
_OUTPUT_FOLDERS = {"dist", "deps", "extern", "external", "generated", "coverage", "htmlcov"}
_ASSET_FOLDERS = {"static", "public", "assets", "wwwroot"}
# Bundlers write here. In other languages, and below `src/`, these are as often a module's name.
_BUNDLE_FOLDERS = {"build", "_build", "out", "_site", "storybook-static"}
_SHELL_SHEBANG = re.compile(r"#!.{0,60}\b(ba|da|z)?sh\b")

# These accompany projects in any language, so it takes more of them to be a project's language.
_LANGUAGE_WEIGHTS = {
    "shell": 0.4,
    "powershell": 0.4,
    "nix": 0.4,
    "starlark": 0.6,
    "terraform": 0.6,
    "helm": 0.4,
}
# Beside one of these, and with no build file of their own, C and C++ are most likely an extension.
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
_NATIVE_BUILDS = ("CMakeLists.txt", "meson.build", "configure.ac")
_EXTENSION_WEIGHTS = {"c": 0.3, "cpp": 0.3}

# How much a file says about the project's language, by where it lies.
_PRODUCT_WEIGHT = 1.0
_TOOLING_WEIGHT = 0.1
_BUNDLE_WEIGHT = 0.001  # One build can write hundreds of files.
_PURPOSE_WEIGHTS = {"code": _PRODUCT_WEIGHT, "tests": 0.3, "tooling": _TOOLING_WEIGHT, "docs": 0}

_MINOR_SHARE = 0.15
_MAX_LANGUAGES = 4
_MAX_PROGRAMS = 20
_EVIDENCE_AMONG = 500
_PAGES_PER_SOURCE = 8


def _languages_by_suffix() -> dict[str, str]:
    found = {}
    for language, suffixes in (SUFFIXES | _SHARED_SUFFIXES).items():
        for suffix in suffixes:
            found[suffix] = language
    return found


_LANGUAGE_OF = _languages_by_suffix()


@per_repo
def sources(repo: Repo) -> dict[str, list[str]]:
    """The sorted files of each language that the repository has, tests and scripts included."""
    found: dict[str, list[str]] = defaultdict(list)
    for path in repo.files:
        language = language_of(path)
        if language and not path.endswith(_NOT_SOURCE):
            found[language].append(path)
    programs = [path for path in repo.find("/bin/*", "/libexec/") if "." not in name_of(path)]
    for path in programs[:_MAX_PROGRAMS]:
        if has_shell_shebang(repo.skim(path)):
            found["shell"].append(path)
    _give_to_commonest(found, _HEADERS, ("cpp", "c", "objective-c"))
    _give_to_commonest(found, _SINGLE_FILE_COMPONENTS, ("javascript", "typescript"))
    for chart in repo.find("Chart.yaml", match_case=True):
        found["helm"] += [chart, *repo.under(chart.removesuffix("Chart.yaml") + "templates")]
    return {language: sorted(found[language]) for language in SUFFIXES if found[language]}


def language_of(path: str) -> str:
    return _LANGUAGE_OF.get(path.rpartition(".")[2].lower(), "")


def has_shell_shebang(text: str) -> bool:
    return bool(_SHELL_SHEBANG.match(text))


def _give_to_commonest(found: dict[str, list[str]], shared: str, languages: Sequence[str]) -> None:
    """Move the files with a shared suffix to whichever of the languages has the most files."""
    commonest = max(languages, key=lambda language: len(found[language]))
    found[commonest] += found.pop(shared, [])


@per_repo
def sources_by_folder(repo: Repo, language: str) -> dict[str, list[str]]:
    return by_folder(sources(repo).get(language, ()))


@per_repo
def _by_weight(repo: Repo) -> dict[str, dict[float, list[str]]]:
    """Each language's files, by how much their folder says about what the project is written in."""
    found: dict[str, dict[float, list[str]]] = {}
    for language in sources(repo):
        if language == "markdown":
            continue
        found[language] = defaultdict(list)
        for folder, files in sources_by_folder(repo, language).items():
            found[language][_folder_weight(folder, language)] += files
        for files in found[language].values():
            files.sort()
    return found


def product_size(repo: Repo, folder: str, languages: Sequence[str] = ()) -> int:
    """How many files below a folder are the product: not tests, docs, scripts or build output.

    Without `languages`, those of every language count.
    """
    by_weight = _by_weight(repo)
    size = 0
    for language in languages or by_weight:
        if language in by_weight:
            size += len(below(by_weight[language][_PRODUCT_WEIGHT], folder))
    return size


def _folder_weight(folder: str, language: str) -> float:
    names = folder.lower().split("/")
    if language == "javascript" and _BUNDLE_FOLDERS.intersection(names) and "src" not in names:
        return _BUNDLE_WEIGHT
    if _OUTPUT_FOLDERS.intersection(names):
        return _TOOLING_WEIGHT
    if language == "javascript" and _ASSET_FOLDERS.intersection(names):
        return _TOOLING_WEIGHT
    if folder != "." and folder.startswith("."):
        return 0
    return _PURPOSE_WEIGHTS[purpose_of(folder)]


@per_repo
def languages(repo: Repo) -> list[str]:
    """The languages that matter, the main one first."""
    scores = _scores(repo)
    best = max(scores.values(), default=0)
    found = []
    if _is_mostly_markdown(repo, sum(scores.values())):
        found.append("markdown")
    for language in sorted(scores, key=lambda language: -scores[language]):
        if scores[language] > 0 and scores[language] >= _MINOR_SHARE * best:
            found.append(language)
    return found[:_MAX_LANGUAGES]


def main_language(repo: Repo) -> str | None:
    found = languages(repo)
    return found[0] if found else None


def _scores(repo: Repo) -> dict[str, float]:
    """The weighted number of files of each language."""
    language_weights = _LANGUAGE_WEIGHTS
    if repo.locate(".", *_EXTENDED_BY_C) and not repo.locate(".", *_NATIVE_BUILDS):
        language_weights = _LANGUAGE_WEIGHTS | _EXTENSION_WEIGHTS
    scores = {}
    for language, groups in _by_weight(repo).items():
        count = sum(weight * len(files) for weight, files in groups.items())
        scores[language] = language_weights.get(language, 1) * count
    return scores


def _is_mostly_markdown(repo: Repo, code_score: float) -> bool:
    """Whether there are pages, and next to no code."""
    pages = sum(not path.startswith(".") for path in sources(repo).get("markdown", ()))
    return pages > 1 and pages >= _PAGES_PER_SOURCE * code_score and pages > len(repo.files) / 8


def find_languages(repo: Repo) -> Iterator[Fact]:
    for language in languages(repo):
        files = sources(repo)[language]
        product = _by_weight(repo).get(language, {}).get(_PRODUCT_WEIGHT)
        candidates = (product or files)[:_EVIDENCE_AMONG]
        typical = min(candidates, key=lambda path: (repo.is_untracked(path), path.count("/")))
        yield Fact("language", language, (Evidence(typical),), note=counted(len(files), "file"))

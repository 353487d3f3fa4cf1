"""Each ecosystem's usual checks and builds, known without any fact about the repository."""

import re
from itertools import dropwhile, pairwise

from agentteam.runtime.guard.arguments import row_for, rows_for, starts_with_any
from agentteam.runtime.guard.effects import ANYTHING, BUILD, CHECK, DOCS, REWRITE

# The subcommands of each program, by what they are. An empty row is any use of the program.
_LOOKING = {
    "npm pnpm yarn": "ls, list, why, explain, outdated, view, info, pkg get",
    "pip pip3": "list, show, freeze, check",
    "uv": "tree, pip list, pip show, pip freeze, pip check, pip tree",
    "poetry pdm composer bundle": "show, list, outdated",
    "go": "env, list, doc, mod graph, mod why",
    "cargo": "tree, metadata",
    "mix": "deps, deps.tree, hex.outdated",
    "docker": "ps, images, logs, compose ps, compose logs",
    "rails": "routes, db:migrate:status",
    "alembic": "heads, history, current",
    "manage.py django-admin": "showmigrations, sqlmigrate",
    "tox nox": "list, -l, --list",
    "just task": "-l, --list, --list-all, --summary",
    "rake": "-T, --tasks",
}
_CHECKS = {
    """pytest py.test unittest mypy pyright basedpyright flake8 pylint pyflakes pycodestyle pydocstyle bandit pip-audit
    vulture codespell lint-imports jest mocha ava eslint oxlint stylelint svelte-check knip publint markdownlint
    markdownlint-cli2 cspell rspec rubocop standardrb brakeman phpunit pest phpstan psalm phpcs staticcheck govulncheck
    gosec gotestsum shellcheck bats hadolint actionlint zizmor yamllint ansible-lint tflint tfsec checkov kubeconform
    ctest cppcheck swiftlint ktlint detekt hlint busted luacheck prove vale typos osv-scanner vitest bundler-audit
    lychee cucumber behave doctest py-compile erb_lint erblint clang-tidy""": "",
    "ruff ty pyrefly pyre biome astro poetry bundle alembic": "check",
    "biome": "lint, ci, format",
    "cargo": "test, t, check, c, clippy, nextest run, nextest list, audit, deny check",
    # Compiling is these languages' type check.
    "go": "test, vet, mod verify, mod tidy -diff, build ./..., build -o /dev/null",
    "mix": "test, credo, dialyzer, compile, hex.audit",
    "golangci-lint cypress": "run",
    "deno": "test, lint, check",
    "npm pnpm yarn bun composer bundle": "audit, validate",
    "bun dotnet swift zig cabal stack lein gleam forge bazel bazelisk meson playwright rails hatch ng opa": "test",
    "ng next buf helm ct sqlfluff": "lint",
    "zig": "build test",
    "dart flutter": "test, analyze",
    "rebar3": "eunit, ct, dialyzer, xref",
    "dune": "test, runtest",
    "coverage": "report",
    "manage.py django-admin": "test, check",
    "artisan": "test",
    "node tsx": "--test, --check",
    "php": "-l",
    "ruby": "-c",
    "rails": "zeitwerk:check",
    "terraform tofu": "validate",
    "helm": "template, unittest",
    "gitleaks": "detect, git, dir, protect",
    "trufflehog": "git, filesystem",
    "trivy": "fs, config",
    "semgrep detect-secrets": "scan, --config",
    "agentteam": "check",
}
_DOCS = {
    "mkdocs mdbook docusaurus vitepress jekyll zola jupyter-book": "build",
    "sphinx-build typedoc doxygen": "",
    "cargo": "doc",
    "mix": "docs",
}
_BUILDS = {
    "cargo go uv poetry pdm hatch flit maturin gem dotnet swift zig vite next astro bazel docker": "build",
    "npm pnpm yarn dotnet": "pack",
    "cargo helm": "package",
    "twine goreleaser": "check",
    "build": "",
}
# Formatters and compilers, with the subcommand where they need one. They write unless they have one of these options.
_CHECKS_ONLY_WITH = {
    "black isort ruff:format cargo:fmt rustfmt deno:fmt stylua taplo:fmt forge:fmt gleam:format": "--check --diff",
    "isort": "--check-only -c",
    "prettier oxfmt": "--check -c --list-different -l",
    "gofmt gofumpt goimports shfmt": "-l -d",
    "tsc vue-tsc tsgo": "--noEmit",
    "terraform:fmt tofu:fmt": "-check",
    "zig:fmt uv:lock": "--check",
    "mix:format": "--check-formatted",
    "dotnet:format": "--verify-no-changes",
    "dart:format": "--output=none",
    "clang-format php-cs-fixer:fix": "--dry-run",
    "pint": "--test",
    "swiftformat": "--lint",
}

# Options with which any check changes files, writes where it is told to, or runs something else.
_REWRITING = (
    r"(?i)--?(fix(?!tures?\b|-dry-run)[\w-]*|unsafe-fixes|write[\w-]*|(auto-?(fix|correct)|apply|update|overwrite)[\w-]*"
    r"|[\w-]*(snapshot|golden)s?-?(update|fix)|inline-snapshot|(force-)?regen[\w-]*|bless|accept|in-?place|add-noqa"
    r"|(generate|set)-baseline|auto-gen-config|(suppress-all|suppress-rule|prune-suppressions)|init|createstub"
    r"|install-types|basetemp|log-file|junit-?xml|out-?(put)?-?(file|dir)|report-path|html|(cover|cpu|mem)profile"
    r"|exec|toolexec|vettool|eval|script-shell)(=.*)?|--cov-report=\w+:(?!skip-covered).*|--(out|output)=.*[./].*"
)
_REWRITING_OPTIONS = {
    "jest vitest playwright bun ava npm pnpm yarn node": "-u",
    "prettier gofmt gofumpt goimports shfmt codespell typos buf": "-w",
    "rubocop standardrb": "-a -A -x",
    "clang-format": "-i",
    "markdownlint": "-f",
    "ktlint": "-F --format",
    "go": "-o -c -w -u -mod=mod",
    "just": "--fmt",
    "npm pnpm yarn": "fix",
}
# Where `-v` and `version` only print the version. Elsewhere one means verbose, and the other may raise it.
_VERSION = {
    "node npm pnpm yarn bun ruby php": "-v",
    "go docker golangci-lint helm terraform zig gitleaks": "version",
}
# These change only the files that they are given, with the subcommands and options after which that is still so.
_FORMATTERS = {
    "black isort stylua": "-q --quiet",
    "ruff": "format check --fix -q --quiet",
    "prettier oxfmt gofmt gofumpt goimports shfmt": "-w --write",
    "eslint oxlint stylelint markdownlint markdownlint-cli2": "--fix",
    "biome": "format check lint --write",
    "rubocop standardrb": "-a -A --autocorrect --fix",
    "clang-format": "-i",
    "mix dart": "format",
}


def usual_kind(program: str, words: list[str]) -> str | None:
    """What a command is, leaving aside options that rewrite. Empty for one that only looks."""
    if words in (["--version"], ["-version"], ["-V"], ["--help"], [row_for(_VERSION, program)]):
        return ""
    if program == "cargo":
        words = list(
            dropwhile(re.compile(r"\+.+|-q|--(quiet|locked|frozen|offline)").fullmatch, words)
        )
    if program == "go" and words[:1] == ["-C"]:
        words = words[2:]
    needed = rows_for(_CHECKS_ONLY_WITH, program) + rows_for(
        _CHECKS_ONLY_WITH, ":".join([program, *words[:1]])
    )
    if needed:
        return (
            CHECK
            if set(" ".join(needed).split()) & set(words)
            else BUILD
            if "--noEmit" in needed
            else REWRITE
        )
    for kind, table in (("", _LOOKING), (CHECK, _CHECKS), (DOCS, _DOCS), (BUILD, _BUILDS)):
        if any(starts_with_any(words, row) for row in rows_for(table, program)):
            return kind
    return None


def is_usual_program(program: str) -> bool:
    return any(row_for(table, program) is not None for table in (_CHECKS, _CHECKS_ONLY_WITH, _DOCS))


def rewrites(program: str, words: list[str]) -> bool:
    if words[-3:-1] == ["-o", "/dev/null"]:
        words = [*words[:-3], words[-1]]
    own = " ".join(rows_for(_REWRITING_OPTIONS, program)).split()
    if any(
        word in own or re.fullmatch(_REWRITING, word)
        for word in words
        if not word.endswith("=false")
    ):
        return True
    outputs = [value for option, value in pairwise(words) if option in ("-o", "--out", "--output")]
    return any(re.fullmatch(r"[^=]*[./][^=]*", output) for output in outputs)


def formatted_paths(program: str, words: list[str]) -> list[str]:
    """What is left of a formatter's arguments once those that we know are taken away."""
    known = row_for(_FORMATTERS, program)
    return [word for word in words if word not in known.split()] if known else []


def hides_options(words: list[str]) -> bool:
    return any(word.startswith(ANYTHING) for word in words)

"""The words with which a rule of the catalogue says what a command does."""

TEST = "test"
LINT = "lint"
TYPECHECK = "typecheck"
FORMAT = "format"
SCAN = "scan"
BUILD = "build"
DOCS = "docs"

LOOK = "look"
OTHER_CHECK = "other_check"

REWRITE = "rewrite"
WRITE_OUTPUT = "write_output"
INSTALL = "install"
INSTALL_PRODUCT = "install_product"
BUMP_VERSION = "bump_version"
PUBLISH = "publish"
DEPLOY = "deploy"
REMOTE = "remote"
OTHER_HOST = "other_host"
DESTROY = "destroy"
RUN_CODE = "run_code"
CHORE = "chore"

SHOW_FILES = "show_files"
STAGE = "stage"
COMMIT = "commit"
SWITCH_BRANCH = "switch_branch"
CHANGE_REPOSITORY = "change_repository"

WATCH = "watch"
WATCH_IN_TERMINAL = "watch_in_terminal"
NEEDS_SERVICES = "needs_services"
NEEDS_SECRETS = "needs_secrets"
COVERAGE = "coverage"

PARTIAL = "partial"
SECONDARY = "secondary"
COMPILER_ONLY = "compiler_only"
LINT_IF_CONFIGURED = "lint_if_configured"
ONLY_COMPILES = "only_compiles"
COMMITS_ONLY = "commits_only"
SKIP_TESTS = "skip_tests"
DRY_RUN = "dry_run"

# The docs and the schema for editors print these.
MEANINGS = {
    TEST: "Runs tests.",
    LINT: "Checks the code without running it.",
    TYPECHECK: "Checks types.",
    FORMAT: "Checks the formatting, and leaves the files alone.",
    SCAN: "Looks for secrets.",
    BUILD: "Builds the product.",
    DOCS: "Builds the documentation.",
    LOOK: "Only prints something.",
    OTHER_CHECK: "Is as harmless as a check, but is not one to offer: it lists tests, say.",
    REWRITE: "Changes the project's own files, as a formatter or a snapshot update does.",
    WRITE_OUTPUT: "Writes a report or another result to a path of the caller's choice.",
    INSTALL: "Downloads or installs something.",
    INSTALL_PRODUCT: "Also copies what it builds to a place outside the checkout.",
    BUMP_VERSION: "Changes version, lock or changelog files for a release.",
    PUBLISH: "Releases the product to a registry or a forge.",
    DEPLOY: "Changes something that other people use: a cluster, a site, a remote branch.",
    REMOTE: "May reach outside the checkout, depending on its arguments.",
    OTHER_HOST: "Runs a command on another machine, or copies files from one.",
    DESTROY: "Throws away work or data that cannot be had back.",
    RUN_CODE: "Runs code of which the catalogue knows nothing.",
    CHORE: "Does some other work, such as cleaning, seeding or benchmarking.",
    SHOW_FILES: "Prints the content of the files that it is given.",
    STAGE: "Changes git's index, and leaves the files alone.",
    COMMIT: "Makes a commit, or rewrites history.",
    SWITCH_BRANCH: "Checks out other commits.",
    CHANGE_REPOSITORY: "Changes git's branches, remotes or worktrees, and leaves the files alone.",
    WATCH: "Does not end by itself.",
    WATCH_IN_TERMINAL: "Does not end by itself in a terminal, but does in CI.",
    NEEDS_SERVICES: "Needs containers, a browser or a cluster.",
    NEEDS_SECRETS: "Needs secrets.",
    COVERAGE: "Measures or reports coverage.",
    PARTIAL: "Does its job for only a part of the project.",
    SECONDARY: "Checks something beside the main code, such as spelling or unused dependencies.",
    COMPILER_ONLY: "Checks no more than the compiler does.",
    LINT_IF_CONFIGURED: "Lints only if the project has set a linter up.",
    ONLY_COMPILES: "Is a build that serves as the type check, so whoever may check may run it.",
    COMMITS_ONLY: "Scans only what is committed or staged, and so misses a change in progress.",
    SKIP_TESTS: "Leaves the tests out.",
    DRY_RUN: "Only shows what it would publish, deploy or bump.",
}

CHECKS = (TEST, LINT, TYPECHECK, FORMAT, SCAN)
JOBS = (*CHECKS, BUILD, DOCS)
OUTWARD = (PUBLISH, DEPLOY)
# These say how well a job is done, and mean nothing without one.
QUALIFIERS = (PARTIAL, SECONDARY, COMPILER_ONLY, LINT_IF_CONFIGURED, ONLY_COMPILES, COMMITS_ONLY)

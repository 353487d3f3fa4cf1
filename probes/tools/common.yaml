# What holds for every program, and what names suggest. docs/catalogue.md explains the format.

option_rules:
  # These only look like the options of the rules below.
  - arguments: [--fix-dry-run, --fix-type, --fix-missing, --fix-broken, --fixture*, --write-out,
                -o=/dev/null, -o=*=*, --cov-report=*:skip-covered]
    does: []
    match: [eslint --fix-dry-run ., pytest -o cache_dir=.cache, pytest --fixtures]
    not_match: [eslint --fix .]
  - arguments: [--fix*, --unsafe-fixes, --write*, --apply*, --autofix*, --auto-fix*, --autocorrect*,
                --auto-correct*, --safe-auto*, --in-place, --inplace, --add-noqa, --update*, -update,
                -update-*, --*snapshot*update*, --*update-snapshots, --*golden*update*, --regen*,
                --force-regen, --bless, --accept, --generate-baseline, --set-baseline*,
                --create-baseline, --suppress-all, --suppress-rule, --prune-suppressions,
                --*snapshot*fix, --auto-gen-config]
    does: [rewrite]
    match: [eslint . --fix, jest --updateSnapshot, go test ./... -update, pytest --snapshot-update]
    not_match: [golangci-lint run --fix=false, ruff check --no-fix]
  - arguments: [--init, --overwrite*, --basetemp, --log-file, --junitxml, --junit-xml, --junitfile,
                --out-file, --outFile, --output-file, --outputFile, --out-dir, --outDir, --output-dir,
                --report-path, --html, -cpuprofile, -memprofile, -o=*.*, -o=*/*, --out=*.*, --out=*/*,
                --output=*.*, --output=*/*, --outdir, --outfile, --output-path, --outputPath,
                --dist-dir]
    does: [write_output]
    match: [pytest --junitxml=report.xml, eslint -o report.json .]
    not_match: [dart format --output=none .]
  - arguments: [-coverprofile, --cov-report=*:*]
    does: [coverage, write_output]
    match: [go test -coverprofile=c.out ./..., "pytest --cov-report=xml:cov.xml"]
    not_match: [pytest --cov-report=term-missing]
  - arguments: [--coverage, --cov, --cov-report]
    does: [coverage]
    match: [vitest run --coverage, pytest --cov=src]
    not_match: [pytest --co]
  - arguments: [-exec, --exec, -toolexec, -vettool, --eval, --script-shell]
    does: [run_code]
    match: [go test -exec ./run.sh ./...]
    not_match: [pytest --exitfirst]
  - arguments: [--watch, --watchAll, --watch-all, --continuous, --inspect-brk, --headed]
    does: [watch]
    match: [jest --watch]
    not_match: [jest --watchAll=false]
  - arguments: [-k, -run, --filter, --grep, --test, --doc, --lib, --package, -pl, --shard,
                --testPathPattern, --only]
    does: [partial]
    match: [pytest -k slow, cargo test --doc]
    not_match: [pytest -x]
  - arguments: [--dry-run, --dryrun, --noop]
    does: [dry_run]
    match: [npm publish --dry-run, kubectl apply --dry-run=client]
    not_match: [kubectl apply --dry-run=none]

test_files:
  - folders: [test, tests, e2e, cypress, unittest, unittests, "integration[_-]test"]
    possible_folders: [spec, specs, testsuite, "*[._-]tests", "*.test", "*[_-]e2e"]
    any_case: true
    match: [tests/cart.py, web/E2E/login.ts, tests/]
    not_match: [src/contest/entry.py, specs/login.md, tests]
  - folders: [testdata, fixtures, molecule, "test[_-]data", "test[_-]util", "test[_-]utils",
              "test[_-]helper", "test[_-]helpers", "test[_-]support", "test[_-]fixtures",
              "unit[_-]test", "unit[_-]tests", integrationtest, integrationtests,
              "integration[_-]tests", e2etest, e2etests, "e2e[_-]test", "e2e[_-]tests",
              functionaltest, functionaltests, "functional[_-]test", "functional[_-]tests",
              acceptancetest, acceptancetests, "acceptance[_-]test", "acceptance[_-]tests"]
    any_case: true
    support: true
    match: [cart/testdata/order.json, src/test-utils/render.tsx]
  # A folder called `spec` may hold specifications instead.
  - folders: [spec]
    except_suffixes: [md, rst, txt, adoc]
    support: true
    match: [spec/support/login.rb]
    not_match: [spec/login.md]
  - names: ["test_?*", "*[._-]test.*", "*[._-]tests.*", "*[._-]cy.*", "*[._-]e2e.*",
            "*[._-]unittest.*"]
    support: true
    match: [data/test_orders.csv, config/app.test.json]
  - names: ["test[._-]util.*", "test[._-]utils.*", "test[._-]helper.*", "test[._-]helpers.*",
            "test[._-]setup.*", "test[._-]support.*", "test[._-]fixtures.*", "test[Uu]til.*",
            "[Tt]est[Uu]tils.*", "[Tt]est[Hh]elper.*", "[Tt]est[Hh]elpers.*", testSetup.*]
    support: true
    match: [src/test-utils.tsx, pkg/store/testutil.go]
    not_match: [src/utils.ts]
  - names: ["*[._-]spec.*"]
    except_suffixes: [yaml, yml, json, jsonc, json5, md, mdx]
    support: true
    match: [src/cart_spec.cr]
    not_match: [openapi-spec.yaml, api.spec.json]
  # Gherkin.
  - names: ["*.feature"]
    contains: Scenario
    match: [features/login.feature]
  # Perl and Tcl.
  - folders: [/t]
    support: true
    match: [t/cart.t]
    not_match: [src/t/cart.c]
  - possible_names: [/t/*.t, /test/**/*.t, /tests/*.test]
    matches: '\w'
  - languages: [solidity]
    names: ["*.t.sol"]
    contains: function test
    match: [src/Token.t.sol]

task_words:
  - names: [test, tests, spec, specs, unit, unittest, unittests, pytest, rspec, runtests, quicktest]
    does: [test]
    sure: true
  - names: [typecheck, typechecks, types, type, typing, typings, tsc, mypy, pyright]
    does: [typecheck]
    sure: true
  - names: [lint, check, checks, validate, vet]
    does: [lint]
    sure: true
  # Tasks with these names often fix what they find.
  - names: [lints, linter, linters, linting, style, analyze, analyse, quality]
    does: [lint]
  - names: [verify, audit, clippy, eslint]
    does: [other_check]
    sure: true
  - names: [format, fmt, formatting, prettier]
    does: [format]
  - names: [docs, doc, documentation]
    does: [docs]
    sure: true
  # These are harmless too, but `lint:html` and `coverage-html` build no docs.
  - names: [javadoc, html]
    does: [docs, secondary]
    sure: true
  - names: [build, compile]
    does: [build]
    sure: true
  - names: [dist, package, assemble]
    does: [chore, build]
    sure: true
  - names: [secrets]
    does: [scan]
  - names: [release, publish]
    does: [publish]
  - names: [deploy, push, ship, upload]
    does: [deploy]
  - names: [destroy, teardown]
    does: [remote]
  - names: [fix, autofix, autocorrect, write, update, apply, regen, regenerate, bless, accept]
    does: [rewrite]
  - names: [watch, dev, ui, serve, start, open, live]
    does: [watch]
  # Beside a word such as `test`, these still name a check.
  - names: [debug, interactive, tdd]
    does: [watch]
    sure: true
  - names: [e2e, integration, acceptance, smoke, docker, browser, cluster, system]
    does: [needs_services]
  - names: [cov, cover, coverage, testcov]
    does: [coverage]
  - names: [dockerfile, markdown, md, yaml, yml, json, spell, spelling, commit, commits, license,
            licenses, links, css, schema]
    does: [secondary]
  - names: [setup, install, clean, generate, gen, init, seed]
    does: [chore]
  - names: [bench, benchmark, perf, fuzz, prepare, deps]
    does: [chore]
    sure: true
  - names: [prod, migrate, reset, bump]
    does: [run_code]

# `build:release` and `db:push` stay on this machine, and so does Android's `kaptReleaseKotlin`.
local_task_words: [build, assemble, test, check, lint, dry, local, notes, pre, db]
local_task_verbs: [compile, bundle, prepare, install, generate, process, package, minify, kapt, ksp]

mcp_verbs:
  - names: [get, list, read, search, find, query, fetch, view, describe, resolve, show]
    does: [look]
  - names: [push, merge, publish, deploy, release, send, post, comment, commit]
    does: [deploy]
  - names: [create, update, write, edit, delete, remove, set, add, replace, execute, run]
    does: [rewrite]

subcommand_hints:
  - {names: [fix, autofix, fmt, format], does: [rewrite]}
  - {names: [serve, serve-*, watch, watch-*, dev], does: [watch]}
  - {names: [deploy, publish], does: [remote]}

variables:
  # These make tests record their results instead of comparing them.
  - names: [UPDATE_*SNAP*, UPDATE_*GOLDEN*, UPDATE_EXPECT=*, SNAPSHOT_UPDATE=*, INSTA_UPDATE=always,
            TAP_SNAPSHOT=*, "*=overwrite"]
    does: [rewrite]

hooks:
  - names: ["*fix*", "*format*", "*fmt*", "*sort*", trailing-whitespace, mixed-line-ending,
            "*upgrade", "*black*", prettier, "*docs", style-files, roxygenize, "*-lock", "*-export",
            pycln, biome-*, rubocop]
    does: [rewrite]
  - names: ["*lint*", ruff*, "*clippy*", "*validate*", "*check", mypy*, pyright*, flake8*, "*vet*"]
    does: [lint]
  - names: [check-*, detect-*, debug-*, forbid-*, no-commit*]
    does: [other_check]

actions:
  - {uses: [golangci/golangci-lint-action], runs: "golangci-lint run {args}"}
  - {uses: [dominikh/staticcheck-action], runs: staticcheck ./...}
  - uses: [haskell-actions/hlint-run, haskell-actions/hlint-scan, haskell/actions/hlint-run,
           rwe/actions-hlint-run]
    runs: hlint .
  - {uses: [pre-commit/action], runs: pre-commit run --all-files}
  - {uses: [j178/prek-action], runs: prek run --all-files}
  - {uses: [astral-sh/ruff-action, chartboost/ruff-action], runs: "ruff {args:-check} {src}"}
  - {uses: [psf/black], runs: "black {options:---check} {src:-.}"}
  - {uses: [actions-rs/cargo], runs: "cargo {command} {args}"}
  - {uses: [gradle/gradle-build-action], runs: "./gradlew {arguments}"}
  - {uses: [nick-fields/retry], runs: "{command}"}
  - {uses: [johnnymorganz/stylua-action], runs: "stylua {args:---check .}"}
  - {uses: [lunarmodules/luacheck], runs: luacheck .}
  - {uses: [norio-nomura/action-swiftlint], runs: swiftlint}
  - {uses: [ocaml/setup-ocaml/lint-fmt], runs: dune build @fmt}
  - {uses: [ansible/ansible-lint], runs: ansible-lint}
  - {uses: [crate-ci/typos], runs: typos}
  - {uses: [golang/govulncheck-action], runs: govulncheck ./...}
  - {uses: [zizmorcore/zizmor-action], runs: zizmor .}
  - {uses: [bufbuild/buf-lint-action, bufbuild/buf-action], runs: "buf lint {input}"}
  - {uses: [embarkstudios/cargo-deny-action], runs: cargo deny check}
  - {uses: [rustsec/audit-check, actions-rust-lang/audit], runs: cargo audit}
  - {uses: [bnjbvr/cargo-machete], runs: cargo machete}
  - {uses: [obi1kenobi/cargo-semver-checks-action], runs: cargo semver-checks}
  - {uses: [gitleaks/gitleaks-action], runs: gitleaks detect --redact}
  - {uses: [trufflesecurity/trufflehog], runs: "trufflehog git file://. --no-verification --no-update"}
  - {uses: [gitguardian/ggshield-action], runs: ggshield secret scan repo .}
  - {uses: [changesets/action], runs: "{publish}", does: [publish]}
  - {uses: [changesets/action/publish], does: [publish]}
  - {uses: [dotnetcorecli], runs: "dotnet {command}"}
  - uses: ["*pypi-publish*", "*npm-publish*", "*action-gh-release*", "*create-release*",
           "*release-action*", "*upload-release*", "*release-please*", "*semantic-release*",
           "*chart-releaser*", "*release-plz*", "*release-gem*", "*upload-rust-binary*",
           "*publish-crates*", "*github-tag-action*", "*luarocks-tag-release*", "*flakehub-push*",
           "*tagbot*", "*githubrelease*", "*twineauthenticate*", "*build-and-push*",
           "*build_and_push*", "*upload-google-play*", "*tauri-action*"]
    does: [publish]

ci_variables: [CI, CI_*, "*_CI", "*_CI_*", GITHUB_*, GH_*, GIT_*, ACTIONS_*, RUNNER_*, FORCE_*, "*COLOR*",
               TERM, COLUMNS, LANG, LC_*, PATH, HOME, LD_*, DYLD_*, BASH_ENV, ENV_FILE, OS, CC, CXX,
               "*_VERSION", "*_VERSIONS", "*_VER", "*_CACHE_DIR", CACHE_KEY*, "*TELEMETRY*",
               DO_NOT_TRACK, COVERAGE, CODECOV_*, COVERALLS_*, DOCKER_*, COMPOSE_*, REGISTRY*, IMAGE*,
               "*_IMAGE", DEBIAN_FRONTEND, HOMEBREW_*, "*LOG_LEVEL", "*_WARNINGS", "*DEPRECATIONS*"]

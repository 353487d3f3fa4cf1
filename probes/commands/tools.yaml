# What programs do. docs/commands.md explains the notation: `EFFECTS | WORDS = EFFECTS instead | ...`.

# By the languages that a tool covers. `any` covers them all, and `prose` none of the code.
tools:
  python:
    pytest: test | --collect-only --co = idle | -f --looponfail --pdb --trace = watches | --inline-snapshot=*fix* --inline-snapshot=*create* = rewrites
    unittest, nose2, nosetests, trial, stestr run, ward, behave, manage.py test, django-admin test, django test: test
    hatch test: test
    hatch check, pylint, flake8, pyflakes, pycodestyle, pydocstyle, prospector, pylama: lint
    ruff, ruff check: lint | -w = watches | --add-noqa = rewrites
    bandit, vulture, deptry, lint-imports, interrogate, slotscheck, xenon, manage.py check: lint side
    hatch fmt: rewrites | --check = lint format
    ruff format, black, isort, blue, pyink, ssort, pycln: rewrites | --check --check-only --diff -c = format
    yapf, autopep8, autoflake, docformatter: format | -i -ir -ri = rewrites
    pyupgrade, manage.py makemigrations: rewrites | --check = idle
    mypy, pyright, basedpyright, ty check, pyrefly check, pytype, pyre check: typecheck | -w = watches
    uv build, poetry build, pdm build, hatch build, flit build, maturin build: build
    ptw, pytest-watcher, uvicorn, gunicorn, flask run, fastapi, streamlit, manage.py runserver, http.server: watches
  typescript javascript:
    vitest: test waits | watch dev --ui = watches | bench list = idle | -u = rewrites | run --run --watch=false --no-watch = test
    jest, bun test: test | -u = rewrites
    ava: test | -w = watches | -u = rewrites
    react-scripts test, craco test, react-app-rewired test: test waits | --watchAll=false --watch=false = test
    ng test: test waits | --watch=false --no-watch = test
    karma start: test waits | --single-run = test
    mocha, _mocha, tap, tape, uvu, jasmine, qunit, borp, lab, hardhat test: test | -w = watches | --snapshot = rewrites
    ember test: test | -s --server = watches
    testem: watches | ci = test
    wtr, web-test-runner, cucumber-js, vue-cli-service test:unit, deno test, vp test, tsdx test: test
    playwright test, cypress run, wdio, nightwatch, testcafe, detox test, vscode-test: test heavy | --ui --debug = watches | -u = rewrites
    eslint, oxlint, xo, standard, semistandard, ts-standard, tslint, jshint, deno lint, gts lint, gts check: lint
    next lint, ng lint, expo lint, biome lint, vp lint, vp check: lint
    sort-package-json, pretty-quick, fixpack, npm audit fix: rewrites | --check --dry-run = idle
    vue-cli-service lint: rewrites | --no-fix = lint
    biome check, biome ci, ultracite check: lint format
    biome format: format
    prettier: idle | -w = rewrites | --check -c -l --list-different = format
    oxfmt, deno fmt, vp fmt: rewrites | --check --list-different = format
    knip, publint, attw, sherif, depcheck, madge, depcruise, manypkg check, syncpack lint: lint side
    tsc, tsgo, vue-tsc: build compiles | -w = watches | --noEmit --noemit = typecheck
    svelte-check, astro check, nuxi typecheck, nuxt typecheck, deno check, flow check: typecheck
    tsd, tstyche: typecheck side
    vite build, next build, nuxt build, nuxi build, astro build, ng build, nest build, react-scripts build: build
    tsup, tsdown, rollup, rolldown, webpack, esbuild, unbuild, bun build, parcel build: build | -w serve = watches
    vite, next dev, next start, nuxt dev, astro dev, ng serve, nest start, react-scripts start, nodemon: watches
    cypress open, storybook dev, expo start, serve, http-server, webpack-dev-server, tsx watch, lint-staged: watches
    tsc-watch, npm-watch: watches
  go:
    go test, gotestsum, richgo test, gotest: test | -bench* -fuzz* -c = idle | -tags* = test narrowed
    ginkgo: test | watch = watches
    golangci-lint run, staticcheck, revive, golint: lint
    go vet: lint basic
    gosec, errcheck, deadcode: lint side
    gofmt, gofumpt, goimports, golines: format | -w -lw -wl = rewrites
    go fmt, go fix, golangci-lint fmt, go mod tidy, go generate, gci write, goimports-reviser: rewrites | --diff -diff -d -list-diff = idle
    go build: build
    air: watches
  rust:
    cargo test, cargo t, cargo nextest, cargo llvm-cov, cargo tarpaulin, cross test: test | --no-run = idle | -p = test narrowed
    cargo insta test, wasm-pack test: test | --accept --review = rewrites
    cargo clippy: lint | -p = lint narrowed
    cargo deny, cargo machete, cargo udeps, cargo shear: lint side
    cargo fmt, rustfmt: rewrites | --check = format
    cargo check: lint basic
    cargo build: build
    cargo doc: docs | --open = watches
    cargo fix, cargo update, cargo sort, leptosfmt: rewrites | --check -c --dry-run --locked = idle
    cargo watch, bacon, cargo insta review, cargo fuzz: watches
  ruby:
    rspec, rails test, parallel_rspec, minitest, sus: test
    cucumber: test heavy
    rubocop, standardrb: lint | -a* -A* -x -Da -DA --auto-gen-config --generate-todo = rewrites
    brakeman, reek, slim-lint: lint side
    erblint, erb_lint, haml-lint: lint side | -a = rewrites
    srb tc, steep check: typecheck
    gem build: build
    guard, rails server, rails s, rails console, foreman start: watches
  php:
    phpunit, simple-phpunit, pest, paratest, artisan test, codecept run, phpspec run, tester: test
    behat, artisan dusk: test heavy
    phpcs, phpmd, parallel-lint, ecs, mago lint: lint
    phpstan, psalm, phan: lint typecheck | --generate-baseline --set-baseline* --alter = rewrites
    pint: rewrites | --test = lint format
    php-cs-fixer: rewrites | check --dry-run = lint format
    rector: rewrites | --dry-run -n = lint side
    phpcbf: rewrites
    artisan serve: watches
  kotlin java scala:
    ktlint: lint | -F --format = rewrites
    ktfmt, scalafmt: rewrites | -n --dry-run --check --test --list = format
    google-java-format: idle | -i -r --replace = rewrites
  csharp fsharp:
    dotnet test: test
    dotnet format: rewrites | --verify-no-changes --check = lint format
    dotnet csharpier, csharpier, dotnet fantomas, fantomas: rewrites | check --check = format
    dotnet build, msbuild: build
    dotnet watch: watches
  swift objective-c:
    swift test: test
    swiftlint: lint | autocorrect --format = rewrites
    swiftformat: rewrites | --lint --dryrun = format
    swift format, swift-format: rewrites | lint = lint format
    swift build: build
    xcodebuild: build | test = test
  dart:
    dart test, flutter test, very_good test: test | --update-goldens = rewrites | integration_test* = test heavy
    dart analyze, flutter analyze: lint typecheck
    dart format, flutter format: rewrites | --output=none none = format
    dart fix: rewrites | --dry-run = idle
    flutter run: watches
  elixir:
    mix test, mix coveralls, mix coveralls.html: test | --only = test narrowed
    mix credo: lint
    mix format: rewrites | --check-formatted = format
    mix dialyzer: typecheck
    mix compile: build | --warnings-as-errors = lint basic
    mix deps.unlock: rewrites | --check-unused = lint side
    mix docs: docs
    mix phx.server, mix test.watch, iex: watches
  gleam:
    gleam test: test
    gleam format: rewrites | --check = format
    gleam check: typecheck
    gleam build: build
  haskell:
    cabal test, cabal v2-test, cabal new-test, stack test: test | --file-watch = watches
    cabal build, cabal v2-build, stack build: build | --file-watch = watches | --no-run-tests = build | --test = test
    hlint: lint | --refactor = rewrites
    ormolu, fourmolu, stylish-haskell: format | -i inplace --inplace --mode=inplace = rewrites
    cabal haddock, stack haddock: docs
    ghcid: watches
  ocaml:
    dune test, dune runtest: test | -w = watches | --auto-promote = rewrites
    dune build: build | -w = watches | --auto-promote = rewrites | @runtest = test | @fmt = format | @check = typecheck | @doc = docs
    dune fmt, dune promote: rewrites | --preview = format
  clojure:
    kaocha: test
    clj-kondo, eastwood, splint: lint
    cljfmt, cljstyle: rewrites | check = format
    clojure, clj: unknown | *fix = rewrites | *deploy* = deploys | *kondo* *eastwood* *:lint* = lint | check = format | -[MXAT]*test* -[MXA]*kaocha* = test
  zig:
    zig test: test narrowed
    zig fmt: rewrites | --check = format
  lua:
    busted, luarocks test, vusted: test
    luacheck, selene: lint
    stylua: rewrites | --check -c = format
  r:
    R, Rscript: unknown | *style_* *document(* = rewrites | *::test* = test | *lint* = lint | check *::check* *rcmdcheck* = test build | *build_site* = docs
  julia:
    julia: unknown | *Pkg.test* *runtests.jl = test | *format(* = rewrites | *make.jl = docs
  c cpp objective-c:
    clang-tidy, run-clang-tidy, cppcheck, cpplint: lint | -fix --fix-errors = rewrites
    clang-format, cmake-format: idle | -i = rewrites | --dry-run -n = format
  shell:
    bats, shellspec, shunit2, bashunit: test
    shellcheck: lint
    shfmt: format | -w -lw -wl = rewrites
  terraform:
    terraform test: test
    tflint, terraform validate: lint
    terraform fmt: rewrites | -check --check = format
    tfsec, checkov: lint side
  helm:
    helm lint, ct lint: lint
  nix:
    statix check, deadnix: lint | -e --edit = rewrites
    nixfmt, nixpkgs-fmt, alejandra, nix fmt, statix fix: rewrites | --check -c = format
  kcl:
    kcl test: test
    kcl lint: lint
    kcl fmt: rewrites
  prose:
    codespell, typos, cspell, misspell: lint side | -w --write-changes = rewrites
    markdownlint: lint side | -f = rewrites
    markdownlint-cli2, mdl, vale, yamllint, actionlint, zizmor, hadolint, stylelint, rumdl check: lint side
    buf lint, sqlfluff lint, djlint, editorconfig-checker, eclint, htmlhint, dockerfile_lint: lint side | --reformat = rewrites
    taplo fmt, taplo format, mdformat, buildifier, yamlfmt: rewrites | --check *mode=check -lint -dry = format side
  any:
    ctest, meson test, bazel test, prove, forge test, helm unittest, opa test, crystal spec, nimble test: test
    chainsaw test, kuttl test, molecule test, ct install: test heavy
    make check, make test, ninja test: test
    nix flake check: test heavy
    cmake: idle | test check = test | --build = build
    meson compile, ninja, bazel build, nix build, forge build: build
    ansible-lint, trunk check: lint
    semgrep: lint side
    dprint: rewrites | check = format
    treefmt: rewrites
    mkdocs build, zensical build, docusaurus build, vitepress build, vuepress build: docs
    sphinx-build, sphinx: docs | linkcheck doctest gettext spelling coverage changes clean help = idle
    mdbook build, zola build, jekyll build, antora, doxygen, typedoc, yard, quarto render, pdoc: docs | --open = watches
    hugo, docfx, eleventy: docs | server serve --serve = watches | mod new = idle
    mkdocs serve, zensical serve, sphinx-autobuild, docusaurus start, vitepress, mdbook serve, jekyll serve: watches
    gitleaks, trufflehog, ggshield secret scan, secretlint, detect-secrets-hook: scan
    detect-secrets scan: scan | --baseline = rewrites
    watch, watchexec, entr, fswatch, inotifywait, chokidar, onchange, open, xdg-open, tilt up, skaffold dev: watches
    go tool cover: idle | -html* = reports
    coverage, genhtml, lcov, codecov, coveralls: reports
    sed, perl: unknown | -i* -pi* = rewrites
    git commit, git checkout, git reset, git stash, git clean, git add, git restore, git apply: rewrites
    flyctl deploy, ansible-playbook: deploys | --syntax-check = idle
    git push, docker push, kubectl apply, kubectl delete, helm install, helm upgrade, terraform apply: deploys
    terraform destroy, terraform plan, pulumi, cdk deploy, wrangler deploy, vercel, netlify deploy, fly deploy: deploys
    aws, gcloud, az, ssh, scp, firebase deploy, serverless deploy, mkdocs gh-deploy, mike, gh-pages, sudo: deploys
    npm publish, pnpm publish, yarn publish, changeset publish, lerna publish, nx release, np, release-it: release deploys
    semantic-release, bumpp, twine upload, uv publish, poetry publish, pdm publish, hatch publish: release deploys
    cargo publish, cargo release, gem push, mix hex.publish, dotnet nuget push, gh release create: release deploys
    goreleaser: release deploys | check build --snapshot = idle
    docker, docker-compose, podman, kind, k3d, minikube, vagrant, earthly, act, start-server-and-test: heavy
    npm install, npm ci, npm i, pnpm install, yarn install, bun install, pip install, uv sync, uv pip: installs
    poetry install, bundle install, composer install, go install, cargo install, brew, apt-get, curl, wget: installs

# Programs that take a list of goals. The first row that fits a goal counts.
goals:
  gradle:
    "*publish* *release *deploy* *upload*": release deploys
    "*Apply *Format format *Baseline* apiDump": rewrites
    "run bootRun *Run": watches
    "connected* *ntegrationTest* *e2e*": test heavy
    "test allTests": test
    "test* *Test *Tests": test narrowed
    check: test lint implied
    build: test build
    "spotless*Check ktfmtCheck checkFormat": lint format
    "detekt* ktlint* lint* checkstyle* pmd* spotbugs*": lint
    assemble: build
    "dokka* javadoc": docs
  mvn:
    "deploy release:*": release deploys
    "*:apply *:format": rewrites
    "*:run *:dev": watches
    test: test
    "verify package install": test build
    "spotless:check fmt:check *format*:validate": lint format
    "validate checkstyle:check pmd:check spotbugs:check ktlint:check detekt:check": lint
    compile: build
    "javadoc:* site": docs
  sbt:
    "publish publishSigned *release": release deploys
    "~* run console": watches
    "scalafmt*Check* *--check": format
    "scalafmt* scalafix* headerCreate*": rewrites
    "test testFull": test
    "testOnly* testQuick": test narrowed
    "scalastyle scapegoat": lint
    compile: build
    "doc unidoc mdoc": docs
  mill:
    "*publish*": release deploys
    "-w": watches
    "*checkFormat*": format
    "*reformat* *.fix": rewrites
    "__.test test _.test": test
    "*.test": test narrowed
    "*compile": build
  lein:
    "deploy release": release deploys
    "fix": rewrites
    "repl run test-refresh auto :autotest": watches
    "test test-all kaocha midje eftest": test
    "clj-kondo eastwood kibit": lint
    cljfmt: format
    "jar uberjar": build
  rebar3:
    "publish": release deploys
    "-c --check --verify": format
    "fmt format": rewrites
    "shell": watches
    "eunit ct proper": test
    "lint xref hank": lint
    dialyzer: typecheck
    compile: build
    "edoc ex_doc": docs
  zig build:
    "test": test
    "test-* *-test": test narrowed
    "docs": docs

# Flags that mean the same to every tool. One that is spelt out comes before one that ends in `*`.
flags:
  "": --fix-dry-run --fix-type --fix-missing --fix-broken
  rewrites: >-
    --fix --fix-* --write --apply --apply-unsafe --autocorrect* --auto-correct* --safe-auto* --in-place
    --updateSnapshot --update --update-snap* --update-golden* --snapshot-update --test-update-snapshots --bless
    -update -update-* --force-regen --regen-all --suppress-all --prune-suppressions
  watches: --watch --watchAll --watch-all --continuous --inspect-brk --headed
  narrowed: -k -run --filter --grep --tests --test --doc --lib --package -pl --shard --testPathPattern --only
  reports: --coverage --cov --cov-report -coverprofile
  idle: --help --version
  untested: -DskipTests -Dmaven.test.skip

# What a program that is not listed above does, by its first operand.
subcommands:
  rewrites: fix autofix fmt format
  watches: serve watch dev
  deploys: deploy publish

# Variables that make tests record their results instead of comparing them.
recording: UPDATE_*SNAP* UPDATE_*GOLDEN* UPDATE_EXPECT=* SNAPSHOT_UPDATE=* INSTA_UPDATE=always TAP_SNAPSHOT=* *=overwrite

# Programs that start the program named after them.
wrappers:
  idle: >-
    uv run, uvx, uv tool run, poetry run, pipenv run, pdm run, pixi run, hatch run, rye run, pipx run, conda run,
    npx, pnpx, bunx, bun x, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, bundle exec, composer exec, go run,
    go tool, dart run, dotnet tool run, opam exec, stack exec, mise exec, mise x, devbox run, nix develop, nix-shell,
    nix run, fvm, corepack, env, time, timeout, exec, command, nice, xargs, find, xvfb-run, xcrun, cross-env, dotenv,
    env-cmd, python, node, tsx, ts-node, deno run, php, ruby, nu, pwsh, bash, sh, zsh, source, ., melos exec
  reports: coverage run, nyc, c8
  secrets: op run, doppler run, infisical run, sops exec-env, aws-vault exec, chamber exec
  heavy: docker run, docker exec, docker compose run, docker compose exec, docker-compose run, docker-compose exec

# Other names of the same program.
aliases:
  python: python3 python2 py
  pytest: py.test
  pip: pip3
  gradle: gradlew
  mvn: mvnw mvnd
  mill: millw
  sbt: sbtn
  bazel: bazelisk
  terraform: tofu
  pre-commit: prek
  make: gmake
  biome: rome
  tsc: typescript

# Shell plumbing, which says nothing about a task.
plumbing: >-
  echo printf true false : set export unset test [ [[ exit return shift trap read local eval cd pushd popd mkdir rm
  rmdir rimraf cp mv ln touch chmod cat tee head tail grep awk sort uniq wc tr cut ls pwd dirname basename which type
  sleep date diff git jq tput

# The wrong-looking words in a task's name, for when its inside does not tell.
names:
  rewrites: fix autofix write update apply regen regenerate bless accept
  watches: watch dev ui debug serve start open interactive tdd live
  deploys: deploy publish release push destroy teardown
  heavy: e2e integration acceptance smoke docker browser cluster system
  reports: cov cover coverage testcov
  side: dockerfile markdown md yaml yml json spell spelling commit commits license licenses links css schema
  aside: bench benchmark perf fuzz setup install clean prepare generate gen init seed deps

# pre-commit hooks whose id is not a tool above.
hooks:
  rewrites: "*fix* *format* *fmt* *sort* trailing-whitespace mixed-line-ending *upgrade *black* prettier *docs style-files roxygenize *-lock *-export pycln biome-* rubocop"
  lint: "*lint* ruff* *clippy* *validate* *check mypy* pyright* flake8* *vet*"

# CI actions, as the command that they run. `{name}` is that input.
actions:
  golangci/golangci-lint-action: golangci-lint run
  dominikh/staticcheck-action: staticcheck ./...
  haskell-actions/hlint-run: hlint .
  haskell-actions/hlint-scan: hlint .
  rwe/actions-hlint-run: hlint .
  pre-commit/action: pre-commit run --all-files
  j178/prek-action: prek run --all-files
  astral-sh/ruff-action: ruff check
  chartboost/ruff-action: ruff check
  psf/black: black --check .
  actions-rs/cargo: cargo {command} {args}
  gradle/gradle-build-action: ./gradlew {arguments}
  nick-fields/retry: "{command}"
  haskell-actions/hlint-run: hlint .
  haskell/actions/hlint-run: hlint .
  johnnymorganz/stylua-action: stylua --check .
  lunarmodules/luacheck: luacheck .
  norio-nomura/action-swiftlint: swiftlint
  ocaml/setup-ocaml/lint-fmt: dune build @fmt
  ansible/ansible-lint: ansible-lint
  crate-ci/typos: typos
  gitleaks/gitleaks-action: gitleaks detect --redact
  trufflesecurity/trufflehog: trufflehog git file://. --no-verification --no-update
  gitguardian/ggshield-action: ggshield secret scan repo .
  changesets/action: "{publish}"
  dotnetcorecli: dotnet {command}

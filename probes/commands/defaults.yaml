# Each ecosystem's usual commands, and what must be in a project's folder to justify each.
# docs/commands.md explains the notation. Of two rows that run the same tool, the first that holds is used.

python:
  hatch test: "@hatch & !+pytest"
  "{run}pytest": >-
    +pytest | +pytest-cov | +pytest-asyncio | +pytest-django
    | !@hatch & pytest.ini | !@hatch & pyproject.toml~tool\.pytest | *pytest.toml | .pytest.ini | setup.cfg~tool:pytest
    | !@hatch & conftest.py | !@hatch & test*/conftest.py | !@hatch & %.py~(?m)^(import pytest|(async )?def test_)
  "{run}python manage.py test": manage.py & !+pytest-django
  "{run}python -m unittest discover -s {folder}": "!manage.py & !+pytest & !test*/__init__.py & test*/test*.py~unittest"
  "{run}python -m unittest": "!manage.py & !+pytest & %.py~unittest"
  "{run}ruff check --no-fix": +ruff & pyproject.toml~(?m)^fix *= *true | +ruff & *ruff.toml~(?m)^fix *= *true
  "{run}ruff check .": +ruff
  ruff check .: "!.pre-commit-config.yaml & !@hatch & *ruff.toml | !.pre-commit-config.yaml & !@hatch & pyproject.toml~tool\\.ruff"
  hatch fmt --check: "@hatch & *ruff*.toml | @hatch & pyproject.toml~tool\\.ruff & !pyproject.toml~tool\\.black"
  "{run}ruff format --check .": >-
    +ruff & !+black & ^.pre-commit-config.yaml~ruff-format | +ruff & pyproject.toml~ruff\.format
    | +ruff & Makefile~ruff format | +ruff & scripts/*~ruff format
  "{run}flake8": +flake8
  flake8: "!.pre-commit-config.yaml & .flake8 | !.pre-commit-config.yaml & setup.cfg~\\[flake8"
  "{run}black --check .": +black & !^.pre-commit-config.yaml~ruff-format
  "{run}mypy": +mypy & pyproject.toml~tool\.mypy\][^\[]*\n(files|packages) | +mypy & *mypy.ini~\n(files|packages)
  "{run}mypy .": +mypy
  "{run}pyright": +pyright
  "{run}basedpyright": +basedpyright
  "{run}ty check": +ty
  uv build: "@uv & pyproject.toml~build-backend"
  poetry build: "@poetry & !pyproject.toml~package-mode *= *false"
  pdm build: "@pdm & pyproject.toml~build-backend"
  hatch build: "@hatch"
  "{run}mkdocs build": mkdocs.y*ml & !+zensical
  "{run}zensical build": +zensical & mkdocs.y*ml | +zensical & zensical.toml
  "{run}sphinx-build {folder} {folder}/_build/html": >-
    +sphinx & doc*/conf.py | +sphinx & doc*/source/conf.py | @pip & doc*/conf.py | @pip & doc*/source/conf.py
node:
  "{exec}vitest run": +vitest
  "{exec}jest": +jest & !+react-scripts
  "{exec}mocha": +mocha
  "{exec}playwright test": +@playwright/test & playwright.config.*
  bun test: "%s~bun:test"
  node --test: "%js~node:test"
  "{exec}nx run-many -t test": nx.json
  pnpm -r test: "@pnpm & pnpm-workspace.yaml~packages & !package.json~\"test\""
  # From version 9, ESLint reads only eslint.config.*.
  "{exec}eslint .": >-
    +eslint & eslint.config.* | +eslint & .eslintrc* & !package.json~"eslint": *"[~^]?(9|1\d)
    | +eslint & package.json~"eslintConfig" & !package.json~"eslint": *"[~^]?(9|1\d)
  "{exec}xo": +xo
  "{exec}standard": +standard
  "{exec}vue-cli-service lint --no-fix": +@vue/cli-plugin-eslint
  "{exec}biome check .": +@biomejs/biome
  "{exec}oxlint": +oxlint
  "{exec}nx run-many -t lint": nx.json
  "{exec}prettier --check .": +prettier & .prettierrc* | +prettier & prettier.config.* | +prettier & package.json~prettier -
  "{exec}vue-tsc --noEmit": +vue-tsc & !tsconfig.json~"references"
  "{exec}tsc -b": +typescript & !+vue & tsconfig.app.json~"noEmit" & tsconfig.json~"references"
  "{exec}tsc --noEmit": +typescript & !+vue & !+svelte & tsconfig.json & !tsconfig.json~"references" & !pnpm-workspace.yaml~packages & !package.json~"workspaces"
deno:
  deno test -A: ""
  deno lint: ""
  deno fmt --check: ""
go:
  # An operator's tests need the control plane that its Makefile sets up.
  go test ./...: go.mod & !Makefile~(?m)^test:.*(\n\t.*)*KUBEBUILDER_ASSETS
  golangci-lint run --fix=false: ^.golangci.*~(?m)^ +fix[:=] *true
  golangci-lint run: ^.golangci.*
  go vet ./...: go.mod
  gofmt -l .: go.mod
  go build ./...: go.mod
rust:
  cargo test{workspace}: ""
  # A project whose CI checks only the format has never been held to clippy.
  cargo clippy{workspace} --all-targets: "^*clippy.toml | Cargo.toml~clippy | ^.github/workflows/*~clippy | !^.github/workflows/*~cargo.{0,12} fmt"
  cargo fmt --all --check: ""
  cargo build: ""
ruby:
  bundle exec rspec: .rspec | spec/*_helper.rb
  bin/rails test: bin/rails & test/test_helper.rb
  bundle exec standardrb: .standard.yml | +standard & !.rubocop.yml
  bundle exec rubocop: .rubocop.yml
  bundle exec srb tc: sorbet/config
  bundle exec steep check: Steepfile
php:
  php artisan test: artisan
  "{bin}pest": +pestphp/pest
  "{bin}phpunit": "!+pestphp/pest & phpunit*.xml* | !+pestphp/pest & +phpunit/phpunit"
  "{bin}codecept run": codeception.y*ml
  "{bin}phpstan analyse": phpstan*.neon*
  "{bin}psalm": psalm.xml*
  "{bin}pint --test": +laravel/pint
  "{bin}phpcs": "*phpcs.xml*"
  "{bin}php-cs-fixer fix --dry-run --diff": .php-cs-fixer*.php
maven:
  "{mvn} test": ""
  "{mvn} spotless:check": pom.xml~spotless-maven-plugin
  "{mvn} validate": pom.xml~(?s)(checkstyle|javaformat)-(maven-)?plugin((?!</plugin>).){0,2000}<phase>validate
  "{mvn} checkstyle:check": pom.xml~(?s)maven-checkstyle-plugin((?!</plugin>|<executions>).){0,2000}<configLocation
  "{mvn} package -DskipTests": ""
gradle:
  "{gradle} check": build.gradle*~multiplatform | gradle/libs.versions.toml~kotlin.multiplatform
  "{gradle} test": "!build.gradle*~multiplatform & !gradle/libs.versions.toml~kotlin.multiplatform"
  "{gradle} spotlessCheck": build.gradle*~spotless
  "{gradle} ktlintCheck": build.gradle*~jlleitschuh|plugins\.ktlint
  "{gradle} lintKotlin": build.gradle*~kotlinter
  "{gradle} detekt": build.gradle*~detekt
  "{gradle} checkstyleMain": build.gradle*~\bcheckstyle\b
  "{gradle} lint": app/build.gradle*~android.application
  "{gradle} assemble": ""
sbt:
  sbt test: ""
  sbt scalafmtCheckAll: .scalafmt.conf & project/*.sbt~scalafmt|typelevel
  sbt compile: ""
mill:
  "{mill} __.test": ""
  "{mill} mill.scalalib.scalafmt.ScalafmtModule/checkFormatAll": .scalafmt.conf
  "{mill} __.compile": ""
dotnet:
  dotnet test{solution}: ""
  dotnet build{solution}: ""
  dotnet csharpier check .: .config/dotnet-tools.json~csharpier
swift:
  swift test: ""
  swift build: ""
dart:
  "{fvm}flutter test": +flutter
  dart test: "!+flutter & +test"
  "{fvm}flutter analyze": +flutter
  dart analyze: "!+flutter & lib/*.dart | !+flutter & analysis_options.yaml"
  "{fvm}dart format --output=none --set-exit-if-changed .": ""
elixir:
  mix test: ""
  mix credo: +credo
  mix format --check-formatted: .formatter.exs~inputs
  mix dialyzer: +dialyxir
  mix compile: ""
  mix docs: +ex_doc
erlang:
  rebar3 ct: "!erlang.mk & %_SUITE.erl"
  rebar3 eunit: "!erlang.mk & !%_SUITE.erl"
  rebar3 lint: rebar.config~rebar3_lint
  rebar3 xref: rebar.config~xref_checks
  rebar3 fmt --check: rebar.config~erlfmt
  rebar3 dialyzer: rebar.config~dialyzer
  rebar3 compile: "!erlang.mk"
gleam:
  gleam test: ""
  gleam format --check: ""
  gleam build: ""
haskell:
  stack test: "@stack"
  cabal test all: "@cabal & cabal.project"
  cabal test: "@cabal"
  hlint .: .hlint.yaml
  stack build: "@stack"
  cabal build all: "@cabal"
ocaml:
  dune runtest: dune-project
  dune build @fmt: .ocamlformat
  dune build: dune-project
clojure:
  lein test: "@leiningen & %.clj | @leiningen & %.cljc"
  bin/kaocha: bin/kaocha
  clojure -T:build test: build.clj~defn test
  clojure -X:test: deps.edn~(?s):test\s+\{((?!:main-opts).){0,600}:exec-fn
  clojure -M:test: deps.edn~(?s):test\s+\{.{0,600}:main-opts
  clj-kondo --lint src test: .clj-kondo/config.edn & src/ & test/
zig:
  zig build test: build.zig~"test"
  zig fmt --check .: ""
  zig build: ""
lua:
  busted: .busted | spec/*_spec.lua
r:
  Rscript -e 'devtools::test()': tests/testthat/
  Rscript -e 'lintr::lint_package()': .lintr
  Rscript -e 'pkgdown::build_site()': _pkgdown.y*ml
julia:
  julia --project -e 'using Pkg; Pkg.test()': test/runtests.jl
  julia --project=docs docs/make.jl: docs/make.jl
cmake:
  cmake -B build{test_option} && cmake --build build && ctest --test-dir build: >-
    CMakeLists.txt~(?i)enable_testing|include *\( *ctest | test*/CMakeLists.txt~(?i)add_test|discover_tests
  cmake -B build && cmake --build build: ""
meson:
  meson test -C build: ""
  meson compile -C build: ""
autotools:
  make check: "!Makefile"
bazel:
  bazel test //...: ""
  bazel build //...: ""
helm:
  helm unittest .: tests/*_test.y*ml
  helm unittest --file 'unittests/**/*.yaml' .: unittests/
  helm lint .: ""
terraform:
  terraform test: "*.tftest.hcl | tests/*.tftest.hcl"
  tflint: .tflint.hcl
  terraform fmt -check -recursive: ""
kcl:
  kcl test ./...: ""
nix:
  nix flake check: flake.nix~\bchecks\b

# These need no manifest. They are tried at the root.
anywhere:
  "{pre_commit} run --all-files": .pre-commit-config.y*ml
  bats {folder}: test*/*.bats & !bin/bats
  shellspec: .shellspec
  luacheck .: .luacheckrc
  selene .: selene.toml
  stylua --check .: "*stylua.toml"
  swiftlint: .swiftlint.y*ml
  swiftformat --lint .: .swiftformat
  swift format lint --recursive .: .swift-format
  ct lint --config {file}: ct.y*ml | .github/ct.y*ml | .github/*/ct.y*ml | .github/*/ct-lint.y*ml
  helm unittest --file 'unittests/**/*.yaml' charts/*: charts/*/unittests
  helm unittest charts/*: charts/*/tests/*_test.y*ml
  helm lint charts/*: charts/*/Chart.yaml
  hugo --source {folder}: hugo.*ml | */hugo.*ml
  ansible-lint: .ansible-lint
  molecule test: molecule/default/molecule.yml
  forge test: foundry.toml
  mkdocs build: mkdocs.y*ml & !pyproject.toml~zensical
  mdbook build {folder}: book.toml | */book.toml
  doxygen {file}: Doxyfile
  gitleaks detect --redact: "*gitleaks.toml | .gitleaksignore | .pre-commit-config.yaml~id: gitleaks"
  detect-secrets scan: ".secrets.baseline | .pre-commit-config.yaml~id: detect-secrets"
  trufflehog git file://. --no-verification --no-update: ".pre-commit-config.yaml~id: trufflehog"
  ggshield secret scan repo .: ".gitguardian.y*ml | .pre-commit-config.yaml~id: ggshield"
  "{exec}secretlint '**/*'": .secretlintrc*

# How each test tool runs one test.
single test:
  pytest: "{run}pytest path/to/test_file.py::test_name"
  hatch test: hatch test path/to/test_file.py::test_name
  unittest: "{run}python -m unittest package.module.TestClass.test_name"
  manage.py test: "{run}python manage.py test app.tests.TestClass.test_name"
  vitest: "{exec}vitest run path/to/file.test.ts"
  jest: "{exec}jest path/to/file.test.js"
  mocha: "{exec}mocha --grep 'test name'"
  ava: "{exec}ava path/to/file.test.js"
  playwright test: "{exec}playwright test path/to/file.spec.ts"
  borp: "{exec}borp path/to/file.test.js"
  bun test: bun test path/to/file.test.ts
  deno test: deno test -A path/to/file_test.ts
  go test: go test ./path/to/package -run TestName
  gotestsum: go test ./path/to/package -run TestName
  cargo test: cargo test{workspace} test_name
  cargo nextest: cargo nextest run{workspace} test_name
  rspec: bundle exec rspec path/to/file_spec.rb:LINE
  rails test: bin/rails test path/to/file_test.rb:LINE
  minitest: bundle exec ruby -Ilib -Itest path/to/file_test.rb -n test_name
  phpunit: "{bin}phpunit --filter testName"
  pest: "{bin}pest --filter 'test name'"
  artisan test: php artisan test --filter test_name
  mvn: "{mvn} test -Dtest=ClassName#methodName"
  gradle: "{gradle} {module}test --tests ClassName.methodName"
  sbt: sbt 'testOnly *ClassName'
  lein: lein test :only name.space/test-name
  dotnet test: dotnet test{solution} --filter TestName
  swift test: swift test --filter TestClass/testName
  dart test: dart test path/to/file_test.dart
  flutter test: "{fvm}flutter test path/to/file_test.dart"
  mix test: mix test path/to/file_test.exs:LINE
  ctest: cmake --build build && ctest --test-dir build -R test_name
  meson test: meson test -C build test_name
  bazel test: bazel test //path/to:target
  busted: busted path/to/file_spec.lua
  Rscript: Rscript -e 'devtools::test(filter = "name")'
  terraform test: terraform test -filter=path/to/file.tftest.hcl

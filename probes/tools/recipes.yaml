# How each tool does the jobs beside the everyday checks. docs/catalogue.md explains the format.
# Of two recipes for one job that both hold, the first is used.

recipes:
  # A new migration
  - job: migration
    run: bin/rails generate migration NAME
    calls: [rails generate migration, rails g migration]
    adds: NAME
    ecosystem: ruby
    when: [{file: bin/rails}]
    match: [bin/rails g migration AddAge]
    not_match: ["bin/rails db:migrate"]
  - job: migration
    run: "{run}python {file} makemigrations"
    calls: [makemigrations]
    ecosystem: python
    # Flask applications often have a manage.py too.
    when: [{file: manage.py, contains: django}, {file: "*/manage.py", contains: django}]
    match: [python manage.py makemigrations]
    not_match: [python manage.py migrate]
  - job: migration
    run: "{run}flask db migrate -m NAME"
    calls: [flask db migrate]
    needs_database: true
    ecosystem: python
    # Flask finds the application only by these files, and the migrations only in this folder.
    when:
      - {dependency: flask-migrate, also: [{file: .flaskenv}]}
      - {dependency: flask-migrate, also: [{file: app.py}]}
      - {dependency: flask-migrate, also: [{file: wsgi.py}]}
    patterns: [/migrations/env.py]
    match: [flask db migrate]
    not_match: [flask db upgrade]
  - job: migration
    run: "{run}alembic revision --autogenerate -m NAME"
    calls: [alembic revision]
    needs_database: true
    ecosystem: python
    when: [{file: alembic.ini}, {file: pyproject.toml, contains: "[tool.alembic]"}]
    match: [alembic revision -m x]
    not_match: [alembic upgrade head]
  - job: migration
    run: "{exec}prisma migrate dev --create-only --name NAME"
    calls: [prisma migrate dev]
    adds: --name NAME
    needs_database: true
    ecosystem: node
    when: [{file: prisma/schema.prisma}, {file: schema.prisma}, {file: prisma.config.ts}]
    patterns: [migration.sql]
    match: [prisma migrate dev]
    not_match: [prisma migrate deploy]
  - job: migration
    run: "{exec}drizzle-kit generate"
    calls: [drizzle-kit generate]
    ecosystem: node
    when: [{file: "drizzle.config.*"}]
    match: [drizzle-kit generate]
    not_match: [drizzle-kit push]
  - job: migration
    run: "{exec}knex migrate:make NAME"
    calls: ["knex migrate:make"]
    adds: NAME
    ecosystem: node
    when: [{file: "knexfile.*"}]
    match: ["knex migrate:make x"]
    not_match: ["knex migrate:latest"]
  - job: migration
    run: "{exec}sequelize-cli migration:generate --name NAME"
    calls: ["sequelize migration:generate", "sequelize migration:create",
            "sequelize-cli migration:generate", "sequelize-cli migration:create"]
    adds: --name NAME
    ecosystem: node
    when: [{dependency: sequelize-cli}]
    match: ["sequelize migration:generate"]
    not_match: ["typeorm migration:generate"]
  - job: migration
    run: "node ace make:migration NAME"
    ecosystem: node
    when: [{dependency: "@adonisjs/lucid"}]
  - job: migration
    run: supabase migration new NAME
    calls: [supabase migration new]
    adds: NAME
    when: [{file: supabase/migrations/}]
    patterns: [supabase/migrations/]
    match: [supabase migration new x]
    not_match: [supabase db push]
  - job: migration
    run: "php artisan make:migration NAME"
    ecosystem: php
    when: [{file: artisan}]
  - job: migration
    run: "bin/console doctrine:migrations:diff"
    calls: ["doctrine:migrations:diff", "console make:migration"]
    needs_database: true
    ecosystem: php
    when: [{dependency: doctrine/doctrine-migrations-bundle}]
    match: ["bin/console make:migration"]
    not_match: ["bin/console doctrine:migrations:migrate"]
  - job: migration
    run: "{bin}phinx create NAME"
    ecosystem: php
    when: [{file: "phinx.*"}]
  - job: migration
    run: mix ecto.gen.migration NAME
    ecosystem: elixir
    when: [{dependency: ecto_sql}]
    patterns: ["**/priv/**/migrations/*.exs"]
  - job: migration
    run: diesel migration generate NAME
    calls: [diesel migration generate]
    adds: NAME
    ecosystem: rust
    when: [{file: diesel.toml}]
    patterns: [up.sql]
    match: [diesel migration generate x]
    not_match: [diesel migration run]
  - job: migration
    run: sea-orm-cli migrate generate NAME
    ecosystem: rust
    when: [{dependency: sea-orm-migration}]
    patterns: ["m2*.rs"]
  - job: migration
    calls: [sqlx migrate add, goose create, migrate create, atlas migrate diff, dbmate new,
            sql-migrate new, tern new, node-pg-migrate create, wrangler d1 migrations create]
    adds: NAME
    match: [goose -dir db create x sql]
    not_match: [goose -dir db up]
  - job: migration
    run: sqlx migrate add NAME
    ecosystem: rust
    when: [{dependency: sqlx, also: [{file: migrations/}]}]
    patterns: ["/migrations/*.sql"]
  - job: migration
    run: dotnet ef migrations add NAME
    calls: [dotnet ef migrations add]
    adds: NAME
    ecosystem: dotnet
    when:
      - {file: "*.csproj", contains: EntityFrameworkCore.Design}
      - {file: "*.csproj", contains: EntityFrameworkCore.Tools}
    match: [dotnet ef migrations add X]
    not_match: [dotnet ef database update]

  # Recording snapshots anew
  - job: snapshots
    calls: [vitest, jest]
    adds: -u
    patterns: ["**/__snapshots__/*.snap"]
    match: [vitest run]
    not_match: [mocha]
  - job: snapshots
    calls: [playwright test]
    adds: --update-snapshots
    patterns: ["*-snapshots/"]
    match: [playwright test]
    not_match: [playwright install]
  - job: snapshots
    calls: [ava]
    adds: --update-snapshots
    patterns: ["**/snapshots/*.snap"]
    match: [ava]
    not_match: [mocha]
  - job: snapshots
    calls: [pytest]
    ecosystem: python
    when: [{dependency: inline-snapshot}]
    adds: --inline-snapshot=fix
    match: [pytest]
    not_match: [tox]
  - job: snapshots
    calls: [pytest]
    ecosystem: python
    when:
      - {dependency: syrupy}
      - {dependency: pytest-snapshot}
      - {dependency: snapshottest}
      - {dependency: pytest-textual-snapshot}
    adds: --snapshot-update
    patterns: [__snapshots__/, snapshots/]
    match: [pytest]
    not_match: [tox]
  - job: snapshots
    calls: [pytest]
    ecosystem: python
    when: [{dependency: pytest-regressions}]
    adds: --force-regen
    match: [pytest]
    not_match: [tox]
  - job: snapshots
    run: "cargo insta test{workspace} --accept"
    calls: [insta test --accept, insta accept, insta review]
    ecosystem: rust
    when: [{dependency: insta}]
    match: [cargo insta test --accept]
    not_match: [cargo insta test]
  - job: snapshots
    run: "UPDATE_EXPECT=1 cargo test{workspace}"
    ecosystem: rust
    when: [{dependency: expect-test}]
  - job: snapshots
    run: "SNAPSHOTS=overwrite cargo test{workspace}"
    ecosystem: rust
    when: [{dependency: snapbox}]
  - job: snapshots
    run: "TRYCMD=overwrite cargo test{workspace}"
    ecosystem: rust
    when: [{dependency: trycmd}]
  - job: snapshots
    run: go test ./path/to/package -update
    ecosystem: go
    when:
      - {file: go.mod, contains: x/exp/golden}
      - {file: go.mod, contains: sebdah/goldie}
      - {file: go.mod, contains: gotest.tools/v3}
    patterns: ["**/testdata/**/*.golden"]
  - job: snapshots
    run: UPDATE_SNAPS=true go test ./path/to/package
    ecosystem: go
    when: [{file: go.mod, contains: gkampitakis/go-snaps}]
    patterns: ["**/__snapshots__/*.snap"]
  - job: snapshots
    run: UPDATE_SNAPSHOTS=true go test ./path/to/package
    ecosystem: go
    when: [{file: go.mod, contains: bradleyjkemp/cupaloy}]
    patterns: [.snapshots/]
  - job: snapshots
    run: "Rscript -e 'testthat::snapshot_accept()'"
    when: [{file: tests/testthat/_snaps/}]
  - job: snapshots
    run: "{fvm}flutter test --update-goldens"
    ecosystem: dart
    when: [{dependency: flutter_test}]
    patterns: ["**/goldens/**/*.png"]
  - job: snapshots
    run: "{bin}pest --update-snapshots"
    ecosystem: php
    when: [{dependency: pestphp/pest}]
    patterns: [.pest/]
  - job: snapshots
    run: "UPDATE_SNAPSHOTS=true {bin}phpunit"
    ecosystem: php
    when: [{dependency: spatie/phpunit-snapshot-assertions}]
  - job: snapshots
    run: dune promote
    ecosystem: ocaml
    patterns: ["*.expected", "*.t"]

  # Fixing what a check finds. Formatters come before linters.
  - job: fix
    run: "{run}ruff format"
    calls: [ruff format]
    keeps_arguments: true
    without: [--check, --diff]
    match: [ruff format --check .]
    not_match: [ruff check .]
  - job: fix
    run: "{run}black"
    calls: [black]
    keeps_arguments: true
    without: [--check, --diff]
    match: [black --check .]
    not_match: [pip install black]
  - job: fix
    run: "{run}isort"
    calls: [isort]
    keeps_arguments: true
    without: [--check, --check-only, --diff, -c]
    match: [isort --check .]
    not_match: [pip install isort]
  - job: fix
    run: "{exec}prettier --write"
    calls: [prettier]
    keeps_arguments: true
    without: [--check, -c, -l, --list-different, --write]
    match: [prettier --check .]
    not_match: [npm install prettier]
  - job: fix
    run: "{exec}biome check --write"
    calls: [biome check, biome ci]
    keeps_arguments: true
    without: [--write, "--reporter=*"]
    match: [biome ci .]
    not_match: [biome lint .]
  - job: fix
    run: "{exec}oxfmt"
    calls: [oxfmt]
    keeps_arguments: true
    without: [--check]
    match: [oxfmt --check]
    not_match: [oxlint]
  - job: fix
    run: deno fmt
    calls: [deno fmt]
    keeps_arguments: true
    without: [--check]
    match: [deno fmt --check]
    not_match: [deno lint]
  - job: fix
    run: dprint fmt
    calls: [dprint check]
    keeps_arguments: true
    match: [dprint check]
    not_match: [dprint init]
  - job: fix
    run: cargo +nightly fmt --all
    calls: [cargo +nightly fmt]
    match: [cargo +nightly fmt --check]
    not_match: [cargo fmt]
  - job: fix
    run: cargo fmt --all
    calls: [cargo fmt]
    match: [cargo fmt --check]
    not_match: [cargo clippy]
  - job: fix
    run: gofumpt -w
    calls: [gofumpt]
    keeps_arguments: true
    without: [-l, -d, -w]
    match: [gofumpt -l .]
    not_match: [gofmt -l .]
  - job: fix
    run: gofmt -w
    calls: [gofmt]
    keeps_arguments: true
    without: [-l, -d, -w]
    match: [gofmt -l .]
    not_match: [go vet]
  - job: fix
    run: "{gradle} spotlessApply"
    calls: [gradlew spotlessCheck, gradlew spotlessApply, gradle spotlessCheck]
    match: [./gradlew spotlessCheck]
    not_match: [./gradlew test]
  - job: fix
    run: "{gradle} ktlintFormat"
    calls: [gradlew ktlintCheck]
    match: [./gradlew ktlintCheck]
    not_match: [./gradlew test]
  - job: fix
    run: "{mvn} spotless:apply"
    calls: ["spotless:check"]
    match: ["mvn spotless:check"]
    not_match: [mvn verify]
  - job: fix
    run: sbt scalafmtAll
    calls: [scalafmtCheckAll, scalafmtCheck]
    match: [sbt scalafmtCheckAll]
    not_match: [sbt test]
  - job: fix
    run: dotnet format
    calls: [dotnet format]
    keeps_arguments: true
    without: [--verify-no-changes, --no-restore]
    match: [dotnet format --verify-no-changes]
    not_match: [dotnet build]
  - job: fix
    run: dotnet csharpier format
    calls: [csharpier check]
    keeps_arguments: true
    match: [dotnet csharpier check .]
    not_match: [dotnet build]
  - job: fix
    run: "{fvm}dart format"
    calls: [dart format]
    keeps_arguments: true
    without: [--output=none, --set-exit-if-changed, -o, none]
    match: [dart format --set-exit-if-changed .]
    not_match: [dart analyze]
  - job: fix
    run: mix format
    calls: [mix format]
    match: [mix format --check-formatted]
    not_match: [mix test]
  - job: fix
    run: swiftformat
    calls: [swiftformat]
    keeps_arguments: true
    without: [--lint, --strict]
    match: [swiftformat --lint .]
    not_match: [swiftlint]
  - job: fix
    run: zig fmt
    calls: [zig fmt]
    keeps_arguments: true
    without: [--check]
    match: [zig fmt --check .]
    not_match: [zig build]
  - job: fix
    run: stylua
    calls: [stylua]
    keeps_arguments: true
    without: [--check]
    match: [stylua --check .]
    not_match: [luacheck .]
  - job: fix
    run: terraform fmt
    calls: [terraform fmt]
    keeps_arguments: true
    without: [-check, -diff]
    match: [terraform fmt -check -recursive]
    not_match: [terraform validate]
  - job: fix
    run: air format .
    when: [{file: air.toml, contains: "[format]"}, {file: air.toml, also: [{file: DESCRIPTION}]}]
  - job: fix
    run: "{bin}php-cs-fixer fix"
    calls: [php-cs-fixer fix]
    keeps_arguments: true
    without: [--dry-run, --diff, "--format=*"]
    match: [php-cs-fixer fix --dry-run]
    not_match: [phpstan]
  - job: fix
    run: "{bin}pint"
    calls: [pint]
    keeps_arguments: true
    without: [--test]
    match: [vendor/bin/pint --test]
    not_match: [phpstan]
  - job: fix
    run: "{bin}phpcbf"
    calls: [phpcs]
    keeps_arguments: true
    without: ["--report*", -q, -s]
    match: [vendor/bin/phpcs]
    not_match: [phpstan]
  - job: fix
    run: "{run}ruff check --fix"
    calls: [ruff check]
    keeps_arguments: true
    without: [--no-fix, --fix, --diff, "--output-format=*", --exit-non-zero-on-fix]
    match: [ruff check .]
    not_match: [ruff format .]
  - job: fix
    run: "{exec}eslint --fix"
    calls: [eslint]
    keeps_arguments: true
    without: [--fix]
    match: [eslint .]
    not_match: [npm install eslint]
  - job: fix
    run: bundle exec rubocop -a
    calls: [rubocop]
    match: [bin/rubocop -f github]
    not_match: [rspec]
  - job: fix
    run: bundle exec standardrb --fix
    calls: [standardrb]
    match: [standardrb]
    not_match: [rspec]

  # Slow suites that a project may have no task for
  - job: slow_suite
    run: "bin/rails test:system"
    ecosystem: ruby
    when: [{file: bin/rails}]
    patterns: ["/test/system/**/*_test.rb"]
  - job: slow_suite
    run: "{exec}playwright test"
    calls: [playwright test]
    ecosystem: node
    # Without `webServer`, somebody has to start the application first.
    when: [{file: "playwright.config.*", contains: webServer}]
    match: [npx playwright test]
    not_match: [npx playwright install]
  - job: slow_suite
    run: "{gradle} integrationTest"
    when: [{file: "build.gradle*", matches: '(register|create|task)\b.{0,30}\bintegrationTest\b'}]
  - job: slow_suite
    run: "{mvn} verify"
    when: [{file: pom.xml, contains: maven-failsafe-plugin}]
    patterns: ["*IT.java"]
  - job: slow_suite
    run: php artisan dusk
    ecosystem: php
    when: [{dependency: laravel/dusk}]
    patterns: [/tests/Browser/]
  - job: slow_suite
    run: "{fvm}flutter test integration_test"
    ecosystem: dart
    when: [{dependency: flutter_test, also: [{file: integration_test/}]}]
  - job: slow_suite
    run: "{run}pytest -m slow"
    ecosystem: python
    when:
      - {file: pyproject.toml, matches: 'addopts((?!markers)[^#]){0,300}not slow\b'}
      - {file: pytest.ini, matches: 'addopts((?!markers)[^#]){0,300}not slow\b'}
  - job: slow_suite
    run: "{run}pytest -m integration"
    ecosystem: python
    when:
      - {file: pyproject.toml, matches: 'addopts((?!markers)[^#]){0,300}not integration\b'}
      - {file: pytest.ini, matches: 'addopts((?!markers)[^#]){0,300}not integration\b'}
  - job: slow_suite
    run: "{run}pytest -m e2e"
    ecosystem: python
    when:
      - {file: pyproject.toml, matches: 'addopts((?!markers)[^#]){0,300}not e2e\b'}
      - {file: pytest.ini, matches: 'addopts((?!markers)[^#]){0,300}not e2e\b'}
  - job: slow_suite
    run: go test -tags=integration ./...
    ecosystem: go
    patterns: ["*integration*_test.go", "**/integration/*_test.go"]
    contains: "//go:build integration"
  - job: slow_suite
    run: go test -tags=e2e ./...
    ecosystem: go
    patterns: ["*e2e*_test.go", "**/e2e/*_test.go"]
    contains: "//go:build e2e"

  # One package's tests. `PACKAGE` becomes the name of a real one, and `FOLDER` its folder.
  - job: package_test
    run: cargo nextest run -p PACKAGE
    calls: [cargo nextest run]
    ecosystem: rust
    match: [cargo nextest run]
    not_match: [cargo test]
  - job: package_test
    run: cargo test -p PACKAGE
    ecosystem: rust
  - job: package_test
    run: "{gradle} :module:test"
    calls: [gradlew, gradle]
    when:
      - file: "settings.gradle*"
        matches: '(?s)\binclude\b.*?[:"\x27]\w.*[:"\x27]\w'
        # Kotlin Multiplatform has a task for each target.
        unless:
          - {file: "*/src/commonTest"}
          - {file: "*/*/src/commonTest"}
          - {file: "*/src/commonMain"}
    patterns: ["/*/**/src/test/"]
    match: [./gradlew test]
    not_match: [mvn test]
  - job: package_test
    run: "{mvn} test -pl FOLDER -am"
    ecosystem: maven
  - job: package_test
    run: dotnet test --project FOLDER{framework}
    ecosystem: dotnet
    when: [{file: global.json, contains: Microsoft.Testing.Platform, or_above: true}]
  - job: package_test
    run: dotnet test FOLDER{framework}
    ecosystem: dotnet

  # One test, where the test command hides its tool or the project names the option
  - job: single_test
    run: zig build test -Dtest-filter=test_name
    when: [{file: build.zig, contains: '"test-filter"'}]
  - job: single_test
    run: swift test --filter TestClass/testName
    when: [{file: Package.swift, contains: .testTarget}]

  # Checks for security
  - job: audit
    calls: [govulncheck, gosec, brakeman, bundler-audit, bundle-audit, bundle audit,
            importmap audit, cargo audit, cargo deny, pip-audit, bandit, npm audit, pnpm audit,
            yarn audit, composer audit, osv-scanner, semgrep scan, sobelow, deps.audit, hex.audit,
            tfsec, checkov, trivy fs, trivy config]
    match: [govulncheck ./...]
    not_match: ["go install golang.org/x/vuln/cmd/govulncheck@latest"]
  - job: audit
    calls: [zizmor]
    patterns: [.github/workflows/]
    match: [uvx zizmor .]
    not_match: [pip install zizmor]

  # Other checks. `patterns` are the files that make each one worth running.
  - job: ci_check
    calls: [buf lint, buf breaking]
    patterns: ["*.proto"]
    match: [buf lint]
    not_match: [buf generate]
  - job: ci_check
    calls: [actionlint]
    patterns: [.github/workflows/]
    match: [actionlint]
    not_match: [brew install actionlint]
  - job: ci_check
    calls: [shellcheck]
    patterns: ["*.sh"]
    match: [shellcheck x.sh]
    not_match: [brew install shellcheck]
  - job: ci_check
    calls: [composer validate]
    patterns: [composer.json]
    match: [composer validate --strict]
    not_match: [composer install]
  - job: ci_check
    calls: [hadolint]
    patterns: [Dockerfile]
    match: [hadolint Dockerfile]
    not_match: [docker build .]
  - job: ci_check
    calls: [markdownlint, markdownlint-cli2]
    patterns: ["*.md"]
    match: [markdownlint .]
    not_match: [npm install markdownlint]
  - job: ci_check
    calls: [erb_lint, erblint]
    patterns: ["*.erb"]
    match: [bundle exec erb_lint --lint-all]
    not_match: [rubocop]
  - job: ci_check
    calls: [cargo doc]
    decided_by: [RUSTDOCFLAGS, RUSTFLAGS]
    match: [cargo doc --no-deps]
    not_match: [cargo build]
  - job: ci_check
    calls: [cargo hack check, cargo udeps, cargo semver-checks]
    decided_by: [RUSTFLAGS]
    match: [cargo hack check --each-feature]
    not_match: [cargo install cargo-hack]
  - job: ci_check
    calls: [mix dialyzer, mix credo]
    decided_by: [MIX_ENV]
    match: [mix credo --strict]
    not_match: [mix test]
  - job: ci_check
    calls: [makemigrations --check]
    decided_by: [DJANGO_SETTINGS_MODULE]
    match: [python manage.py makemigrations --check]
    not_match: [python manage.py makemigrations]
  - job: ci_check
    calls: [knip, sherif, depcheck, depcruise, manypkg check,
            syncpack lint, cargo machete, cargo-machete, cargo shear, mod tidy -diff,
            deadcode, sqlc vet, sqlc diff, revapi, apiCheck, japicmp, checkLegacyAbi,
            mimaReportBinaryIssues, lint-imports, deptry, vulture, uv lock --check,
            rector, deptrac,
            composer-dependency-analyser, composer-require-checker, composer-unused,
            "lint:container", "lint:twig", packwerk check, "zeitwerk:check", i18n-tasks health,
            deps.unlock --check-unused, reuse lint, helm lint]
    match: [./gradlew revapi]
    not_match: [npm install knip]

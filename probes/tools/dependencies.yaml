# How a project adds a dependency. An ecosystem's only or default way, such as `npm install NAME`
# or `cargo add NAME`, is left out: every agent knows it.
new_dependencies:
  - ecosystem: python
    when: [{file: uv.lock, or_above: true}]
    run: uv add NAME
    run_in_workspace: uv add --package PACKAGE NAME
  - {ecosystem: python, when: [{package_manager: poetry}], run: poetry add NAME}
  - {ecosystem: python, when: [{package_manager: pdm}], run: pdm add NAME}
  - {ecosystem: python, when: [{package_manager: pipenv}], run: pipenv install NAME}
  # It adds to pixi's own table, and a package declares what it needs under `[project]`.
  - ecosystem: python
    when:
      - package_manager: pixi
        unless: [{file: pyproject.toml, matches: '(?m)^dependencies *='}]
    run: pixi add NAME

  # pnpm and Yarn 1 refuse to add to the root of a workspace without a flag.
  - ecosystem: node
    when: [{file: pnpm-workspace.yaml, matches: '(?m)^packages:(?! *\[\])'}]
    run: pnpm add -w NAME
  - ecosystem: node
    when:
      - file: yarn.lock
        contains: yarn lockfile v1
        also: [{file: package.json, contains: '"workspaces"'}, {package_manager: yarn}]
    run: yarn add -W NAME
  - ecosystem: node
    when: [{package_manager: pnpm}]
    run: pnpm add NAME
    run_in_workspace: pnpm --filter PACKAGE add NAME
  - ecosystem: node
    when: [{package_manager: yarn}]
    run: yarn add NAME
    run_in_workspace: yarn workspace PACKAGE add NAME
  - {ecosystem: node, when: [{package_manager: bun}], run: bun add NAME}
  - ecosystem: node
    when: [{package_manager: npm}]
    run_in_workspace: npm install NAME -w PACKAGE
  - ecosystem: node
    when:
      - {file: pnpm-workspace.yaml, matches: "(?m)^catalog:", or_above: true}
      - {file: package.json, matches: '"catalog"\s*:\s*\{', or_above: true}
    shared_as: "catalog:"
  # Without a default catalog, a bare `catalog:` fails.
  - ecosystem: node
    when:
      - {file: pnpm-workspace.yaml, matches: '(?ms)\A(?!.*^catalog:).*^catalogs:', or_above: true}
      - {file: package.json, matches: '(?s)\A(?!.*"catalog"\s*:).*"catalogs"\s*:\s*\{', or_above: true}
    shared_as: "catalog:NAME"

  - ecosystem: rust
    when: [{file: Cargo.toml, matches: '(?m)^\[workspace\.dependencies', or_above: true}]
    shared_as: workspace = true

  - ecosystem: go
    when: [{file: vendor/modules.txt}]
    run: go get NAME && go mod tidy && go mod vendor

  - ecosystem: gradle
    when: [{file: gradle/libs.versions.toml, contains: "[libraries]", or_above: true}]
    shared_as: libs.NAME

  - ecosystem: dotnet
    when: [{file: Directory.Packages.props, contains: <PackageVersion, or_above: true}]
    shared_as: <PackageReference Include="NAME" />
  - ecosystem: dotnet
    when: [{file: paket.dependencies, or_above: true}]
    run: dotnet paket add NAME --project PROJECT

  - ecosystem: r
    when: [{file: renv.lock}]
    run: Rscript -e 'renv::install("NAME"); renv::snapshot()'

  - {ecosystem: cmake, when: [{file: vcpkg.json}], run: vcpkg add port NAME}

# Linters' rules with which a project bans APIs of its own choice. A config whose bans cannot be
# read as data is a row of probes/conventions.yaml.
ban_rules:
  # ESLint and Oxlint
  - paths: [eslint.config.js, "eslint.config.*s", .eslintrc, .eslintrc.*, .oxlintrc.json]
    keys: [no-restricted-imports, "@typescript-eslint/no-restricted-imports", no-restricted-globals]
    list_keys: [paths, patterns]
    name_keys: [name, group]
    narrowing_keys: [importNames, importNamePattern, allowImportNames, allowTypeImports, regex]
    scope_keys: [files]
    match:
      - "export default [{rules: {'no-restricted-imports': ['error', {paths: ['old.api']}]}}]"
      - "export default config({rules: {'no-restricted-globals': [2, {name: 'old.api'}]}})"
    not_match:
      - "export default [{rules: {'no-restricted-imports': ['off', 'old.api']}}]"
      - "[{rules: {'no-restricted-imports': [2, {name: 'old.api', importNames: ['a']}]}}]"

  # Biome
  - paths: [biome.json, biome.jsonc]
    keys: [noRestrictedImports, noRestrictedGlobals, noRestrictedTypes]
    list_keys: [options, paths, deniedGlobals, types]
    narrowing_keys: [importNames, allowImportNames]
    scope_keys: [includes, include]
    match: ['{"noRestrictedImports": {"level": "error", "options": {"paths": {"old.api": "No."}}}}']
    not_match: ['{"noRestrictedTypes": {"level": "off", "options": {"types": {"old.api": "No."}}}}']

  # Ruff
  - paths: [ruff.toml, .ruff.toml, pyproject.toml]
    keys: [banned-api]
    matches: '\bselect *= *\[[^\]]{0,9000}[''"](TID|TID2|TID25|TID251|ALL)[''"]'
    unless_matches: '\bignore *= *\[[^\]]{0,9000}[''"]TID(251)?[''"]'
    match: ['lint = {select = ["TID"], flake8-tidy-imports.banned-api."old.api".msg = "No."}']
    not_match: ['lint = {select = ["E"], flake8-tidy-imports.banned-api."old.api".msg = "No."}']

  # Clippy
  - paths: [clippy.toml, .clippy.toml]
    keys: [disallowed-methods, disallowed-types, disallowed-macros]
    name_keys: [path]
    match: ['disallowed-methods = [{path = "old.api"}]', 'disallowed-types = ["old.api"]']
    not_match: ["disallowed-types = []"]

  # golangci-lint
  - paths: [.golangci.yml, .golangci.yaml]
    keys: [depguard]
    matches: '- depguard\b|enable: *\[[^\]]{0,9000}depguard|enable-all: true|default: all'
    unless_matches: 'disable:(\n *(- |#).*){0,200}?\n *- depguard\b'
    list_keys: [rules, deny, "*"]
    name_keys: [pkg]
    scope_keys: [files]
    match:
      - "{linters: {enable: [depguard], settings: {depguard: {rules: {a: {deny: [{pkg: old.api}]}}}}}}"
    not_match:
      - "{linters: {enable: [depguard], settings: {depguard: {rules: {a: {allow: [old.api]}}}}}}"
      - "{linters: {enable: [govet], settings: {depguard: {rules: {a: {deny: [{pkg: old.api}]}}}}}}"
  - paths: [.golangci.yml, .golangci.yaml]
    keys: [forbidigo]
    matches: '- forbidigo\b|enable: *\[[^\]]{0,9000}forbidigo|enable-all: true|default: all'
    unless_matches: 'disable:(\n *(- |#).*){0,200}?\n *- forbidigo\b'
    list_keys: [forbid]
    name_keys: [pattern, p]
    narrowing_keys: [pkg]
    names_are_regexes: true
    match: ['{linters: {enable: [forbidigo], settings: {forbidigo: {forbid: [{p: ^old\.api$}]}}}}']
    not_match: ["{linters: {enable: [forbidigo], settings: {forbidigo: {forbid: [{p: a|b}]}}}}"]

  # detekt
  - paths: [detekt.yml, detekt-config.yml]
    keys: [ForbiddenImport, ForbiddenMethodCall]
    list_keys: [imports, forbiddenImports, methods]
    name_keys: [value]
    scope_keys: [includes]
    match: ["{style: {ForbiddenImport: {active: true, imports: [{value: old.api}]}}}"]
    not_match: ["{style: {ForbiddenImport: {active: false, imports: [old.api]}}}"]

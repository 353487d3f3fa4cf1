# Gleam's tool.

ecosystems:
  - name: gleam
    rank: 150
    manifests: [gleam.toml]
    languages: [gleam]
    package_manager: gleam

test_files:
  - languages: [gleam]
    names: ["*_test.gleam"]
    matches: '_test\('
    match: [src/cart_test.gleam]

tools:
  - programs: [gleam]
    languages: [gleam]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [gleam publish]
        not_match: [gleam test]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [gleam test]
        not_match: [gleam format --check]
      - subcommands: [format]
        arguments: [--check]
        does: [format]
        any_arguments: true
        match: [gleam format --check]
        not_match: [gleam format]
      - subcommands: [format]
        does: [rewrite]
        any_arguments: true
        match: [gleam format]
        not_match: [gleam format --check]
      - subcommands: [check]
        does: [typecheck]
        any_arguments: true
        match: [gleam check]
        not_match: [gleam build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [gleam build]
        not_match: [gleam check]
    usual:
      - run: gleam test
        ecosystem: gleam
      - run: gleam format --check
        ecosystem: gleam
      - run: gleam build
        ecosystem: gleam

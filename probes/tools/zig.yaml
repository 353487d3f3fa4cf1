# Zig's tool.

ecosystems:
  - name: zig
    rank: 190
    manifests: [build.zig, build.zig.zon]
    languages: [zig]
    package_manager: zig

test_files:
  - languages: [zig]
    names: ["*_test.zig", "*_tests.zig"]
    inline_matches: '(?m)^ *test ["{\w]'
    matches: '(?m)^\s?test\b'
    match: [src/cart_test.zig]

tools:
  - programs: [zig]
    languages: [zig]
    option_rules:
      - arguments: [-p, --prefix]
        does: [write_output]
        match: [zig build --prefix out]
        not_match: [zig build]
    rules:
      - subcommands: [build]
        arguments: [test]
        does: [test]
        any_arguments: true
        match: [zig build test --summary all]
        not_match: [zig build test-cli]
      - subcommands: [build test-*, build *-test]
        does: [test, partial]
        any_arguments: true
        match: [zig build test-cli]
        not_match: [zig build docs]
      - subcommands: [build docs]
        does: [docs]
        any_arguments: true
        match: [zig build docs]
        not_match: [zig build -Doptimize=ReleaseSafe]
      - subcommands: [build]
        bare: true
        does: [build]
        any_arguments: true
        match: [zig build -Doptimize=ReleaseSafe]
        not_match: [zig build run]
      - subcommands: [test]
        does: [test, partial]
        any_arguments: true
        match: [zig test src/main.zig]
        not_match: [zig fmt --check .]
      - subcommands: [fmt]
        arguments: [--check]
        does: [format]
        any_arguments: true
        match: [zig fmt --check .]
        not_match: [zig fmt .]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [zig fmt .]
        not_match: [zig fmt --check .]
      - subcommands: [version]
        does: [look]
        any_arguments: true
        match: [zig version]
        not_match: [zig fmt .]
    usual:
      - run: zig build test
        ecosystem: zig
        when: [{file: build.zig, contains: '"test"'}]
      - run: zig fmt --check .
        ecosystem: zig
      - run: zig build
        ecosystem: zig

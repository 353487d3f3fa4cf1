# Rust's tools.

ecosystems:
  - name: rust
    rank: 20
    manifests: [Cargo.toml]
    languages: [rust]
    package_manager: cargo
    lock_files: [Cargo.lock]

test_files:
  - languages: [rust]
    names: [tests.rs, "*_test.rs", "*_tests.rs"]
    matches: '#\[[\w:]*test|\btest\w*!'
    inline_matches: '#\[[\w:]*test\b'
    match: [src/cart/tests.rs]
    not_match: [src/lib.rs]
  - names: [test.rs]
    support: true
    match: [src/test.rs]

tools:
  - programs: [cargo]
    languages: [rust]
    needed_options: [--all-features, --features, -F, --no-default-features, -D, --deny]
    report_options: [--message-format, --color]
    options:
      takes_value: [-p, --package, -F, --features, --profile, --target, --manifest-path, --color]
      flags: [-q, --quiet, -v, --locked, --frozen, --offline]
    tasks:
      has_other_commands: true
      own_commands: [publish, install]
      match: [cargo test]
      not_match: [cargo publish]
    option_rules:
      - arguments: [--target-dir, --artifact-dir]
        does: [write_output]
        match: [cargo build --target-dir out]
        not_match: [cargo build]
    rules:
      - subcommands: [publish, release]
        does: [publish]
        any_arguments: true
        match: [cargo publish -p core]
        not_match: [cargo build --profile release]
      - subcommands: [yank, owner]
        does: [deploy]
        any_arguments: true
        match: [cargo yank]
        not_match: [cargo set-version]
      - subcommands: [set-version]
        does: [bump_version]
        any_arguments: true
        match: [cargo set-version]
        not_match: [cargo insta test --accept]
      - subcommands: [insta test]
        arguments: [--accept, --review, --force-update*]
        does: [rewrite]
        any_arguments: true
        match: [cargo insta test --accept]
        not_match: [cargo insta test]
      - subcommands: [insta test]
        does: [test]
        any_arguments: true
        match: [cargo insta test]
        not_match: [cargo insta test --accept]
      - subcommands: [nextest list]
        does: [other_check]
        any_arguments: true
        match: [cargo nextest list]
        not_match: [cargo nextest self]
      - subcommands: [nextest self, nextest archive, deny init]
        does: [chore]
        any_arguments: true
        match: [cargo nextest self]
        not_match: [cargo test --no-run]
      - subcommands: [test, t, nextest, llvm-cov, tarpaulin]
        arguments: [--no-run]
        does: [other_check]
        any_arguments: true
        match: [cargo test --no-run]
        not_match: [cargo -q --locked test]
      - subcommands: [test, t, nextest, llvm-cov, tarpaulin]
        arguments: [-p]
        does: [test, partial]
        any_arguments: true
        match: [cargo test -p core]
        not_match: [cargo -q --locked test]
      - subcommands: [test, t, nextest, llvm-cov, tarpaulin]
        does: [test]
        any_arguments: true
        match: [cargo -q --locked test, cargo nextest run]
        not_match: [cargo test -p core]
      - subcommands: [clippy]
        arguments: [-p]
        does: [lint, partial]
        any_arguments: true
        match: [cargo clippy -p core]
        not_match: [cargo clippy --all-targets -- -D warnings]
      - subcommands: [clippy]
        does: [lint]
        any_arguments: true
        match: [cargo clippy --all-targets -- -D warnings]
        not_match: [cargo clippy -p core]
      - subcommands: [deny, machete, udeps, shear]
        does: [lint, secondary]
        any_arguments: true
        match: [cargo deny check]
        not_match: [cargo audit fix]
      - subcommands: [audit fix]
        does: [rewrite]
        any_arguments: true
        match: [cargo audit fix]
        not_match: [cargo audit]
      - subcommands: [audit]
        does: [other_check]
        any_arguments: true
        match: [cargo audit]
        not_match: [cargo +nightly fmt --all -- --check]
      - subcommands: [fmt]
        arguments: [--check]
        does: [format]
        any_arguments: true
        match: [cargo +nightly fmt --all -- --check]
        not_match: [cargo fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [cargo fmt]
        not_match: [cargo +nightly fmt --all -- --check]
      - subcommands: [check, c]
        does: [lint, compiler_only]
        any_arguments: true
        match: [cargo check]
        not_match: [cargo build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [cargo build]
        not_match: [cargo package]
      - subcommands: [package]
        does: [chore, build]
        any_arguments: true
        match: [cargo package]
        not_match: [cargo doc --open]
      - subcommands: [doc]
        arguments: [--open]
        does: [watch]
        any_arguments: true
        match: [cargo doc --open]
        not_match: [cargo doc]
      - subcommands: [doc]
        does: [docs]
        any_arguments: true
        match: [cargo doc]
        not_match: [cargo doc --open]
      - subcommands: [update, sort]
        arguments: [--check, -c, --dry-run, --locked]
        does: [other_check]
        any_arguments: true
        match: [cargo sort --check]
        not_match: [cargo fix]
      - subcommands: [fix, update, sort]
        does: [rewrite]
        any_arguments: true
        match: [cargo fix]
        not_match: [cargo sort --check]
      - subcommands: [watch, insta review, fuzz]
        does: [watch]
        any_arguments: true
        match: [cargo watch]
        not_match: [cargo tree]
      - subcommands: [tree, metadata]
        does: [look]
        any_arguments: true
        match: [cargo tree]
        not_match: [cargo install just]
      - subcommands: [install]
        does: [install]
        any_arguments: true
        match: [cargo install just]
        not_match: [cargo tree]
    usual:
      - run: cargo test{workspace}
        ecosystem: rust
      # A project whose CI checks only the format has never been held to clippy.
      - run: cargo clippy{workspace} --all-targets
        ecosystem: rust
        when:
          - {file: "*clippy.toml", or_above: true}
          - {file: Cargo.toml, contains: clippy}
          - {file: .github/workflows/*, or_above: true, contains: clippy}
          - file: Cargo.toml
            unless: [{file: .github/workflows/*, or_above: true, matches: "cargo.{0,12} fmt"}]
      # Stable rustfmt passes over these settings, and so gives another verdict than the project's.
      - run: cargo fmt --all --check
        ecosystem: rust
        unless:
          - file: "*rustfmt.toml"
            matches: &nightly_settings '(?m)^(unstable_features|imports_granularity|group_imports|wrap_comments|ignore|format_code_in_doc_comments)\b'
            unless: [{file: rust-toolchain*, contains: nightly}]
      - run: cargo +nightly fmt --all --check
        ecosystem: rust
        when:
          - file: "*rustfmt.toml"
            matches: *nightly_settings
            also: [{file: .github/workflows/*, or_above: true, contains: rustfmt}]
      - run: cargo build
        ecosystem: rust
    single_test:
      - tool: cargo test
        run: cargo test{workspace} test_name
      - tool: cargo nextest
        run: cargo nextest run{workspace} test_name

  - programs: [rustfmt]
    languages: [rust]
    rules:
      - arguments: [--check]
        does: [format]
        any_arguments: true
        match: [rustfmt --check]
        not_match: [rustfmt]
      - does: [rewrite]
        any_arguments: true
        match: [rustfmt]
        not_match: [rustfmt --check]

  - programs: [leptosfmt]
    languages: [rust]
    rules:
      - arguments: [--check]
        does: [other_check]
        any_arguments: true
        match: [leptosfmt --check]
        not_match: [leptosfmt]
      - does: [rewrite]
        any_arguments: true
        match: [leptosfmt]
        not_match: [leptosfmt --check]

  - programs: [cross, wasm-pack]
    languages: [rust]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [cross test, wasm-pack test]
        not_match: [cross build]

  - programs: [bacon]
    languages: [rust]
    rules:
      - does: [watch]
        any_arguments: true
        match: [bacon]
        not_match: [bacon --version]

  - programs: [release-plz]
    languages: [rust]
    rules:
      - subcommands: [release]
        does: [publish]
        any_arguments: true
        match: [release-plz release]
        not_match: [release-plz update]

ci_variables: [CARGO_*, RUST*, SCCACHE_*, NEXTEST_*, MSRV]

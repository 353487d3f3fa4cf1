# Elixir's tools.

ecosystems:
  - name: elixir
    rank: 130
    manifests: [mix.exs]
    languages: [elixir]
    package_manager: mix
    lock_files: [mix.lock]

test_files:
  - languages: [elixir]
    names: ["*_test.exs"]
    by_name_only: true
    matches: 'test|property'
    match: [lib/cart_test.exs]

tools:
  - programs: [mix]
    languages: [elixir]
    tasks:
      has_other_commands: true
      match: [mix test]
      not_match: [mix credo]
    rules:
      # It assembles the release in `_build`, and sends it nowhere.
      - subcommands: [release]
        does: [chore]
        any_arguments: true
        match: [mix release]
        not_match: [mix hex.publish]
      - subcommands: [hex.publish]
        does: [publish]
        any_arguments: true
        match: [mix hex.publish]
        not_match: [mix test --only slow]
      - subcommands: [test, coveralls, coveralls.html]
        arguments: [--only]
        does: [test, partial]
        any_arguments: true
        match: [mix test --only slow]
        not_match: [mix test]
      - subcommands: [test, coveralls, coveralls.html]
        does: [test]
        any_arguments: true
        match: [mix test]
        not_match: [mix test --only slow]
      - subcommands: [credo gen.*]
        does: [rewrite]
        any_arguments: true
        match: [mix credo gen.config]
        not_match: [mix credo]
      - subcommands: [credo]
        does: [lint]
        any_arguments: true
        match: [mix credo]
        not_match: [mix format --check-formatted]
      - subcommands: [format]
        arguments: [--check-formatted]
        does: [format]
        any_arguments: true
        match: [mix format --check-formatted]
        not_match: [mix format]
      - subcommands: [format]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [mix format]
        not_match: [mix format --check-formatted]
      - subcommands: [dialyzer]
        does: [typecheck]
        any_arguments: true
        match: [mix dialyzer]
        not_match: [mix compile --warnings-as-errors]
      - subcommands: [compile]
        arguments: [--warnings-as-errors]
        does: [lint, compiler_only]
        any_arguments: true
        match: [mix compile --warnings-as-errors]
        not_match: [mix compile]
      - subcommands: [compile]
        does: [build, only_compiles]
        any_arguments: true
        match: [mix compile]
        not_match: [mix compile --warnings-as-errors]
      - subcommands: [deps.unlock]
        arguments: [--check-unused]
        does: [lint, secondary]
        any_arguments: true
        match: [mix deps.unlock --check-unused]
        not_match: [mix deps.unlock]
      - subcommands: [deps.unlock]
        does: [rewrite]
        any_arguments: true
        match: [mix deps.unlock]
        not_match: [mix deps.unlock --check-unused]
      - subcommands: [hex.audit]
        does: [other_check]
        any_arguments: true
        match: [mix hex.audit]
        not_match: [mix docs]
      - subcommands: [docs]
        does: [docs]
        any_arguments: true
        match: [mix docs]
        not_match: [mix deps]
      - subcommands: [deps, deps.tree, hex.outdated]
        does: [look]
        any_arguments: true
        match: [mix deps]
        not_match: [mix phx.server]
      - subcommands: [phx.server, test.watch]
        does: [watch]
        any_arguments: true
        match: [mix phx.server]
        not_match: [mix deps]
    usual:
      - run: mix test
        ecosystem: elixir
      - run: mix credo
        ecosystem: elixir
        when: [{dependency: credo}]
      - run: mix format --check-formatted
        ecosystem: elixir
        when: [{file: .formatter.exs, contains: inputs}]
      - run: mix dialyzer
        ecosystem: elixir
        when: [{dependency: dialyxir}]
      - run: mix compile
        ecosystem: elixir
      - run: MIX_ENV=docs mix docs
        ecosystem: elixir
        when: [{file: mix.exs, matches: ':ex_doc,[^}]*only: *\[?:docs\]? *[,}]'}]
        unless: [{file: mix.exs, matches: '\bdocs: :docs'}]
      - run: mix docs
        ecosystem: elixir
        when: [{dependency: ex_doc}]
    single_test:
      - tool: mix test
        run: mix test path/to/file_test.exs:LINE

  - programs: [iex]
    languages: [elixir]
    rules:
      - does: [watch]
        any_arguments: true
        match: [iex]
        not_match: [iex --version]

installs:
  - ecosystem: elixir
    run: mix deps.get
    commands: [mix deps.get]
    match: [mix deps.get]
    not_match: [mix deps.update --all]

# `mix test` picks its environment by itself.
ci_variables: [MIX_ENV]

# Erlang's tools.

ecosystems:
  - name: erlang
    rank: 140
    manifests: [rebar.config]
    languages: [erlang]
    package_manager: rebar3
    lock_files: [rebar.lock]
    one_project: true

test_files:
  - languages: [erlang]
    names: ["*_tests.erl", "*_SUITE.erl"]
    inline_matches: 'eunit\.hrl'
    matches: 'test|all\('
    match: [src/cart_SUITE.erl]

tools:
  - programs: [rebar3]
    options: {takes_value: [as], flags: [-c, --check, --verify, -v]}
    goals: {module_separator: /}
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [rebar3 publish]
        not_match: [rebar3 fmt -c]
      - subcommands: [fmt, format]
        arguments: [-c, --check, --verify]
        does: [format]
        any_arguments: true
        match: [rebar3 fmt -c]
        not_match: [rebar3 fmt]
      - subcommands: [fmt, format]
        does: [rewrite]
        any_arguments: true
        match: [rebar3 fmt]
        not_match: [rebar3 fmt -c]
      - subcommands: [shell]
        does: [watch]
        any_arguments: true
        match: [rebar3 shell]
        not_match: [rebar3 as test eunit]
      - subcommands: [eunit, ct, proper]
        does: [test]
        any_arguments: true
        match: [rebar3 as test eunit]
        not_match: [rebar3 lint]
      - subcommands: [lint, xref, hank]
        does: [lint]
        any_arguments: true
        match: [rebar3 lint]
        not_match: [rebar3 dialyzer]
      - subcommands: [dialyzer]
        does: [typecheck]
        any_arguments: true
        match: [rebar3 dialyzer]
        not_match: [rebar3 compile]
      - subcommands: [compile]
        does: [build, only_compiles]
        any_arguments: true
        match: [rebar3 compile]
        not_match: [rebar3 edoc]
      - subcommands: [edoc, ex_doc]
        does: [docs]
        any_arguments: true
        match: [rebar3 edoc]
        not_match: [rebar3 compile]
    usual:
      - run: rebar3 ct
        ecosystem: erlang
        when: [{test_file: _SUITE.erl}]
        unless: [{file: erlang.mk}]
      - run: rebar3 eunit
        ecosystem: erlang
        unless:
          - {file: erlang.mk}
          - {test_file: _SUITE.erl}
      - run: rebar3 lint
        ecosystem: erlang
        when: [{file: rebar.config, contains: rebar3_lint}]
      - run: rebar3 xref
        ecosystem: erlang
        when: [{file: rebar.config, contains: xref_checks}]
      - run: rebar3 fmt --check
        ecosystem: erlang
        when: [{file: rebar.config, contains: erlfmt}]
      - run: rebar3 dialyzer
        ecosystem: erlang
        when: [{file: rebar.config, contains: dialyzer}]
      - run: rebar3 compile
        ecosystem: erlang
        unless: [{file: erlang.mk}]

# OCaml's tools.

ecosystems:
  - name: ocaml
    rank: 170
    manifests: [dune-project, "*.opam"]
    languages: [ocaml]
    package_manager: opam
    one_project: true

test_files:
  - languages: [ocaml]
    names: [test_*, "*_test.ml", "*_tests.ml"]
    suffixes: [ml, mli]
    matches: '(?i)test|assert|expect'
    match: [lib/cart_test.ml]

tools:
  - programs: [dune]
    languages: [ocaml]
    option_rules:
      - arguments: [-w]
        does: [watch]
        match: [dune build -w]
        not_match: [dune build]
      - arguments: [--auto-promote]
        does: [rewrite]
        match: [dune runtest --auto-promote]
        not_match: [dune runtest]
    rules:
      - subcommands: [test, runtest]
        does: [test]
        any_arguments: true
        match: [dune test]
        not_match: [dune build @runtest]
      - subcommands: [build]
        arguments: ["@runtest"]
        does: [test]
        any_arguments: true
        match: [dune build @runtest]
        not_match: [dune build]
      - subcommands: [build]
        arguments: ["@fmt"]
        does: [format]
        any_arguments: true
        match: [dune build @fmt]
        not_match: [dune build]
      - subcommands: [build]
        arguments: ["@check"]
        does: [typecheck]
        any_arguments: true
        match: [dune build @check]
        not_match: [dune build]
      - subcommands: [build]
        arguments: ["@doc"]
        does: [docs]
        any_arguments: true
        match: [dune build @doc]
        not_match: [dune build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [dune build]
        not_match: [dune build @doc]
      - subcommands: [fmt]
        arguments: [--preview]
        does: [format]
        any_arguments: true
        match: [dune fmt --preview]
        not_match: [dune fmt]
      - subcommands: [fmt, promote]
        does: [rewrite]
        any_arguments: true
        match: [dune fmt]
        not_match: [dune fmt --preview]
    usual:
      - run: dune runtest
        ecosystem: ocaml
        when: [{file: dune-project}]
      - run: dune build @fmt
        ecosystem: ocaml
        when: [{file: .ocamlformat}]
      - run: dune build
        ecosystem: ocaml
        when: [{file: dune-project}]

  - programs: [opam]
    languages: [ocaml]
    wraps:
      - subcommands: [exec]
        command_after: [--]
        match: [opam exec -- tool arg]
        not_match: [opam install tool]

installs:
  - ecosystem: ocaml
    when: [{file: "*.opam"}]
    run: opam install . --deps-only --with-test --yes
    commands: [opam install .]
    match: [opam install . --deps-only]
    not_match: [opam install dune]

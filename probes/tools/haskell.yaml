# Haskell's tools.

ecosystems:
  - name: haskell
    rank: 160
    manifests: ["*.cabal", cabal.project, stack.yaml]
    languages: [haskell]
    package_manager: cabal
    manager_signs:
      - {manager: stack, file: stack.yaml.lock}
      - {manager: cabal, file: cabal.project}
      - {manager: stack, file: package.yaml}
    lock_files: [stack.yaml.lock, cabal.project.freeze]

test_files:
  - languages: [haskell]
    possible_names: ["*Spec.hs"]
    matches: (?i)test|spec|prop|check
    inline_matches: (?m)^prop_
    not_match: [src/PackageSpec.hs]

tools:
  - programs: [stack]
    languages: [haskell]
    wraps:
      - subcommands: [exec]
        command_after: [--]
        match: [stack exec -- tool arg]
        not_match: [stack build]

  - programs: [cabal, stack]
    languages: [haskell]
    option_rules:
      - arguments: [--copy-bins]
        does: [install_product]
        match: [stack build --copy-bins]
        not_match: [stack build]
      - arguments: [--file-watch]
        does: [watch]
        match: [stack test --file-watch]
        not_match: [stack test --fast]
    rules:
      - subcommands: [upload]
        does: [publish]
        any_arguments: true
        match: [cabal upload, stack upload]
        not_match: [cabal test]
      - subcommands: [test, v2-test, new-test]
        does: [test]
        any_arguments: true
        match: [cabal test, stack test]
        not_match: [stack build --test --no-run-tests]
      - subcommands: [build, v2-build]
        arguments: [--no-run-tests]
        does: [build]
        any_arguments: true
        match: [stack build --test --no-run-tests]
        not_match: [cabal build]
      - subcommands: [build, v2-build]
        arguments: [--test]
        does: [test]
        any_arguments: true
        match: [stack build --test]
        not_match: [cabal build]
      - subcommands: [build, v2-build]
        does: [build]
        any_arguments: true
        match: [cabal build, stack build]
        not_match: [stack build --test]
      - subcommands: [haddock]
        does: [docs]
        any_arguments: true
        match: [cabal haddock, stack haddock]
        not_match: [cabal build]
    usual:
      - run: stack test
        ecosystem: haskell
        when: [{package_manager: stack}]
      - run: cabal test all
        ecosystem: haskell
        when: [{package_manager: cabal, also: [{file: cabal.project}]}]
      - run: cabal test
        ecosystem: haskell
        when: [{package_manager: cabal}]
      - run: stack build
        ecosystem: haskell
        when: [{package_manager: stack}]
      - run: cabal build all
        ecosystem: haskell
        when: [{package_manager: cabal}]

  - programs: [hlint]
    languages: [haskell]
    rules:
      - arguments: [--refactor]
        does: [rewrite]
        any_arguments: true
        match: [hlint --refactor]
        not_match: [hlint]
      - does: [lint]
        any_arguments: true
        match: [hlint]
        not_match: [hlint --refactor]
    usual:
      - run: hlint .
        ecosystem: haskell
        when: [{file: .hlint.yaml}]

  - programs: [ormolu, fourmolu, stylish-haskell]
    languages: [haskell]
    rules:
      - arguments: [-i, inplace, --inplace, --mode=inplace, -m=inplace]
        does: [rewrite]
        any_arguments: true
        match: [ormolu --mode inplace A.hs, stylish-haskell -i A.hs]
        not_match: [ormolu --mode check A.hs]
      - does: [format]
        any_arguments: true
        match: [ormolu --mode check A.hs]
        not_match: [ormolu --mode inplace A.hs]

  - programs: [ghcid]
    languages: [haskell]
    rules:
      - does: [watch]
        any_arguments: true
        match: [ghcid]
        not_match: [ghcid --version]

# KCL's tool.

ecosystems:
  - name: kcl
    rank: 310
    manifests: [kcl.mod]
    languages: [kcl]
    lock_files: [kcl.mod.lock]
    one_project: true

test_files:
  - languages: [kcl]
    names: ["*_test.k"]
    matches: 'test_'
    match: [app_test.k]

tools:
  - programs: [kcl]
    languages: [kcl]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [kcl test]
        not_match: [kcl lint]
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [kcl lint]
        not_match: [kcl fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [kcl fmt]
        not_match: [kcl lint]
    usual:
      - run: kcl test ./...
        ecosystem: kcl

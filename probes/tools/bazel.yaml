# Bazel.

ecosystems:
  - name: bazel
    rank: 280
    manifests: [MODULE.bazel, WORKSPACE.bazel, WORKSPACE]
    package_manager: bazel
    lock_files: [MODULE.bazel.lock]
    one_project: true

test_files:
  - languages: [starlark]
    names: ["*_test.bzl", "*_tests.bzl"]
    matches: 'test'
    match: [rules/copy_test.bzl]

tools:
  - programs: [bazel]
    aliases: [bazelisk]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [bazel test //...]
        not_match: [bazel build //...]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [bazel build //...]
        not_match: [bazel test //...]
    usual:
      - run: bazel test //...
        ecosystem: bazel
      - run: bazel build //...
        ecosystem: bazel
    single_test:
      - tool: bazel test
        run: bazel test //path/to:target

  - programs: [buildifier]
    languages: [prose]
    rules:
      - arguments: ["*mode=check", "*mode=diff"]
        does: [format, secondary]
        any_arguments: true
        match: [buildifier -mode=check -r .]
        not_match: [buildifier -r .]
      - does: [rewrite]
        any_arguments: true
        match: [buildifier -r .]
        not_match: [buildifier -mode=check -r .]

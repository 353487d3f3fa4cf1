# Pants, which runs the tests and checks of every language in a repository.

tools:
  - programs: [pants]
    options:
      takes_value: [--changed-since, --changed-dependents, --tag, --filter-target-type, --only,
                    --level]
      flags: [--check, --force, --use-coverage, --no-dynamic-ui, --no-pantsd]
    goals: {targets: ["*:*", "*/*", "*.*"]}
    drives:
      - languages: [python]
        when: [{file: pants.toml, contains: backend.python}]
      - languages: [go]
        when: [{file: pants.toml, contains: experimental.go}]
      - languages: [java]
        when: [{file: pants.toml, matches: 'experimental\.java\b'}]
      - languages: [kotlin]
        when: [{file: pants.toml, contains: experimental.kotlin}]
      - languages: [scala]
        when: [{file: pants.toml, contains: experimental.scala}]
      - languages: [shell]
        when: [{file: pants.toml, contains: backend.shell}]
      - languages: [javascript, typescript]
        when: [{file: pants.toml, matches: 'experimental\.(java|type)script'}]
      - languages: [helm]
        when: [{file: pants.toml, contains: experimental.helm}]
      - languages: [terraform]
        when: [{file: pants.toml, contains: experimental.terraform}]
    option_rules:
      - arguments: [--loop]
        does: [watch]
        match: ["pants --loop test ::"]
        not_match: ["pants test ::"]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: ["pants publish ::"]
        not_match: ["pants experimental-deploy ::"]
      - subcommands: [deploy, experimental-deploy]
        does: [deploy]
        any_arguments: true
        match: ["pants experimental-deploy ::"]
        not_match: ["pants tailor --check ::"]
      - subcommands: [tailor, update-build-files]
        arguments: [--check]
        does: [lint, secondary]
        any_arguments: true
        match: ["pants tailor --check ::"]
        not_match: ["pants fmt lint ::"]
      - subcommands: [fmt, fix, tailor, update-build-files, generate-lockfiles]
        does: [rewrite]
        any_arguments: true
        match: ["pants fmt lint ::"]
        not_match: ["pants tailor --check ::"]
      - subcommands: [run, repl]
        does: [run_code]
        any_arguments: true
        match: [pants run src/app:main]
        not_match: ["pants test ::"]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: ["pants test ::", pants --changed-since=main test]
        not_match: ["pants lint ::"]
      - subcommands: [lint]
        does: [lint, format]
        any_arguments: true
        match: ["pants lint ::"]
        not_match: ["pants check ::"]
      - subcommands: [check]
        does: [typecheck]
        any_arguments: true
        match: ["pants check ::"]
        not_match: ["pants package ::"]
      - subcommands: [package]
        does: [build]
        any_arguments: true
        match: ["pants package ::"]
        not_match: ["pants list ::"]
      - subcommands: [list, dependencies, dependents, peek, roots, help]
        does: [look]
        any_arguments: true
        match: ["pants list ::"]
        not_match: [pants export]
    usual:
      - run: "pants test ::"
        when: [{file: pants.toml}]
        preferred: true
      - run: "pants lint ::"
        when: [{file: pants.toml}]
        preferred: true
      - run: "pants check ::"
        when: [{file: pants.toml, contains: .typecheck.}]
        preferred: true
      - run: "pants package ::"
        when: [{file: pants.toml}]
        preferred: true
    single_test:
      - tool: pants
        run: pants test path/to/test_file.py

# The tools of Dart and Flutter.

ecosystems:
  - name: dart
    rank: 120
    manifests: [pubspec.yaml]
    languages: [dart]
    package_manager: pub
    lock_files: [pubspec.lock]

test_files:
  - languages: [dart]
    names: ["*_test.dart"]
    by_name_only: true
    matches: '\b(test\w*|blocTest)[(<]'
    match: [lib/cart_test.dart]

tools:
  - programs: [dart]
    languages: [dart]
    wraps:
      - subcommands: [run]
        runs_file: true
        match: [dart run tool arg]
        not_match: [dart test]

  - programs: [dart, flutter, very_good]
    languages: [dart]
    rules:
      - subcommands: [pub publish]
        does: [publish]
        any_arguments: true
        match: [dart pub publish]
        not_match: [dart pub get]
      - subcommands: [test]
        arguments: [integration_test*]
        does: [test, needs_services]
        any_arguments: true
        match: [flutter test integration_test]
        not_match: [dart test]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [dart test, flutter test]
        not_match: [flutter test integration_test]
      - subcommands: [analyze]
        does: [lint, typecheck]
        any_arguments: true
        match: [dart analyze, flutter analyze]
        not_match: [dart format --output=none .]
      - subcommands: [format]
        arguments: [--output=none, --output=show, -o=none]
        does: [format]
        any_arguments: true
        match: [dart format --output=none ., dart format -o none .]
        not_match: [dart format lib]
      - subcommands: [format]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [dart format lib]
        not_match: [dart format --output=none .]
      - subcommands: [fix]
        arguments: [--dry-run]
        does: [other_check]
        any_arguments: true
        match: [dart fix --dry-run]
        not_match: [dart fix --apply]
      - subcommands: [fix]
        does: [rewrite]
        any_arguments: true
        match: [dart fix --apply]
        not_match: [dart fix --dry-run]
    usual:
      - run: "{fvm}flutter test"
        ecosystem: dart
        when: [{dependency: flutter}]
      - run: dart test
        ecosystem: dart
        when: [{dependency: test}]
        unless: [{dependency: flutter}]
      - run: "{fvm}flutter analyze"
        ecosystem: dart
        when: [{dependency: flutter}]
      - run: dart analyze
        ecosystem: dart
        when:
          - {file: lib/*.dart}
          - {file: analysis_options.yaml}
        unless: [{dependency: flutter}]
      - run: "{fvm}dart format --output=none --set-exit-if-changed ."
        ecosystem: dart
    single_test:
      - tool: dart test
        run: dart test path/to/file_test.dart
      - tool: flutter test
        run: "{fvm}flutter test path/to/file_test.dart"

  - programs: [flutter]
    languages: [dart]
    rules:
      - subcommands: [run]
        does: [watch]
        any_arguments: true
        match: [flutter run]
        not_match: [flutter doctor]

  - programs: [fvm]
    languages: [dart]
    wraps:
      - match: [fvm tool arg]
        not_match: [fvm]

  - programs: [melos]
    languages: [dart]
    wraps:
      - subcommands: [exec]
        options: {takes_value: [-c, --concurrency]}
        command_after: [--]
        match: [melos exec -c 1 -- tool arg]
        not_match: [melos bootstrap]
    tasks:
      run_words: [run]
      has_other_commands: true
      own_commands: [exec, publish]
      match: [melos run test]
      not_match: [melos publish]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [melos publish]
        not_match: [melos list]

installs:
  - ecosystem: dart
    when: [{file: melos.yaml}]
    run: melos bootstrap
    commands: [melos bootstrap, melos bs]
    match: [melos bootstrap]
    not_match: [melos clean]
  - ecosystem: dart
    when: [{dependency: flutter}]
    run: "{fvm}flutter pub get"
    commands: [flutter pub get]
    match: [flutter pub get]
    not_match: [flutter pub upgrade]
  - ecosystem: dart
    run: dart pub get
    commands: [dart pub get]
    match: [dart pub get]
    not_match: [dart pub upgrade]

# The tools of Swift and Xcode.

ecosystems:
  - name: swift
    rank: 110
    manifests: [Package.swift]
    languages: [swift]
    package_manager: swiftpm
    lock_files: [Package.resolved, Cartfile.resolved, Podfile.lock]

test_files:
  - languages: [swift]
    names: ["*[a-z0-9]Test.swift", "*[a-z0-9]Tests.swift"]
    possible_names: ["*Test.swift", "*Tests.swift"]
    matches: func test|@Test|QuickSpec
    match: [App/CartTests.swift]
  - languages: [objective-c]
    names: ["*[a-z0-9]Test.m", "*[a-z0-9]Tests.m", "*[a-z0-9]Test.mm", "*[a-z0-9]Tests.mm"]
    possible_names: ["*Test.m", "*Tests.m", "*Test.mm", "*Tests.mm"]
    contains: XCTest
    match: [App/CartTests.m]

tools:
  - programs: [swift]
    languages: [swift, objective-c]
    option_rules:
      - arguments: [--build-path, --scratch-path]
        does: [write_output]
        match: [swift build --build-path out]
        not_match: [swift build]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [swift test]
        not_match: [swift format lint]
      - subcommands: [format]
        arguments: [lint]
        does: [lint, format]
        any_arguments: true
        match: [swift format lint]
        not_match: [swift format]
      - subcommands: [format]
        does: [rewrite]
        any_arguments: true
        match: [swift format]
        not_match: [swift format lint]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [swift build]
        not_match: [swift format]
    usual:
      # A package for iOS alone is tested in a simulator, which only xcodebuild starts.
      - run: swift test
        ecosystem: swift
        when: [{file: Package.swift, contains: testTarget}, {file: Package@*, contains: testTarget}]
        unless:
          - file: Package.swift
            contains: .iOS(
            also: [{file: .github/workflows/*, contains: xcodebuild}]
            unless: [{file: Package.swift, contains: .macOS(}]
      - run: swift build
        ecosystem: swift
      # Without `--strict`, it passes whatever it finds.
      - run: swift format lint --strict --recursive .
        when: [{file: .swift-format}]
    single_test:
      - tool: swift test
        run: swift test --filter TestClass/testName

  - programs: [swift-format]
    languages: [swift, objective-c]
    rules:
      - arguments: [lint]
        does: [lint, format]
        any_arguments: true
        match: [swift-format lint]
        not_match: [swift-format]
      - does: [rewrite]
        any_arguments: true
        match: [swift-format]
        not_match: [swift-format lint]

  - programs: [swiftlint]
    languages: [swift, objective-c]
    needed_options: [--strict]
    rules:
      - subcommands: [version, rules, reporters]
        does: [look]
        any_arguments: true
        match: [swiftlint version]
        not_match: [swiftlint lint]
      - arguments: [autocorrect, --format]
        does: [rewrite]
        any_arguments: true
        match: [swiftlint autocorrect, swiftlint lint --format]
        not_match: [swiftlint]
      - does: [lint]
        any_arguments: true
        match: [swiftlint, swiftlint lint --strict]
        not_match: [swiftlint autocorrect]
    usual:
      - run: swiftlint
        when: [{file: .swiftlint.y*ml}]

  - programs: [swiftformat]
    languages: [swift, objective-c]
    rules:
      - arguments: [--lint, --dryrun]
        does: [format]
        any_arguments: true
        match: [swiftformat --lint .]
        not_match: [swiftformat .]
      - does: [rewrite]
        any_arguments: true
        match: [swiftformat .]
        not_match: [swiftformat --lint .]
    usual:
      - run: swiftformat --lint .
        when: [{file: .swiftformat}]

  - programs: [xcodebuild]
    languages: [swift, objective-c]
    rules:
      - arguments: [test]
        does: [test]
        any_arguments: true
        match: [xcodebuild -scheme App test]
        not_match: [xcodebuild]
      - arguments: [-list, -showdestinations, -showBuildSettings, -showsdks]
        does: [look]
        any_arguments: true
        match: [xcodebuild -list]
        not_match: [xcodebuild]
      - does: [build]
        match: [xcodebuild]
        not_match: [xcodebuild -scheme App test]

  - programs: [xcrun]
    languages: [swift, objective-c]
    wraps:
      - match: [xcrun tool arg]
        not_match: [xcrun --show-sdk-path]

  - programs: [pod]
    languages: [swift, objective-c]
    rules:
      - subcommands: [trunk push, repo push]
        does: [publish]
        any_arguments: true
        match: [pod trunk push]
        not_match: [pod install]

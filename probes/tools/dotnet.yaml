# The tools of .NET.

ecosystems:
  - name: dotnet
    rank: 100
    manifests: ["*.sln", "*.slnx", "*.csproj", "*.fsproj"]
    languages: [csharp, fsharp]
    package_manager: dotnet
    lock_files: [packages.lock.json, paket.lock]

test_files:
  - languages: [csharp, fsharp]
    names: ["*[a-z0-9]Test.*", "*[a-z0-9]Tests.*", "*[a-z0-9]IT.*"]
    possible_names: ["*Test.*", "*Tests.*"]
    suffixes: [cs, fs]
    matches: '\[<?(\w*Fact|Theory|Test)|testCase'
    match: [Shop/CartTests.cs]
    not_match: [Shop/Cart.cs]
  - folders: ["?*Tests", "?*.Test"]
    possible_folders: ["*Test"]
    match: [Shop.Tests/Cart.cs, ShopTests/Cart.swift]
    not_match: [SpeedTest/Main.cs]
  - languages: [powershell]
    names: ["*.Tests.ps1"]
    contains: Describe
    match: [Cart.Tests.ps1]

tools:
  - programs: [dotnet]
    languages: [csharp, fsharp]
    wraps:
      - subcommands: [tool run]
        match: [dotnet tool run tool arg]
        not_match: [dotnet tool restore]
    option_rules:
      - arguments: ["-t:*", "/t:*", "--target*"]
        does: [run_code]
        match: ["dotnet build -t:Publish"]
        not_match: [dotnet build]
      - subcommands: [build]
        arguments: [-o, --output]
        does: [write_output]
        match: [dotnet build -o out]
        not_match: [dotnet build]
    rules:
      - subcommands: [list, package list, sln list]
        does: [look]
        any_arguments: true
        match: [dotnet list package]
        not_match: [dotnet add package Polly]
      - subcommands: [nuget push]
        does: [publish]
        any_arguments: true
        match: [dotnet nuget push]
        not_match: [dotnet publish]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [dotnet test]
        not_match: [dotnet format --verify-no-changes]
      - subcommands: [format]
        arguments: [--verify-no-changes, --check]
        does: [lint, format]
        any_arguments: true
        match: [dotnet format --verify-no-changes]
        not_match: [dotnet format]
      - subcommands: [format]
        does: [rewrite]
        any_arguments: true
        match: [dotnet format]
        not_match: [dotnet format --verify-no-changes]
      - subcommands: [csharpier, fantomas]
        arguments: [check, --check]
        does: [format]
        any_arguments: true
        match: [dotnet csharpier check ., dotnet fantomas --check .]
        not_match: [dotnet csharpier]
      - subcommands: [csharpier, fantomas]
        does: [rewrite]
        any_arguments: true
        match: [dotnet csharpier]
        not_match: [dotnet csharpier check .]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [dotnet build]
        not_match: [dotnet pack]
      - subcommands: [pack]
        does: [chore, build]
        any_arguments: true
        match: [dotnet pack]
        not_match: [dotnet watch]
      - subcommands: [watch]
        does: [watch]
        any_arguments: true
        match: [dotnet watch]
        not_match: [dotnet pack]
    usual:
      - run: dotnet test{solution}{framework}
        ecosystem: dotnet
      - run: dotnet build{solution}
        ecosystem: dotnet
      - run: dotnet csharpier check .
        ecosystem: dotnet
        when: [{file: .config/dotnet-tools.json, contains: csharpier}]
    single_test:
      - tool: dotnet test
        run: dotnet test{solution}{framework} --filter TestName

  - programs: [csharpier, fantomas]
    languages: [csharp, fsharp]
    rules:
      - arguments: [check, --check]
        does: [format]
        any_arguments: true
        match: [csharpier check ., fantomas --check .]
        not_match: [csharpier]
      - does: [rewrite]
        any_arguments: true
        match: [csharpier, fantomas]
        not_match: [csharpier check .]

  - programs: [msbuild]
    languages: [csharp, fsharp]
    rules:
      - does: [build]
        match: [msbuild]
        not_match: [msbuild --version]

  - programs: [nuget]
    languages: [csharp, fsharp]
    rules:
      - subcommands: [push]
        does: [publish]
        any_arguments: true
        match: [nuget push]
        not_match: [nuget restore]

installs:
  # Building restores the packages by itself, but not the tools.
  - ecosystem: dotnet
    when: [{file: .config/dotnet-tools.json}]
    run: dotnet tool restore
    commands: [dotnet tool restore]
    match: [dotnet tool restore]
    not_match: [dotnet tool update]

ci_variables: [DOTNET_*, NUGET_*]

# Where a project declares the oldest version that it supports. A version that only pins the
# developers' tools, as `.nvmrc` does, is not one.
oldest_versions:
  - name: Python {version}
    in_ecosystems: [python]
    paths: [pyproject.toml, setup.cfg, setup.py]
    matches: '(?:^requires-python|^ *python_requires|^python) *= *[''"]?(?P<version>[<>=~^!\d][^''"\n]*)'
    match: ['requires-python = ">=11,<14"', 'python = "^11"', "python_requires = >= 11"]
    not_match: ['requires-python = "<4"', '# requires-python = ">=11"', python_version = "11"]

  - name: Go {version}
    in_ecosystems: [go]
    paths: [go.mod]
    matches: '^go (?P<version>[\d.]+)'
    match: [go 11]
    not_match: [toolchain go11]

  - name: Rust {version}
    in_ecosystems: [rust]
    paths: [Cargo.toml]
    matches: '^rust-version *= *[''"](?P<version>[\d.]+)'
    or_above: true
    match: [rust-version = "11"]
    not_match: [rust-version.workspace = true]

  # In a package that is not published, `engines` may only say what the developers build with.
  # An app for the browser is not published, even if it keeps the `main` that `npm init` wrote.
  - name: Node.js {version}
    in_ecosystems: [node]
    paths: [package.json]
    matches: '"engines"\s*:\s*\{[^{}]*?"node"\s*:\s*"(?P<version>[^"]+)'
    unless_matches: '"private"\s*:\s*true|\A(?![\s\S]*"(main|exports|bin)"\s*:)|\A(?![\s\S]*"(exports|bin|files)"\s*:)[\s\S]*"(start|dev|serve)"\s*:\s*"(vite|react-scripts|webpack|vue-cli-service|ng|parcel)\b'
    match: ['{"main": "a.js", "engines": {"npm": "9", "node": "^12 || ^11"}}']
    not_match:
      - '{"main": "a.js", "private": true, "engines": {"node": ">=11"}}'
      - '{"engines": {"node": ">=11"}}'
      - '{"main": "a.js", "engines": {"node": ">=11"}, "scripts": {"start": "vite"}}'
      - '{"main": "a.js", "engines": {"node": "*"}}'

  # A server does run on it. One that is only among `devDependencies`, or that nothing starts,
  # serves the tests.
  - name: Node.js {version}
    in_ecosystems: [node]
    paths: [package.json]
    matches: '"engines"\s*:\s*\{[^{}]*?"node"\s*:\s*"(?P<version>[^"]+)'
    unless_matches: '\A(?![\s\S]*"dependencies"\s*:\s*\{[^{}]*"(express|fastify|koa|@nestjs/core|next|nuxt)"\s*:)|\A(?![\s\S]*"(start|serve)[\w:-]*"\s*:)'
    match:
      - '{"engines": {"node": "11.x"}, "scripts": {"start": "node ."}, "dependencies": {"express": "4"}}'
    not_match:
      - '{"private": true, "engines": {"node": "11.x"}, "dependencies": {"express": "4"}}'
      - '{"private": true, "engines": {"node": "11.x"}, "dependencies": {"vue": "3"}}'
      - '{"private": true, "engines": {"node": "11.x"}, "devDependencies": {"express": "4"}}'

  - name: Ruby {version}
    in_ecosystems: [ruby]
    paths: ["*.gemspec"]
    matches: '^[^#\n]*\.required_ruby_version *= *(?P<version>[^#\n]+)'
    match: ['s.required_ruby_version = Gem::Requirement.new(">= 11")']
    not_match: ['# s.required_ruby_version = ">= 11"']

  - name: Ruby {version}
    in_ecosystems: [ruby]
    paths: [Gemfile]
    matches: '^ruby [''"](?P<version>[^''"\n]+)'
    unless_matches: '(?m)^gemspec\b'
    match: [ruby "~> 11"]
    not_match: ['ruby file: ".ruby-version"']

  - name: PHP {version}
    in_ecosystems: [php]
    paths: [composer.json]
    matches: '"require"\s*:\s*\{[^{}]*?"php"\s*:\s*"(?P<version>[^"]+)'
    match: ['{"require": {"php": "11.*||12.*"}}']
    not_match: ['{"config": {"platform": {"php": "11"}}}']

  # `1.8` and `VERSION_1_8` are Java 8.
  - name: Java {version}
    in_ecosystems: [gradle]
    paths: [build.gradle.kts, build.gradle]
    matches: '^[^/\n]*(?:(?:source|target)Compatibility|options\.release)(?:\.set)?[ =(]+(?:JavaVersion\.VERSION_|[''"])?(?:1[._])?(?P<version>\d+)'
    or_above: true
    match: [sourceCompatibility = JavaVersion.VERSION_11, options.release.set(11), targetCompatibility 1.11]
    not_match: [// sourceCompatibility = 11, languageVersion = JavaLanguageVersion.of(11)]

  # A toolchain is also the target, unless the file or a plugin of the project's own sets another.
  - name: Java {version}
    in_ecosystems: [gradle]
    paths: [build.gradle.kts, build.gradle]
    matches: '^[^/\n]*(?:JavaLanguageVersion\.of|jvmToolchain)\((?P<version>\d+)'
    unless_matches: 'Compatibility|\.release\b|jvmTarget|convention|\A(?![\s\S]*(springframework\.boot|\bapplication\b))'
    match: ["plugins { application }; kotlin { jvmToolchain(11) }"]
    not_match: ["kotlin { jvmToolchain(11) }", "application; jvmToolchain(11); jvmTarget = 8"]

  - name: Java {version}
    in_ecosystems: [maven]
    paths: [pom.xml]
    matches: '^[ \t]*<(?:maven\.compiler\.(?:release|source|target)|java\.version|release|source)>(?:1\.)?(?P<version>\d+)<'
    or_above: true
    match: [<maven.compiler.release>11</maven.compiler.release>, <java.version>11</java.version>]
    not_match: ["<source>${java.version}</source>"]

  - name: Android API {version}
    in_ecosystems: [gradle]
    paths: [build.gradle.kts, build.gradle, gradle/libs.versions.toml]
    matches: '^[ \t]*(?:android[-.]?)?[mM]inSdk(?:Version)?[ =("]+(?P<version>\d+)'
    or_above: true
    match: [minSdk = 11, minSdkVersion 11, android-minSdk = "11"]
    not_match: [minSdk = libs.versions.minSdk.get()]

  - name: netstandard{version}
    in_ecosystems: [dotnet]
    paths: ["*.csproj", "*.fsproj", Directory.Build.props]
    matches: '^[ \t]*<TargetFrameworks?>[^<]*?netstandard(?P<version>[\d.]+)(?![^<]*netstandard(?:1|2\.0))'
    # Analyzers and source generators have to target it, whatever the product does.
    unless_matches: IsRoslynComponent|EnforceExtendedAnalyzerRules|Microsoft\.CodeAnalysis\.CSharp
    match: [<TargetFrameworks>net8.0;netstandard11</TargetFrameworks>]
    not_match: [<TargetFramework>net11</TargetFramework>]

  - name: .NET {version}
    in_ecosystems: [dotnet]
    paths: ["*.csproj", "*.fsproj", Directory.Build.props]
    matches: '^[ \t]*<TargetFrameworks?>(?P<version>(?:net\d+\.\d;?)+)<'
    unless_matches: 'netstandard|net4\d'
    or_above: true
    match: [<TargetFrameworks>net12.0;net11.0</TargetFrameworks>]
    not_match: [<TargetFrameworks>net11.0;net462</TargetFrameworks>]

  - name: Swift {version}
    in_ecosystems: [swift]
    paths: [Package.swift, Package@swift-*.swift]
    matches: '^// *swift-tools-version: *(?P<version>[\d.]+)'
    match: ["// swift-tools-version:11"]
    not_match: [let version = 11]

  - name: iOS {version}
    in_ecosystems: [swift]
    paths: [Package.swift]
    matches: '\.iOS\((?:\.v|")(?P<version>[\d._]+)'
    match: [.iOS(.v11), .iOS("11")]
    not_match: [".when(platforms: [.iOS])"]

  - name: macOS {version}
    in_ecosystems: [swift]
    paths: [Package.swift]
    matches: '\.macOS\((?:\.v|")(?P<version>[\d._]+)'
    match: [.macOS(.v11)]
    not_match: [.iOS(.v11)]

  - name: Dart {version}
    in_ecosystems: [dart]
    paths: [pubspec.yaml]
    matches: '^ *sdk: *[''"]?(?P<version>[>^\d][^''"#\n]*)'
    match: ["sdk: '>=11 <12'"]
    not_match: ["sdk: flutter"]

  - name: Flutter {version}
    in_ecosystems: [dart]
    paths: [pubspec.yaml]
    matches: '^ *flutter: *[''"]?(?P<version>[>^\d][^''"#\n]*)'
    match: ["flutter: '>=11'"]
    not_match: ["sdk: flutter"]

  - name: Elixir {version}
    in_ecosystems: [elixir]
    paths: [mix.exs]
    matches: '^[ \t]*elixir: "(?P<version>[^"]+)'
    match: ['elixir: "~> 11"']
    not_match: ['version: "11"']

  - name: Erlang/OTP {version}
    in_ecosystems: [erlang]
    paths: [rebar.config]
    matches: '^\{minimum_otp_vsn, *"(?P<version>[\d.]+)'
    match: ['{minimum_otp_vsn, "11"}.']
    not_match: ['%{minimum_otp_vsn, "11"}.']

  - name: R {version}
    in_ecosystems: [r]
    paths: [DESCRIPTION]
    matches: '(?<![\w.])R \((?P<version>>=? *[\d.]+)\)'
    match: ["Depends: R (>= 11)"]
    not_match: ["Imports: knitR (>= 11)"]

  - name: Julia {version}
    in_ecosystems: [julia]
    paths: [Project.toml]
    matches: '^julia *= *"(?P<version>[^"]+)'
    match: [julia = "11"]
    not_match: [version = "11"]

  - name: Zig {version}
    in_ecosystems: [zig]
    paths: [build.zig.zon]
    matches: '^[ \t]*\.minimum_zig_version *= *"(?P<version>[\d.]+)"'
    match: [.minimum_zig_version = "11"]
    not_match: [.version = "11"]

  - name: C++{version}
    in_ecosystems: [cmake, meson]
    paths: [CMakeLists.txt, meson.build]
    matches: '^[^#\n]*(?:set *\(CMAKE_CXX_STANDARD\s+|cxx_std_|cpp_std=(?:c|gnu)\+\+)(?P<version>[12]\d(?:,(?:c|gnu)\+\+[12]\d)*)'
    # In a project that declares C alone, the standard is for its tests or tools.
    unless_matches: '(?:STANDARD\s+|cxx_std_|\+\+)(?:98|03)|(?i:\bproject *\((?![^)]*\b(?:cxx|cpp)\b)[^)]*[\s\x27]c[\s\x27)])'
    match:
      - set(CMAKE_CXX_STANDARD 11)
      - set(CMAKE_CXX_STANDARD   11 CACHE STRING "")
      - target_compile_features(a PUBLIC cxx_std_11)
      - "'cpp_std=c++17,c++11'"
      - "project(a C CXX) set(CMAKE_CXX_STANDARD 11)"
    not_match:
      - "# set(CMAKE_CXX_STANDARD 11)"
      - "project(a LANGUAGES C) set(CMAKE_CXX_STANDARD 11)"
      - "project('a', 'c', default_options: ['cpp_std=c++11'])"

  - name: Terraform {version}
    in_ecosystems: [terraform]
    paths: [versions.tf, terraform.tf]
    matches: '^[ \t]*required_version *= *"(?P<version>[^"]+)'
    match: [required_version = ">= 11"]
    not_match: [version = ">= 11"]

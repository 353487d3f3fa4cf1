# Where the programs come from that no project lists.

packages:
  # What neither a language's own tools nor a project's install brings.
  - ecosystem: system
    programs: [golangci-lint, staticcheck, revive, golint, gosec, errcheck, gofumpt, goimports,
               golines, gci, gotestsum, tparse, ginkgo, govulncheck, misspell, buf,
               shellcheck, shfmt, bats, actionlint, hadolint, vale, lychee, editorconfig-checker,
               taplo, yamlfmt, dprint, treefmt, gitleaks, buildifier, checkmake,
               clang-format, clang-tidy, cppcheck, stylua, luacheck, selene, busted,
               swiftlint, swiftformat, ktlint, detekt, scalafmt, clj-kondo, cljfmt,
               hlint, ormolu, fourmolu, nixfmt, statix, deadnix, tflint, tfsec, air,
               bazel, pants]

  # What any machine with a shell has. Every other program is installed by someone.
  - ecosystem: shell
    programs: [alias, awk, base64, basename, bash, break, builtin, cat, cd, chmod, chown, clear,
               cmp, column, comm, command, compgen, continue, cp, curl, cut, date, declare, df,
               diff, dirname, du, echo, egrep, env, eval, exec, exit, export, expr, "false", find,
               fmt, free, getconf, getopts, git, grep, gunzip, gzip, hash, head, hostname, iconv,
               id, install, kill, let, ln, local, ls, mapfile, mkdir, mktemp, mv, nice, nohup,
               nproc, open, paste, patch, perl, popd, printenv, printf, ps, pushd, pwd, read,
               readarray, readlink, readonly, realpath, return, rm, rmdir, sed, seq, set, sh,
               sha256sum, shasum, shift, shopt, sleep, sort, source, stat, sudo, sysctl, tail, tar,
               tee, test, time, timeout, touch, tput, tr, trap, "true", type, ulimit, umask, uname,
               uniq, unset, unzip, wait, wc, wget, which, whoami, xargs]

  # What a person who works in a language has: its compiler, its runtime and its package managers.
  - ecosystem: toolchain
    programs: [make, cmake, ctest, cc, gcc, g++, clang, clang++, meson, ninja,
               python, pip, venv, uv, poetry, pdm, pipenv, node, npm, npx, corepack, rustc, rustdoc,
               rustfmt, rustup, cargo-fmt, cargo-clippy, gradle, mvn, sbt, scala, lein, clojure,
               clj, msbuild, ruby, gem, bundle, bundler, rake, php, composer, mix, elixir, erl,
               rebar3, gleam, dart, flutter, swift, xcodebuild, xcrun, cabal, stack, ghc, dune,
               opam, julia, R, Rscript, lua, luarocks, kcl]
  # These are at hand only where a project has the ecosystem or package manager in `comes_with`.
  - {ecosystem: toolchain, programs: [pnpm, pnpx], comes_with: [pnpm]}
  - {ecosystem: toolchain, programs: [yarn], comes_with: [yarn]}
  - {ecosystem: toolchain, programs: [bun, bunx], comes_with: [bun]}
  - {ecosystem: toolchain, programs: [deno], comes_with: [deno]}
  - {ecosystem: toolchain, programs: [go, gofmt], comes_with: [go]}
  - {ecosystem: toolchain, programs: [cargo], comes_with: [rust]}
  - {ecosystem: toolchain, programs: [zig], comes_with: [zig]}
  - {ecosystem: toolchain, programs: [dotnet], comes_with: [dotnet]}
  - {ecosystem: toolchain, programs: [java, javac], comes_with: [maven, gradle, sbt, mill, clojure]}
  - {ecosystem: toolchain, programs: [terraform, tofu], comes_with: [terraform]}
  - {ecosystem: toolchain, programs: [helm], comes_with: [helm]}

  # The subcommands that come with these. Any other is a program such as `cargo-nextest`.
  - ecosystem: subcommand
    name: cargo
    programs: [add, b, bench, build, c, check, clean, clippy, d, doc, fetch, fix, fmt,
               generate-lockfile, install, locate-project, login, metadata, miri, package, pkgid,
               publish, r, remove, run, rustc, rustdoc, t, test, tree, update, vendor, version]
  - ecosystem: subcommand
    name: dotnet
    programs: [add, build, clean, dev-certs, exec, format, fsi, list, msbuild, new, nuget, pack,
               package, publish, restore, run, sln, test, tool, vstest, watch, workload]
  - ecosystem: subcommand
    name: helm
    programs: [create, dep, dependency, env, get, history, install, lint, list, package, plugin,
               pull, push, registry, repo, rollback, search, show, status, template, test,
               uninstall, upgrade, verify, version]

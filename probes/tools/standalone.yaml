# Checkers that neither a language's own tools nor a project's install brings.

packages:
  - ecosystem: system
    programs: [golangci-lint, staticcheck, revive, golint, gosec, errcheck, gofumpt, goimports,
               golines, gci, gotestsum, tparse, ginkgo, govulncheck, misspell, buf,
               shellcheck, shfmt, bats, actionlint, hadolint, vale, lychee, editorconfig-checker,
               taplo, yamlfmt, dprint, treefmt, gitleaks, buildifier, checkmake,
               clang-format, clang-tidy, cppcheck, stylua, luacheck, selene, busted,
               swiftlint, swiftformat, ktlint, detekt, scalafmt, clj-kondo, cljfmt,
               hlint, ormolu, fourmolu, nixfmt, statix, deadnix, tflint, tfsec, air]

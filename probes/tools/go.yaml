# Go's tools.

ecosystems:
  - name: go
    rank: 10
    manifests: [go.mod, go.work]
    languages: [go]
    package_manager: go
    lock_files: [go.sum, go.work.sum]

test_files:
  - languages: [go]
    names: ["*_test.go"]
    by_name_only: true
    matches: '\bfunc (Test|Example|Fuzz)|Describe\('
    match: [cart/cart_test.go]
    not_match: [cart/latest.go]

tools:
  - programs: [go]
    languages: [go]
    needed_options: [-tags, -race, -short]
    options: {folder: [-C]}
    wraps:
      - subcommands: [run]
        runs_file: true
        match: [go run tool arg]
        not_match: [go build tool]
      - subcommands: [tool]
        match: [go tool tool arg]
        not_match: [go tool cover -func c.out]
    option_rules:
      - arguments: [-o=/dev/null]
        does: [other_check]
        match: [go build -o /dev/null .]
        not_match: [go build -o app .]
      - arguments: [-o]
        does: [write_output]
        match: [go build ./... -o app]
        not_match: [go build ./...]
      - arguments: [-w, -u, -mod=mod]
        does: [rewrite]
        match: [go env -w GOFLAGS=-v]
        not_match: [go env GOFLAGS]
    rules:
      - subcommands: [test]
        arguments: [-o]
        does: [other_check]
        any_arguments: true
        match: [go test -c -o /dev/null ./pkg]
        not_match: [go test -c ./pkg]
      - subcommands: [test]
        arguments: [-c]
        does: [other_check, write_output]
        any_arguments: true
        match: [go test -c ./pkg]
        not_match: [go test -race ./...]
      - subcommands: [test]
        arguments: [-bench*]
        does: [other_check]
        any_arguments: true
        match: [go test -bench=. ./...]
        not_match: [go test -race ./...]
      - subcommands: [test]
        arguments: [-fuzz*]
        does: [chore]
        any_arguments: true
        match: [go test -fuzz=FuzzParse]
        not_match: [go test -race ./...]
      - subcommands: [test]
        arguments: [-tags*]
        does: [test, partial]
        any_arguments: true
        match: [go test -tags=integration ./...]
        not_match: [go test -race ./...]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [go test -race ./..., go -C api test ./...]
        not_match: [go test -tags=integration ./...]
      - subcommands: [vet]
        does: [lint, compiler_only]
        any_arguments: true
        match: [go vet]
        not_match: [go build ./...]
      - subcommands: [build]
        arguments: [./..., -o=/dev/null]
        does: [build, only_compiles]
        any_arguments: true
        match: [go build ./...]
        not_match: [go build ./cmd/app]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [go build ./cmd/app]
        not_match: [go build ./...]
      - subcommands: [mod tidy, fix]
        arguments: [-diff]
        does: [other_check]
        any_arguments: true
        match: [go mod tidy -diff]
        not_match: [go fmt]
      - subcommands: [fmt, fix, mod tidy, generate]
        does: [rewrite]
        any_arguments: true
        match: [go fmt]
        not_match: [go mod tidy -diff]
      - subcommands: [clean]
        arguments: [-testcache]
        does: [other_check]
        match: [go clean -testcache]
        not_match: [go clean -modcache]
      - subcommands: [mod verify]
        does: [other_check]
        any_arguments: true
        match: [go mod verify]
        not_match: [go tool cover -html=c.out]
      - subcommands: [tool cover]
        arguments: [-html*]
        does: [coverage, write_output]
        any_arguments: true
        match: [go tool cover -html=c.out]
        not_match: [go tool cover -func=c.out]
      - subcommands: [tool cover]
        does: [other_check]
        any_arguments: true
        match: [go tool cover -func=c.out]
        not_match: [go tool cover -html=c.out]
      - subcommands: [env, list, doc, version, mod graph, mod why]
        does: [look]
        any_arguments: true
        match: [go env]
        not_match: [go install]
      - subcommands: [install]
        does: [install]
        any_arguments: true
        match: [go install]
        not_match: [go env]
    usual:
      # An operator's tests need the control plane that its Makefile sets up.
      - run: go test ./...
        ecosystem: go
        when: [{file: go.mod}]
        unless: [{file: Makefile, matches: '(?m)^test:.*(\n\t.*)*KUBEBUILDER_ASSETS'}]
      - run: go vet ./...
        ecosystem: go
        when: [{file: go.mod}]
      - run: go build ./...
        ecosystem: go
        when: [{file: go.mod}]
    single_test:
      - tool: go test
        run: go test ./path/to/package -run TestName

  - programs: [gotestsum, gotest]
    languages: [go]
    rules:
      - arguments: [-bench*]
        does: [other_check]
        any_arguments: true
        match: [gotestsum -- -bench=.]
        not_match: [gotestsum]
      - arguments: [-tags*]
        does: [test, partial]
        any_arguments: true
        match: [gotestsum -- -tags=e2e ./...]
        not_match: [gotestsum]
      - does: [test]
        any_arguments: true
        match: [gotestsum, gotest]
        not_match: [gotestsum -- -tags=e2e ./...]
    single_test:
      - tool: gotestsum
        run: go test ./path/to/package -run TestName

  - programs: [richgo]
    languages: [go]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [richgo test]
        not_match: [richgo build]

  - programs: [ginkgo]
    languages: [go]
    rules:
      - subcommands: [watch]
        does: [watch]
        any_arguments: true
        match: [ginkgo watch]
        not_match: [ginkgo bootstrap]
      - subcommands: [bootstrap, generate, unfocus, build]
        does: [rewrite]
        any_arguments: true
        match: [ginkgo bootstrap]
        not_match: [ginkgo -r]
      - does: [test]
        any_arguments: true
        match: [ginkgo -r]
        not_match: [ginkgo bootstrap]

  - programs: [golangci-lint]
    languages: [go]
    needed_options: [--build-tags]
    report_options: [--out-format, --output.*, --color, --timeout, --path-prefix]
    settings:
      - configs:
          - {file: .golangci.yml, key: issues.fix}
          - {file: .golangci.yaml, key: issues.fix}
          - {file: .golangci.toml, key: issues.fix}
          - {file: .golangci.json, key: issues.fix}
        or_above: true
        changes: lint
        does: [rewrite]
        unless_arguments: [--fix=false]
    rules:
      - subcommands: [run]
        does: [lint]
        any_arguments: true
        match: [golangci-lint run]
        not_match: [golangci-lint fmt --diff]
      - subcommands: [fmt]
        arguments: [--diff, -d]
        does: [other_check]
        any_arguments: true
        match: [golangci-lint fmt --diff]
        not_match: [golangci-lint fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [golangci-lint fmt]
        not_match: [golangci-lint fmt --diff]
      - subcommands: [version, linters]
        does: [look]
        any_arguments: true
        match: [golangci-lint version]
        not_match: [golangci-lint fmt]
    usual:
      - run: golangci-lint run --fix=false
        ecosystem: go
        when: [{file: .golangci.*, or_above: true, matches: "(?m)^ +fix[:=] *true"}]
      - run: golangci-lint run
        ecosystem: go
        when: [{file: .golangci.*, or_above: true}]

  - programs: [staticcheck, revive, golint]
    languages: [go]
    rules:
      - does: [lint]
        any_arguments: true
        match: [staticcheck, revive]
        not_match: [staticcheck --version]

  - programs: [gosec, errcheck, deadcode]
    languages: [go]
    rules:
      - does: [lint, secondary]
        any_arguments: true
        match: [gosec, errcheck]
        not_match: [gosec --version]

  - programs: [govulncheck]
    languages: [go]
    rules:
      - does: [other_check]
        any_arguments: true
        match: [govulncheck ./...]
        not_match: [govulncheck --version]

  - programs: [gofmt, gofumpt, goimports, golines]
    languages: [go]
    only_prints_faults: true
    options: {combine: true, takes_value: [-local, -lang, -r, -m], flags: [-extra]}
    rules:
      - arguments: [-w]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [gofmt -l -w ., gofumpt -lw .]
        not_match: [gofmt -l .]
      - does: [format]
        any_arguments: true
        match: [gofmt -l ., goimports -local example.org -d .]
        not_match: [gofmt -l -w .]
    usual:
      # It would go through vendored code too, and golangci-lint may check the format already.
      - run: gofmt -l .
        ecosystem: go
        when: [{file: go.mod}]
        unless:
          - {file: vendor/modules.txt}
          - file: .golangci.y*ml
            or_above: true
            matches: '(?m)^ +enable: *\n( *([-#].*)?\n)*? +- (gofmt|gofumpt|goimports)\b'
      - run: gofmt -l .
        ecosystem: go
        when: [{file: .github/workflows/*.y*ml, or_above: true, matches: '\bgofmt( -s)? -[dl]\b'}]
        unless: [{file: vendor/modules.txt}]

  - programs: [gci]
    languages: [go]
    rules:
      - subcommands: [write]
        does: [rewrite]
        any_arguments: true
        match: [gci write]
        not_match: [gci diff .]
      # Its other subcommands print, and so does PowerShell's command of this name.
      - does: [look]
        any_arguments: true
        match: [gci diff .]
        not_match: [gci write .]

  - programs: [goimports-reviser]
    languages: [go]
    rules:
      - arguments: [-list-diff]
        does: [other_check]
        any_arguments: true
        match: [goimports-reviser -list-diff]
        not_match: [goimports-reviser]
      - does: [rewrite]
        any_arguments: true
        match: [goimports-reviser]
        not_match: [goimports-reviser -list-diff]

  - programs: [air]
    languages: [go]
    rules:
      - does: [watch]
        any_arguments: true
        match: [air]
        not_match: [air --version]

  - programs: [ko]
    languages: [go]
    rules:
      - arguments: [--local, -L, --push=false]
        does: [build, needs_services]
        any_arguments: true
        match: [ko build --local .]
        not_match: [ko build .]
      - subcommands: [publish, build]
        does: [publish]
        any_arguments: true
        match: [ko publish]
        not_match: [ko version]

  - programs: [goreleaser]
    languages: [go]
    rules:
      - subcommands: [check]
        does: [other_check]
        any_arguments: true
        match: [goreleaser check]
        not_match: [goreleaser build]
      - subcommands: [build, healthcheck, init]
        does: [chore]
        any_arguments: true
        match: [goreleaser build]
        not_match: [goreleaser release --snapshot --clean]
      - arguments: [--snapshot]
        does: [chore]
        any_arguments: true
        match: [goreleaser release --snapshot --clean]
        not_match: [goreleaser]
      - does: [publish]
        any_arguments: true
        match: [goreleaser, goreleaser release --clean]
        not_match: [goreleaser release --snapshot --clean]

ci_variables: [GOPROXY, GOTOOLCHAIN, GOFLAGS, GOOS, GOARCH, GO111MODULE, GOPATH, GOTESTSUM_*]

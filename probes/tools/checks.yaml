# Checks that belong to no one ecosystem.

tools:
  - programs: [codespell, typos, cspell, misspell]
    languages: [prose]
    rules:
      - arguments: [-w, --write-changes]
        does: [rewrite]
        any_arguments: true
        match: [codespell -w]
        not_match: [codespell]
      - does: [lint, secondary]
        any_arguments: true
        match: [codespell, typos]
        not_match: [codespell -w]

  - programs: [markdownlint]
    languages: [prose]
    rules:
      - arguments: [-f]
        does: [rewrite]
        any_arguments: true
        match: [markdownlint -f]
        not_match: [markdownlint]
      - does: [lint, secondary]
        any_arguments: true
        formats_operands: true
        match: [markdownlint]
        not_match: [markdownlint -f]

  - programs: [markdownlint-cli2, stylelint]
    languages: [prose]
    rules:
      - does: [lint, secondary]
        any_arguments: true
        formats_operands: true
        match: [markdownlint-cli2, stylelint]
        not_match: [markdownlint-cli2 --version]

  - programs: [mdl, vale, yamllint, actionlint, zizmor, hadolint, djlint, editorconfig-checker,
               eclint, htmlhint, dockerfile_lint]
    languages: [prose]
    rules:
      - subcommands: [fix, sync]
        does: [rewrite]
        any_arguments: true
        match: [eclint fix, vale sync]
        not_match: [djlint --reformat .]
      - arguments: [--reformat]
        does: [rewrite]
        any_arguments: true
        match: [djlint --reformat .]
        not_match: [mdl]
      - does: [lint, secondary]
        any_arguments: true
        match: [mdl, vale]
        not_match: [djlint --reformat .]

  - programs: [rumdl]
    languages: [prose]
    rules:
      - subcommands: [check]
        does: [lint, secondary]
        any_arguments: true
        match: [rumdl check]
        not_match: [rumdl fmt]

  - programs: [sqlfluff]
    languages: [prose]
    rules:
      - subcommands: [lint]
        does: [lint, secondary]
        any_arguments: true
        match: [sqlfluff lint]
        not_match: [sqlfluff fix]
      - subcommands: [fix, format]
        does: [rewrite]
        any_arguments: true
        match: [sqlfluff fix]
        not_match: [sqlfluff lint]

  - programs: [buf]
    languages: [prose]
    rules:
      - subcommands: [push]
        does: [publish]
        any_arguments: true
        match: [buf push]
        not_match: [buf lint]
      - subcommands: [lint]
        does: [lint, secondary]
        any_arguments: true
        match: [buf lint]
        not_match: [buf format -w]
      - subcommands: [format]
        arguments: [-w]
        does: [rewrite]
        any_arguments: true
        match: [buf format -w]
        not_match: [buf lint]

  - programs: [taplo]
    languages: [prose]
    rules:
      - subcommands: [fmt, format]
        arguments: [--check, --diff]
        does: [format, secondary]
        any_arguments: true
        match: [taplo fmt --check]
        not_match: [taplo fmt]
      - subcommands: [fmt, format]
        does: [rewrite]
        any_arguments: true
        match: [taplo fmt]
        not_match: [taplo fmt --check]

  - programs: [mdformat, yamlfmt]
    languages: [prose]
    rules:
      - arguments: [--check, -lint, -dry]
        does: [format, secondary]
        any_arguments: true
        match: [mdformat --check ., yamlfmt -lint .]
        not_match: [mdformat]
      - does: [rewrite]
        any_arguments: true
        match: [mdformat, yamlfmt]
        not_match: [mdformat --check .]

  - programs: [lychee, osv-scanner]
    rules:
      - subcommands: [fix]
        does: [rewrite]
        any_arguments: true
        match: [osv-scanner fix]
        not_match: [lychee]
      - does: [other_check]
        any_arguments: true
        match: [lychee, osv-scanner]
        not_match: [osv-scanner fix]

  - programs: [trivy]
    rules:
      - subcommands: [fs, config]
        does: [other_check]
        any_arguments: true
        match: [trivy fs]
        not_match: [trivy server]

  - programs: [prove]
    rules:
      - does: [test]
        any_arguments: true
        match: [prove]
        not_match: [prove --version]

  - programs: [forge]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [forge test]
        not_match: [forge fmt --check]
      - subcommands: [fmt]
        arguments: [--check]
        does: [format]
        any_arguments: true
        match: [forge fmt --check]
        not_match: [forge fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [forge fmt]
        not_match: [forge fmt --check]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [forge build]
        not_match: [forge fmt]
    usual:
      - run: forge test
        when: [{file: foundry.toml}]

  - programs: [opa, nimble]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [opa test, nimble test]
        not_match: [opa run]

  - programs: [crystal]
    rules:
      - subcommands: [spec]
        does: [test]
        any_arguments: true
        match: [crystal spec]
        not_match: [crystal run app.cr]

  # These test against a cluster or hosts, which need not be this machine's.
  - programs: [chainsaw, kuttl, molecule]
    rules:
      - subcommands: [test]
        does: [test, needs_services, remote]
        any_arguments: true
        match: [chainsaw test, kuttl test]
        not_match: [molecule converge]
    usual:
      - run: molecule test
        when: [{file: molecule/default/molecule.yml}]

  - programs: [ansible-lint]
    rules:
      - arguments: [--fix, --generate-ignore]
        does: [rewrite]
        any_arguments: true
        match: [ansible-lint --fix, ansible-lint --generate-ignore]
        not_match: [ansible-lint]
      - does: [lint]
        any_arguments: true
        match: [ansible-lint]
        not_match: [ansible-lint --version]
    usual:
      - run: ansible-lint
        when: [{file: .ansible-lint}]

  - programs: [trunk]
    rules:
      - subcommands: [check]
        does: [lint]
        any_arguments: true
        match: [trunk check]
        not_match: [trunk fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [trunk fmt]
        not_match: [trunk check]

  - programs: [semgrep]
    rules:
      - arguments: [-a]
        does: [rewrite]
        any_arguments: true
        match: [semgrep -a]
        not_match: [semgrep scan --config auto]
      - subcommands: [ci, login, publish]
        does: [lint, secondary, remote]
        any_arguments: true
        match: [semgrep ci]
        not_match: [semgrep scan --config auto]
      - does: [lint, secondary]
        any_arguments: true
        match: [semgrep scan --config auto]
        not_match: [semgrep -a]

  - programs: [dprint]
    rules:
      - arguments: [check]
        does: [format]
        any_arguments: true
        match: [dprint check]
        not_match: [dprint fmt]
      - does: [rewrite]
        any_arguments: true
        match: [dprint fmt]
        not_match: [dprint check]

  - programs: [treefmt]
    rules:
      - does: [rewrite]
        any_arguments: true
        match: [treefmt]
        not_match: [treefmt --version]

  - programs: [pre-commit]
    aliases: [prek]
    rules:
      # Most hooks fix what they find. The probe reads the config to see whether these do.
      - subcommands: [run]
        does: [lint]
        never_certain: true
        match: [pre-commit run --all-files --hook-stage manual]
        not_match: [pre-commit install]
    usual:
      - run: "{pre_commit} run --all-files"
        when: [{file: .pre-commit-config.y*ml}]

  - programs: [gitleaks]
    needed_options: [--config, -c, --baseline-path, -b]
    rules:
      - subcommands: [version]
        does: [look]
        any_arguments: true
        match: [gitleaks version]
        not_match: [gitleaks detect --redact]
      - arguments: [dir, directory, files, --no-git]
        does: [scan]
        any_arguments: true
        match: [gitleaks dir ., gitleaks detect --no-git]
        not_match: [gitleaks detect --redact]
      # Even `--pre-commit` reads only git's diff, which has no new file in it.
      - does: [scan, commits_only]
        any_arguments: true
        match: [gitleaks detect --redact, gitleaks git --pre-commit --staged]
        not_match: [gitleaks dir .]
    usual:
      # Without `--verbose`, it only counts what it finds.
      - run: gitleaks dir . --redact --verbose
        when:
          - {file: "*gitleaks.toml"}
          - {file: .gitleaksignore}
          - {file: .pre-commit-config.yaml, contains: "id: gitleaks"}

  - programs: [trufflehog]
    rules:
      - arguments: [filesystem]
        does: [scan]
        any_arguments: true
        match: [trufflehog filesystem .]
        not_match: [trufflehog git file://.]
      - does: [scan, commits_only]
        any_arguments: true
        match: [trufflehog git file://.]
        not_match: [trufflehog filesystem .]
    usual:
      - run: trufflehog filesystem . --no-verification --no-update
        when: [{file: .pre-commit-config.yaml, contains: "id: trufflehog"}]

  - programs: [secretlint, detect-secrets-hook]
    rules:
      - does: [scan]
        any_arguments: true
        match: [secretlint '**/*', detect-secrets-hook a.py]
        not_match: [secretlint --version]
    usual:
      - run: "{exec}secretlint '**/*'"
        when: [{file: .secretlintrc*}]

  - programs: [ggshield]
    rules:
      - subcommands: [secret scan]
        arguments: [path]
        does: [scan]
        any_arguments: true
        match: [ggshield secret scan path -r -y .]
        not_match: [ggshield secret scan repo .]
      - subcommands: [secret scan]
        does: [scan, commits_only]
        any_arguments: true
        match: [ggshield secret scan repo .]
        not_match: [ggshield auth login]
    usual:
      - run: ggshield secret scan path --recursive --yes --use-gitignore .
        when:
          - {file: .gitguardian.y*ml}
          - {file: .pre-commit-config.yaml, contains: "id: ggshield"}

  - programs: [detect-secrets]
    rules:
      - subcommands: [scan]
        arguments: [--baseline]
        does: [rewrite]
        any_arguments: true
        match: [detect-secrets scan --baseline .secrets.baseline]
        not_match: [detect-secrets scan]
      - subcommands: [scan]
        arguments: [--all-files]
        does: [scan]
        any_arguments: true
        match: [detect-secrets scan --all-files]
        not_match: [detect-secrets scan]
      # It reads only the files that git tracks, which a new one is not.
      - subcommands: [scan]
        does: [scan, commits_only]
        any_arguments: true
        match: [detect-secrets scan]
        not_match: [detect-secrets scan --baseline .secrets.baseline]
    usual:
      - run: detect-secrets scan --all-files --exclude-files '(^|/)(.git|.venv|node_modules)/'
        when:
          - {file: .secrets.baseline}
          - {file: .pre-commit-config.yaml, contains: "id: detect-secrets"}

  - programs: [genhtml, lcov]
    rules:
      - does: [coverage, write_output]
        any_arguments: true
        match: [genhtml, lcov]
        not_match: [genhtml --version]

  - programs: [codecov, coveralls]
    rules:
      - does: [coverage, run_code]
        any_arguments: true
        match: [codecov, coveralls]
        not_match: [codecov --version]

  # These are as harmless as any linter, but none is a project's main one.
  - programs: [textlint, alex, write-good, proselint, markdown-link-check, commitlint, gitlint,
               html-validate, lockfile-lint, ls-lint, jsonlint, tomllint, cfn-lint, kube-linter,
               kube-score, checkmake, dotenv-linter, spectral, swagger-cli, check-jsonschema,
               type-coverage, ts-prune, unimported, license-checker, size-limit, jscpd, dupl,
               gocyclo, gocognit, ineffassign, unparam, nilaway, radon, lizard, pydoclint,
               doc8, rstcheck, pymarkdown, validate-pyproject, solhint, squawk, bashate,
               checkbashisms, xmllint]
    rules:
      - subcommands: [fix, init, generate, bundle, install-hook, uninstall-hook]
        does: [rewrite]
        any_arguments: true
        match: [dotenv-linter fix]
        not_match: [textlint README.md]
      - arguments: [-i, -o, --out, --output, "--save*"]
        does: [run_code]
        any_arguments: true
        match: [jsonlint -i a.json]
        not_match: [textlint README.md]
      - does: [other_check]
        any_arguments: true
        match: [textlint README.md, commitlint --from main]
        not_match: [jsonlint -i a.json]

  - programs: [ast-grep]
    options: {combine: true, takes_value: [-p, --pattern, -l, --lang, -r, --rewrite]}
    rules:
      - arguments: [-U, -i, --interactive]
        does: [rewrite]
        any_arguments: true
        match: [ast-grep run -p a -r b -U]
        not_match: [ast-grep run -p a]
      - subcommands: [new, test, lsp]
        does: [run_code]
        any_arguments: true
        match: [ast-grep new]
        not_match: [ast-grep run -p a]
      - does: [look]
        any_arguments: true
        match: [ast-grep run -p a]
        not_match: [ast-grep new]

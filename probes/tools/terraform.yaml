# Terraform and its checks.

ecosystems:
  - name: terraform
    rank: 300
    manifests: [main.tf, versions.tf, "*.tf"]
    languages: [terraform]
    package_manager: terraform
    lock_files: [.terraform.lock.hcl]
    one_project: true

test_files:
  - names: ["*.tftest.hcl", "*.tofutest.hcl", "*.tftest.json"]
    contains: run
    match: [main.tftest.hcl]
    not_match: [main.tf]

tools:
  - programs: [terraform, terragrunt]
    aliases: [tofu]
    languages: [terraform]
    options: {folder: [-chdir]}
    rules:
      - subcommands: [apply, destroy, import, taint, state rm, state mv, state push, run-all apply,
                      run-all destroy]
        does: [deploy]
        any_arguments: true
        match: [terraform -chdir=infra apply, tofu destroy]
        not_match: [terraform state list]
      - subcommands: [plan]
        does: [remote]
        any_arguments: true
        match: [terraform plan, terragrunt plan]
        not_match: [terraform test]
      - subcommands: [test]
        does: [test]
        never_certain: true  # Unless its files say otherwise, a test creates real resources.
        match: [terraform test, terragrunt test]
        not_match: [terraform validate]
      - subcommands: [validate]
        does: [lint]
        any_arguments: true
        match: [terraform validate, terragrunt validate]
        not_match: [terraform fmt -check]
      - subcommands: [fmt]
        arguments: [-check, --check]
        does: [format]
        any_arguments: true
        match: [terraform fmt -check, terragrunt fmt -check]
        not_match: [terraform fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [terraform fmt, terragrunt fmt]
        not_match: [terraform fmt -check]
      - subcommands: [version]
        does: [look]
        any_arguments: true
        match: [terraform version, terragrunt version]
        not_match: [terraform fmt]
    usual:
      - run: terraform test
        ecosystem: terraform
        when:
          - {file: "*.tftest.hcl"}
          - {file: tests/*.tftest.hcl}
      - run: terraform fmt -check -recursive
        ecosystem: terraform
    single_test:
      - tool: terraform test
        run: terraform test -filter=path/to/file.tftest.hcl

  - programs: [tflint]
    languages: [terraform]
    rules:
      - does: [lint]
        any_arguments: true
        match: [tflint]
        not_match: [tflint --version]
    usual:
      - run: tflint
        ecosystem: terraform
        when: [{file: .tflint.hcl}]

  - programs: [tfsec, checkov]
    languages: [terraform]
    rules:
      - does: [lint, secondary]
        any_arguments: true
        match: [tfsec, checkov]
        not_match: [tfsec --version]

installs:
  - ecosystem: terraform
    when: [{file: .terraform.lock.hcl}]
    run: terraform init -backend=false -input=false -lockfile=readonly
    commands: [terraform init -backend=false]
    match: [terraform init -backend=false]
    not_match: [terraform init]
  - ecosystem: terraform
    run: terraform init -backend=false -input=false
    commands: [terraform init -backend=false]
    match: [terraform init -backend=false]
    not_match: [terraform init]

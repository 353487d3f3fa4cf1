# Helm and its testers.

ecosystems:
  - name: helm
    rank: 290
    manifests: [Chart.yaml]
    languages: [helm]
    package_manager: helm
    lock_files: [Chart.lock]
    one_project: true

test_files:
  - names: ["*_test.yaml", "*_test.yml"]
    matches: "(?m)^tests:"
    match: [chart/service_test.yaml]

tools:
  - programs: [helm]
    languages: [helm]
    options: {takes_value: [-n, --namespace, --kube-context, -f, --values, --set, --version]}
    rules:
      - subcommands: [push]
        does: [publish]
        any_arguments: true
        match: [helm push app.tgz oci://registry.example/charts]
        not_match: [helm -n prod upgrade app chart --version 1.2]
      - subcommands: [install, upgrade, uninstall, rollback, delete]
        does: [deploy]
        any_arguments: true
        match: [helm -n prod upgrade app chart --version 1.2]
        not_match: [helm repo add upgrade https://charts.example]
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [helm lint]
        not_match: [helm unittest -u]
      - subcommands: [unittest]
        arguments: [-u]
        does: [rewrite]
        any_arguments: true
        match: [helm unittest -u]
        not_match: [helm unittest]
      - subcommands: [unittest]
        does: [test]
        any_arguments: true
        match: [helm unittest]
        not_match: [helm unittest -u]
      - subcommands: [template]
        does: [other_check]
        any_arguments: true
        match: [helm template]
        not_match: [helm package]
      - subcommands: [package]
        does: [chore, build]
        any_arguments: true
        match: [helm package]
        not_match: [helm version]
      - subcommands: [version]
        does: [look]
        any_arguments: true
        match: [helm version]
        not_match: [helm package]
    usual:
      - run: helm unittest .
        ecosystem: helm
        when: [{file: tests/*_test.y*ml}]
      - run: helm unittest --file 'unittests/**/*.yaml' .
        ecosystem: helm
        when: [{file: unittests/}]
      - run: helm lint .
        ecosystem: helm
      - run: helm unittest --file 'unittests/**/*.yaml' charts/*
        when: [{file: charts/*/unittests}]
      - run: helm unittest charts/*
        when: [{file: charts/*/tests/*_test.y*ml}]
      - run: helm lint charts/*
        when: [{file: charts/*/Chart.yaml}]

  - programs: [ct]
    languages: [helm]
    rules:
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [ct lint]
        not_match: [ct install]
      - subcommands: [install]
        does: [test, needs_services, remote]
        any_arguments: true
        match: [ct install]
        not_match: [ct lint]
    usual:
      - run: ct lint --config {file}
        when:
          - {file: ct.y*ml}
          - {file: .github/ct.y*ml}
          - {file: .github/*/ct.y*ml}
          - {file: .github/*/ct-lint.y*ml}

  - programs: [cr]
    languages: [helm]
    rules:
      - subcommands: [upload]
        does: [publish]
        any_arguments: true
        match: [cr upload]
        not_match: [cr package]

  - programs: [kubeconform]
    languages: [helm]
    rules:
      - does: [other_check]
        any_arguments: true
        match: [kubeconform manifests]
        not_match: [kubeconform --version]

installs:
  - ecosystem: helm
    when: [{file: Chart.lock}]
    run: helm dependency build
    commands: [helm dependency build]
    match: [helm dependency build]
    not_match: [helm dependency update]

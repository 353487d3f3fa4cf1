# Nix and its checks.

ecosystems:
  - name: nix
    rank: 320
    manifests: [flake.nix, default.nix]
    languages: [nix]
    lock_files: [flake.lock, devenv.lock, devbox.lock]
    one_project: true

test_files:
  - languages: [nix]
    names: ["*[_-]test.nix", "*[_-]tests.nix"]
    matches: 'assert|testScript|expected'
    match: [nix/vm-test.nix]

tools:
  - programs: [statix]
    languages: [nix]
    rules:
      - subcommands: [check]
        does: [lint]
        any_arguments: true
        match: [statix check]
        not_match: [statix fix]
      - subcommands: [fix]
        does: [rewrite]
        any_arguments: true
        match: [statix fix]
        not_match: [statix check]

  - programs: [deadnix]
    languages: [nix]
    rules:
      - arguments: [-e, --edit]
        does: [rewrite]
        any_arguments: true
        match: [deadnix -e]
        not_match: [deadnix]
      - does: [lint]
        any_arguments: true
        match: [deadnix]
        not_match: [deadnix -e]

  - programs: [nixfmt, nixpkgs-fmt, alejandra]
    languages: [nix]
    rules:
      - arguments: [--check, -c]
        does: [format]
        any_arguments: true
        match: [nixfmt --check, nixpkgs-fmt --check]
        not_match: [nixfmt]
      - does: [rewrite]
        any_arguments: true
        match: [nixfmt, nixpkgs-fmt]
        not_match: [nixfmt --check]

  - programs: [nix]
    wraps:
      - subcommands: [develop, shell]
        own_operands: 8
        command_after: [-c, --command]
        needs_marker: true
        match: [nix develop -c tool arg, nix develop .#ci --command tool arg]
        not_match: [nix develop]
      - subcommands: [run]
        does: [run_code]
        match: [nix run tool arg]
        not_match: [nix build tool]
    option_rules:
      - arguments: [--profile]
        does: [install_product]
        match: [nix build --profile app]
        not_match: [nix build]
    rules:
      - subcommands: [fmt]
        arguments: [--check, -c]
        does: [format]
        any_arguments: true
        match: [nix fmt -- --check]
        not_match: [nix fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [nix fmt]
        not_match: [nix fmt -- --check]
      - subcommands: [flake check]
        does: [test, needs_services]
        any_arguments: true
        match: [nix flake check]
        not_match: [nix build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [nix build]
        not_match: [nix flake check]
    usual:
      - run: nix flake check
        ecosystem: nix
        when: [{file: flake.nix, matches: \bchecks\b}]

  - programs: [nix-shell]
    wraps:
      - own_operands: 8
        options: {flags: [--pure]}
        command_after: [--run, --command]
        needs_marker: true
        match: [nix-shell --run 'tool arg']
        not_match: [nix-shell]

  - programs: [cachix]
    rules:
      - subcommands: [push]
        does: [deploy]
        any_arguments: true
        match: [cachix push]
        not_match: [cachix use app]

shells:
  - {env_manager: devbox, install: devbox install, starts: devbox run --}
  - {env_manager: devenv, install: devenv shell -- true, starts: devenv shell --}
  - env_manager: nix
    file: flake.nix
    install: nix develop --command true
    starts: nix develop --command
    optional: true
  - env_manager: nix
    file: shell.nix
    install: nix-shell --run true
    starts: nix-shell --run
    takes_text: true
    optional: true

# Any other program is looked for under its own name.
packages:
  - {ecosystem: nix, programs: [node, npm, npx], name: nodejs}
  - {ecosystem: nix, programs: [cargo], name: rustup, comes_with: [cargo, rust]}
  - {ecosystem: nix, programs: [gofmt], name: go}
  - {ecosystem: nix, programs: [bundle], name: ruby}
  - {ecosystem: nix, programs: [mix], name: elixir}
  - {ecosystem: nix, programs: [task], name: go-task}
  - {ecosystem: nix, programs: [helm], name: kubernetes-helm}

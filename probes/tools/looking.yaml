# Calls that only print something, of programs that the catalogue otherwise knows little about. They
# are here so that a role which may not run unknown programs can still make them.

tools:
  - programs: [rustup]
    rules:
      - subcommands: [show, which, "* list"]
        does: [look]
        any_arguments: true
        match: [rustup toolchain list]
        not_match: [rustup update]

  - programs: [asdf, nvm, pyenv, rbenv, fnm, volta]
    rules:
      - subcommands: [current, list, ls, versions, which]
        does: [look]
        any_arguments: true
        match: [pyenv versions]
        not_match: [pyenv install 3.12]

  - programs: [nvm, fnm]
    rules:
      - subcommands: [use]
        does: [look]
        any_arguments: true
        match: [nvm use 22]
        not_match: [nvm install 22]

  - programs: [gzip, gunzip, xz, bzip2, zstd]
    options: {combine: true}
    rules:
      - arguments: [-c, --stdout, -l, --list, -t, --test]
        does: [look]
        any_arguments: true
        match: [gzip -dc a.gz]
        not_match: [gzip -d a.gz]

  - programs: [jar]
    rules:
      - subcommands: [tf, tvf]
        does: [look]
        any_arguments: true
        match: [jar tf a.jar]
        not_match: [jar xf a.jar]

  - programs: [dpkg]
    rules:
      - arguments: [-l, -L, -s, -S]
        does: [look]
        any_arguments: true
        match: [dpkg -l]
        not_match: [dpkg -i a.deb]

  - programs: [gopls]
    rules:
      - subcommands: [check, definition, references, symbols, implementation]
        does: [look]
        any_arguments: true
        match: [gopls check main.go]
        not_match: [gopls rename -w a.go b]

  - programs: [systemctl, launchctl]
    rules:
      - subcommands: [status, list, list-units, is-active]
        does: [look]
        any_arguments: true
        match: [systemctl status nginx]
        not_match: [systemctl restart nginx]

  - programs: [tmux]
    rules:
      - subcommands: [ls, "list-*", has-session, capture-pane]
        does: [look]
        any_arguments: true
        match: [tmux list-sessions]
        not_match: [tmux send-keys ls]

  - programs: [less, more, iconv]
    options: {combine: true, takes_value: [-o, -O, --output, --log-file]}
    files:
      operands: read
      write_options: [-o, -O, --output, --log-file]
      match: [less a.txt]
      not_match: [less b.txt]

  - programs: [man]
    options: {combine: true}
    files:
      operands: named
      risky_options: [-P, --pager, -H, --html, -l, -C]
      not_match: [man git]

  - programs: [clear, shopt, top, ldd, javap, pkg-config, identify, pdfinfo]
    files:
      operands: named
      not_match: [shopt -s globstar]

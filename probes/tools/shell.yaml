# The shell, its plumbing, and the tools for shell scripts.

test_files:
  - languages: [shell]
    names: ["*.bats", "*_test.sh", "*_spec.sh"]
    matches: '@test|(?i:assert|\bfail)|\bIt '
    match: [install.bats]

tools:
  - programs: [sh, bash, zsh, dash, ksh, pwsh, nu]
    options: {takes_value: [-o, -O], flags: [-e, -u, -x, -l], combine: true, end_at_operand: true}
    wraps:
      - runs_file: true
        match: [bash -eu tool arg]
        not_match: [bash]

  - programs: [source, .]
    wraps:
      - runs_file: true
        match: [source tool arg]
        not_match: [source]

  - programs: [env]
    wraps:
      - options: {takes_value: [-u, --unset], folder: [-C, --chdir], flags: [-i]}
        match: [env -u HOME LC_ALL=C tool arg]
        not_match: [env]

  - programs: [timeout]
    wraps:
      - options:
          takes_value: [-k, -s, --kill-after, --signal]
          flags: [--foreground, --preserve-status, -v]
        own_operands: 1
        match: [timeout -k 5 60 tool arg]
        not_match: [timeout 60]

  - programs: [time]
    wraps:
      - options: {takes_value: [-f], flags: [-p, -v, -l], risky: [-o]}
        match: [time -p tool arg]
        not_match: [time]

  - programs: [nice]
    wraps:
      - options: {takes_value: [-n]}
        match: [nice -n 10 tool arg]
        not_match: [nice]

  - programs: [stdbuf]
    wraps:
      - options: {takes_value: [-i, -o, -e]}
        match: [stdbuf -oL tool arg]
        not_match: [stdbuf -oL]

  - programs: [command]
    options: {end_at_operand: true}
    wraps:
      - options: {flags: [-p]}
        match: [command tool arg]
        not_match: [command -v tool]
    rules:
      - arguments: [-v, -V]
        does: [look]
        any_arguments: true
        match: [command -v rg]
        not_match: [command rg]

  - programs: [builtin, exec, setsid]
    wraps:
      - match: [exec tool arg]
        not_match: [exec]

  # It may write nohup.out.
  - programs: [nohup]
    wraps:
      - does: [run_code]
        match: [nohup tool arg]
        not_match: [nohup]

  - programs: [flock]
    wraps:
      - own_operands: 1
        command_after: [-c]
        does: [run_code]
        match: [flock app.lock tool arg]
        not_match: [flock 9]

  - programs: [sudo, doas]
    wraps:
      - options: {risky: [-u, -g]}
        does: [remote]
        match: [sudo -u app tool arg]
        not_match: [sudo -v]

  - programs: [watch]
    wraps:
      - options: {takes_value: [-n]}
        does: [watch]
        match: [watch -n 5 tool arg]
        not_match: [watch -n 5]

  - programs: [xvfb-run]
    wraps:
      - options: {flags: [-a, --auto-servernum], takes_value: [-s, --server-args]}
        match: [xvfb-run -a tool arg]
        not_match: [xvfb-run -a]

  - programs: [xargs]
    wraps:
      - options:
          takes_value: [-I, -n, -P, -L, -d, -s, -E, --max-args, --max-procs, --delimiter]
          flags: ["-0", -r, -t, --null, --no-run-if-empty]
          risky: [-a, --arg-file]
          combine: true
        match: [xargs -0 -n 1 tool arg]
        not_match: [xargs]

  - programs: [find]
    wraps:
      - own_operands: 50
        command_after: [-exec, -execdir]
        needs_marker: true
        match: [find . -name a.sh -exec tool arg]
        not_match: [find . -name a.sh]

  - programs: [echo, printf, "true", "false", ":", set, export, unset, test, "[", "[[", exit,
               return, shift, trap, read, local, eval, cd, pushd, popd, mkdir, rm, rmdir, rimraf,
               cp, mv, ln, touch, chmod, cat, tee, head, tail, grep, awk, sort, uniq, wc, tr, cut,
               ls, pwd, dirname, basename, which, type, sleep, date, diff, jq, tput]
    plumbing: true

  - programs: [git]
    plumbing: true
    options: {folder: [-C], takes_value: [-c], flags: [--no-pager]}
    rules:
      - subcommands: [push]
        does: [deploy]
        any_arguments: true
        match: [git -C api push origin main]
        not_match: [git stash push]
      - subcommands: [commit, checkout, reset, stash, clean, add, restore, apply]
        does: [rewrite]
        any_arguments: true
        match: [git checkout -- src]
        not_match: [git diff]

  - programs: [sed, perl]
    rules:
      - arguments: [-i*, -pi*]
        does: [rewrite]
        any_arguments: true
        match: [sed -i.bak s/a/b/ app.py, perl -pi -e s/a/b/ app.py]
        not_match: [sed -n 1p app.py]

  - programs: [brew, apt-get, curl, wget]
    rules:
      - does: [install]
        any_arguments: true
        match: [brew, apt-get]
        not_match: [brew --version]

  - programs: [bats, shellspec, shunit2, bashunit]
    languages: [shell]
    rules:
      - does: [test]
        any_arguments: true
        match: [bats, shellspec]
        not_match: [bats --version]
    usual:
      - run: bats {folder}
        when: [{file: test*/*.bats}]
        unless: [{file: bin/bats}]
      - run: shellspec
        when: [{file: .shellspec}]

  - programs: [shellcheck]
    languages: [shell]
    rules:
      - does: [lint]
        any_arguments: true
        match: [shellcheck]
        not_match: [shellcheck --version]

  - programs: [shfmt]
    languages: [shell]
    options: {combine: true, takes_value: [-i, -ln], flags: [-ci, -sr, -bn]}
    rules:
      - arguments: [-w]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [shfmt -lw .]
        not_match: [shfmt -d .]
      - does: [format]
        any_arguments: true
        match: [shfmt -i 2 -d .]
        not_match: [shfmt -lw .]

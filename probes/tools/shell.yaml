# The shell, its plumbing, and the tools for shell scripts.

test_files:
  - languages: [shell]
    names: ["*.bats", "*_test.sh", "*_spec.sh"]
    matches: '@test|(?i:assert|\bfail)|\bIt '
    match: [install.bats]

tools:
  - programs: [sh, bash, zsh, dash, ksh, pwsh, powershell]
    is_shell: true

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
    rules:
      - bare: true
        does: [look]
        match: [env]
        not_match: [env tool]

  # It shortens what the command prints.
  - programs: [rtk]
    wraps:
      - subcommands: [proxy, err, test, summary]
        match: [rtk proxy tool arg]
        not_match: [rtk git diff]
      - options: {flags: [-v, -u]}
        match: [rtk tool arg]
        not_match: [rtk]
    rules:
      - subcommands: [read, smart, json, log, deps, gain]
        does: [look]
        any_arguments: true
        match: [rtk read a.txt]
        not_match: [rtk git diff]
      - subcommands: [lint]
        does: [other_check]
        any_arguments: true
        match: [rtk lint]
        not_match: [rtk git diff]

  - programs: [timeout]
    aliases: [gtimeout]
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

  - programs: [sed, perl]
    rules:
      - arguments: [-i*, -pi*]
        does: [rewrite]
        any_arguments: true
        match: [sed -i.bak s/a/b/ app.py, perl -pi -e s/a/b/ app.py]
        not_match: [sed -n 1p app.py]

  - programs: [brew]
    rules:
      - subcommands: [list, info, search, deps, outdated, services list]
        does: [look]
        any_arguments: true
        match: [brew list]
        not_match: [brew install jq]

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

  # No argument makes these change anything, or show a file's content.
  - programs: [":", "[", "[[", ((, break, cal, cd, continue, df, du, echo, exit, expr, "false",
               getconf, groups, id, locale, popd, printenv, printf, ps, pgrep, pushd, readlink,
               return, shift, sleep, stat, test, tr, "true", tty, type, uname, uptime, wait,
               whereis, whoami, lsof, netstat, free, vm_stat, sw_vers, arch, lscpu, lsb_release,
               tput, pidof, pstree, jobs, dig, nslookup, host, ping, getent, mdfind, mdls, locate, cksum,
               md5, md5sum, sha1sum, sha256sum, sha512sum, shasum]
    files:
      operands: named
      not_match: [stat a.txt]

  - programs: [get-childitem, dir, get-item, get-location, set-location, get-command,
               test-path, resolve-path, measure-object, select-object, sort-object, format-list,
               format-table, out-string, write-output, write-host]
    files:
      operands: named
      not_match: [Get-Item a.txt]

  - programs: [eza, exa, lsd, uuidgen, pg_isready]
    files:
      operands: named
      not_match: [eza a.txt]

  - programs: [basename, dirname, ls, nproc, pwd, realpath, seq, wc, which]
    files:
      operands: named
      prints_names: true
      not_match: [wc -l a.txt]

  - programs: [fd, fdfind]
    options: {combine: true}
    files:
      operands: named
      risky_options: [-x, -X, --exec, --exec-batch]
      prints_names: true
      not_match: [fd a.txt]

  - programs: [date]
    options: {combine: true}
    files:
      operands: named
      risky_options: [-s, --set]
      prints_names: true
      not_match: [date -r a.txt]

  - programs: [ss]
    options: {combine: true}
    files:
      operands: named
      risky_options: [-K, --kill, -D, --diag]
      not_match: [ss -ltnp]

  # Given an operand, these change something.
  - programs: [hostname, mount, ulimit, umask, alias, history]
    rules:
      - bare: true
        does: [look]
        match: [hostname, mount]
        not_match: [hostname web]

  - programs: [nc]
    options: {combine: true, takes_value: [-w]}
    rules:
      - arguments: [-z]
        does: [look]
        any_arguments: true
        match: [nc -zv localhost 5432]
        not_match: [nc localhost 5432]

  - programs: [tar]
    options: {combine: true, takes_value: [-f, -C]}
    rules:
      - arguments: [-c, -x, -r, -u, --delete, -I, -F, --to-command, --use-compress-program,
                    --checkpoint-action, --index-file]
        does: [run_code]
        any_arguments: true
        match: [tar -I ./run.sh -tf a.tar]
        not_match: [tar -tf a.tar]
      - arguments: [-t, --list]
        does: [look]
        any_arguments: true
        match: [tar -tzf a.tgz]
        not_match: [tar -xzf a.tgz]

  - programs: [unzip]
    options: {combine: true, takes_value: [-d]}
    rules:
      - arguments: [-l, -Z, -p, -t]
        does: [look]
        any_arguments: true
        match: [unzip -l a.zip]
        not_match: [unzip a.zip]

  - programs: [file]
    options: {combine: true}
    files:
      operands: named
      risky_options: [-C, --compile]
      not_match: [file a.txt]

  - programs: [tree]
    options: {combine: true}
    files:
      operands: named
      risky_options: [-o, -R]
      not_match: [tree a.txt]

  - programs: [cloc, tokei, scc]
    options: {combine: true}
    files:
      operands: named
      risky_options: [-o, --out, --output, --report-file, --extract-with, --strip-comments, --sql,
                      --found, --ignored]
      not_match: [cloc a.txt]

  # Viewers and filters.
  - programs: [cat, cmp, colrm, column, comm, expand, fmt, fold, hexdump, join, nl, od, paste, pr,
               rev, strings, tac, unexpand, zcat, bzcat, xzcat, gzcat, bc, nm, objdump, otool,
               readelf, zipinfo, numfmt, get-content, gc]
    options: {combine: true}
    files:
      operands: read
      match: [cat -n a.txt]
      not_match: [cat b.txt]

  - programs: [head, tail, cut]
    options: {combine: true}
    files:
      operands: read
      passes_lines: true
      match: [head -5 a.txt]
      not_match: [head b.txt]

  - programs: [diff]
    options: {combine: true}
    files:
      operands: read
      read_options: [--from-file, --to-file]
      match: [diff --from-file=a.txt b.txt]
      not_match: [diff b.txt c.txt]

  - programs: [bat]
    options: {combine: true}
    files:
      operands: read
      risky_options: [--pager, --generate-config-file]
      match: [bat a.txt]
      not_match: [bat b.txt]

  - programs: [sort]
    options:
      combine: true
      takes_value: [-o, -k, -t, -S, -T, --output, --key, --field-separator]
    files:
      operands: read
      write_options: [-o, --output]
      risky_options: [--compress-program]
      passes_lines: true
      match: [sort -ro a.txt b.txt]
      not_match: [sort -t a.txt]

  - programs: [base64]
    options:
      combine: true
      takes_value: [-o, -w, --output]
    files:
      operands: read
      write_options: [-o, --output]
      match: [base64 a.txt]
      not_match: [base64 b.txt]

  - programs: [uniq]
    options:
      combine: true
      takes_value: [-f, -s, -w]
    files:
      operands: filtered
      passes_lines: true
      match: [uniq b.txt a.txt]
      not_match: [uniq -c]

  - programs: [xxd, json.tool]
    options:
      combine: true
      takes_value: [-c, -g, -l, -s, -n, --indent]
    files:
      operands: filtered
      match: [xxd -l 8 a.txt]
      not_match: [xxd b.txt]

  # Searches.
  - programs: [grep, egrep, fgrep, zgrep, ggrep]
    options:
      combine: true
      takes_value: [-e, -f, -m, -A, -B, -C, -d, -D, --regexp, --file, --max-count, --include,
                    --exclude, --exclude-dir, --context, --after-context, --before-context]
    files:
      operands: read
      pattern_first: true
      pattern_options: [-e, -f, --regexp, --file]
      read_options: [-f]
      names_only_options: [-l, --files-with-matches]
      glob_options: [--include]
      passes_lines: true
      match: [grep -e word a.txt]
      not_match: [grep a.txt b.txt]

  - programs: [rg]
    options:
      combine: true
      takes_value: [-e, -f, -m, -A, -B, -C, -g, -t, -T, -r, -j, -M, -E, -d, --regexp, --file,
                    --max-count, --glob, --iglob, --type, --type-not, --replace, --context,
                    --max-depth, --sort, --color, --pre]
    files:
      operands: read
      pattern_first: true
      pattern_options: [-e, -f, --regexp, --file]
      read_options: [-f]
      names_only_options: [-l, --files, --files-with-matches]
      glob_options: [-g, --glob, --iglob]
      risky_options: [--pre, --hostname-bin]
      match: [rg word -g a.txt]
      not_match: [rg -l word a.txt]

  - programs: [ag, ack]
    options:
      combine: true
      takes_value: [-A, -B, -C, -G, -m, --ignore]
    files:
      operands: read
      pattern_first: true
      names_only_options: [-l, --files-with-matches]
      risky_options: [--pager, --output]
      match: [ag word a.txt]
      not_match: [ag a.txt]

  - programs: [select-string]
    options:
      combine: true
      takes_value: [-Pattern, -Path]
    files:
      operands: read
      pattern_first: true
      pattern_options: [-Pattern]
      read_options: [-Path]
      match: [Select-String -Pattern word -Path a.txt]
      not_match: [Select-String a.txt]

  - programs: [jq, gojq]
    options:
      combine: true
      takes_value: [-f, --from-file, --indent]
    files:
      operands: read
      pattern_first: true
      pattern_options: [-f, --from-file]
      read_options: [-f]
      match: [jq .name a.txt]
      not_match: [jq a.txt]

  - programs: [yq]
    options:
      combine: true
      takes_value: [-f, --from-file, --indent, -o, -p, --output-format]
    files:
      operands: read
      pattern_first: true
      pattern_options: [-f, --from-file]
      read_options: [-f]
      in_place_options: [-i, --inplace, --in-place]
      risky_options: [-s, --split-exp]
      match: [yq -i .name=1 a.txt]
      not_match: [yq a.txt]

  # These change the files that they are given.
  - programs: [rm, unlink, shred, trash, remove-item, ri, del]
    options: {combine: true}
    files:
      operands: removed
      match: [rm -f a.txt]
      not_match: [rm b.txt]

  - programs: [mkdir, rmdir]
    options:
      combine: true
      takes_value: [-m, --mode]
    files:
      operands: made_folders
      match: [mkdir -p a.txt]
      not_match: [mkdir -m a.txt b]

  - programs: [touch, truncate]
    options:
      combine: true
      takes_value: [-d, -r, -s, -t, --date, --reference, --size]
    files:
      operands: written
      match: [touch a.txt]
      not_match: [touch -r a.txt b.txt]

  - programs: [tee, sponge, dos2unix, unix2dos]
    options: {combine: true}
    files:
      operands: written
      match: [tee -a a.txt]
      not_match: [tee b.txt]

  - programs: [chmod, chown, chgrp]
    options: {combine: true}
    files:
      operands: written
      pattern_first: true
      pattern_options: [-x, -w, -r, --reference]
      match: [chmod -x a.txt b.txt]
      not_match: [chown a.txt b.txt]

  - programs: [set-content, add-content, clear-content, out-file, new-item, tee-object]
    options:
      combine: true
      takes_value: [-Path, -FilePath, -LiteralPath, -Value, -ItemType, -Encoding]
    files:
      operands: written
      content_follows: true
      write_options: [-Path, -FilePath, -LiteralPath]
      match: [Set-Content -Path a.txt -Value x]
      not_match: [Set-Content b.txt a.txt, Set-Content -Path b.txt a.txt]

  - programs: [cp, install, copy-item]
    options:
      combine: true
      takes_value: [-t, -m, -S, --target-directory, --mode, --suffix]
    files:
      operands: copied
      write_options: [-t, --target-directory]
      risky_options: [-l, -s, --link, --symbolic-link]
      match: [cp b.txt a.txt]
      not_match: [cp b.txt c.txt]

  - programs: [mv, move-item, rename-item]
    options:
      combine: true
      takes_value: [-t, -S, --target-directory, --suffix]
    files:
      operands: moved
      write_options: [-t, --target-directory]
      match: [mv a.txt b.txt]
      not_match: [mv -S a.txt b.txt c.txt]

  - programs: [ln]
    options:
      combine: true
      takes_value: [-t, -S, --target-directory, --suffix]
    files:
      operands: linked
      write_options: [-t, --target-directory]
      match: [ln -s b.txt a.txt]
      not_match: [ln -s b.txt c.txt]

  - programs: [curl]
    options:
      combine: true
      takes_value: [-o, --output, -X, --request, -H, --header, -A, --user-agent, -m, --max-time,
                    --connect-timeout, --retry, -w, --write-out, -r, --range]
      flags: [-s, --silent, -S, --show-error, -L, --location, -f, --fail, -i, --include, -I, --head,
              -v, --verbose, -k, --insecure, -g, -N, --compressed]
      risky: [-d, --data, --data-raw, --data-binary, --data-urlencode, --json, -F, --form, -T,
              --upload-file, -u, --user, -b, --cookie, -K, --config]
    files:
      operands: named
      write_options: [-o, --output]
      send_options: [-d, --data, --data-ascii, --data-binary, --data-raw, --data-urlencode, --json,
                     -F, --form, --form-string, -T, --upload-file]
      method_options: [-X, --request]
      does: [install]
      match: [curl -so a.txt localhost]
      not_match: [curl localhost]

  - programs: [wget]
    options:
      combine: true
      takes_value: [-O, --output-document, --header, --method, -T, --timeout, -t, --tries]
      risky: [--post-data, --post-file, --body-data, --body-file]
    files:
      operands: named
      read_options: [--post-file, --body-file]
      write_options: [-O, --output-document]
      send_options: [--post-data, --post-file, --body-data, --body-file]
      method_options: [--method]
      does: [install]
      match: [wget -O a.txt localhost]
      not_match: [wget localhost]

  # Which files these change is not in their arguments alone.
  - programs: [patch, ed, ex, vi, vim, nvim, nano, sd, rename]
    files:
      operands: named
      does: [rewrite]
      not_match: [patch -p1]

shell_variables:
  # Where installers and version managers put programs. One that is started from such a folder is
  # taken for the program that its name suggests.
  - names: [PATH]
    values: [/usr, /usr/*, /bin, /bin/*, /opt, /opt/*, /nix, /nix/*,
             /*/go/bin, /*/.cargo/bin, /*/.local/bin, /*/.bun/bin, /*/.deno/bin, /*/.volta/bin,
             /*/.nvm/versions/node/*/bin,
             /*/.asdf/shims, /*/.pyenv/shims, /*/.rbenv/shims, /*/mise/shims,
             venv/bin, "*/venv/bin", .venv/bin, "*/.venv/bin",
             venv/Scripts, "*/venv/Scripts", .venv/Scripts, "*/.venv/Scripts",
             node_modules/.bin, "*/node_modules/.bin", vendor/bin, "*/vendor/bin"]
    excluding: ["*/..*"]
    match: [PATH=/usr/local/bin, PATH=/home/me/.cargo/bin, PATH=api/.venv/bin]
    not_match: [PATH=scripts, PATH=/tmp/bin, PATH=/usr/../tmp]
  - names: [CI, TZ, TERM, COLUMNS, LANG, "LC_*", "*COLOR", "*COLORS", "*DEBUG", "*VERBOSE", "*SEED",
            "*LOG", "*LOG_LEVEL", "*_ENV", CGO_ENABLED, SPEC, PYTHONPATH, PYTHONDONTWRITEBYTECODE,
            PYTHONUNBUFFERED, PYTHONWARNINGS, PYTHONUTF8, RUST_BACKTRACE, DJANGO_SETTINGS_MODULE,
            GOOS, GOARCH, GOMAXPROCS, GOWORK, GIT_OPTIONAL_LOCKS, HYPOTHESIS_PROFILE, UV_FROZEN,
            UV_NO_SYNC, UV_OFFLINE, UV_LOCKED]
    excluding: ["*BASH_ENV"]
    match: [NODE_ENV=test]
    not_match: [BASH_ENV=run.sh]
  - names: ["TEST*", "*_TEST*"]
    excluding: ["*UPDATE*", "*WRITE*", "*RECORD*", "*REGEN*", "*BLESS*", "*ACCEPT*", "*FIX*"]
    match: [APP_TEST_SLOW=1]
    not_match: [TEST_UPDATE=1]
  - names: ["*PAGER"]
    values: [cat]
    match: [GIT_PAGER=cat]
    not_match: [PAGER=./run.sh]
  - names: [IFS]
    values: []
    match: [IFS=]
    not_match: [IFS=/]
  - names: [NODE_OPTIONS]
    values: ["--max-old-space-size=*", --experimental-vm-modules]
    match: [NODE_OPTIONS=--max-old-space-size=4096]
    not_match: [NODE_OPTIONS=--require=./a.js]
  - names: [RUSTFLAGS, RUSTDOCFLAGS]
    values: ["-D*", "-W*", "-A*", warnings, unused, deprecated, "*::*", "*_*"]
    excluding: ["*=*", "*/*", "@*"]
    match: [RUSTFLAGS=-D warnings]
    not_match: [RUSTFLAGS=-C linker=my_cc]
  - names: [GOFLAGS]
    values: [-mod=readonly, -mod=vendor, "-count=*", "-tags=*", -race, -v]
    match: [GOFLAGS=-mod=readonly]
    not_match: [GOFLAGS=-mod=mod]
  - names: [GOCACHE, "*_CACHE_DIR", CARGO_TARGET_DIR, COVERAGE_FILE]
    values: ["/tmp/*"]
    excluding: ["*..*"]
    match: [GOCACHE=/tmp/cache]
    not_match: [COVERAGE_FILE=/tmp/../a.py]
  # These steer the shell, or are likely to be exported already.
  - names: [PATH, CDPATH, FPATH, "*CLASSPATH", "*LIBRARY_PATH", GEM_PATH, IFS, HOME, ENV,
            "SHELL*", GLOBIGNORE, PS0, PS1, PS2, PS3, PS4, PROMPT_COMMAND, "BASH*", "GIT_*", "LD_*",
            "DYLD*", "XDG*", "NODE_*", "PYTEST*", "RIPGREP*", "*PAGER"]
    steers_shell: true
    match: [PATH=.]
    not_match: [BASE=main, FILE_PATH=a.py]
  # A switch or a number picks tests or tunes them, unless its name says otherwise.
  - names: ["*"]
    values: ["0", "1", "2", "3", "4", "5", "8", "10", "100", "true", "false", "on", "off"]
    excluding: ["*UPDAT*", "*WRITE*", "*RECORD*", "GEN*", "*_GEN*", "*REGEN*",
                "*BLESS*", "*ACCEPT*", "*FIX*", "*SNAP*",
                "*GOLDEN*", "*BASELINE*", "*SAVE*", "*APPLY*", "*FORCE*", "*RESET*", "*CLEAN*",
                "*DELETE*", "*DROP*", "*MIGRAT*", "*INSTALL*", "*DEPLOY*", "*PUBLISH*", "*PUSH*",
                "*UPLOAD*", "*RELEASE*", "*PROD*", "*LIVE*", "*DRY*", "*FORMAT*", "*update*",
                "npm_config_*", "*ACC"]
    match: [APP_E2E=1, SKIP_SLOW=true]
    not_match: [UPDATE_GOLDEN=1, DATABASE=live]

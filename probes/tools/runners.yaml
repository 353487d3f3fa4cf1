# Task runners and environments that serve any language.

tools:
  - programs: [make]
    aliases: [gmake]
    options:
      folder: [-C, --directory]
      takes_value: [-j, --jobs]
      flags: [-j, --jobs, -k, -s, -n, -B, --silent, --keep-going, --no-print-directory]
      combine: true
    tasks:
      several: true
      file_options: [-f, --file, --makefile]
      match: [make -j 4 lint test, make -C api -j test]
      not_match: [make lint TARGET=test]
    rules:
      # These are the GNU conventions, for a Makefile that is yet to be generated.
      - subcommands: [check, test]
        does: [test]
        match: [make check, make test]
        not_match: [make install]
    usual:
      - run: make check
        ecosystem: autotools
        unless:
          - {file: Makefile}
          - {file: CMakeLists.txt, matches: '(?i)enable_testing|include *\( *ctest'}

  - programs: [just]
    options: {folder: [-d, --working-directory], flags: [-v, --verbose]}
    tasks:
      file_options: [-f, --justfile]
      match: [just test -k slow]
      not_match: [just lint test]
    rules:
      - arguments: [--fmt]
        does: [rewrite]
        any_arguments: true
        match: [just --fmt --unstable]
        not_match: [just -l]
      - arguments: [-l, --list, --summary]
        does: [look]
        any_arguments: true
        match: [just -l]
        not_match: [just --fmt --unstable]

  - programs: [task]
    options: {folder: [-d, --dir], flags: [-v, --verbose, -p, --parallel]}
    tasks:
      several: true
      file_options: [-t, --taskfile]
      match: [task lint test -- -v]
      not_match: [task lint -- test]
    rules:
      - arguments: [-l, --list, -a, --list-all, --summary]
        does: [look]
        any_arguments: true
        match: [task -l]
        not_match: [task test]

  - programs: [mage]
    options: {folder: [-d], flags: [-v]}
    tasks:
      several: true
      match: [mage -v test]
      not_match: [mage build]
    rules:
      - arguments: [-l]
        does: [look]
        any_arguments: true
        match: [mage -l]
        not_match: [mage test]

  - programs: [mise]
    options: {folder: [-C, --cd], flags: [-v, --verbose]}
    wraps:
      - subcommands: [exec, x]
        own_operands: 8
        command_after: [--, -c]
        needs_marker: true
        match: [mise exec node@20 -- tool arg]
        not_match: [mise install]
    tasks:
      run_words: [run]
      has_other_commands: true
      own_commands: [exec, x, install, use]
      match: [mise run test]
      not_match: [mise install]
    rules:
      - subcommands: [ls, current, which, where, tasks ls, tasks info]
        does: [look]
        any_arguments: true
        match: [mise ls]
        not_match: [mise install]
      - subcommands: [tasks]
        bare: true
        does: [look]
        any_arguments: true
        match: [mise tasks]
        not_match: [mise tasks run deploy]

  - programs: [devbox]
    options: {flags: [-q]}
    wraps:
      - subcommands: [run]
        command_after: [--]
        match: [devbox run -- tool arg]
        not_match: [devbox shell]
    tasks:
      run_words: [run]
      needs_run_word: true
      has_other_commands: true
      match: [devbox run test]
      not_match: [devbox add test]

  - programs: [direnv]
    wraps:
      - subcommands: [exec]
        own_operands: 1
        match: [direnv exec . tool arg]
        not_match: [direnv allow]

  - programs: [watchexec, entr, fswatch, inotifywait, chokidar, onchange, open, xdg-open]
    rules:
      - does: [watch]
        any_arguments: true
        match: [watchexec, entr]
        not_match: [watchexec --version]

# Their shims put the tools on the PATH of every shell. `nvm use` lasts for one, so it is no step.
shells:
  - {env_manager: mise, install: mise install}
  - {env_manager: asdf, install: asdf install}

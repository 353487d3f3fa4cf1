# The tools and package managers of Node, Bun and Deno.

ecosystems:
  - name: node
    rank: 200
    manifests: [package.json, package.json5, package.yaml, pnpm-workspace.yaml]
    languages: [typescript, javascript]
    package_manager: npm
    manager_signs:
      - {manager: pnpm, file: pnpm-lock.yaml}
      - {manager: bun, file: bun.lock}
      - {manager: bun, file: bun.lockb}
      - {manager: yarn, file: yarn.lock}
      - {manager: npm, file: package-lock.json}
      - {manager: npm, file: npm-shrinkwrap.json}
      - {manager: pnpm, file: pnpm-workspace.yaml}
      - {manager: pnpm, file: package.json5}
      - {manager: pnpm, file: package.yaml}
      - {manager: yarn, file: .yarnrc.yml}
      - {manager: bun, file: bunfig.toml}
      - {manager: deno, file: deno.lock}
    managers:
      - name: npm
        run_script: npm run
        short_scripts: [test]
        run_program: npx
        project_commands: [install, i, ci, add, run, test, start]
        elsewhere_options: [-g, --global]
      # A built-in command would win over a script of its name, so only the usual names are short.
      - name: pnpm
        run_script: pnpm run
        short_scripts: [test*, lint*, build*, check*, format*, fmt*, type*, "docs[:-]*", release*,
                        verify*, validate*, e2e*, coverage*, dev, start]
        run_program: pnpm exec
        project_commands: [install, i, ci, add, run, test, start]
        elsewhere_options: [-g, --global]
      # `yarn check` is such a built-in command.
      - name: yarn
        run_script: yarn run
        short_scripts: [test*, lint*, build*, "check?*", format*, fmt*, type*, "docs[:-]*",
                        release*, verify*, validate*, e2e*, coverage*, dev, start]
        run_program: yarn
        project_commands: [install, i, ci, add, run, test, start]
        elsewhere_options: [-g, --global]
      - name: bun
        run_script: bun run
        run_program: bunx
        project_commands: [install, i, add]
        elsewhere_options: [-g, --global]
      - {name: deno, run_script: deno task}
    lock_files: [package-lock.json, npm-shrinkwrap.json, pnpm-lock.yaml, yarn.lock, bun.lock,
                 bun.lockb]

  - name: deno
    rank: 210
    manifests: [deno.json, deno.jsonc]
    languages: [typescript, javascript]
    package_manager: deno
    lock_files: [deno.lock]

test_files:
  - languages: [typescript, javascript]
    names: ["*[._-]test.*", "*[._-]spec.*", "*[._-]cy.*", "*[._-]e2e.*", test.*, tests.*]
    suffixes: [ts, tsx, mts, cts, js, jsx, mjs, cjs]
    matches: '(?<![.\w])(it|test|describe|suite|assert|Deno\.test)[(.]|["''](tap|tape|uvu)["'']'
    match: [src/cart.test.ts, src/app.e2e-spec.ts, test.js]
    not_match: [src/latest.ts, src/cart.test.helper.ts]
  - folders: [__tests__, __test__]
    match: [src/__tests__/cart.js]
  - folders: [__mocks__, __snapshots__, __fixtures__]
    names: ["*.snap"]
    support: true
    match: [src/__mocks__/api.js, src/cart.snap]
  # What prepares the tests. A runner's config is left out, since it can switch tests off.
  - names: ["vitest[._-]setup.*", "jest[._-]setup.*", "setup[._-]vitest.*", "setup[._-]jest.*",
            setupTests.*, setupTest.*, "setup[._-]tests.*", "global[._-]setup.*",
            "global[._-]teardown.*", "playwright[._-]setup.*", "mocha[._-]setup.*"]
    suffixes: [ts, tsx, mts, cts, js, jsx, mjs, cjs]
    support: true
    match: [vitest.setup.ts, src/setupTests.js]
    not_match: [src/setup.ts, vite.config.ts]

tools:
  - programs: [node]
    languages: [typescript, javascript]
    option_rules:
      # Here it starts the tests, and does not pick some of them.
      - arguments: [--test]
        does: []
        match: [node --test]
        not_match: [node app.js]
    options:
      takes_value: [--import, --require, -r, --loader, --env-file, --test-reporter,
                    --test-name-pattern]
      risky: [-e, --eval, -p, --print]
      end_at_operand: true
    wraps:
      - runs_file: true
        match: [node --import tsx tool arg]
        not_match: [node --test tool]
    tasks:
      run_words: [--run]
      needs_run_word: true
      package_scripts: true
      match: [node --run test]
      not_match: [node test]
    rules:
      - arguments: [-e, --eval, -p, --print]
        does: [run_code]
        any_arguments: true
        match: [node -e 'run()' --test]
        not_match: [node -v]
      - arguments: [--test]
        does: [test]
        any_arguments: true
        match: [node --test, node --import tsx --test test/a.ts]
        not_match: [node script.js --test]
      - arguments: [--check, -c]
        does: [other_check]
        any_arguments: true
        match: [node --check app.js]
        not_match: [node -v]
      - arguments: [-v]
        bare: true
        does: [look]
        any_arguments: true
        match: [node -v]
        not_match: [node --check app.js]
    usual:
      - run: node --test
        ecosystem: node
        when: [{test_file: js, contains: node:test}]

  - programs: [tsx, ts-node]
    languages: [typescript, javascript]
    option_rules:
      # Here it starts the tests, and does not pick some of them.
      - arguments: [--test]
        does: []
        match: [tsx --test]
        not_match: [tsx app.js]
    options: {takes_value: [--import, --require, -r, --tsconfig], end_at_operand: true}
    wraps:
      - runs_file: true
        match: [tsx tool arg]
        not_match: [tsx watch app.ts]
    rules:
      - subcommands: [watch]
        does: [watch]
        any_arguments: true
        match: [tsx watch app.ts]
        not_match: [tsx --test test/a.ts]
      - arguments: [--test]
        does: [test]
        any_arguments: true
        match: [tsx --test test/a.ts]
        not_match: [tsx script.ts --test]

  - programs: [npm]
    languages: [typescript, javascript]
    options:
      folder: [--prefix, -C]
      takes_value: [-w, --workspace]
      flags: [-s, --silent, --if-present, --workspaces, -ws, --ws]
    wraps:
      - subcommands: [exec, x]
        options: {flags: [-y, --yes, --no], risky: [-p, --package]}
        command_after: [--]
        match: [npm exec -- tool arg]
        not_match: [npm run tool]
    tasks:
      run_words: [run, run-script]
      needs_run_word: true
      bare_names: [test, t, tst, start]
      test_aliases: [t, tst]
      package_options: [-w, --workspace]
      all_packages: [--workspaces, -ws, --ws]
      package_scripts: true
      match: [npm test, npm run test -w web -- --run]
      not_match: [npm install test]

  - programs: [pnpm]
    languages: [typescript, javascript]
    options:
      folder: [-C, --dir]
      takes_value: [--filter, -F, --workspace-concurrency]
      flags: [-r, --recursive, -w, --workspace-root, -s, --silent, --parallel, --stream,
              --if-present]
    wraps:
      - subcommands: [exec, dlx]
        match: [pnpm exec tool arg, pnpm -C web dlx tool arg]
        not_match: [pnpm run tool]
    tasks:
      test_aliases: [t, tst]
      run_words: [run, run-script]
      has_other_commands: true
      own_commands: [install, i, add, remove, exec, dlx, publish, pack, audit, version, ls, list,
                     why, outdated, view, info]
      package_options: [--filter, -F]
      all_packages: [-r, --recursive]
      package_scripts: true
      match: [pnpm test, pnpm --filter web run test --run]
      not_match: [pnpm add test]

  - programs: [yarn]
    languages: [typescript, javascript]
    options:
      folder: [--cwd]
      takes_value: [workspace, --exclude, --include]
      flags: [-s, --silent, -A, --all, -p, -t, --parallel]
    wraps:
      - subcommands: [exec, dlx]
        match: [yarn exec tool arg]
        not_match: [yarn run tool]
    tasks:
      run_words: [run]
      has_other_commands: true
      own_commands: [install, add, remove, exec, dlx, npm, publish, pack, audit, version, list,
                     why, outdated, info]
      package_options: [workspace]
      all_packages: [workspaces, foreach]
      package_scripts: true
      match: [yarn test, yarn workspace web test, yarn workspaces foreach -A run test]
      not_match: [yarn add test]

  - programs: [bun]
    languages: [typescript, javascript]
    options: {folder: [--cwd], takes_value: [--filter, -F], flags: [--bun, --silent, --workspaces]}
    wraps:
      - subcommands: [x]
        match: [bun x tool arg]
        not_match: [bun run tool]
    tasks:
      run_words: [run]
      has_other_commands: true
      own_commands: [test, build, install, i, ci, add, remove, x, publish, audit, outdated]
      package_options: [--filter, -F]
      all_packages: [--workspaces]
      package_scripts: true
      match: [bun run test]
      not_match: [bun test]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [bun test]
        not_match: [bun build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [bun build]
        not_match: [bun test]
    usual:
      - run: bun test
        ecosystem: node
        when: [{test_file: s, contains: bun:test}]
    single_test:
      - tool: bun test
        run: bun test path/to/file.test.ts

  - programs: [npm, pnpm, yarn, bun]
    languages: [typescript, javascript]
    option_rules:
      - arguments: [-u]
        does: [rewrite]
        match: [npm test -- -u]
        not_match: [npm test -- --ui]
    rules:
      - subcommands: [publish, npm publish]
        does: [publish]
        any_arguments: true
        match: [npm publish, pnpm -r publish, yarn npm publish]
        not_match: [npm install publish]
      - subcommands: [unpublish, deprecate, dist-tag add, dist-tag rm, owner add, owner rm]
        does: [deploy]
        any_arguments: true
        match: [npm unpublish app@1, npm dist-tag add app@1 next]
        not_match: [npm dist-tag ls]
      - subcommands: [version]
        arguments: [--no-git-tag-version]
        does: [bump_version]
        any_arguments: true
        match: [npm version patch --no-git-tag-version]
        not_match: [npm version patch]
      - subcommands: [version]
        arguments: [--patch, --minor, --major, --new-version]
        does: [bump_version, deploy]
        any_arguments: true
        match: [yarn version --minor]
        not_match: [npm version patch]
      - subcommands: [version]
        bare: true
        does: [look]
        match: [npm version]
        not_match: [npm version patch]
      # A new version is also committed and tagged.
      - subcommands: [version]
        does: [bump_version, deploy]
        any_arguments: true
        match: [npm version patch]
        not_match: [npm version]
      - subcommands: [audit fix]
        does: [rewrite]
        any_arguments: true
        match: [npm audit fix]
        not_match: [npm audit --json]
      - subcommands: [audit]
        does: [other_check]
        any_arguments: true
        match: [npm audit --json]
        not_match: [npm pack]
      - subcommands: [pack]
        does: [chore, build]
        any_arguments: true
        match: [npm pack]
        not_match: [npm ls --depth=0]
      - subcommands: [ls, list, why, explain, outdated, view, info, pkg get, root, search]
        does: [look]
        any_arguments: true
        match: [npm ls --depth=0, pnpm why react]
        not_match: [npm ci]
      - subcommands: [install, i, ci]
        does: [install]
        any_arguments: true
        match: [npm ci, yarn install --immutable]
        not_match: [pnpm -v]
      - arguments: [-v]
        bare: true
        does: [look]
        any_arguments: true
        match: [pnpm -v]
        not_match: [npm ci]
    usual:
      - run: pnpm -r test
        ecosystem: node
        when: [{package_manager: pnpm, also: [{file: pnpm-workspace.yaml, contains: packages}]}]
        unless: [{file: package.json, contains: '"test"'}]

  - programs: [npx, pnpx, bunx]
    languages: [typescript, javascript]
    wraps:
      - options: {flags: [-y, --yes, --no, --no-install, --offline, --bun], risky: [-p, --package]}
        command_after: [--]
        match: [npx --yes tool arg, bunx --bun tool arg]
        not_match: [npx --version]

  - programs: [corepack]
    languages: [typescript, javascript]
    wraps:
      - match: [corepack tool arg]
        not_match: [corepack]

  - programs: [cross-env]
    languages: [typescript, javascript]
    wraps:
      - match: [cross-env NODE_ENV=test tool arg]
        not_match: [cross-env NODE_ENV=test]

  - programs: [dotenv, env-cmd]
    languages: [typescript, javascript]
    wraps:
      - options: {takes_value: [-e, -f, -c]}
        command_after: [--]
        match: [dotenv -e .env.test -- tool arg, env-cmd -f .env.test tool arg]
        not_match: [dotenv -e .env]

  - programs: [nyc, c8]
    languages: [typescript, javascript]
    wraps:
      - options:
          takes_value: [-r, --reporter, --include, --exclude, -x, --lines, --branches, --functions,
                        --statements]
          flags: [-a, --all, --check-coverage, --100, --silent]
        command_after: [--]
        does: [coverage]
        match: [nyc --reporter=text tool arg, c8 --all tool arg]
        not_match: [nyc report]
    rules:
      - subcommands: [report, check-coverage]
        does: [coverage, other_check]
        any_arguments: true
        match: [nyc report, c8 report]
        not_match: [nyc mocha]

  - programs: [npm-run-all, npm-run-all2, run-s, run-p]
    languages: [typescript, javascript]
    options:
      flags: [-s, -p, -l, -c, --serial, --parallel, --print-label, --silent]
      takes_value: [--max-parallel]
    tasks:
      several: true
      package_scripts: true
      match: [run-s lint test]
      not_match: [run-p lint build]

  - programs: [concurrently]
    aliases: [conc]
    operands_are_commands: true

  - programs: [turbo, wsrun]
    languages: [typescript, javascript]
    options: {takes_value: [--concurrency], flags: [--continue, --force, --affected, --parallel]}
    tasks:
      run_words: [run]
      several: true
      own_commands: [watch, prune, login, link]
      package_options: [--filter, -F]
      fans_out: true
      package_scripts: true
      match: [turbo run lint test --filter=web]
      not_match: [turbo watch test]

  - programs: [lerna]
    languages: [typescript, javascript]
    options: {takes_value: [--concurrency], flags: [--parallel, --stream]}
    tasks:
      run_words: [run]
      needs_run_word: true
      several: true
      package_options: [--scope]
      fans_out: true
      package_scripts: true
      match: [lerna run test --scope web]
      not_match: [lerna publish]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [lerna publish]
        not_match: [lerna version]
      - subcommands: [version]
        does: [bump_version, deploy]
        any_arguments: true
        match: [lerna version]
        not_match: [lerna publish]

  - programs: [nx]
    languages: [typescript, javascript]
    options:
      takes_value: [--base, --head, --exclude, -c, --configuration]
      flags: [--all, --parallel, --skip-nx-cache]
    tasks:
      run_words: [run, run-many, affected]
      several: true
      own_commands: [release, watch, show, graph]
      name_options: [-t, --target, --targets]
      package_options: [-p, --projects]
      fans_out: true
      package_scripts: true
      match: [nx run-many -t test, nx test web]
      not_match: [nx release]
    rules:
      - subcommands: [show]
        does: [look]
        any_arguments: true
        match: [nx show projects]
        not_match: [nx release]
      - subcommands: [release]
        does: [publish]
        any_arguments: true
        match: [nx release]
        not_match: [nx deploy]
      - subcommands: [deploy]
        does: [deploy]
        any_arguments: true
        match: [nx deploy]
        not_match: [nx release]
    usual:
      - run: "{exec}nx run-many -t test"
        ecosystem: node
        when: [{file: nx.json}]
      - run: "{exec}nx run-many -t lint"
        ecosystem: node
        when: [{file: nx.json}]

  - programs: [deno]
    languages: [typescript, javascript]
    needed_options: [--unstable*]
    wraps:
      - subcommands: [run]
        runs_file: true
        match: [deno run -A tool arg]
        not_match: [deno test]
    tasks:
      run_words: [task]
      needs_run_word: true
      match: [deno task test]
      not_match: [deno test]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [deno publish]
        not_match: [deno test]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [deno test]
        not_match: [deno lint]
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [deno lint]
        not_match: [deno check]
      - subcommands: [check]
        does: [typecheck]
        any_arguments: true
        match: [deno check]
        not_match: [deno fmt --check]
      - subcommands: [fmt]
        arguments: [--check]
        does: [format]
        any_arguments: true
        match: [deno fmt --check]
        not_match: [deno fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [deno fmt]
        not_match: [deno fmt --check]
    usual:
      - run: deno test -A
        ecosystem: deno
      - run: deno lint
        ecosystem: deno
      - run: deno fmt --check
        ecosystem: deno
    single_test:
      - tool: deno test
        run: deno test -A path/to/file_test.ts

  - programs: [vitest]
    languages: [typescript, javascript]
    run_once: --run
    settings:
      - configs:
          - {file: vitest.config.ts, contains: "watch: false"}
          - {file: vitest.config.mts, contains: "watch: false"}
          - {file: vitest.config.js, contains: "watch: false"}
          - {file: vitest.config.mjs, contains: "watch: false"}
          - {file: vite.config.ts, contains: "watch: false"}
          - {file: vite.config.mts, contains: "watch: false"}
          - {file: vite.config.js, contains: "watch: false"}
          - {file: vite.config.mjs, contains: "watch: false"}
        changes: watch_in_terminal
        instead: true
    rules:
      - subcommands: [watch, dev]
        does: [watch]
        any_arguments: true
        match: [vitest watch]
        not_match: [vitest init browser]
      - subcommands: [init]
        does: [rewrite]
        any_arguments: true
        match: [vitest init browser]
        not_match: [vitest bench]
      - subcommands: [bench, list]
        does: [other_check]
        any_arguments: true
        match: [vitest bench]
        not_match: [vitest --ui]
      - arguments: [--ui]
        does: [watch]
        any_arguments: true
        match: [vitest --ui]
        not_match: [vitest]
      - arguments: [-u]
        does: [rewrite]
        any_arguments: true
        match: [vitest run -u]
        not_match: [vitest]
      - arguments: [run, --run, --watch=false, --no-watch]
        does: [test]
        any_arguments: true
        match: [vitest run src, vitest --watch=false]
        not_match: [vitest]
      - does: [test, watch_in_terminal]
        any_arguments: true
        match: [vitest, vitest src/a.test.ts]
        not_match: [vitest run src]
    usual:
      - run: "{exec}vitest run"
        ecosystem: node
        when: [{dependency: vitest}]
    single_test:
      - tool: vitest
        run: "{exec}vitest run path/to/file.test.ts"
        keeps: [-c, --config, --environment, --globals, --exclude, --pool, --mode, --root]

  - programs: [jest]
    languages: [typescript, javascript]
    rules:
      - arguments: [-u]
        does: [rewrite]
        any_arguments: true
        match: [jest -u]
        not_match: [jest]
      - does: [test]
        any_arguments: true
        match: [jest]
        not_match: [jest -u]
    usual:
      - run: "{exec}jest"
        ecosystem: node
        when: [{dependency: jest}]
        unless: [{dependency: react-scripts}]
    single_test:
      - tool: jest
        run: "{exec}jest path/to/file.test.js"
        keeps: [-c, --config, --env, --rootDir]

  - programs: [ava]
    languages: [typescript, javascript]
    rules:
      - arguments: [-w]
        does: [watch]
        any_arguments: true
        match: [ava -w]
        not_match: [ava]
      - arguments: [-u]
        does: [rewrite]
        any_arguments: true
        match: [ava -u]
        not_match: [ava]
      - does: [test]
        any_arguments: true
        match: [ava]
        not_match: [ava -u]
    single_test:
      - tool: ava
        run: "{exec}ava path/to/file.test.js"

  - programs: [react-scripts, craco, react-app-rewired, rescripts]
    languages: [typescript, javascript]
    run_once: --watchAll=false
    rules:
      - subcommands: [test]
        arguments: [--watchAll=false, --watch=false]
        does: [test]
        any_arguments: true
        match: [react-scripts test --watchAll=false, craco test --watchAll=false]
        not_match: [react-scripts test]
      - subcommands: [test]
        does: [test, watch_in_terminal]
        any_arguments: true
        match: [react-scripts test, craco test]
        not_match: [react-scripts test --watchAll=false]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [react-scripts build, craco build]
        not_match: [react-scripts start]
      - subcommands: [start]
        does: [watch]
        any_arguments: true
        match: [react-scripts start, craco start]
        not_match: [react-scripts build]

  - programs: [kcd-scripts]
    languages: [typescript, javascript]
    run_once: --no-watch
    rules:
      - subcommands: [test]
        arguments: [--updateSnapshot, -u]
        does: [rewrite]
        any_arguments: true
        match: [kcd-scripts test --updateSnapshot]
        not_match: [kcd-scripts test --coverage]
      - subcommands: [test]
        arguments: [--no-watch, --coverage]
        does: [test]
        any_arguments: true
        match: [kcd-scripts test --no-watch, kcd-scripts test --coverage]
        not_match: [kcd-scripts test]
      - subcommands: [test]
        does: [test, watch_in_terminal]
        any_arguments: true
        match: [kcd-scripts test]
        not_match: [kcd-scripts test --no-watch]

  - programs: [razzle]
    languages: [typescript, javascript]
    run_once: --coverage
    rules:
      - subcommands: [test]
        arguments: [--coverage]
        does: [test]
        any_arguments: true
        match: [razzle test --coverage]
        not_match: [razzle test]
      - subcommands: [test]
        does: [test, watch_in_terminal]
        any_arguments: true
        match: [razzle test]
        not_match: [razzle test --coverage]

  - programs: [ng]
    languages: [typescript, javascript]
    run_once: --watch=false
    rules:
      - subcommands: [test]
        arguments: [--watch=false, --no-watch]
        does: [test]
        any_arguments: true
        match: [ng test --watch=false]
        not_match: [ng test]
      - subcommands: [test]
        does: [test, watch_in_terminal]
        any_arguments: true
        match: [ng test]
        not_match: [ng test --watch=false]
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [ng lint]
        not_match: [ng build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [ng build]
        not_match: [ng serve]
      - subcommands: [serve]
        does: [watch]
        any_arguments: true
        match: [ng serve]
        not_match: [ng build]

  - programs: [karma]
    languages: [typescript, javascript]
    run_once: --single-run
    rules:
      - subcommands: [start]
        arguments: [--single-run]
        does: [test]
        any_arguments: true
        match: [karma start --single-run]
        not_match: [karma start]
      - subcommands: [start]
        does: [test, watch_in_terminal]
        any_arguments: true
        match: [karma start]
        not_match: [karma start --single-run]

  - programs: [mocha, _mocha, tap, tape, uvu, jasmine, qunit, borp, lab]
    languages: [typescript, javascript]
    rules:
      - subcommands: [init, examples, plugin]
        does: [rewrite]
        any_arguments: true
        match: [jasmine init]
        not_match: [mocha -w]
      - arguments: [-w]
        does: [watch]
        any_arguments: true
        match: [mocha -w]
        not_match: [mocha]
      - arguments: [--snapshot]
        does: [rewrite]
        any_arguments: true
        match: [tap --snapshot]
        not_match: [mocha]
      - does: [test]
        any_arguments: true
        match: [mocha, _mocha]
        not_match: [tap --snapshot]
    usual:
      - run: "{exec}mocha"
        ecosystem: node
        when: [{dependency: mocha}]
        # With Karma and no settings for mocha itself, the tests run in a browser.
        unless: [{dependency: karma-mocha, unless: [{file: .mocharc*}]}]
    single_test:
      - tool: mocha
        run: "{exec}mocha --grep 'test name'"
        keeps: [--config, -r, --require, --import, --file, -u, --ui, -t, --timeout, --exit,
                --recursive, --extension]
      - tool: borp
        run: "{exec}borp path/to/file.test.js"

  - programs: [hardhat, tsdx]
    languages: [typescript, javascript]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [hardhat test, tsdx test]
        not_match: [hardhat run scripts/deploy.js]

  - programs: [ember]
    languages: [typescript, javascript]
    rules:
      - subcommands: [test]
        arguments: [-s, --server]
        does: [watch]
        any_arguments: true
        match: [ember test -s]
        not_match: [ember test]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [ember test]
        not_match: [ember test -s]

  - programs: [testem]
    languages: [typescript, javascript]
    rules:
      - arguments: [ci]
        does: [test]
        any_arguments: true
        match: [testem ci]
        not_match: [testem]
      - does: [watch]
        any_arguments: true
        match: [testem]
        not_match: [testem ci]

  - programs: [wtr, web-test-runner, cucumber-js]
    languages: [typescript, javascript]
    rules:
      - does: [test]
        any_arguments: true
        match: [wtr, web-test-runner]
        not_match: [wtr --version]

  - programs: [vue-cli-service]
    languages: [typescript, javascript]
    rules:
      - subcommands: [test:unit]
        does: [test]
        any_arguments: true
        match: [vue-cli-service test:unit]
        not_match: [vue-cli-service lint --no-fix]
      - subcommands: [lint]
        arguments: [--no-fix]
        does: [lint]
        any_arguments: true
        match: [vue-cli-service lint --no-fix]
        not_match: [vue-cli-service lint]
      - subcommands: [lint]
        does: [rewrite]
        any_arguments: true
        match: [vue-cli-service lint]
        not_match: [vue-cli-service lint --no-fix]
    usual:
      - run: "{exec}vue-cli-service lint --no-fix"
        ecosystem: node
        when: [{dependency: "@vue/cli-plugin-eslint"}]

  - programs: [vp]
    languages: [typescript, javascript]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [vp test]
        not_match: [vp lint]
      - subcommands: [lint, check]
        does: [lint]
        any_arguments: true
        match: [vp lint]
        not_match: [vp fmt --check]
      - subcommands: [fmt]
        arguments: [--check, --list-different]
        does: [format]
        any_arguments: true
        match: [vp fmt --check]
        not_match: [vp fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [vp fmt]
        not_match: [vp fmt --check]

  - programs: [playwright, detox]
    languages: [typescript, javascript]
    rules:
      - subcommands: [test]
        arguments: [--ui, --debug]
        does: [watch]
        any_arguments: true
        match: [playwright test --ui, detox test --ui]
        not_match: [playwright test]
      - subcommands: [test]
        arguments: [-u]
        does: [rewrite]
        any_arguments: true
        match: [playwright test -u]
        not_match: [playwright test]
      - subcommands: [test]
        does: [test, needs_services]
        any_arguments: true
        match: [playwright test, detox test]
        not_match: [playwright install]
    usual:
      - run: "{exec}playwright test"
        ecosystem: node
        when: [{dependency: "@playwright/test", also: [{file: playwright.config.*}]}]
    single_test:
      - tool: playwright test
        run: "{exec}playwright test path/to/file.spec.ts"
        keeps: [-c, --config]

  - programs: [cypress]
    languages: [typescript, javascript]
    rules:
      - subcommands: [run]
        does: [test, needs_services]
        any_arguments: true
        match: [cypress run]
        not_match: [cypress open]
      - subcommands: [open]
        does: [watch]
        any_arguments: true
        match: [cypress open]
        not_match: [cypress run]

  - programs: [wdio, nightwatch, testcafe, vscode-test]
    languages: [typescript, javascript]
    rules:
      - subcommands: [config, install]
        does: [rewrite]
        any_arguments: true
        match: [wdio config]
        not_match: [nightwatch --debug]
      - arguments: [--ui, --debug]
        does: [watch]
        any_arguments: true
        match: [nightwatch --debug]
        not_match: [wdio]
      - does: [test, needs_services]
        any_arguments: true
        match: [wdio, nightwatch]
        not_match: [nightwatch --debug]

  - programs: [start-server-and-test]
    languages: [typescript, javascript]
    rules:
      - does: [needs_services, run_code]
        any_arguments: true
        match: [start-server-and-test start 3000 test]
        not_match: [start-server-and-test --version]

  - programs: [eslint, oxlint]
    languages: [typescript, javascript]
    needed_options: [--max-warnings, --report-unused-disable-directives]
    report_options: [-f, --output-file, -o, --cache-location]
    rules:
      - does: [lint]
        any_arguments: true
        formats_operands: true
        match: [eslint src, ./node_modules/.bin/oxlint, eslint@9 .]
        not_match: [eslint --version]
    usual:
      - run: "{exec}eslint ."
        ecosystem: node
        when:
          - {dependency: eslint, also: [{file: eslint.config.*}]}
          - {dependency: eslint, also: [{file: .eslintrc*}]}
          - {dependency: eslint, also: [{file: package.json, contains: '"eslintConfig"'}]}
      - run: "{exec}oxlint"
        ecosystem: node
        when: [{dependency: oxlint}]

  - programs: [xo, standard, semistandard, ts-standard, tslint, jshint]
    languages: [typescript, javascript]
    rules:
      - does: [lint]
        any_arguments: true
        match: [xo, standard]
        not_match: [xo --version]
    usual:
      - run: "{exec}xo"
        ecosystem: node
        when: [{dependency: xo}]
      - run: "{exec}standard"
        ecosystem: node
        when: [{dependency: standard}]

  - programs: [gts]
    languages: [typescript, javascript]
    rules:
      - subcommands: [lint, check]
        does: [lint]
        any_arguments: true
        match: [gts lint]
        not_match: [gts fix]
      - subcommands: [fix]
        does: [rewrite]
        any_arguments: true
        match: [gts fix]
        not_match: [gts lint]

  - programs: [next]
    languages: [typescript, javascript]
    rules:
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [next lint]
        not_match: [next build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [next build]
        not_match: [next dev]
      - subcommands: [dev, start]
        does: [watch]
        any_arguments: true
        match: [next dev]
        not_match: [next build]

  - programs: [expo]
    languages: [typescript, javascript]
    rules:
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [expo lint]
        not_match: [expo start]
      - subcommands: [start]
        does: [watch]
        any_arguments: true
        match: [expo start]
        not_match: [expo lint]

  - programs: [biome]
    aliases: [rome]
    languages: [typescript, javascript]
    needed_options: [--error-on-warnings]
    rules:
      - subcommands: [check, ci]
        does: [lint, format]
        any_arguments: true
        formats_operands: true
        match: [biome check]
        not_match: [biome lint]
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        formats_operands: true
        match: [biome lint]
        not_match: [biome format]
      - subcommands: [format]
        does: [format]
        any_arguments: true
        formats_operands: true
        match: [biome format]
        not_match: [biome lint]
    usual:
      - run: "{exec}biome check ."
        ecosystem: node
        when: [{dependency: "@biomejs/biome"}]

  - programs: [ultracite]
    languages: [typescript, javascript]
    rules:
      - subcommands: [check]
        does: [lint, format]
        any_arguments: true
        match: [ultracite check]
        not_match: [ultracite fix]
      - subcommands: [fix]
        does: [rewrite]
        any_arguments: true
        match: [ultracite fix]
        not_match: [ultracite check]

  - programs: [sort-package-json, pretty-quick, fixpack]
    languages: [typescript, javascript]
    rules:
      - arguments: [--check, --dry-run]
        does: [other_check]
        any_arguments: true
        match: [sort-package-json --check, pretty-quick --check]
        not_match: [sort-package-json]
      - does: [rewrite]
        any_arguments: true
        match: [sort-package-json, pretty-quick]
        not_match: [sort-package-json --check]

  - programs: [prettier]
    languages: [typescript, javascript]
    rules:
      - arguments: [-w, --write]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [prettier --check --write .]
        not_match: [prettier --check .]
      - arguments: [--check, -c, -l, --list-different]
        does: [format]
        any_arguments: true
        match: [prettier --check]
        not_match: [prettier src/app.ts]
      - does: [other_check]
        any_arguments: true
        match: [prettier src/app.ts]
        not_match: [prettier --check]
    usual:
      - run: "{exec}prettier --check ."
        ecosystem: node
        when:
          - {dependency: prettier, also: [{file: .prettierrc*}]}
          - {dependency: prettier, also: [{file: prettier.config.*}]}
          - {dependency: prettier, also: [{file: package.json, contains: prettier -}]}
        # With this plugin it is ESLint that runs Prettier, and on its own files only.
        unless: [{dependency: eslint-plugin-prettier}]

  - programs: [oxfmt]
    languages: [typescript, javascript]
    rules:
      - arguments: [--check, --list-different]
        does: [format]
        any_arguments: true
        match: [oxfmt --check]
        not_match: [oxfmt]
      - does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [oxfmt]
        not_match: [oxfmt --check]

  - programs: [knip, publint, attw, sherif, depcheck, madge, depcruise]
    languages: [typescript, javascript]
    option_rules:
      - arguments: [-i, --image]
        does: [write_output]
        match: [madge --image graph.svg src]
        not_match: [madge --circular src]
    rules:
      - does: [lint, secondary]
        any_arguments: true
        match: [knip, publint]
        not_match: [knip --version]

  - programs: [manypkg, syncpack]
    languages: [typescript, javascript]
    rules:
      - subcommands: [check, lint]
        does: [lint, secondary]
        any_arguments: true
        match: [manypkg check, syncpack lint]
        not_match: [manypkg fix]

  - programs: [tsc, tsgo, vue-tsc]
    aliases: [typescript]
    languages: [typescript, javascript]
    settings:
      - configs:
          - {file: tsconfig.json, key: compilerOptions.noEmit}
          - {file: tsconfig.app.json, key: compilerOptions.noEmit}
          - {file: tsconfig.base.json, key: compilerOptions.noEmit}
        changes: build
        does: [typecheck]
    option_rules:
      - arguments: [--declarationDir]
        does: [write_output]
        match: [tsc --declarationDir types]
        not_match: [tsc --declaration]
    rules:
      - arguments: [-w]
        does: [watch]
        any_arguments: true
        match: [tsc -w, tsgo -w]
        not_match: [tsc]
      - arguments: [--noEmit, --noemit]
        does: [typecheck]
        any_arguments: true
        match: [tsc --noEmit -p web]
        not_match: [tsc --noEmit=false]
      # Given files, it ignores tsconfig.json and writes beside each of them.
      - arguments: ["*.ts", "*.tsx", "*.mts", "*.cts"]
        does: [build, write_output]
        any_arguments: true
        match: [tsc src/index.ts]
        not_match: [tsc -p tsconfig.json]
      - does: [build]
        any_arguments: true
        match: [tsc, tsgo]
        not_match: [tsc --noEmit -p web]
    usual:
      - run: "{exec}vue-tsc --noEmit"
        ecosystem: node
        when: [{dependency: vue-tsc}]
        unless: [{file: tsconfig.json, contains: '"references"'}]
      - run: "{exec}tsc -b"
        ecosystem: node
        when:
          - dependency: typescript
            also:
              - {file: tsconfig.app.json, contains: '"noEmit"'}
              - {file: tsconfig.json, contains: '"references"'}
        unless: [{dependency: vue}]
      - run: "{exec}tsc --noEmit"
        ecosystem: node
        when: [{dependency: typescript, also: [{file: tsconfig.json}]}]
        unless:
          - {dependency: vue}
          - {dependency: svelte}
          - {file: tsconfig.json, contains: '"references"'}
          - {file: pnpm-workspace.yaml, contains: packages}
          - {file: package.json, contains: '"workspaces"'}

  - programs: [svelte-check]
    languages: [typescript, javascript]
    rules:
      - does: [typecheck]
        any_arguments: true
        match: [svelte-check]
        not_match: [svelte-check --version]

  - programs: [flow]
    languages: [typescript, javascript]
    rules:
      - subcommands: [check]
        does: [typecheck]
        any_arguments: true
        match: [flow check]
        not_match: [flow init]

  - programs: [tsd, tstyche]
    languages: [typescript, javascript]
    rules:
      - does: [typecheck, secondary]
        any_arguments: true
        match: [tsd, tstyche]
        not_match: [tsd --version]

  - programs: [astro]
    languages: [typescript, javascript]
    rules:
      - subcommands: [check]
        does: [typecheck]
        any_arguments: true
        match: [astro check]
        not_match: [astro build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [astro build]
        not_match: [astro dev]
      - subcommands: [dev]
        does: [watch]
        any_arguments: true
        match: [astro dev]
        not_match: [astro build]

  - programs: [nuxt, nuxi]
    languages: [typescript, javascript]
    rules:
      - subcommands: [typecheck]
        does: [typecheck]
        any_arguments: true
        match: [nuxt typecheck, nuxi typecheck]
        not_match: [nuxt build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [nuxt build, nuxi build]
        not_match: [nuxt dev]
      - subcommands: [dev]
        does: [watch]
        any_arguments: true
        match: [nuxt dev, nuxi dev]
        not_match: [nuxt build]

  - programs: [nest]
    languages: [typescript, javascript]
    rules:
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [nest build]
        not_match: [nest start]
      - subcommands: [start]
        does: [watch]
        any_arguments: true
        match: [nest start]
        not_match: [nest build]

  - programs: [vite]
    languages: [typescript, javascript]
    rules:
      - subcommands: [build]
        arguments: [-w]
        does: [watch]
        any_arguments: true
        match: [vite build -w]
        not_match: [vite build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [vite build]
        not_match: [vite build -w]
      - does: [watch]
        any_arguments: true
        match: [vite, vite preview]
        not_match: [vite build]

  - programs: [parcel]
    languages: [typescript, javascript]
    rules:
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [parcel build]
        not_match: [parcel index.html]

  - programs: [tsup, tsdown, rollup, rolldown, webpack, esbuild, unbuild]
    languages: [typescript, javascript]
    option_rules:
      - arguments: [-o, -d, --dir, --file]
        does: [write_output]
        match: [rollup -c -d out]
        not_match: [rollup -c]
    rules:
      - arguments: [-w, serve]
        does: [watch]
        any_arguments: true
        match: [rollup -c -w, webpack serve]
        not_match: [tsup]
      - does: [build]
        any_arguments: true
        match: [tsup, tsdown]
        not_match: [rollup -c -w]

  # `encore dev` builds once, without minifying.
  - programs: [encore]
    languages: [typescript, javascript]
    rules:
      - arguments: [--watch, dev-server]
        does: [watch]
        any_arguments: true
        match: [encore dev --watch, encore dev-server]
        not_match: [encore dev]
      - subcommands: [dev, prod, production]
        does: [build]
        any_arguments: true
        match: [encore dev, encore production --progress]
        not_match: [encore dev --watch]

  - programs: [nodemon, serve, http-server, webpack-dev-server, lint-staged, tsc-watch, npm-watch]
    languages: [typescript, javascript]
    rules:
      - does: [watch]
        any_arguments: true
        match: [nodemon, serve]
        not_match: [nodemon --version]

  - programs: [storybook]
    languages: [typescript, javascript]
    rules:
      - subcommands: [dev]
        does: [watch]
        any_arguments: true
        match: [storybook dev]
        not_match: [storybook build]

installs:
  - &npm
    ecosystem: node
    package_manager: npm
    when: [{file: package-lock.json}, {file: npm-shrinkwrap.json}]
    run: npm ci
    lenient_options: [--legacy-peer-deps]
    commands: [npm ci, npm install, npm i, npm clean-install]
    options: {flags: [--legacy-peer-deps, --force, --ignore-scripts]}
    if_stale: npm install --no-save
    forgiving: [npm install, npm i]
    freeze: npm_config_save=false
    match: [npm ci, npm install --legacy-peer-deps]
    not_match: [npm install -g pnpm, npm install left-pad]
  - <<: *npm
    when: []
    run: npm install
    if_stale: npm install
  # pnpm 10 refuses a lock file of pnpm 8. Where package.json names a version, it changes to that.
  - &pnpm
    ecosystem: node
    package_manager: pnpm
    when:
      - file: pnpm-lock.yaml
        matches: '\AlockfileVersion: .?6\.'
        unless: [{file: package.json, contains: '"pnpm@'}]
    run: npx --yes pnpm@8 install --frozen-lockfile
    commands: [pnpm install, pnpm i]
    options: {flags: [--ignore-scripts, --ignore-workspace]}
    freeze: npm_config_frozen_lockfile=true
    match: [pnpm install, pnpm i --frozen-lockfile]
    not_match: [pnpm install left-pad]
  # In a folder that the workspace leaves out, pnpm would install the workspace.
  - <<: *pnpm
    when:
      - file: pnpm-lock.yaml
        also: [{file: pnpm-workspace.yaml, or_above: true}]
    unless: [{file: pnpm-workspace.yaml}]
    run: pnpm install --frozen-lockfile --ignore-workspace
  - <<: *pnpm
    when: [{file: pnpm-workspace.yaml, or_above: true}]
    unless: [{file: pnpm-workspace.yaml}]
    run: pnpm install --no-lockfile --ignore-workspace
  - <<: *pnpm
    when: [{file: pnpm-lock.yaml}]
    run: pnpm install --frozen-lockfile
  - <<: *pnpm
    when: []
    run: pnpm install
  # Yarn 1 would write a lock file despite `--immutable`.
  - &yarn
    ecosystem: node
    package_manager: yarn
    when:
      - {file: .yarnrc.yml, also: [{file: yarn.lock}]}
      - {file: package.json, matches: '"yarn@[2-9]', also: [{file: yarn.lock}]}
    run: yarn install --immutable
    commands: [yarn install, yarn]
    options: {flags: [--ignore-engines, --ignore-scripts]}
    freeze: YARN_ENABLE_IMMUTABLE_INSTALLS=true
    match: [yarn, yarn --immutable, yarn install]
    not_match: [yarn test, yarn --version]
  - <<: *yarn
    when: [{file: yarn.lock}]
    run: yarn install --frozen-lockfile
    freeze: YARN_PURE_LOCKFILE=true
  - <<: *yarn
    when: []
    run: yarn install
  - &bun
    ecosystem: node
    package_manager: bun
    when: [{file: bun.lock*}]
    run: bun install --frozen-lockfile
    commands: [bun install, bun i, bun ci]
    match: [bun install]
    not_match: [bun install left-pad]
  - <<: *bun
    when: []
    run: bun install
  - ecosystem: node
    package_manager: deno
    run: deno install --frozen
    commands: [deno install]
    match: [deno install]
    not_match: [deno install -g jsr:@std/http]

packages:
  - {ecosystem: node, programs: [biome], name: "@biomejs/biome"}
  - {ecosystem: node, programs: [tsc], name: typescript}
  - {ecosystem: node, programs: [playwright], name: "@playwright/test"}
  - {ecosystem: node, programs: [ng], name: "@angular/cli"}
  - {ecosystem: node, programs: [markdownlint], name: markdownlint-cli}
  - ecosystem: node
    programs: [eslint, stylelint, vue-tsc, svelte-check]
    needs_project: true
  - ecosystem: node
    programs: [oxlint, oxfmt, prettier, xo, standard, knip, vitest, jest, mocha,
               ava, tap, c8, nyc, tsx, turbo, nx, lerna, gulp, grunt, vite,
               next, typedoc, vitepress, prisma, cspell, markdownlint-cli2, secretlint]

preparations:
  - commands: [prisma generate]
    ecosystem: node
    run: "{exec}prisma generate"
    when:
      - {dependency: prisma, also: [{file: prisma/*.prisma}]}
      - {dependency: prisma, also: [{file: prisma.config.*}]}
      - {dependency: prisma, also: [{file: src/prisma/*.prisma}]}
    match: [prisma generate --schema db/schema.prisma]
    not_match: [prisma migrate dev]
  - commands: [svelte-kit sync]
    ecosystem: node
    run: "{exec}svelte-kit sync"
    when: [{dependency: "@sveltejs/kit", also: [{file: svelte.config.*}]}]
    match: [svelte-kit sync]
    not_match: [svelte-kit dev]
  - commands: [nuxt prepare, nuxi prepare]
    ecosystem: node
    run: "{exec}nuxt prepare"
    when: [{dependency: nuxt, also: [{file: nuxt.config.*}]}]
    # The command came with Nuxt 3.
    unless: [{file: package.json, matches: '"nuxt": *"\W*[012]\b'}]
    match: [nuxi prepare]
    not_match: [nuxt dev]
  - commands: [npm rebuild, pnpm rebuild, astro sync, next typegen, react-router typegen,
               wxt prepare, paraglide-js compile, lingui compile, panda codegen]
    match: [npm rebuild better-sqlite3, astro sync]
    not_match: [npm run rebuild]

ci_variables: [NPM_*, PNPM_*, YARN_*, COREPACK_*, HUSKY*, TURBO_*, NX_*, NODE, NODE_AUTH_TOKEN,
               PUPPETEER_*, PLAYWRIGHT_*, CYPRESS_*]

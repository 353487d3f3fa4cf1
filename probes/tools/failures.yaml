# What the output of a failed check means, and what `verify --fresh` may try then.
# docs/verify.md explains the format.
#
# A pattern starts at the start of a line wherever it can. A test or a linter that only quotes
# such a message then does not fit.

failures:
  # The check ran and judged the code. One such line outweighs all the others.
  - means: findings  # pytest
    matches: '^(=+ )?(\d+ \w+, )*\d+ failed\b.* in [\d.]+ ?s'
    match: ["=== 1 failed, 3 passed in 0.12s ===", "2 failed in 61.20s (0:01:01)"]
    not_match: ["=== 3 errors in 0.12s ===", "1 xfailed, 2 errors in 0.1s"]
  - means: findings  # Every test passed, so something else gave the verdict, such as coverage.
    matches: '^(=+ )?\d+ passed(, \d+ (?!error)\w+)* in [\d.]+ ?s'
    match: ["=== 3 passed, 1 warning in 0.12s ==="]
    not_match: ["=== 3 passed, 2 errors in 0.12s ==="]
  - means: findings  # unittest and Django
    matches: '^FAILED \(failures=\d'
    match: ["FAILED (failures=1, errors=2)"]
    not_match: ["FAILED (errors=1)"]
  - means: findings  # Jest and Vitest
    matches: '^[ \t]*Tests:? +\d+ failed'
    match: ["Tests:       1 failed, 4 passed, 5 total", "      Tests  2 failed | 9 passed (11)"]
    not_match: ["Test Suites: 1 failed, 1 total", "Tests:       0 total"]
  - means: findings  # An assertion in Python, Node, the JVM or Ruby
    matches: '^(E +|[ \t]*)([\w.]+\.)?(AssertionError|AssertionFailedError|Failure/Error: expect)\b'
    match: ["E       AssertionError: no", "  AssertionError [ERR_ASSERTION]: 1 == 2",
            "java.lang.AssertionError: expected 1", "  Failure/Error: expect(a).to eq(b)"]
    not_match: ["    except AssertionError:"]
  - means: findings  # Go, Cargo, Minitest, ExUnit, PHPUnit and dotnet
    matches: '^(--- FAIL: |test result: FAILED|\d+ (runs|tests), .*\b[1-9]\d* failures?|FAILURES!|Failed! +- )'
    match: ["--- FAIL: TestAdd (0.00s)", "test result: FAILED. 1 passed; 1 failed",
            "3 runs, 3 assertions, 1 failures, 0 errors", "5 tests, 1 failure", "FAILURES!",
            "Failed!  - Failed:     1, Passed:     3"]
    not_match: ["FAIL example.com/a [setup failed]", "3 runs, 0 assertions, 0 failures, 3 errors"]
  - means: findings  # The last lines of linters, type checkers and formatters
    matches: '^(Found \d+ errors?|✖ \d+ problems?|\d+ files? would be reformatted|\[warn\] Code style issues)'
    match: ["Found 2 errors in 1 file", "✖ 3 problems (3 errors, 0 warnings)",
            "1 file would be reformatted", "[warn] Code style issues found in 2 files."]
    not_match: ["Found no errors"]

  - means: missing_tool  # sh, dash, bash and make
    matches: '^\S+: (line \d+: |\d+: )?(exec: )?(?P<name>[^\s:]+): (command )?not found$'
    match: ["bash: line 1: pytest: command not found", "sh: 1: vitest: not found",
            "/bin/sh: ruff: command not found", "make: mypy: command not found"]
    not_match: ["E   assert 'sh: 1: x: not found' == ''", "error: user 3: not found"]
  - means: missing_tool
    matches: '^(make(\[\d+\])?|\S*\benv|\S*sh: (line )?\d+): [‘'']?(?P<name>[^\s:’'']+)[’'']?: No such file or directory$'
    match: ["make: ruff: No such file or directory", "/usr/bin/env: ‘node’: No such file or directory",
            "bash: line 1: .venv/bin/pytest: No such file or directory"]
    not_match: ["cat: data.txt: No such file or directory"]
  - means: missing_tool  # Windows
    matches: '^''(?P<name>[^'']+)'' is not recognized as an internal or external command'
    match: ["'pytest' is not recognized as an internal or external command,"]
    not_match: ["'x' is not recognized"]
  - means: missing_tool  # uv, Poetry, Bundler and pyenv
    matches: '^(error: Failed to spawn: `|Command not found: |bundler: command not found: )(?P<name>[^\s`]+)'
    match: ["error: Failed to spawn: `pytest`", "Command not found: pytest",
            "bundler: command not found: rspec"]
    not_match: ["error: Failed to parse `uv.lock`"]
  - means: missing_tool  # pnpm, Yarn and PDM
    matches: '^[^\w\n]*(ERR_PNPM_\w+\W+|error |PdmUsageError\]: )Command ["''](?P<name>[^"'']+)["''] (is )?not found'
    match: [' ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "biome" not found',
            'error Command "jest" not found.', "[PdmUsageError]: Command 'pytest' is not found in your PATH."]
    not_match: ["error Command failed with exit code 1."]
  - means: missing_tool  # Cargo and rustup
    matches: '^error: (no such (sub)?command: `|''cargo-(?=\w+'' is not installed))(?P<name>[\w-]+)'
    match: ["error: no such command: `nextest`", "error: 'cargo-clippy' is not installed for the toolchain"]
    not_match: ["error: could not compile `app`"]
  - means: missing_tool  # With a dot in the name, the package is there and the import is wrong.
    matches: '^(E +|ImportError: Error importing plugin \S+ )?(ModuleNotFoundError: |ImportError: |\S*python[\d.]*(\.exe)?: )?No module named ''?(?P<name>\w+)''?(\. [A-Z].*)?$'
    match: ["ModuleNotFoundError: No module named 'yaml'. Did you mean: 'xml'?",
            "E   ModuleNotFoundError: No module named 'django'", "/usr/bin/python3: No module named pytest",
            "ModuleNotFoundError: No module named 'yaml'", "ImportError: No module named 'settings'"]
    not_match: ["E   ModuleNotFoundError: No module named 'app.utils'",
                "E   ImportError: cannot import name 'add' from 'app'"]
  - means: missing_tool  # An option of a pytest plugin
    matches: '^(pytest|__main__\.py|python -m pytest): error: unrecognized arguments: (?P<name>--cov|-n|--numprocesses|--timeout)\b'
    match: ["pytest: error: unrecognized arguments: --cov=app --cov-report=xml"]
    not_match: ["pytest: error: unrecognized arguments: --nonsense"]
  - means: missing_tool  # A package for Node. A path or an alias is the project's own code.
    matches: '^(Error( \[ERR_MODULE_NOT_FOUND\])?:)? *Cannot find (module|package) ''(?P<name>(@\w[\w.-]*/)?\w[\w.-]*)'''
    match: ["Error: Cannot find module 'express'", "    Cannot find module 'react' from 'src/a.js'",
            "Error [ERR_MODULE_NOT_FOUND]: Cannot find package '@eslint/js' imported from /a.js"]
    not_match: ["Error: Cannot find module './sum'", "Error: Cannot find package '@/lib/db'",
                "Cannot find module 'src/sum' from 'a.js'", "a.ts(1,1): error TS2307: Cannot find module 'x'"]
  - means: missing_tool
    matches: '^(Usage Error: Couldn''t find the node_modules state file|npm (error|ERR!) npx canceled due to missing packages|Run `bundle install` to install missing gems|Unchecked dependencies for environment|(ERROR: )?JAVA_HOME is not set|(Error: )?browserType\.launch: Executable doesn''t exist)'
    match: ["Usage Error: Couldn't find the node_modules state file - running an install might help",
            "npm error npx canceled due to missing packages and no YES option",
            "Run `bundle install` to install missing gems.", "Unchecked dependencies for environment test:",
            "ERROR: JAVA_HOME is not set and no 'java' command could be found in your PATH.",
            "Error: browserType.launch: Executable doesn't exist at /a/chrome"]
    not_match: ["npm error Lifecycle script `test` failed"]
  - means: missing_tool  # Yarn 1, in a project that needs a later one
    matches: '^Presence of the "packageManager" field indicates .* used with (?P<name>Corepack)'
    match: ['Presence of the "packageManager" field indicates that the project is meant to be used with Corepack, a tool']
    not_match: ['Corepack is about to download yarn']

  - means: missing_variable  # The shell
    matches: '^\S+: (line \d+: |\d+: )?(?P<name>[A-Z][A-Z\d_]+): (unbound variable|parameter (null or )?not set)'
    match: ["bash: line 1: DATABASE_URL: parameter null or not set", "./test.sh: line 3: TOKEN: unbound variable"]
    not_match: ["./test.sh: line 3: count: unbound variable"]
  - means: missing_variable  # os.environ. Any mapping raises a KeyError, so the lines before count.
    matches: '(<frozen os>|\bos\.py)\S* (line \d+, )?in __getitem__\n( .*\n){0,2}(E +)?KeyError: ''(?P<name>[A-Z][A-Z\d_]+)'
    match: ["<frozen os>:679: in __getitem__\n    ???\nE   KeyError: 'API_KEY'",
            "  File \"<frozen os>\", line 679, in __getitem__\nKeyError: 'API_KEY'"]
    not_match: ["    return RATES[code]\nKeyError: 'EUR'"]
  - means: missing_variable  # The same in the long form of pytest's tracebacks
    matches: '^E +KeyError: ''(?P<name>[A-Z][A-Z\d_]+)''\n\n\S*(<frozen os>|\bos\.py):\d+: KeyError'
    match: ["E   KeyError: 'API_KEY'\n\n<frozen os>:679: KeyError"]
    not_match: ["E   KeyError: 'EUR'\n\nrates.py:9: KeyError"]
  - means: missing_variable  # django-environ, Prisma, Ruby's ENV.fetch and Django
    matches: '^(E +)?[\w.:]* ?(ImproperlyConfigured: Set the |[Ee]rror: Environment variable not found: |ImproperlyConfigured: Requested setting.* define the environment variable )(?P<name>[A-Z][A-Z\d_]+)'
    match: ["django.core.exceptions.ImproperlyConfigured: Set the SECRET_KEY environment variable",
            "error: Environment variable not found: DATABASE_URL.",
            "django.core.exceptions.ImproperlyConfigured: Requested setting DEBUG, but settings are not configured. You must either define the environment variable DJANGO_SETTINGS_MODULE or call"]
    not_match: ["django.core.exceptions.ImproperlyConfigured: app_label is wrong"]
  - means: missing_variable  # As projects word it themselves
    matches: '^(E +)?([\w.]+: )?([Tt]he )?(?i:(missing (required )?env(ironment)? var(iable)?s?:? |env(ironment)? var(iable)? (?=\S+ (is not set|not set|is required|must be set))))["''`]?(?P<name>[A-Z][A-Z\d_]+)'
    match: ["Error: Missing required environment variable: API_KEY",
            'environs.exceptions.EnvError: Environment variable "API_KEY" not set']
    not_match: ["Environment variable CI is ignored"]
  - means: missing_variable
    matches: '^(E +)?([\w.]+: )?([Tt]he )?(?P<name>[A-Z][A-Z\d]*_[A-Z\d_]+) (env(ironment)? var(iable)? )?(is not set|must be set)'
    match: ["RuntimeError: DATABASE_URL is not set", "Error: The API_KEY environment variable must be set"]
    not_match: ["ReferenceError: MAX_SIZE is not defined", "    raise RuntimeError('API_KEY is not set')"]

  - means: service_down  # Node
    matches: '^[ \t]*(\[cause\]: )?\w*Error: connect ECONNREFUSED (?P<name>\S+)'
    match: ["Error: connect ECONNREFUSED 127.0.0.1:5432"]
    not_match: ["    expect(error.message).toBe('connect ECONNREFUSED 127.0.0.1:1')"]
  - means: service_down  # Python, Ruby and the JVM
    matches: '^(E +|Caused by: )?[\w.:]*(Error|Exception|ConnectionBad|NotEstablished): .*(Connection refused|Connect call failed|[Cc]an''t connect to (local )?(MySQL )?server|could not translate host name|Is the server running|Connection to \S+ refused|connection to server on socket)'
    match: ["ConnectionRefusedError: [Errno 111] Connection refused",
            "E   psycopg.OperationalError: connection to server at \"localhost\", port 5432 failed: Connection refused",
            "redis.exceptions.ConnectionError: Error 111 connecting to localhost:6379. Connection refused.",
            "django.db.utils.OperationalError: could not translate host name \"db\" to address"]
    not_match: ["AssertionFailed 'Connection refused'", "    except ConnectionRefusedError:",
                "WARNING retrying: Connection refused"]
  - means: service_down  # Go
    matches: '^(panic: |\d{4}/\d\d/\d\d ).*dial tcp (?P<name>\S+): connect: connection refused'
    match: ["panic: dial tcp 127.0.0.1:5432: connect: connection refused"]
    not_match: ["    a_test.go:9: want dial tcp 127.0.0.1:1: connect: connection refused"]
  - means: service_down
    matches: '^(docker: |Error: (P1001: )?)?(Cannot connect to the (?P<name>Docker) daemon|Could not find a working container runtime|Can''t reach database server)'
    match: ["Cannot connect to the Docker daemon at unix:///var/run/docker.sock.",
            "Error: Could not find a working container runtime strategy",
            "Error: P1001: Can't reach database server at `localhost:5432`"]
    not_match: ["Connected to the Docker daemon"]
  - means: service_down  # A package registry or a git host, from uv, pip, npm, pnpm and git
    matches: '^[^\w\n]*((Caused by: |cause: )?dns error|WARNING: Retrying .*Failed to establish a new connection|npm (error|ERR!) code (ENOTFOUND|EAI_AGAIN|ECONNREFUSED)|ERR_PNPM_META_FETCH_FAIL|fatal: unable to access \S+ (Could not resolve host: (?P<name>\S+)|Failed to connect))'
    match: ["  Caused by: dns error", "  ├─▶ dns error", "npm error code EAI_AGAIN",
            "WARNING: Retrying (Retry(total=0)) after 'Failed to establish a new connection'",
            " ERR_PNPM_META_FETCH_FAIL  GET https://example.com/a failed",
            "    fatal: unable to access 'https://example.com/a/': Could not resolve host: example.com"]
    not_match: ["npm error code ELIFECYCLE", "fatal: unable to access '.git/config': Permission denied"]

# They are tried in this order.
repairs:
  - {language: python, file: uv.lock, prefix: uv run}
  - {language: python, file: poetry.lock, prefix: poetry run}
  - {language: python, file: pdm.lock, prefix: pdm run}
  - {language: python, file: Pipfile, prefix: pipenv run}
  - {language: python, file: .venv/bin/python, module_prefix: .venv/bin/python -m}
  - {language: python, file: venv/bin/python, module_prefix: venv/bin/python -m}
  - {language: python, module_prefix: python -m}
  - {language: python, module_prefix: python3 -m}
  - {language: python, file: uv.lock, prefix: uv run, set_up: "uv sync --inexact --frozen --group {group}"}
  - {language: python, file: uv.lock, prefix: uv run, set_up: "uv sync --inexact --frozen --extra {extra}"}
  - {language: python, file: poetry.lock, prefix: poetry run, set_up: "poetry install --with {group}"}
  - {language: python, file: poetry.lock, prefix: poetry run, set_up: "poetry install --extras {extra}"}
  - {language: python, file: pdm.lock, prefix: pdm run, set_up: "pdm install --frozen-lockfile --group {group}"}
  - {language: python, file: pdm.lock, prefix: pdm run, set_up: "pdm install --frozen-lockfile --group {extra}"}
  - {language: python, file: .venv/bin/pip, set_up: ".venv/bin/pip install -e '.[{extra}]'",
     module_prefix: .venv/bin/python -m}
  - {language: javascript, file: pnpm-lock.yaml, prefix: pnpm exec}
  - {language: javascript, file: yarn.lock, prefix: yarn run}
  - {language: javascript, file: bun.lock, prefix: bun run}
  - {language: javascript, file: node_modules/.package-lock.json, prefix: npx --no-install}
  - {language: ruby, file: Gemfile, prefix: bundle exec}
  - {language: php, file: composer.json, prefix: composer exec --}

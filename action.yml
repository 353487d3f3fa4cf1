name: agentteam check
description: Installs agentteam, and checks that the repository's agents load and say only what is true.

inputs:
  path:
    description: A folder in the repository to check.
    default: "."
  allow-pending:
    description: With false, the check also fails while `agentteam update` has something to change.
    default: "true"
  strict:
    description: Fail on warnings too.
    default: "false"
  upstream:
    description: Also ask each library's source for a newer version.
    default: "false"
  check:
    description: With false, agentteam is only installed, for the steps that follow.
    default: "true"
  python:
    description: The Python to install agentteam with. It must be 3.11 or later.
    default: python3

runs:
  using: composite
  # Inputs reach the shell only as variables, so that no value can be run as a command.
  steps:
    - name: Install agentteam
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      # It installs this action's own revision. Only the command goes on PATH, and not its Python.
      run: |
        home="$RUNNER_TEMP/agentteam"
        "$PYTHON" -I -m venv "$home/venv"
        "$home/venv/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
        mkdir -p "$home/bin"
        ln -sf "$home/venv/bin/agentteam" "$home/bin/agentteam"
        echo "$home/bin" >> "$GITHUB_PATH"

    - name: Check the agents
      shell: bash
      env:
        CHECK: ${{ inputs.check }}
        FOLDER: ${{ inputs.path }}
        ALLOW_PENDING: ${{ inputs.allow-pending }}
        STRICT: ${{ inputs.strict }}
        UPSTREAM: ${{ inputs.upstream }}
      run: |
        is_on() {
          case "$2" in
            true) return 0 ;;
            false) return 1 ;;
            *) echo "::error::The input '$1' must be true or false."; exit 2 ;;
          esac
        }
        flags=(--format github)
        if is_on allow-pending "$ALLOW_PENDING"; then flags+=(--allow-pending); fi
        if is_on strict "$STRICT"; then flags+=(--strict); fi
        if is_on upstream "$UPSTREAM"; then flags+=(--upstream); fi
        if is_on check "$CHECK"; then agentteam check "${flags[@]}" -- "$FOLDER"; fi

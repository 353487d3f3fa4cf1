import subprocess

import pytest


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("up", "update"),
        ("init --wi", "--with --without"),
        ("init --yes --with te", "tester test-runner"),
        ("check --format ''", "text json github"),
        ("init --client co", "codex copilot"),
        ("roles --show cod", "coder"),
        ("workflows --show qu", "quick"),
        ("export ''", "plugin"),
        ("init ''", ""),
    ],
)
def test_bash_completes(cli, typed, offered):
    script = cli("completion", "bash").out
    script += f"COMP_WORDS=(agentteam {typed}); COMP_CWORD={len(typed.split())}\n"
    script += '_agentteam; echo "${COMPREPLY[*]}"'
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == offered


def test_fish_is_told_a_flag_s_values(cli):
    assert (
        "'__fish_seen_subcommand_from update' -l resolve -x -a 'mine new'"
        in cli("completion", "fish").out
    )


def test_zsh_starts_its_completion_system_before_it_registers(cli):
    script = cli("completion", "zsh").out
    assert (
        script.index("&& compinit") < script.index("&& bashcompinit") < script.index("complete -o")
    )

import subprocess

import pytest


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("up", "update"),
        ("init --wi", "--with --without"),
        ("init --yes --with te", "tester test-runner"),
        ("check --format ''", "text json github"),
        ("export ''", "plugin"),
        ("init ''", ""),
    ],
)
def test_bash_completes(cli, typed, offered):
    ask = f'COMP_WORDS=(agentteam {typed}); COMP_CWORD={len(typed.split())}; _agentteam; echo "${{COMPREPLY[*]}}"'
    script = cli("completion", "bash").out + ask
    assert (
        subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.strip()
        == offered
    )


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

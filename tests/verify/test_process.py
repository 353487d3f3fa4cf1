"""Real processes that hang, flood, or leave children behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from agentteam.verify import logs, process
from agentteam.verify.logs import KEPT_BYTES, LogFolder, end_of_log
from agentteam.verify.process import run_in_shell

CHILD = "sleep 300 & echo $! > child.pid"


def run(folder, command, timeout=60):
    return run_in_shell(command, folder, os.environ, timeout, folder / "log")


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid_file):
    pid = pid_file.read_text().strip()
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    is_gone = not state.strip()
    is_zombie = state.strip().startswith("Z")
    return is_gone or is_zombie


def test_input_is_closed_and_both_streams_are_logged(tmp_path):
    assert run(tmp_path, "cat; echo out; echo err >&2; exit 3") == 3
    assert (tmp_path / "log").read_text() == "out\nerr\n"


def test_a_hang_is_ended_even_if_it_ignores_the_request(tmp_path):
    assert run(tmp_path, f"trap '' TERM; {CHILD}; wait", timeout=1) is None
    wait_until(lambda: has_ended(tmp_path / "child.pid"))


def test_a_child_that_outlives_its_parent_is_ended(tmp_path):
    assert run(tmp_path, CHILD) == 0
    wait_until(lambda: has_ended(tmp_path / "child.pid"))


def test_a_signal_that_comes_while_the_command_starts_ends_it(tmp_path, monkeypatch):
    pid_file = tmp_path / "child.pid"
    start = process._start

    def start_and_be_signalled(*arguments):
        started = start(*arguments)
        wait_until(lambda: pid_file.exists() and pid_file.read_text())
        signal.raise_signal(signal.SIGTERM)
        return started

    monkeypatch.setattr(process, "_start", start_and_be_signalled)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, f"{CHILD}; wait")
    wait_until(lambda: has_ended(pid_file))


def test_a_daemon_that_holds_the_pipe_is_not_waited_for(tmp_path):
    start = "import subprocess as s; print(s.Popen(['sleep', '300'], start_new_session=True).pid)"
    try:
        assert run(tmp_path, f'{sys.executable} -c "{start}"') == 0
    finally:
        os.kill(int((tmp_path / "log").read_text()), signal.SIGKILL)


def test_a_flood_keeps_its_start_and_its_end(tmp_path):
    assert run(tmp_path, "echo first; head -c 30000000 /dev/zero; echo; echo last") == 0
    kept = (tmp_path / "log").read_bytes()
    assert len(kept) < 2 * KEPT_BYTES + 100
    assert kept.startswith(b"first\n")
    assert b"[agentteam left out 28,000,012 bytes]" in kept
    assert end_of_log(tmp_path / "log", 2) == ["\ufffd" * logs.MAX_LINE_LENGTH + "…", "last"]


def test_an_endless_flood_times_out(tmp_path):
    assert run(tmp_path, "yes", timeout=0.3) is None


def test_the_end_of_a_log_is_inert(tmp_path):
    (tmp_path / "log").write_bytes(
        b"\x1b[31mred\x1b[0m\r\n10%\r100%\n\x1b]0;title\x07\x1bc\xff\n\n"
    )
    assert end_of_log(tmp_path / "log", 9) == ["red", "100%", "\ufffdc\ufffd"]


def test_old_logs_are_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "KEPT_LOG_FOLDERS", 2)
    for _ in range(4):
        newest = tmp_path / LogFolder(tmp_path).new_log("../make test")
    assert newest.name == "01-make-test.log"
    assert len(list(newest.parents[1].iterdir())) == 2


@pytest.mark.parametrize(
    ("number", "flags"), [(signal.SIGINT, []), (signal.SIGTERM, []), (signal.SIGHUP, ["--fresh"])]
)
def test_a_signal_ends_the_check_and_leaves_no_pass(project, tmp_path, number, flags):
    pid_file = tmp_path / "child.pid"
    root = project("true", f"pwd > {tmp_path}/folder; sleep 300 & echo $! > {pid_file}; wait")
    command = [sys.executable, "-Pm", "agentteam", "verify", root, "--yes", *flags]
    # A test run that was started in the background hands on ignored signals.
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as verify:
        wait_until(lambda: pid_file.exists() and pid_file.read_text())
        verify.send_signal(number)
    assert verify.returncode == 130
    wait_until(lambda: has_ended(pid_file))
    if flags:
        assert not Path((tmp_path / "folder").read_text().strip()).exists()
    else:
        (record,) = (root / ".agentteam/runs/verify/results").iterdir()
        assert '"finished": false' in record.read_text()

"""The installed command as a process, with a pseudo-terminal where a test wants one."""

import os
import pty
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("gitops-accel"))
PATIENCE = 60


def environment(**changes):
    inherited = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "PYTHONUNBUFFERED")}
    return inherited | {"TERM": "xterm"} | changes


class Terminal:
    def __init__(self, master, process):
        self.master, self.process, self.screen = master, process, ""

    def read(self, until=None):
        """Up to the text `until`, or to the end."""
        deadline = time.monotonic() + PATIENCE
        while until is None or until not in self.screen:
            assert select.select([self.master], [], [], max(0, deadline - time.monotonic()))[0], self.screen
            data = b""
            with suppress(OSError):
                data = os.read(self.master, 65536)
            if not data:
                assert until is None, self.screen
                self.process.wait(PATIENCE)
                break
            self.screen += data.decode(errors="replace")
        return self.screen

    def interrupt(self):
        """As Ctrl-C does: the whole group gets the signal."""
        os.killpg(self.process.pid, signal.SIGINT)


@contextmanager
def on_terminal(*command, cwd, streams=("stdout", "stderr"), **variables):
    master, slave = pty.openpty()
    ends = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    ends |= dict.fromkeys(streams, slave)

    def hear_interrupts():
        # A shell starts a background job with them ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    options = {"cwd": cwd, "env": environment(**variables), "start_new_session": True, "preexec_fn": hear_interrupts}
    with subprocess.Popen(command, text=True, **ends, **options) as process:
        os.close(slave)
        try:
            yield Terminal(master, process)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            os.close(master)

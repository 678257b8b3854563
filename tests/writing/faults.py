"""Real processes that are killed, or find the disk full, at their Nth change to the file system."""

import errno
import mmap
import os
import shutil
import signal
import stat
import traceback
from pathlib import Path

_CALLS = ("open", "mkdir", "link", "replace", "fsync", "fchmod", "unlink", "remove", "rmdir")
_TAKE_SPACE = ("open", "mkdir", "link")
KILLED = -signal.SIGKILL


def start(job):
    """`job` returns the exit code. Its process group holds only itself and its workers."""
    if child := os.fork():
        return child
    code = 99
    try:
        os.setpgid(0, 0)
        code = job()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)


def finish(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def on_each_change(act):
    """For a child. `act(call, arguments)` comes before each, and as `write` once a new file has some bytes."""

    def wrapped(name, real):
        def call(*arguments, **options):
            if name == "open" and not arguments[1] & os.O_CREAT:
                return real(*arguments, **options)
            act(name, arguments)
            result = real(*arguments, **options)
            if name == "open":
                os.pwrite(result, b"half", 0)
                act("write", arguments)
                os.ftruncate(result, 0)
            return result

        return call

    for name in _CALLS:
        setattr(os, name, wrapped(name, getattr(os, name)))


def interrupted(job, fault, step):
    """The exit code, or None if the job ended before that step. A disk that is `full` stays so."""
    # Shared with the job's workers.
    count = memoryview(mmap.mmap(-1, 4)).cast("i")

    def act(name, _):
        if fault == "full" and name in ("unlink", "remove", "rmdir", "fchmod"):
            return
        count[0] = (now := count[0]) + 1
        if fault == "kill" and now >= step:
            os.killpg(os.getpgrp(), signal.SIGKILL)
        if now == step or (now > step and name in _TAKE_SPACE):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    code = finish(start(lambda: on_each_change(act) or job()))
    return code if count[0] > step else None


def killed_before(job, name):
    """It dies where it would put the file of that name in place."""

    def act(call, arguments):
        if call == "replace" and arguments[1].endswith(name):
            os.kill(os.getpid(), signal.SIGKILL)

    assert finish(start(lambda: on_each_change(act) or job())) == KILLED


def snapshot(folder):
    """Each file's bytes and whether it can be run; None for a folder."""
    return {
        str(path.relative_to(folder)): None
        if path.is_dir()
        else (path.read_bytes(), path.stat().st_mode & stat.S_IXUSR)
        for path in Path(folder).rglob("*")
    }


def restore(folder, state):
    for path in Path(folder).iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, file in sorted(state.items()):
        if file is None:
            Path(folder, name).mkdir()
        else:
            Path(folder, name).write_bytes(file[0])
            Path(folder, name).chmod(0o755 if file[1] else 0o644)

"""Time and memory of whole processes. Linux only: it reads /proc and sets affinity."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

OURS = str(Path(sys.executable).with_name("gitops-accel"))
BUILDERS = ("kustomize", "kubectl", "helm")
SHIM = """#!/usr/bin/env bash
start=$EPOCHREALTIME
{program} "$@"
status=$?
echo "$start $EPOCHREALTIME" >> "$BUILDER_TIMES"
exit $status
"""


class Command(NamedTuple):
    words: list
    folder: Path
    one_core: bool = False
    # Exit 1 means findings, in both tools.
    codes: tuple = (0, 1)
    # Called before each run, and not timed.
    prepare: object = None


class Timing(NamedTuple):
    wall: float
    cpu: float
    in_builders: float
    # The wall time less that inside kustomize or helm.
    own: float


class Meter:
    def __init__(self, scratch, runs):
        self.runs, self.scratch, self.shims = runs, scratch, scratch / "shims"
        self.shims.mkdir()
        self.builders = [name for name in BUILDERS if shutil.which(name)]
        for name in self.builders:
            (self.shims / name).write_text(SHIM.format(program=shlex.quote(shutil.which(name))))
            (self.shims / name).chmod(0o755)

    def medians(self, *commands, runs=None):
        """The commands take turns, so that a busy spell slows them all."""
        rounds = [[self.run(command)[0] for command in commands] for _ in range(runs or self.runs)]
        return [Timing(*map(median, zip(*timings, strict=True))) for timings in zip(*rounds, strict=True)]

    def run(self, command):
        """Its timing, and what it printed."""
        with self._private_folder(command) as folder:
            start = time.perf_counter()
            process = self._start(command, folder)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            printed = _printed(process, command, folder)
            inside = _covered(folder / "times")
            return Timing(wall, usage.ru_utime + usage.ru_stime, inside, wall - inside), printed

    def peak_megabytes(self, command):
        """The highest sum of PSS over the process and its forks. Sampling takes time, so this is a run of its own."""
        with self._private_folder(command) as folder:
            process, peak = self._start(command, folder), 0
            while process.poll() is None:
                peak = max(peak, _family_pss(process.pid, _program(process.pid)))
                time.sleep(0.004)
            _printed(process, command, folder)
            return peak * 1024 / 1e6

    @contextmanager
    def _private_folder(self, command):
        if command.prepare:
            command.prepare()
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            (Path(folder) / "times").touch()
            yield Path(folder)

    def _start(self, command, folder):
        environment = os.environ | {
            "XDG_CACHE_HOME": str(folder / "cache"),
            "BUILDER_TIMES": str(folder / "times"),
            "PATH": f"{self.shims}{os.pathsep}{os.environ['PATH']}",
        }
        pin = partial(os.sched_setaffinity, 0, {min(os.sched_getaffinity(0))}) if command.one_core else None
        with open(folder / "out", "w") as out, open(folder / "err", "w") as err:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
            return subprocess.Popen(command.words, cwd=command.folder, env=environment, preexec_fn=pin, **streams)


def run_git(folder, *words):
    who = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *who, *words], cwd=folder, env=environment, check=True, capture_output=True)


def _printed(process, command, folder):
    printed = (folder / "out").read_text() + (folder / "err").read_text()
    if process.returncode not in command.codes:
        raise SystemExit(f"{shlex.join(command.words[:6])} exited with {process.returncode}:\n{printed[-2000:]}")
    return printed


def _covered(log):
    """The time during which at least one builder ran."""
    lines = log.read_text().replace(",", ".").splitlines()
    total = reached = 0.0
    for start, end in sorted(tuple(map(float, line.split())) for line in lines):
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total


def _program(pid):
    with suppress(OSError):
        return os.readlink(f"/proc/{pid}/exe")


def _family_pss(pid, program):
    total = 0
    with suppress(OSError):
        if _program(pid) == program:
            lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
            total = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
            for listing in Path(f"/proc/{pid}/task").glob("*/children"):
                total += sum(_family_pss(child, program) for child in listing.read_text().split())
    return total

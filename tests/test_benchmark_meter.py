import sys

import pytest

from benchmarks.processes import Command, Meter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the meter reads /proc")


def test_memory_is_summed_over_forks(tmp_path):
    program = """
import os, time
ready, tell = os.pipe()
child = os.fork()
held = b"x" * 40_000_000
if child:
    os.write(tell, b"x")
    os.wait()
else:
    os.read(ready, 1)
    time.sleep(0.5)
"""
    assert 80 < Meter(tmp_path, 1).peak_megabytes(Command([sys.executable, "-c", program], tmp_path)) < 120


def test_builders_that_overlap_count_once(tmp_path):
    script = 'printf "1.0 3.0\\n2.0 2.5\\n2,5 4,0\\n9.0 10.0\\n" > "$BUILDER_TIMES"'
    assert Meter(tmp_path, 1).run(Command(["sh", "-c", script], tmp_path))[0].in_builders == 4


def test_a_run_that_could_not_work_is_not_timed(tmp_path):
    with pytest.raises(SystemExit, match="exited with 2:\nbroken"):
        Meter(tmp_path, 1).run(Command(["sh", "-c", "echo broken; exit 2"], tmp_path))

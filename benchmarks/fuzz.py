"""Fuzz our own parsers against the properties in fuzz_targets.py.

    python -m benchmarks.fuzz [TARGET...] [--seconds 10] [--seed 1]

Guided by coverage where atheris is installed (`pip install atheris`), else by hypothesis. It prints the shortest text
that it met for each way of failing, and exits with 1 if there is one.
"""

import argparse
import importlib
import importlib.util
import os
import re
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

LONGEST = 300
SECONDS_FOR_ONE = 20


def targets():
    return importlib.import_module("benchmarks.fuzz_targets").TARGETS


def trial(name, seconds):
    """A function that tries one text, and that ends the process with its figures once the time is up."""
    check, failures, runs = targets()[name].check, {}, 0
    end = time.process_time() + seconds

    def attempt(text):
        nonlocal runs
        runs += 1
        try:
            check(text)
        except Exception as problem:
            frame = traceback.extract_tb(problem.__traceback__)[-1]
            kind = f"{type(problem).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            failures[kind] = min(failures.get(kind, text), text, key=len)
        if time.process_time() > end:
            lines = (f"  {kind}: {text!a}" for kind, text in failures.items())
            print(f"{name}: {runs} texts, {len(failures)} ways to fail", *lines, sep="\n", flush=True)
            os._exit(bool(failures))

    return attempt


def with_atheris(name, seconds, seed, corpus):
    import atheris

    with atheris.instrument_imports(include=["gitops_accel"]):
        examples = targets()[name].examples
    for number, example in enumerate(examples):
        Path(corpus, str(number)).write_bytes(example.encode())
    attempt = trial(name, seconds)
    flags = [f"-seed={seed}", f"-max_len={LONGEST}", f"-timeout={SECONDS_FOR_ONE}", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], corpus, *flags], lambda data: attempt(data.decode(errors="ignore").replace("\0", "")))
    atheris.Fuzz()


def with_hypothesis(name, seconds, seed, _corpus):
    import hypothesis
    from hypothesis import strategies

    examples = targets()[name].examples
    tokens = strategies.sampled_from(sorted({token for text in examples for token in re.findall(r"\w+|\W", text)}))
    inserted = strategies.lists(tokens | strategies.characters(codec="utf-8", min_codepoint=1), max_size=8)
    cuts = strategies.integers(0, max(map(len, examples)))
    attempt = trial(name, seconds)

    @hypothesis.seed(seed)
    @hypothesis.settings(max_examples=10**9, deadline=None, database=None)
    @hypothesis.given(strategies.sampled_from(examples), cuts, inserted, cuts)
    def spliced(example, keep, middle, resume):
        attempt(example[:keep] + "".join(middle) + example[resume:])

    spliced()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="TARGET")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU time for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--corpus", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    engine = with_atheris if importlib.util.find_spec("atheris") else with_hypothesis
    if arguments.corpus:
        return engine(arguments.names[0], arguments.seconds, arguments.seed, arguments.corpus)
    if unknown := set(arguments.names) - set(targets()):
        parser.error(f"no target {', '.join(sorted(unknown))}; there are {', '.join(targets())}")
    print(f"{engine.__name__.replace('_', ' ')}, seed {arguments.seed}", flush=True)
    failed = False
    # libFuzzer runs once in a process.
    for name in arguments.names or targets():
        with tempfile.TemporaryDirectory() as corpus:
            flags = [f"--seconds={arguments.seconds}", f"--seed={arguments.seed}", f"--corpus={corpus}"]
            done = subprocess.run([sys.executable, "-m", "benchmarks.fuzz", name, *flags], capture_output=True)
        print((done.stdout or done.stderr[-3000:]).decode(errors="replace"), end="", flush=True)
        failed = failed or done.returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

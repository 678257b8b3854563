"""Hold the hook against a whole run on each rule's example, with every document in a file of its own.

    python -m benchmarks.hook_examples [--seed 1] [--count 1000]

The right example is committed and the wrong one is the change. The hook must then give the whole run's errors and
warnings, and for each file alone those in that file. It exits with 1 if it misses or adds one.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.support import ROOT, load, run, write

AUTHOR = ("-c", "user.name=test", "-c", "user.email=test@example.com")


def examples():
    for path in sorted(ROOT.glob("gitops_accel/**/rules.yaml")):
        for rule, entry in load(path)[0].items():
            if "\n---\n" in entry.get("wrong", "") and not entry.keys() & {"files", "nodes", "kubeVersion"}:
                yield rule, entry


def split(text):
    return {f"part-{number}/a.yaml": part for number, part in enumerate(re.split(r"(?m)^---\n", text))}


def found(folder, *arguments):
    result = run("validate", *arguments, "--format", "json", cwd=folder)
    items = json.loads(result.out)["findings"]
    return {(item["path"], item["line"], item["rule"]) for item in items if item["severity"] != "note"}


def commit(folder):
    for arguments in (("init", "-q"), ("add", "."), (*AUTHOR, "commit", "-qm", "Example", "--allow-empty")):
        subprocess.run(["git", *arguments], cwd=folder, check=True)


def comparisons(entry, temporary):
    """Pairs of what the hook shows and what it should."""
    folder, flags, right = Path(temporary, "repository"), [], entry["wrong"]
    if "spec" in entry:
        write(temporary, {"spec.yaml": entry["spec"]})
        flags = ["--spec", Path(temporary, "spec.yaml")]
    for old, new in entry["fix"].items():
        right = right.replace(old, new)
    before, after = split(right), split(entry["wrong"])
    write(folder, before)
    commit(folder)
    known = found(folder, ".", *flags)
    for name in before.keys() - after.keys():
        (folder / name).unlink()
    write(folder, after)
    whole, changed = found(folder, ".", *flags), [name for name in after if after[name] != before.get(name)]
    yield (
        found(folder, "--changed", *changed, *flags),
        {item for item in whole if item[0] in changed or item not in known},
    )
    commit(folder)
    for name in after:
        yield found(folder, "--changed", name, *flags), {item for item in whole if item[0] == name}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    arguments = parser.parse_args()
    chosen = list(examples())
    chosen = Random(arguments.seed).sample(chosen, min(arguments.count, len(chosen)))
    differing = 0
    for rule, entry in chosen:
        with tempfile.TemporaryDirectory() as temporary:
            pairs = list(comparisons(entry, temporary))
        missed = {item for shown, expected in pairs for item in expected - shown}
        extra = {item for shown, expected in pairs for item in shown - expected}
        if missed or extra:
            differing += 1
            print(f"{rule}: missed {sorted(missed)}, extra {sorted(extra)}", flush=True)
    print(f"{len(chosen) - differing} of {len(chosen)} examples agree")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())

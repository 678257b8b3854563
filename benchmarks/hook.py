"""Time the hook on seeded changes to a Git repository, and hold its findings against a whole run's.

    python -m benchmarks.hook REPOSITORY [--seed 1] [--changes 20] [--files 3] [--harmless] [--no-oracle]

Each change edits a few files of a temporary copy. The hook agrees if it reports exactly the whole run's errors and
warnings in those files, and those elsewhere that the whole run did not have before. It exits with 1 if one differs.
Times are CPU seconds of whole processes, with Git's, kustomize's and helm's. "Alone" is the same files outside Git.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.processes import run_git
from gitops_accel.source.discovery import is_found_in_folders

PROGRAM = "import sys; from gitops_accel.cli.main import main; sys.exit(main())"
COMMAND = [sys.executable, "-P", "-c", PROGRAM, "validate"]
HARMLESS = [(r"\A", "# Reviewed.\n"), (r"(?m)^( +(?:- )?(?:image: \S+:|tag: v?))(\d)", r"\g<1>1\2")]
MISTAKES = [
    (r"(?m)^(metadata:\n +name: [\w.-]+)$", r"\1-x"),
    (r"(?m)^( +(?:- )?\w*[nN]ame: [a-z][\w.-]*)$", r"\1-x"),
    (r"(?m)^( *\w*[nN]amespace: [\w-]+)$", r"\1-x"),
    (r"(?m)^( +(?:- )?path: [\w./-]+)$", r"\1x"),
    (r"(?m)^( *- [\w./-]+)(\.yaml)$", r"\1x\2"),
    (r"(?m)^( *- [\w./-]+\.yaml)\n", ""),
    (r"(?m)^( +\w+)\w:", r"\1:"),
    (r"(?m)(: \"?)(\d+\"?)$", r"\g<1>99\2"),
    (r"(?m): (?:true|false)$", ": maybe"),
]


def edited(text, edits, random):
    """One edit at one of its places, or a comment where none applies."""
    order = [*random.sample(edits, len(edits)), HARMLESS[0]]
    pattern, replacement = next(edit for edit in order if re.search(edit[0], text))
    match = random.choice(list(re.finditer(pattern, text)))
    return text[: match.start()] + match.expand(replacement) + text[match.end() :]


def validate(folder, *arguments):
    before = os.times()
    done = subprocess.run([*COMMAND, *arguments, "--format", "json"], cwd=folder, capture_output=True, text=True)
    after = os.times()
    assert done.returncode in (0, 1), done.stderr
    items = [item for item in json.loads(done.stdout)["findings"] if item["severity"] != "note"]
    seconds = sum(after[2:4]) - sum(before[2:4])
    return {(item["path"], item["line"], item["rule"], item["severity"]) for item in items}, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repository")
    for flag, default in (("--seed", 1), ("--changes", 20), ("--files", 3)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--harmless", action="store_true", help="add comments and raise image tags")
    parser.add_argument("--no-oracle", action="store_true", help="make no whole runs")
    arguments = parser.parse_args()
    random, times, alone, differing, elsewhere = Random(arguments.seed), [], [], 0, 0
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(shutil.copytree(arguments.repository, Path(temporary, "copy"), symlinks=True))
        if not (top / ".git").exists():
            for words in ("init", "add --all", "commit --message Before"):
                run_git(top, *words.split())
        run_git(top, "status")
        listed = subprocess.check_output(["git", "ls-files", "-z", "*.yaml"], cwd=top, text=True).split("\0")
        names = [name for name in listed if name and is_found_in_folders(name)]
        known = set() if arguments.no_oracle else validate(top, ".")[0]
        for _ in range(arguments.changes):
            texts = {name: (top / name).read_text() for name in random.sample(names, arguments.files)}
            for name, text in texts.items():
                (top / name).write_text(edited(text, HARMLESS if arguments.harmless else MISTAKES, random))
            shown, seconds = validate(top, "--changed", *texts)
            times.append(seconds)
            if arguments.no_oracle:
                (top / ".git").rename(top / ".away")
                alone.append(validate(top, *texts)[1])
                (top / ".away").rename(top / ".git")
            else:
                expected = {item for item in validate(top, ".")[0] if item[0] in texts or item not in known}
                elsewhere += any(item[0] not in texts for item in expected)
                if shown != expected:
                    differing += 1
                    print(*texts, f"\n  missed {sorted(expected - shown)}\n  extra {sorted(shown - expected)}")
            for name, text in texts.items():
                (top / name).write_text(text)
    print(f"{len(names)} files; hook: median {median(times):.2f} s, most {max(times):.2f} s")
    if alone:
        print(f"alone: median {median(alone):.2f} s, most {max(alone):.2f} s")
    else:
        print(f"{len(times) - differing} of {len(times)} changes agree; {elsewhere} break another file")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())

"""Finds the real Kubernetes programs that `make tools` installs, and runs the command-line ones."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).resolve().parents[2]
CURRENT = "1.34"
TIED_TO_A_VERSION = {"kube-apiserver", "kube-scheduler"}


class MissingProgram(Exception):
    pass


def tools_folder():
    return Path(os.environ.get("GITOPS_ACCEL_TOOLS") or CHECKOUT / ".tools")


@cache
def find_program(name, version=CURRENT):
    """Look in the tools folder, then on PATH. Only the server and the scheduler must be of `version`."""
    tied = name in TIED_TO_A_VERSION
    found = shutil.which(name, path=tools_folder() / (version if tied else CURRENT) / "bin")
    if found:
        return found
    found = shutil.which(name)
    if found and (not tied or re.search(rf"\bv{re.escape(version)}\.", run(found, "--version").stdout)):
        return found
    wanted = f"{name} {version}" if tied else name
    raise MissingProgram(f"{wanted} is neither in {tools_folder()} nor on PATH; `make tools` installs it")


def run(*command, stdin=None):
    return subprocess.run([str(part) for part in command], input=stdin, capture_output=True, text=True, timeout=300)


def load_objects(text):
    return [document for document in yaml.load_all(text, Loader=yaml.CSafeLoader) if document]


def kustomize_build(folder):
    result = run(find_program("kustomize"), "build", folder)
    if result.returncode:
        raise RuntimeError(f"kustomize cannot build {folder}: {result.stderr}")
    return load_objects(result.stdout)

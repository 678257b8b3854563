"""For tests that install the project as a user does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
MIXED_SPEC = CHECKOUT / "fixtures" / "specs" / "mixed.yaml"
PIP = (sys.executable, "-m", "pip")
# pip reads this 0 as "build isolation: off". virtualenv need not copy pip, which is among the build tools.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "VIRTUALENV_NO_SEED": "1"}
IDENTITY = ("-c", "user.name=test", "-c", "user.email=test@example.com")


def call(*command, cwd, expect=0, **variables):
    """The command's output. It sees neither this checkout's modules nor the user's Git settings."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHONPATH"))}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "PIP_COMPILE": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    result = subprocess.run(command, cwd=cwd, env=environment | variables, capture_output=True, text=True, timeout=600)
    output = result.stdout + result.stderr
    assert result.returncode == expect, output
    return output


def git(*arguments, cwd, **options):
    return call("git", *IDENTITY, *arguments, cwd=cwd, **options)


def snapshot_repository(folder):
    """Make `folder` a repository that holds the working tree, uncommitted changes included."""
    shutil.copytree(CHECKOUT, folder, ignore=_ignored_by_git(), symlinks=True)
    git("init", cwd=folder)
    git("add", ".", cwd=folder)
    git("commit", "-m", "Snapshot", cwd=folder)
    return folder


def _ignored_by_git():
    return shutil.ignore_patterns(".git", *(line.strip("/") for line in (CHECKOUT / ".gitignore").read_text().split()))

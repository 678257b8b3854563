"""What the Git repository around a new spec says of its name and delivery."""

import os
import re
from typing import Any, NamedTuple

from gitops_accel.core.naming import bounded_name
from gitops_accel.pipeline.compiling.record import RECORD_FILE
from gitops_accel.source.discovery import git_output, git_root

_TOOL_MARKS = {"flux": r"toolkit\.fluxcd\.io/", "argocd": r"^kind: *(Application|ApplicationSet|AppProject) *$"}
# The name prefixes those of the delivery tool's objects.
_LONGEST_NAME = 30


class Checkout(NamedTuple):
    # The current folder, outside Git.
    root: str
    name: str
    url: str | None
    branch: str | None

    @property
    def tree(self) -> str:
        """The generated folder, from the root. Another's folder is not taken."""
        usual = os.path.join(self.root, "clusters", self.name)
        is_taken = os.path.lexists(usual) and not os.path.exists(os.path.join(usual, RECORD_FILE))
        return f"{'accelerators' if is_taken else 'clusters'}/{self.name}"

    def delivery(self, tool: str) -> dict[str, Any]:
        found = {"repoURL": self.url, "revision": self.branch} if tool != "helm" else {}
        return {"tool": tool} | {key: text for key, text in found.items() if text} | {"path": self.tree}

    def tools(self) -> list[str]:
        """The controllers whose objects it holds."""
        search = ("grep", "--untracked", "-lIE", "-e")
        return [tool for tool, mark in _TOOL_MARKS.items() if git_output(self.root, *search, mark, "*.yaml", "*.yml")]


def checkout_of(spec: str, name: str | None, url: str | None) -> Checkout:
    root = git_root(os.path.dirname(os.path.abspath(spec)))
    stem = os.path.splitext(os.path.basename(spec))[0]
    names = (stem if stem not in ("cluster", "spec") else "", os.path.basename(root or ""), "cluster")
    name = name or next(filter(None, (bounded_name(text, _LONGEST_NAME) for text in names)))
    if root is None:
        return Checkout(os.getcwd(), name, url, None)

    def git(*arguments: str) -> str:
        return git_output(root, *arguments).strip()

    remotes = git("remote").split()
    remote = "origin" if "origin" in remotes or not remotes else remotes[0]
    # Not `remote get-url`: an insteadOf rule may add a token, or name a mirror that only this machine reaches.
    url = url or clone_url(git("config", "--get", f"remote.{remote}.url"))
    default = git("symbolic-ref", "-q", f"refs/remotes/{remote}/HEAD").removeprefix(f"refs/remotes/{remote}/")
    branch = default or git("branch", "--show-current")
    return Checkout(root, name, url, branch if re.fullmatch(r"\w[\w./+@-]*", branch, re.ASCII) else None)


def clone_url(text: str) -> str | None:
    """The address as both Flux and Argo CD take it, without credentials. None for one that no cluster can clone."""
    scheme, is_url, rest = text.partition("://")
    if not is_url:
        if not (scp := re.fullmatch(r"((?:[^/@:]+@)?[^/@:]{2,}):/?([^:@]+)", text)):
            return None
        scheme, rest = "ssh", f"{scp[1]}/{scp[2]}"
    login, _, place = rest.rpartition("@")
    # Over HTTP, a token often stands in the user's place.
    user = login.partition(":")[0] if scheme == "ssh" else ""
    place = re.split("[?#]", place)[0]
    url = f"{scheme}://{user}@{place}" if user else f"{scheme}://{place}"
    return url if re.fullmatch(r"(https?|ssh)://[\w.~%+@:/\[\]-]+", url, re.ASCII) else None

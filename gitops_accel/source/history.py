"""A Git work tree, and what its files were at HEAD."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import chdir, contextmanager

from gitops_accel.source.discovery import git_output


class WorkTree:
    """All paths are absolute."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.files = self._paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")

    def _paths(self, *arguments: str) -> set[str]:
        return {os.path.join(self.root, name) for name in git_output(self.root, *arguments).split("\0") if name}

    def changes(self, named: Collection[str]) -> dict[str, str | None]:
        """The text at HEAD of each deleted file, and of each named one that differs. None for a new file."""
        committed = self._paths("ls-tree", "-rz", "--name-only", "HEAD")
        differing = self._paths("diff-index", "-z", "--name-only", "--no-renames", "HEAD") & committed
        old: dict[str, str | None] = {path: None for path in named if path not in committed}
        for path in differing:
            if not os.path.lexists(path) or path in named:
                text = git_output(self.root, "cat-file", "blob", f"HEAD:{os.path.relpath(path, self.root)}")
                if not os.path.lexists(path) or text != text_of(path):
                    old[path] = text
        return old

    @contextmanager
    def reverted(self, old: Mapping[str, str | None]) -> Iterator[str]:
        """Work in a temporary likeness of the tree in which these changes are undone. It yields that root."""
        import tempfile

        touched = {folder for path in (*old, os.path.join(os.getcwd(), "")) for folder in self._folders_of(path)}
        with tempfile.TemporaryDirectory() as temporary:
            top = os.path.realpath(temporary)
            # Real folders, because a walk does not follow links to folders.
            for folder in touched.union(*map(self._folders_of, self.files)):
                os.makedirs(top + folder.removeprefix(self.root), exist_ok=True)
            for path in (self.files | {os.path.join(self.root, ".git")}) - old.keys() - touched:
                if not os.path.lexists(link := top + path.removeprefix(self.root)):
                    os.symlink(path, link)
            for path, text in old.items():
                if text is not None and not os.path.lexists(copy := top + path.removeprefix(self.root)):
                    with open(copy, "wb") as file:
                        file.write(os.fsencode(text))
            with chdir(top + os.getcwd().removeprefix(self.root)):
                yield top

    def _folders_of(self, path: str) -> Iterator[str]:
        while len(path := os.path.dirname(path)) > len(self.root):
            yield path


def text_of(path: str) -> str:
    """Empty where the file cannot be read."""
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""

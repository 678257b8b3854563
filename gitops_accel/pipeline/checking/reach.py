"""What a run saw, and so where the absence of a finding means something."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from gitops_accel.core.naming import GENERATED_MARK, MARKER
from gitops_accel.pipeline.changes.change import SELF_EVIDENT
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.pipeline.rule_index import rules_in
from gitops_accel.source.discovery import find_files, git_output, git_root, is_found_in_folders
from gitops_accel.source.document import STDIN, Source, Unreadable, read_file
from gitops_accel.source.history import text_of
from gitops_accel.source.kustomizations import FILE_NAMES, Kustomizations
from gitops_accel.source.templating import as_template
from gitops_accel.spec.config import Config
from gitops_accel.spec.fleet import is_under

# The rules of these folders give the same findings with a cluster model as without, but for those below.
_MODEL_FREE_FOLDERS = ("source", "rules/builtin", "rules/server", "rules/custom", "rules/helm", "rules/wiring")
_BY_VERSION = frozenset({"api-version-not-served", "deprecated-api-version", "argocd-too-new", "flux-api-version"})
# These depend on the folder that `generate` is given.
_GENERATE_FOLDERS = ("pipeline/compiling", "delivery")
# Reasons for "unchecked" that are the same in every run.
_NO_GAP = ("Helm values", "not a Kubernetes object", "a Helm chart's metadata", "the file is empty")
_UNBUILT = ("a kustomization:", "kustomize could not", "built without")
_OVERLAY_KEYS = frozenset({"pools", "accelerators", "addons", "delivery"})


class Texts:
    """The files that findings point into, by path, read when they are first needed."""

    def __init__(self, sources: Sequence[Source] = ()) -> None:
        self._read: dict[str, Source | None] = {os.path.abspath(source.path): source for source in sources}
        self._checked: dict[str, Source | None] = {}

    def get(self, path: str) -> Source | None:
        if (whole := os.path.abspath(path)) not in self._read:
            self._read[whole] = None
            with suppress(Unreadable):
                self._read[whole] = read_file(path) if path != STDIN and os.path.isfile(path) else None
        return self._read[whole]

    def as_checked(self, path: str) -> Source | None:
        """A template has its actions covered up."""
        if path not in self._checked:
            source = self.get(path)
            self._checked[path] = source and (as_template(source) or source)
        return self._checked[path]


class Reach:
    """`compiled` are the files of the config's specs that were compiled. All paths that it takes are absolute."""

    def __init__(
        self,
        paths: Sequence[str],
        sources: Sequence[Source],
        compiled: Sequence[str],
        verdict: Verdict,
        config: Config,
        has_model: Callable[[str], bool],
        lost_a_model: bool,
        is_as_configured: bool,
    ) -> None:
        self.texts = Texts(sources)
        self.has_model, self.lost_a_model = has_model, lost_a_model
        self.files = {os.path.abspath(path): path for path in (*compiled, *(source.path for source in sources))}
        self._paths, self._sources, self._verdict, self._config = paths, sources, verdict, config
        self._compiled = set(map(os.path.abspath, compiled))
        self._folders = frozenset(os.path.abspath(path) for path in paths if os.path.isdir(path))
        # The hook's run, which reads only what a search finds.
        is_change = not self._folders and (not paths or STDIN in paths or git_root(".") is not None)
        self.can_tell = is_as_configured and not (is_change or lost_a_model or config.findings)

    def walked(self, path: str) -> bool:
        """Whether the run would have found this file, were it there."""
        return is_under(path, self._folders)

    def excludes(self, path: str) -> bool:
        return self._config.excludes(path)

    @cached_property
    def is_whole(self) -> bool:
        """No file of the project was left out that could cause a finding in one that was read."""
        if not self.can_tell:
            return False
        start = min(self._folders or map(os.path.dirname, self.files), key=len, default=".")
        top = git_root(start) or start
        top = os.path.abspath(os.path.dirname(self._config.path) or ".") if self._config.path else top
        if is_under(top, self._folders):
            return True
        listing = git_output(top, "ls-files", "-z", "-co", "--exclude-standard") if git_root(top) else ""
        names = filter(is_found_in_folders, listing.split("\0")) if listing else find_files([top], lambda _: None)
        others = (os.path.join(top, name) for name in names)
        return not any(
            os.path.basename(path) in FILE_NAMES or _may_deploy(text_of(path))
            for path in others
            if path not in self.files and not self._config.excludes(path)
        )

    def would_show(self, rule: str, path: str) -> bool:
        """Whether a finding of this rule in this file would have come up, given the cluster model that it needs."""
        path = path.partition(GENERATED_MARK)[0]
        if not self.can_tell or path not in self.files or is_under(path, self._unbuilt):
            return False
        if self.is_spec(path):
            return path not in self._failed and rule not in rules_in(_GENERATE_FOLDERS) and self._has_its_overlays(path)
        return rule in SELF_EVIDENT or (self.is_whole and not self._has_unbuilt_deployer)

    def is_sure(self, rule: str, path: str) -> bool:
        """Whether no run with these settings would have such a finding, if this one has none."""
        needs_model = not self.is_spec(path) and self.needs_model(rule)
        return self.would_show(rule, path) and path not in self.gaps and (not needs_model or self.has_model(path))

    def needs_model(self, rule: str) -> bool:
        return rule in _BY_VERSION or rule not in rules_in(_MODEL_FREE_FOLDERS)

    def is_spec(self, path: str) -> bool:
        source = self.texts.get(path)
        return path in self._compiled or bool(source and any(MARKER in document for document in source.documents))

    @cached_property
    def gaps(self) -> set[str]:
        """Files that were checked only in part."""
        unchecked = (entry.path for entry in self._verdict.unchecked if not entry.reason.startswith(_NO_GAP))
        return {*map(os.path.abspath, unchecked), *self._loose_overlays}

    def _has_its_overlays(self, path: str) -> bool:
        return path in self._compiled or (self.is_whole and not self._loose_overlays)

    @cached_property
    def _loose_overlays(self) -> list[str]:
        return [
            os.path.abspath(source.path)
            for source in self._sources
            for document in source.documents
            if _OVERLAY_KEYS & document.mapping.keys() and "kind" not in document and MARKER not in document
        ]

    @cached_property
    def _failed(self) -> set[str]:
        """A spec's checks stop at the first stage that has an error, which may lie in any of its files."""
        has_failed = any(blame.state == "fatal" for blame in self._verdict.blame)
        return set(self.files) if has_failed else set()

    @cached_property
    def _not_built(self) -> list[str]:
        return [os.path.abspath(path) for path, reason in self._verdict.unchecked if reason.startswith(_UNBUILT)]

    @cached_property
    def _has_unbuilt_deployer(self) -> bool:
        return any(os.path.basename(path) not in FILE_NAMES for path in self._not_built)

    @cached_property
    def _unbuilt(self) -> frozenset[str]:
        """The files and folders of what kustomize or helm could not build, as when it is not on PATH."""
        unchecked = self._verdict.unchecked
        charts = {os.path.abspath(path) for path, reason in unchecked if "was not rendered" in reason}
        users = [
            os.path.abspath(source.path)
            for source in self._sources
            if any(os.path.basename(chart) in source.text for chart in charts)
            and ("HelmRelease" in source.text or "Application" in source.text)
        ]
        kustomizations, seen = Kustomizations(self._sources), set()

        def members(folder: str) -> Iterator[str]:
            if folder not in seen and (kustomization := kustomizations.in_folder(folder)):
                seen.add(folder)
                yield kustomization.path
                yield from filter(None, (patch.path for patch in kustomization.patches))
                for path in kustomization.members:
                    yield from members(path) if os.path.isdir(path) else [path]

        built = (path for start in self._not_built for path in members(os.path.dirname(start)))
        return frozenset({*charts, *users, *built})


def _may_deploy(text: str) -> bool:
    return "apiVersion" in text and "allocatable" not in text

"""The kube-schedulers among the workloads: their release, their arguments, and the config that they read."""

import re
from typing import NamedTuple

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.configs import SchedulerConfig
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Severity
from gitops_accel.core.images import Image

_PROGRAM = "kube-scheduler"


class Reader(NamedTuple):
    release: Version
    # False for a guess: a second scheduler's release may differ from the cluster's.
    known: bool = True
    # True for the Kubernetes project's own image, which has no plugin or flag added.
    stock: bool = False

    @property
    def severity(self) -> Severity:
        return "error" if self.known else "warning"

    @property
    def is_too_new(self) -> bool:
        """Whether it may have names that our lists lack."""
        return not self.release.within(None, FACTS["newestRun"])


class Word(NamedTuple):
    """One argument, which may be a part of a shell script."""

    text: str
    field: Field
    start: int = 0

    def span(self, start: int = 0, end: int | None = None) -> Span:
        return self.field.slice_span(self.start + start, self.start + (len(self.text) if end is None else end))


def reader_in(container: Field) -> Reader | None:
    """The kube-scheduler that a container runs, where its image's tag gives the release."""
    reference = container["image"].text or ""
    if _PROGRAM not in reference:
        return None
    image = Image.parse(reference)
    release = Version.parse(image.tag) if re.fullmatch(f"{_PROGRAM}(-amd64|-arm64)?", image.name) else None
    return Reader(release, stock=image.repository in FACTS["stockImages"]) if release and release.major == 1 else None


def reader_of(config: SchedulerConfig, context: Context) -> Reader:
    """The oldest scheduler that mounts a config, else the cluster's own."""
    readers = [
        reader
        for workload in (context.workloads if config.config_map else ())
        for container in workload.containers
        if (reader := reader_in(container))
        and any(
            config.config_map in context.named("ConfigMap", name.text, workload.owner.namespace)
            for name in workload.spec.find("volumes[].configMap.name")
        )
    ]
    return min(readers, default=Reader(context.kubernetes, known=config.config_map is None))


def arguments(container: Field) -> list[Word]:
    """The words that kube-scheduler itself gets, without those of a shell or a wrapper."""
    words = [Word(item.text or "", item) for key in ("command", "args") for item in container[key].elements()]
    in_shell = bool(words) and words[0].text.rpartition("/")[2] in ("sh", "bash")
    if in_shell:
        words = [
            Word(found[0], word.field, found.start())
            for word in words
            for found in re.finditer(r"(?<!\\)\n|[;|&<>#]|[^\s\\;|&<>]+", word.text)
        ]
    start = next((at + 1 for at, word in enumerate(words) if word.text.rpartition("/")[2] == _PROGRAM), None)
    if start is None:
        return [] if in_shell or container["command"].present else words
    ends = (at for at in range(start, len(words)) if in_shell and words[at].text in "\n;|&<>#")
    return words[start : next(ends, None)]


def flag_value(words: list[Word], flag: str) -> Word | None:
    """The last value given to a flag."""
    found = None
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word.text == flag:
            found = following
        elif word.text.startswith(f"{flag}="):
            found = Word(word.text[len(flag) + 1 :], word.field, word.start + len(flag) + 1)
    return found

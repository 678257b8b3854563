"""A cluster must run one Node Feature Discovery."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.addons.nfd import FACTS
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import ChartRelease

checks = Checks()


class _Copy(NamedTuple):
    source: str
    at: Field
    # The value that turns off a bundled copy.
    switch: str | None = None


@checks.whole
def runs_once(context: Context) -> Iterator[Finding]:
    copies = [copy for release in context.releases if (copy := _in_release(release))]
    if not copies:
        return
    copies += _masters(context)
    copies.sort(key=lambda copy: copy.switch is not None)
    if copies[0].switch and context.spec and context.cluster:
        pool = next((pool for pool in context.cluster.pools if "nfd" in pool.addons), None)
        if pool:
            copies.insert(0, _Copy("the spec's addon nfd", context.spec.field["pools"][pool.name]))
    first = copies[0]
    # Two releases of one chart may be alternatives.
    for copy in (copy for copy in copies if copy.source != first.source):
        yield warning(
            "nfd-installed-twice",
            copy.at,
            f"{copy.source} runs a second Node Feature Discovery, beside {first.source} at {first.at.span()}",
            f"set {copy.switch}: false, and give its tolerations and config to the other"
            if copy.switch
            else "keep one",
        )


def _in_release(release: ChartRelease) -> _Copy | None:
    facts = FACTS["charts"].get(release.chart)
    if not facts or (release.repository and facts.get("publisher", "") not in release.repository.lower()):
        return None
    own = release.values.follow(facts["under"])
    # A named instance is made to run beside another.
    if own.at("master.instance").value or own.at("master.enable").value is False:
        return None
    switches = [release.values.at(key) for key in facts["switches"]]
    given = next((switch for switch in switches if type(switch.value) is bool), None)
    if switches and given is not switches[0] and not release.complete:
        return None
    if not (given.value if given else facts["default"]):
        return None
    return _Copy(f"the chart {release.chart}", given or release.at, next(iter(facts["switches"]), None))


def _masters(context: Context) -> Iterator[_Copy]:
    for workload in context.workloads:
        for container in workload.containers if workload.owner.kind == "Deployment" else ():
            words = container["command"].texts + container["args"].texts
            if words[:1] == ["nfd-master"] and not any(word.lstrip("-").startswith("instance") for word in words):
                yield _Copy(str(workload.owner), container["command"])

"""What kube-scheduler demands of profiles, plugins and leader election once it has decoded its config."""

from collections.abc import Iterable, Iterator

from gitops_accel.addons.kube_scheduler.configs import SchedulerConfig
from gitops_accel.addons.kube_scheduler.extender_rules import VALUE
from gitops_accel.addons.kube_scheduler.layout import LAYOUT, allows
from gitops_accel.addons.kube_scheduler.programs import Reader
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, finding, warning
from gitops_accel.core.wording import closest, suggestion

_PROFILE = "scheduler-profile"
_PLUGIN = "scheduler-plugin"


def profile_findings(config: SchedulerConfig, reader: Reader) -> Iterator[Finding]:
    profiles = [profile for profile in config.root["profiles"].elements() if type(profile.value) is dict]
    yield from _repeats((profile["schedulerName"] for profile in profiles), "the profile")
    for profile in profiles:
        name = profile["schedulerName"]
        is_missing = not name.present and len(profiles) > 1 and not closest("schedulerName", map(str, profile.mapping))
        if name.value == "" or is_missing:
            hint = "set schedulerName: only a lone profile may leave it out"
            yield error(_PROFILE, name, "this profile has no schedulerName", hint)
        configured = profile.find("pluginConfig[].name")
        yield from _repeats(configured, "the pluginConfig of")
        for _, point in profile["plugins"].entries():
            yield from _repeats(point.find("enabled[].name"), "the plugin")
        yield from _queue_sort(profile, profiles[0])
        for field in profile.find("plugins.*.enabled[].name"):
            yield from _gone(field, config, reader) or _unknown(field, reader)
        for field in (*configured, *profile.find("plugins.*.disabled[].name")):
            yield from _without_effect(field)
    yield from _lock(config.root["leaderElection"], reader)


def _repeats(names: Iterable[Field], what: str) -> Iterator[Finding]:
    first: dict[str, Field] = {}
    for name in names:
        if name.text and (earlier := first.setdefault(name.text, name)) is not name:
            yield error(_PROFILE, name, f"{what} {name.text} is already at {earlier.span()}", "keep one of the two")


def _queue_sort(profile: Field, first: Field) -> Iterator[Finding]:
    own, common = (item.find("plugins.queueSort.enabled[].name") for item in (profile, first))
    if own and common and own[0].value != common[0].value:
        message = f"all profiles share one queue, which {common[0].value} sorts in the first"
        yield error(_PROFILE, own[0], message, "enable the same queueSort plugin in every profile")


def _gone(name: Field, config: SchedulerConfig, reader: Reader) -> list[Finding]:
    limits = LAYOUT["gonePlugins"].get(name.text)
    if limits is None or allows(limits, config, reader):
        return []
    message = f"kube-scheduler {reader.release} has no plugin {name.text} in {config.version}, and will not start"
    return [finding(reader.severity, _PLUGIN, name, message, f"use {limits['instead']}")]


def _unknown(name: Field, reader: Reader) -> Iterator[Finding]:
    """Any other build may have plugins of its own."""
    if not name.text or name.text in (*LAYOUT["plugins"], *LAYOUT["gonePlugins"]):
        return
    hint = suggestion(name.text, LAYOUT["plugins"], "run an image that was built with this plugin")
    if reader.stock and not reader.is_too_new:
        yield error(_PLUGIN, name, f"kube-scheduler {reader.release} has no plugin {name.text}", hint)
    elif closest(name.text, LAYOUT["plugins"]):
        yield warning(_PLUGIN, name, f"{name.text} is not one of kube-scheduler's own plugins", hint)


def _without_effect(name: Field) -> Iterator[Finding]:
    is_known = name.text in (*LAYOUT["plugins"], *LAYOUT["gonePlugins"])
    if name.text and not is_known and (meant := closest(name.text, LAYOUT["plugins"])):
        message = f"{name.text} is not one of kube-scheduler's own plugins, so this entry is ignored"
        yield warning(_PLUGIN, name, message, f"did you mean {meant}?")


def _lock(election: Field, reader: Reader) -> Iterator[Finding]:
    lock = election["resourceLock"]
    if election["leaderElect"].value is False or lock.text in (None, "", "leases"):
        return
    last = LAYOUT["resourceLocks"].get(lock.text)
    if last is None or not reader.release.within(None, last):
        message = f"kube-scheduler {reader.release} cannot elect a leader with the lock {lock.text}"
        yield finding(reader.severity, VALUE, lock, message, "use leases")

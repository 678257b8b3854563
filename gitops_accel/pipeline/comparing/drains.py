"""Whether nodes must be emptied as they pass from one pool to another, and when."""

from typing import NamedTuple

from gitops_accel.cluster.model import SIZES, Driver, Pool


class Drain(NamedTuple):
    reason: str
    # True where the change starts as the tree is applied. Otherwise it waits for a node's labels.
    at_apply: bool


def drain_between(old: Pool, new: Pool) -> Drain | None:
    if not old.accelerator:
        return None
    if not new.accelerator:
        return Drain(f"its devices are no longer served by {old.accelerator}", True)
    if old.accelerator != new.accelerator:
        reason = f"its devices pass from {old.accelerator} to {new.accelerator}, which does not know of those in use"
        return Drain(reason, True)
    drains = [drain for drain in (_for_devices(old, new), _for_driver(old, new)) if drain]
    return Drain("; ".join(drain.reason for drain in drains), any(d.at_apply for d in drains)) if drains else None


def devices_of(pool: Pool) -> list[str]:
    return [name for name in pool.allocatable if name not in (*SIZES, *pool.second_resources)]


def _for_devices(old: Pool, new: Pool) -> Drain | None:
    switches = [item for item in new.switches if old.labels.get(item.key) != new.labels.get(item.key)]
    switches = [item for item in switches if not item.early]
    is_set_anew = any(item.drain and item.key in new.labels for item in switches)
    if old.layout != new.layout and new.layout and (old.layout or is_set_anew):
        change = f"change from {old.layout} to {new.layout}" if old.layout else f"are set to {new.layout}"
        return Drain(f"its devices {change}, which cannot be done while they are in use", not switches)
    was, now = devices_of(old), devices_of(new)
    if bool(was) != bool(now):
        return Drain("its devices are allocated in another way, so those in use would count as free", True)
    if was and was[0] not in now and not switches:
        return Drain(f"its devices are renamed from {was[0]} to {now[0]}, so those in use would count as free", True)
    return None


def _for_driver(old: Pool, new: Pool) -> Drain | None:
    was, now = old.driver, new.driver
    if not (was and now) or (was.version, was.owner) == (now.version, now.owner):
        return None
    if not (was.owner and now.owner):
        has_switch = any(switch.early and switch in new.switches for switch in old.switches)
        return Drain(f"its driver passes from {_keeper(was)} to {_keeper(now)}", not has_switch)
    if was.version != now.version:
        reason = f"its driver changes from {was.version} to {now.version}"
    else:
        reason = f"its driver is reloaded as it passes from {was.owner} to {now.owner}"
    return Drain(reason, was.owner != now.owner and not was.hands_over)


def _keeper(driver: Driver) -> str:
    return "the operator" if driver.owner else "the nodes' image"

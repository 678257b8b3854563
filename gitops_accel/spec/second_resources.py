"""The devices that a pool has beside its accelerator: its `resources`, and those of its `plugins`."""

from collections.abc import Callable, Iterator

from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.spec import PoolSpec

_CONFLICT = "pool-resource-conflict"


def with_second_resources(pool: PoolSpec, own: Advertisement, plugins: Advertisement) -> Advertisement:
    """`plugins` is empty for a pool whose plugins are its accelerator."""
    stated = {name: count.integer for name, count in pool.field["resources"].entries() if count.integer}
    second = {name: count for name, count in {**stated, **plugins.resources}.items() if name not in own.resources}
    return own._replace(
        resources={**own.resources, **second},
        assigned_labels={**own.assigned_labels, **plugins.assigned_labels},
        discovered_labels={**own.discovered_labels, **plugins.discovered_labels},
        addons=tuple(dict.fromkeys((*own.addons, *plugins.addons))),
        second_resources=tuple(second),
    )


def check_second_resources(
    pool: PoolSpec, own: Advertisement, plugins: Advertisement, is_vendors: Callable[[str], bool]
) -> Iterator[Finding]:
    """`is_vendors` knows the names that the accelerator has under other settings, too."""
    for name in {**plugins.resources, **pool.field["resources"].mapping}:
        if name not in own.resources and not is_vendors(name):
            continue
        owner = f"{name} belongs to {pool.accelerator}, the accelerator of pool {pool.name}"
        if name in plugins.resources:
            message = f"{owner}, and one of its plugins advertises it too"
            yield error(_CONFLICT, pool.field["plugins"], message, "take that plugin off this pool")
        elif name in own.resources or pool.field["resources"][name].integer:
            hint = "remove it: its count follows from the pool's other settings"
            yield error(_CONFLICT, pool.field["resources"][name].key_span(), owner, hint)
    labels = {**own.discovered_labels, **own.assigned_labels}
    for key, value in {**plugins.discovered_labels, **plugins.assigned_labels}.items():
        if labels.get(key, value) != value:
            message = f"label {key} would be {labels[key]} for {pool.accelerator}, and {value} for a plugin"
            yield error(_CONFLICT, pool.field["plugins"], message, "remove the label from the plugin")

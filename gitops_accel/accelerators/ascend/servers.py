"""A pool's server type: its label, its chips, and the counts of them that suit one pod."""

from collections.abc import Iterator
from typing import Any

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import PoolSpec

_RULE = "ascend-server"
_VOLCANO = FACTS["volcano"]


def server_of(pool: PoolSpec) -> dict[str, Any]:
    """Empty where the pool does not say."""
    return dict(FACTS["servers"].get(pool.field["server"].text, {}))


def devices(pool: PoolSpec) -> int:
    return pool.field["devices"].integer or int(server_of(pool).get("devices", 0))


def server_label(pool: PoolSpec) -> dict[str, str]:
    return {_VOLCANO["selector"]: pool.field["server"].value} if server_of(pool) else {}


def legal_counts(server: str) -> list[int]:
    return list(_VOLCANO["policies"][_VOLCANO["bySelector"][server]]["counts"])


def check_server(pool: PoolSpec) -> Iterator[Finding]:
    if not (server := server_of(pool)):
        return
    name, model, policy = pool.field["server"].text, pool.field["model"], pool.field["policy"]
    if model.text not in (None, server["model"]):
        message = f"a server of type {name} has {server['model']} chips, not {model.text}"
        yield error(_RULE, model, message, f"set model to {server['model']}, or change server")
    elif devices(pool) > server["devices"] and not server.get("mayHaveMore"):
        message = f"a server of type {name} has {server['devices']} chips, not {devices(pool)}"
        yield error(_RULE, pool.field["devices"], message, "remove devices, or change server")
    elif policy.text and policy.text != server.get("policy", policy.text):
        message = f"the policy of a server of type {name} is {server['policy']}, not {policy.text}"
        yield warning(_RULE, policy, message, "remove policy, or change server")

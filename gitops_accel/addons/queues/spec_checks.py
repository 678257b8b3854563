"""The mistakes in `queues` that its schema cannot see."""

from collections.abc import Iterator
from fractions import Fraction

from gitops_accel.addons import kueue, volcano
from gitops_accel.addons.queues.shares import Share, Team, device_count, devices_of, metered, uses_dra
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.names import dns_label_problem, qualified_name_problem
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join, plural, suggestion

_INVALID = "invalid-spec"


def check_queues(spec: Spec, cluster: Cluster, teams: list[Team]) -> Iterator[Finding]:
    backend = spec.field.at("queues.backend").spelling
    yield from _settings(spec, backend)
    yield from _names(cluster, teams, backend)
    yield from _namespaces(spec, teams, backend)
    given: dict[str, list[tuple[Team, Share]]] = {}
    for team in teams:
        for share in team.shares:
            if problem := _share_problem(share, backend):
                yield error(_INVALID, share.field, *problem)
            else:
                given.setdefault(share.pool.name, []).append((team, share))
    for shares in given.values():
        yield from _within_pool(shares, spec)
    if backend != "kueue":
        yield from _told_apart(cluster, teams, backend)


def _settings(spec: Spec, backend: str) -> Iterator[Finding]:
    queues = spec.field["queues"]
    if backend == "resourceQuota" and queues["borrowing"].value:
        yield error(_INVALID, queues["borrowing"], "a ResourceQuota cannot borrow", "use the backend kueue or volcano")
    if backend == "volcano" and queues["patches"].value:
        message = "Volcano's queues are patched with Volcano"
        yield error(_INVALID, queues["patches"].key_span(), message, "move these to addons.volcano.queues.patches")
    if backend != "kueue" and queues["unmetered"].value:
        message = f"queues.unmetered has no effect with {backend}"
        yield warning("unused-setting", queues["unmetered"].key_span(), message, "remove it")
    for name in queues["unmetered"].elements():
        if problem := qualified_name_problem(name.spelling):
            yield error(_INVALID, name, f"a resource name {problem}", "write it as pods request it")


def _names(cluster: Cluster, teams: list[Team], backend: str) -> Iterator[Finding]:
    pools = [pool.name for pool in cluster.pools]
    for team in teams:
        if problem := dns_label_problem(team.name):
            yield error(_INVALID, team.field.key_span(), f"a team's name {problem}", "rename the team")
        elif backend == "volcano" and team.name in volcano.FACTS["ownQueues"]:
            yield error(_INVALID, team.field.key_span(), f"the queue {team.name} is Volcano's own", "rename the team")
        for name, field in team.field["shares"].entries():
            if name not in pools:
                yield error(_INVALID, field.key_span(), f"there is no pool {name}", suggestion(str(name), pools))


def _namespaces(spec: Spec, teams: list[Team], backend: str) -> Iterator[Finding]:
    exempt = ("kube-system", spec.addon("kueue")["namespace"].text or kueue.FACTS["namespace"])
    owners: dict[str, str] = {}
    for team in teams:
        for field in team.field["namespaces"].elements():
            if (owner := owners.setdefault(field.spelling, team.name)) != team.name:
                message = f"the namespace {field.spelling} belongs to team {owner} already"
                yield error(_INVALID, field, message, "give each namespace to one team")
            elif backend == "kueue" and field.spelling in exempt:
                yield error(_INVALID, field, f"Kueue queues nothing in {field.spelling}", "use another namespace")
        if backend == "resourceQuota" and len(team.namespaces) > 1:
            message = f"a ResourceQuota counts one namespace, and team {team.name} has {len(team.namespaces)}"
            yield error(_INVALID, team.field["namespaces"], message, "make each a team, or use the backend kueue")


def _share_problem(share: Share, backend: str) -> tuple[str, str] | None:
    pool, most = share.pool, kueue.FACTS["mostInFlavor"]
    if uses_dra(pool):
        message = f"queues cannot share pool {pool.name}: its devices are claimed through DRA, which they do not count"
        return message, "remove this share, or serve the pool with a device plugin"
    if not devices_of(pool):
        if pool.accelerator or backend != "kueue":
            return f"pool {pool.name} advertises no device that {backend} can count", "remove this share"
        if not share.field.text:
            return f"pool {pool.name} has no devices to count", "give a percentage of its CPU and memory"
        if len(metered(pool)) < 2:
            return f"the size of pool {pool.name} is not known", "set the pool's cpu and memory"
    if backend == "kueue" and max(len(pool.selector), len(pool.taints)) > most:
        return f"a flavor takes at most {most} labels and {most} tolerations", f"give pool {pool.name} fewer"
    if pool.nodes and not any(share.amounts.values()):
        return f"{share.field.spelling} of pool {pool.name} rounds down to nothing", "give a larger share"
    return None


def _within_pool(shares: list[tuple[Team, Share]], spec: Spec) -> Iterator[Finding]:
    pool = shares[0][1].pool
    devices, running = device_count(pool, spec), Fraction(0)
    whole = sum(share.fraction for _, share in shares)
    for _, share in shares if pool.nodes else ():
        if (running := running + share.fraction) > 1:
            summed = (
                f"{float(whole * devices):g} of its {plural(devices, 'device')}" if devices else f"{float(whole):.1%}"
            )
            details = [(team.name, item.field.spelling) for team, item in shares]
            message = f"the shares of pool {pool.name} add up to {summed}"
            yield error("queues-exceed-pool", share.field, message, "lower a share, or add nodes", details)
            return


def _told_apart(cluster: Cluster, teams: list[Team], backend: str) -> Iterator[Finding]:
    """These backends count by resource name alone."""
    for team in teams:
        own = {share.pool.name for share in team.shares}
        for share in team.shares:
            for name in list(devices_of(share.pool))[:1]:
                if others := [pool.name for pool in cluster.advertising(name) if pool.name not in own]:
                    yield warning(
                        "queues-share-not-bound",
                        share.field,
                        f"{backend} counts {name} on every pool, so {team.name} can spend this share on {join(others)}",
                        "use the backend kueue, which tells pools apart",
                    )

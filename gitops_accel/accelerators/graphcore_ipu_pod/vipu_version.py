"""The V-IPU release that each controller runs."""

from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS
from gitops_accel.accelerators.graphcore_ipu_pod.settings import read_pool
from gitops_accel.cluster.version import Version
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import PoolSpec

_RULE = "graphcore-vipu-version"


def check_vipu_versions(pools: list[PoolSpec]) -> Iterator[Finding]:
    oldest, stated = Version.of(FACTS["oldestVipu"]), dict[str, Version]()
    for pool in pools:
        if not (field := pool.field.at("controller.version")).present:
            continue
        if (version := Version.parse(field.spelling)) is None:
            message = f"{field.dotted} must be a version, not {field.spelling!r}"
            yield error("invalid-spec", field, message, "give the number that `vipu --server-version` prints")
        elif version < oldest:
            message = f"the IPU Operator needs V-IPU {oldest} or later, and this controller runs {field.spelling}"
            yield error(_RULE, field, message, "upgrade the V-IPU Controller first")
        else:
            for controller in read_pool(pool).controllers:
                if (first := stated.setdefault(controller.address, version)) != version:
                    message = f"controller {controller.address} runs {version} here, and {first} in an earlier pool"
                    yield warning(_RULE, field, message, "give the same version in each pool that shares it")

"""What today's nodes will advertise once the repository's sharing configs are applied."""

from gitops_accel.accelerators.nvidia.configs import SHARING_LABEL
from gitops_accel.accelerators.nvidia.installs import Install, sole_install
from gitops_accel.accelerators.nvidia.labels import PRODUCT_LABEL
from gitops_accel.accelerators.nvidia.settings import GPU
from gitops_accel.accelerators.nvidia.sharing import MPS, TIME_SLICING
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context


def revised_pools(pools: tuple[Pool, ...], context: Context) -> tuple[Pool, ...]:
    install = sole_install(context)
    return tuple(_revised(pool, install) for pool in pools) if install else pools


def _revised(pool: Pool, install: Install) -> Pool:
    """Only whole GPUs on nodes that all choose one config are foretold."""
    count, product = pool.labels.get(f"{GPU}.count", ""), pool.labels.get(PRODUCT_LABEL, "")
    names = (GPU, f"{GPU}.shared")
    if not (count.isdecimal() and len(count) < 6 and product) or "-MIG-" in product:
        return pool
    if SHARING_LABEL in pool.members.by_label or not any(pool.allocatable.get(name) for name in names):
        return pool
    if any(name.startswith("nvidia.com/mig-") and amount for name, amount in pool.allocatable.items()):
        return pool
    if (config := install.chosen(pool.labels.get(SHARING_LABEL))) is None:
        return pool
    is_mps = config.at("sharing.mps").present
    sharing = config["sharing"]["mps" if is_mps else "timeSlicing"]
    entry = next((entry for entry in sharing["resources"].elements() if entry["name"].text in (GPU, "gpu")), None)
    if entry is None or (replicas := entry["replicas"].integer or 0) < 2:
        return pool
    renamed = sharing["renameByDefault"].value is True
    resource, limit = names[renamed], sharing["failRequestsGreaterThanOne"]
    others = {name: amount for name, amount in pool.allocatable.items() if name not in names}
    labels = {
        PRODUCT_LABEL: product.removesuffix("-SHARED") + ("" if renamed else "-SHARED"),
        f"{GPU}.replicas": str(replicas),
        f"{GPU}.sharing-strategy": MPS if is_mps else TIME_SLICING,
    }
    refuses = limit.value is True if limit.present else is_mps
    return pool._replace(
        allocatable=others | {resource: int(count) * replicas},
        labels={**pool.labels, **labels},
        traits={**pool.traits, "replicas": replicas, "onePerContainer": [resource] if refuses else []},
        remarks={**pool.remarks, resource: f"once the config at {sharing.span()} is applied"},
    )

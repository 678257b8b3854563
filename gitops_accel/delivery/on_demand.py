"""Whether a pool's tests are synced, left in a folder for a person to run, or not written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.finding import Finding, note
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.files import code_block, command, delete_command, manifest_folder
from gitops_accel.delivery.objects import kubectl_name, namespace_flag, with_metadata
from gitops_accel.delivery.reruns import TEST_LABEL, is_run

ON_DEMAND = "on-demand"
ON_DEMAND_FOLDER = "on-demand-tests"


def _stated_mode(spec: Spec, pool: str) -> str | None:
    return spec.field["pools"][pool]["tests"].text or spec.field["tests"].text


def _pools_in_mode(spec: Spec, *modes: str) -> list[str]:
    return [pool.name for pool in spec.pools if (_stated_mode(spec, pool.name) or "sync") in modes]


def _pool_of(item: Manifest) -> str | None:
    """None for an object that the tests of several pools share."""
    pool: str | None = (item["metadata"].get("labels") or {}).get(POOL_LABEL)
    return pool


def _objects_for(test: Component, pools: Sequence[str]) -> list[Manifest]:
    objects = [item for item in test.objects if _pool_of(item) in (None, *pools)]
    return objects if any(map(_pool_of, objects)) else []


def keep_tests(spec: Spec, components: Sequence[Component], *modes: str) -> list[Component]:
    """Without the tests of pools that have another mode."""
    pools = _pools_in_mode(spec, *modes)
    if len(pools) == len(spec.pools):
        return list(components)
    narrowed = (replace(item, objects=_objects_for(item, pools)) if item.test else item for item in components)
    return [item for item in narrowed if item.objects or not item.test]


def advise_on_empty_pools(spec: Spec, components: Sequence[Component]) -> Iterator[Finding]:
    tested = {_pool_of(item) for component in components if component.test for item in component.objects}
    for pool in spec.pools:
        if pool.name in tested and 0 in (pool.nodes, pool.min_nodes) and not _stated_mode(spec, pool.name):
            effect = "scales to zero, so each run of its tests starts a node"
            message = f"pool {pool.name} {effect if pool.nodes else 'has no nodes, so its tests cannot pass'}"
            hint = "set tests: on-demand on the pool, or tests: sync to keep them in the sync"
            yield note("tests-on-empty-pool", pool.field["nodes"], message, hint)


def _by_folder(spec: Spec, components: Sequence[Component]) -> Iterator[tuple[str, list[Manifest]]]:
    for pool in _pools_in_mode(spec, ON_DEMAND):
        if objects := [item for test in components if test.test for item in _objects_for(test, [pool])]:
            labels = {TEST_LABEL: ON_DEMAND}
            yield (
                f"{ON_DEMAND_FOLDER}/{pool}",
                [with_metadata(item, "labels", labels if is_run(item) else {}) for item in objects],
            )


def on_demand_files(spec: Spec, components: Sequence[Component]) -> dict[str, str]:
    folders = (manifest_folder(folder, objects) for folder, objects in _by_folder(spec, components))
    return {path: text for files in folders for path, text in files.items()}


def on_demand_steps(spec: Spec, components: Sequence[Component]) -> list[str]:
    blocks = []
    for folder, objects in _by_folder(spec, components):
        runs = [[kubectl_name(item), *namespace_flag(item)] for item in objects if is_run(item)]
        blocks.append(
            code_block(
                f"# {folder}",
                *(delete_command(*run) for run in runs),
                command("kubectl", "apply", "-k", folder),
                *(command("kubectl", "get", *run) for run in runs),
            )
        )
    intro = (
        f"Nothing syncs `{ON_DEMAND_FOLDER}/`. Once the rest is installed, these commands run a pool's tests afresh:"
    )
    return [intro, *blocks] if blocks else []

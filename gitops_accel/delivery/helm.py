"""A tree without a controller: values files, manifests, and a script that applies them in order."""

from collections.abc import Iterator, Sequence

from gitops_accel.core.component import Component, Release
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.files import Delivery, asset, code_block, command, delete_command, manifest_folder, one_line
from gitops_accel.delivery.neighbours import helm_guards
from gitops_accel.delivery.objects import (
    CRD,
    group_kind,
    is_kept,
    kubectl_name,
    namespace_flag,
    post_render_patches,
    resource_of,
)
from gitops_accel.delivery.reruns import RUN_LABEL, TEST_LABEL, is_run, with_reruns
from gitops_accel.delivery.site import require_values_files, unpack_chart, values_files
from gitops_accel.source.writer import dump

_ROLLED_OUT = ("apps/DaemonSet", "apps/Deployment", "apps/StatefulSet")
_WAIT_MINUTES = 10


def deliver(spec: Spec, components: Sequence[Component]) -> Delivery:
    components = with_reruns(components)
    files, script = {}, [asset("install.sh"), *require_values_files(components)]
    for component in components:
        name, release = component.name, component.release
        if release:
            chart = one_line(f"{release.chart.name} {release.chart.version}")
            files[f"values/{name}.yaml"] = f"# chart: {chart}\n{dump(release.values)}"
            if patches := post_render_patches(release):
                files[f"post-render/{name}.yaml"] = dump({"patches": patches})
                files["post-render/run.sh"] = asset("post-render.sh")
        else:
            files |= manifest_folder(f"components/{name}", component.objects)
        steps = _install_release(spec, component, release) if release else _apply_objects(component)
        start = [command("echo", f"== {name}"), *helm_guards(spec, component)]
        script.append("\n".join([*start, *steps, *_status_waits(component), ""]))
    files["install.sh"] = "\n".join(script)
    removals = [line for component in reversed(components) for line in _remove(component)]
    return Delivery(
        files,
        install=["With `kubectl` 1.21 or later on PATH, and Helm 3 or 4 for any chart:", code_block("./install.sh")],
        upgrade=[
            "Change the spec, generate, and run `./install.sh` again. It upgrades the charts' CRDs too. It does not "
            "remove what has left the spec: do that first, with the commands below."
        ],
        removal=["In this order:", code_block(*removals)] if removals else [],
    )


def _install_release(spec: Spec, component: Component, release: Release) -> Iterator[str]:
    repository, name, version = release.chart
    is_oci = repository.startswith("oci://")
    chart = [f"{repository.rstrip('/')}/{name}"] if is_oci else [name, "--repo", repository]
    folder = f'"$work"/{command(f"charts/{component.name}")}'
    if release.chart_path:
        yield from unpack_chart(spec, release, folder)
    else:
        yield f"{command('helm', 'pull', *chart, '--version', version, '--untar')} --untardir {folder}"
    if release.crds:
        yield f"upgrade_crds {folder} {command(*release.crds)}"
    helm = ["patched_helm", f"post-render/{component.name}.yaml"] if post_render_patches(release) else ["helm"]
    options = ["--namespace", component.namespace, "--values", f"values/{component.name}.yaml"]
    options += ["--wait", "--timeout", f"{release.timeout_minutes}m"]
    # Before the tree's own values, which win on Flux too.
    words = " ".join([*(f"--values {file}" for file in values_files(release)), command(*options)])
    yield f"{command(*helm, 'upgrade', '--install', release.name)} {folder}/{command(name)} \\\n  {words}"


def _apply_objects(component: Component) -> Iterator[str]:
    if component.test:
        yield from _delete_earlier_runs(component)
    yield command("kubectl", "apply", "--server-side", "--force-conflicts", "-k", f"components/{component.name}")
    for item in () if component.test else component.objects:
        target = kubectl_name(item)
        where = [target, *namespace_flag(item), "--timeout", f"{_WAIT_MINUTES}m"]
        if group_kind(item) == CRD:
            yield command("kubectl", "wait", "--for", "condition=Established", *where)
        elif group_kind(item) in _ROLLED_OUT and (item["spec"].get("updateStrategy") or {}).get("type") != "OnDelete":
            yield command("kubectl", "rollout", "status", *where)


def _status_waits(component: Component) -> Iterator[str]:
    minutes = component.release.timeout_minutes if component.release else _WAIT_MINUTES
    for api_version, kind, field, ready, failed in () if component.test else component.readiness:
        resource = resource_of(api_version, kind)
        wait = ("wait_for_status", component.namespace, resource, field, ready, failed or "", str(minutes))
        # Others' objects of the kind must not hold this up. A chart's have names that only the chart knows.
        own = [item["metadata"]["name"] for item in component.objects if item["kind"] == kind]
        yield from [command(*wait, name) for name in own] or [command(*wait)]


def _delete_earlier_runs(test: Component) -> Iterator[str]:
    lines = []
    for item in filter(is_run, test.objects):
        earlier = f"{TEST_LABEL}={test.name},{RUN_LABEL}!={item['metadata']['labels'][RUN_LABEL]}"
        resource = resource_of(item["apiVersion"], item["kind"])
        lines.append(command("kubectl", "delete", resource, *namespace_flag(item), "-l", earlier))
    yield from dict.fromkeys(lines)


def uninstall_command(release: Release, namespace: str) -> str:
    flags = ["--no-hooks"] if release.skips_uninstall_hooks else []
    return command("helm", "uninstall", release.name, "--namespace", namespace, *flags)


def _remove(component: Component) -> Iterator[str]:
    removable = [item for item in component.objects if not is_kept(item)]
    if component.release:
        yield uninstall_command(component.release, component.namespace)
    elif len(removable) == len(component.objects):
        yield delete_command("-k", f"components/{component.name}")
    else:
        for item in reversed(removable):
            yield delete_command(kubectl_name(item), *namespace_flag(item))

"""Carrying the site's pull secrets, proxy and CA bundle into pods, custom resources and charts' values.

A vendor's `site.yaml` has an entry for each chart name or `group/Kind`. It gives, for each of these settings, the
dotted paths that take each of the forms made here. A chart's pods that no value reaches are patched. Other keys:

- `onlyWith`: by setting, a switch without which the chart ignores those paths.
- `since`: by setting, the first chart version with those paths.
- `misses`: by setting, the pods that those paths leave out.
- `containers`: those that may not be first in their pod, each with a kustomize `target`, and maybe `onlyWith`.
- `operator`: a Deployment to patch with the pull secrets. From `since`, it passes one on to the pods of `serves`.
- `direct`: paths in the spec to hosts that its pods must not ask the proxy for.
- `namespaces`: for pods outside the release's namespace, the value `key`, its `default`, and any `switch` to be true.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from gitops_accel.core.component import Component, Manifest, Release
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.objects import group_kind
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.compiling.site_patches import operator_patch, pod_patches

Forms = dict[str, Any]

# No proxy can reach a node's link-local address, where clouds serve credentials.
# The kubelet fills in the last, so that no pod asks the proxy for the API server.
_NEVER_PROXIED = ("localhost", "127.0.0.1", "169.254.169.254", ".svc", ".cluster.local", "$(KUBERNETES_SERVICE_HOST)")
_CA_VOLUME = "site-ca-bundle"
_CA_FOLDER = "/etc/site-ca-bundle"
_CA_VARIABLES = ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE")


def _pull_secrets(spec: Spec) -> Forms:
    names = spec.field["imagePullSecrets"].texts
    return {"names": names, "firstName": names[0], "imagePullSecrets": [{"name": name} for name in names]}


def _proxy(spec: Spec) -> Forms:
    setting = spec.field["proxy"]
    paths = [path for entry in registry.site_facts().values() for path in entry.get("direct", ())]
    hosts = [field.text.partition(":")[0] for path in paths for field in spec.field.find(path) if field.text]
    direct = ",".join(dict.fromkeys([*setting["noProxy"].texts, *hosts, *_NEVER_PROXIED]))
    given = {"HTTP_PROXY": setting["http"].text, "HTTPS_PROXY": setting["https"].text, "NO_PROXY": direct}
    variables = {spelling: value for name, value in given.items() if value for spelling in (name, name.lower())}
    return {"variables": variables, "env": [{"name": name, "value": value} for name, value in variables.items()]}


def _ca_bundle(spec: Spec) -> Forms:
    setting = spec.field["caBundle"]
    name, key = setting["configMap"].text, setting["key"].text or "ca.crt"
    return {
        "name": name,
        "volumes": [{"name": _CA_VOLUME, "configMap": {"name": name}}],
        "volumeMounts": [{"name": _CA_VOLUME, "mountPath": _CA_FOLDER, "readOnly": True}],
        "env": [{"name": variable, "value": f"{_CA_FOLDER}/{key}"} for variable in _CA_VARIABLES],
    }


_SETTINGS = {
    "imagePullSecrets": (_pull_secrets, "give the nodes or those pods' service accounts the credentials"),
    "proxy": (_proxy, "this matters only if those pods call out of the cluster; an admission policy can add it"),
    "caBundle": (_ca_bundle, "this matters only if those pods call your own servers; an admission policy can add it"),
}


def apply_site(spec: Spec, components: list[Component]) -> Iterator[Finding]:
    """Changes the components in place. What they set already stays."""
    given = {key: forms_of(spec) for key, (forms_of, _) in _SETTINGS.items() if spec.field[key].value}
    if not given:
        return
    facts = registry.site_facts()
    missed: dict[str, list[str]] = {key: [] for key in given}
    served = {kind for item in components if item.release and (kind := _kind_served(item.release, facts))}
    for component in components:
        gaps = list(_into_objects(component, given, facts, served))
        if release := component.release:
            gaps += _into_release(spec, component, release, given, facts.get(release.chart.name, {}))
        for key, what in gaps:
            if not _is_set_by_hand(component.settings, given[key]):
                missed[key].append(what)
    for key, names in missed.items():
        if names:
            message = f"{key} does not reach {join(dict.fromkeys(names), most=len(names))}"
            yield warning("site-setting-unreached", spec.field[key].key_span(), message, _SETTINGS[key][1])


def _is_from(version: str, since: list[int]) -> bool:
    return [int(number) for number in re.findall("[0-9]{1,9}", version)] >= since


def _kind_served(release: Release, facts: Mapping[str, Any]) -> str | None:
    operator = facts.get(release.chart.name, {}).get("operator")
    return operator["serves"] if operator and _is_from(release.chart.version, operator["since"]) else None


def _into_objects(
    component: Component, given: Mapping[str, Forms], facts: Mapping[str, Any], served: set[str]
) -> Iterator[tuple[str, str]]:
    """Yields each setting with what it cannot reach."""
    for key, forms in given.items():
        for index, manifest in enumerate(component.objects):
            paths = facts.get(group_kind(manifest), {}).get(key, {})
            component.objects[index] = _at_paths(_in_pods(manifest, forms), paths, forms)
            pods = f"the pods of {manifest['kind']} {manifest['metadata']['name']}"
            if "names" in forms and group_kind(manifest) in served:
                yield from [(key, f"{pods} beyond the first name")] if len(forms["names"]) > 1 else []
            elif not paths and _names_images(component, manifest):
                yield key, pods


def _into_release(
    spec: Spec, component: Component, release: Release, given: Mapping[str, Forms], entry: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    """Yields each setting with what it cannot reach."""
    values, chart = component.settings.derive(release.values), f"chart {release.chart.name}"
    release.pod_namespaces = [
        values.at(item["key"]).text or item["default"]
        for item in entry.get("namespaces", ())
        if "switch" not in item or values.at(item["switch"]).value is True
    ]
    own = json.dumps(component.settings["values"].value, default=str).lower()
    parts: dict[str, list[Any]] = {}
    for key, forms in given.items():
        is_too_old = not _is_from(release.chart.version, entry.get("since", {}).get(key, []))
        paths = {} if is_too_old or _is_off(values, entry.get("onlyWith", {}).get(key)) else entry.get(key, {})
        release.values = _at_paths(release.values, paths, forms)
        if "names" in forms and (operator := entry.get("operator")):
            passes_on = _is_from(release.chart.version, operator["since"])
            patch = operator_patch(operator, component.namespace, forms["names"], passes_on)
            release.post_render = [*release.post_render, patch]
        elif gap := _gap(chart, paths, entry.get("misses", {}).get(key), forms, values):
            if spec.delivery.tool == "argocd":
                yield key, gap
                continue
            for part in ("imagePullSecrets", "volumes", "volumeMounts", "env"):
                # A patch would win over a variable in the user's values.
                new = [item for item in forms.get(part, ()) if part != "env" or f'"{_name(item)}"' not in own]
                parts[part] = [*parts.get(part, ()), *new]
    further = [item for item in entry.get("containers", ()) if not _is_off(values, item.get("onlyWith"))]
    release.site_patches = list(pod_patches(parts, further))


def _is_off(values: Field, switch: str | None) -> bool:
    return switch is not None and values.at(switch).value is False


def _gap(chart: str, paths: Mapping[str, list[str]], left_out: str | None, forms: Forms, values: Field) -> str | None:
    """What of a chart the values at `paths` do not reach."""
    is_taken = any(values.at(path).text not in (None, "", forms["firstName"]) for path in paths.get("firstName", ()))
    if not paths or is_taken:
        return chart
    if "firstName" in paths and len(forms["names"]) > 1:
        return f"{chart} beyond the first name"
    return left_out and f"{left_out} in {chart}"


def _names_images(component: Component, manifest: Manifest) -> bool:
    return any(component.settings.derive(manifest).find(path) for path in component.image_fields)


def _is_set_by_hand(settings: Field, forms: Forms) -> bool:
    own = json.dumps([settings["values"].value, settings["patches"].value], default=str)
    return json.dumps(forms.get("firstName") or forms.get("name") or forms["env"][0]["value"]) in own


def _at_paths(tree: dict[str, Any], paths: Mapping[str, list[str]], forms: Forms) -> dict[str, Any]:
    for form, dotted_paths in paths.items():
        for dotted in dotted_paths:
            tree = _added(tree, dotted.split("."), forms[form])
    return tree


def _in_pods(value: Any, forms: Forms) -> Any:
    if isinstance(value, list):
        return [_in_pods(item, forms) for item in value]
    if not isinstance(value, dict):
        return value
    if not isinstance(value.get("containers"), list):
        return {key: _in_pods(item, forms) for key, item in value.items()}
    pod = _at_paths(value, {key: [key] for key in ("imagePullSecrets", "volumes") if key in forms}, forms)
    paths: dict[str, list[str]] = {key: [key] for key in ("env", "volumeMounts") if key in forms}
    lists = (key for key in ("containers", "initContainers") if isinstance(pod.get(key), list))
    return pod | {key: [_at_paths(container, paths, forms) for container in pod[key]] for key in lists}


def _added(old: Any, path: list[str], new: Any) -> Any:
    """`old` with `new` at `path`. What is there wins, and lists are joined by name."""
    if path:
        parent = {} if old is None else old
        return parent | {path[0]: _added(parent.get(path[0]), path[1:], new)} if isinstance(parent, dict) else old
    if isinstance(old, list) and isinstance(new, list):
        taken = [_name(item) for item in old]
        return [*old, *(item for item in new if _name(item) not in taken)]
    if isinstance(old, dict) and isinstance(new, dict) and old:
        return {key: item for key, item in new.items() if key.swapcase() not in old} | old
    return old or new


def _name(item: Any) -> str:
    """Lower case, so that a proxy variable set in one spelling is not contradicted in the other."""
    return str(item.get("name") if isinstance(item, dict) else item).lower()

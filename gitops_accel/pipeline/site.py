"""Carrying the site's pull secrets, proxy and CA bundle into pods, custom resources and charts' values.

A vendor's `site.yaml` has an entry for each chart name or `group/Kind`. It gives, for each of these settings, the
dotted paths that take each of the forms made here. `onlyWith` names a switch without which a chart ignores them.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.objects import group_kind
from gitops_accel.pipeline import registry

Forms = dict[str, Any]

# The kubelet fills in the last, so that no pod asks the proxy for the API server.
_NEVER_PROXIED = ("localhost", "127.0.0.1", ".svc", ".cluster.local", "$(KUBERNETES_SERVICE_HOST)")
_CA_VOLUME = "site-ca-bundle"
_CA_FOLDER = "/etc/site-ca-bundle"
_CA_VARIABLES = ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE")


def _pull_secrets(setting: Field) -> Forms:
    names = setting.texts
    return {"names": names, "firstName": names[0], "imagePullSecrets": [{"name": name} for name in names]}


def _proxy(setting: Field) -> Forms:
    direct = ",".join(dict.fromkeys([*setting["noProxy"].texts, *_NEVER_PROXIED]))
    given = {"HTTP_PROXY": setting["http"].text, "HTTPS_PROXY": setting["https"].text, "NO_PROXY": direct}
    variables = {spelling: value for name, value in given.items() if value for spelling in (name, name.lower())}
    return {"variables": variables, "env": [{"name": name, "value": value} for name, value in variables.items()]}


def _ca_bundle(setting: Field) -> Forms:
    name, key = setting["configMap"].text, setting["key"].text or "ca.crt"
    return {
        "name": name,
        "volumes": [{"name": _CA_VOLUME, "configMap": {"name": name}}],
        "volumeMounts": [{"name": _CA_VOLUME, "mountPath": _CA_FOLDER, "readOnly": True}],
        "env": [{"name": variable, "value": f"{_CA_FOLDER}/{key}"} for variable in _CA_VARIABLES],
    }


_SETTINGS = {
    "imagePullSecrets": (_pull_secrets, "give the nodes or its service accounts the credentials, or set its values"),
    "proxy": (_proxy, "if it makes calls out of the cluster, add the variables with `patches`"),
    "caBundle": (_ca_bundle, "if it calls a server with your own certificates, mount the bundle with `patches`"),
}


def apply_site(spec: Spec, components: list[Component]) -> Iterator[Finding]:
    """Changes the components in place. What they set already stays."""
    for key, (forms_of, hint) in _SETTINGS.items():
        setting = spec.field[key]
        if setting.value:
            forms = forms_of(setting)
            missed = [name for component in components for name in _apply(component, key, forms)]
            if missed:
                message = f"{key} does not reach {join(dict.fromkeys(missed), most=len(missed))}"
                yield warning("site-setting-unreached", setting.key_span(), message, hint)


def _apply(component: Component, key: str, forms: Forms) -> Iterator[str]:
    """Yields what the setting cannot reach."""
    facts, missed = registry.site_facts(), []
    if release := component.release:
        name = release.chart.name
        entry = facts.get(name, {})
        switch = entry.get("onlyWith", {}).get(key)
        is_off = switch and component.settings.derive(release.values).at(switch).value is False
        paths = {} if is_off else entry.get(key, {})
        release.values = _at_paths(release.values, paths, forms)
        if not paths:
            missed.append(f"chart {name}")
        elif "firstName" in paths and len(forms["names"]) > 1:
            yield f"chart {name} beyond the first name"
    for index, manifest in enumerate(component.objects):
        paths = facts.get(group_kind(manifest), {}).get(key, {})
        component.objects[index] = _at_paths(_in_pods(manifest, forms), paths, forms)
        if not paths and _names_images(component, manifest):
            missed.append(f"the pods of {manifest['kind']} {manifest['metadata']['name']}")
    if not _is_set_by_hand(component.settings, forms):
        yield from missed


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

"""Argo CD's wiring: what is reported, how surely, and what is left alone."""

import json

import pytest

from gitops_accel.rules.wiring.argocd.globs import matches
from tests.support import findings

URL = "https://git.example.com/lab.git"
LOCAL = "https://kubernetes.default.svc"
PREFIX = "argocd.argoproj.io/"
ROLE = "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: reader}\n"
KUEUE = {"repoURL": "registry.example.com/charts", "chart": "kueue", "targetRevision": "0.19.2"}


def manifest(kind, name, spec, **metadata):
    value = {"apiVersion": "argoproj.io/v1alpha1", "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}
    return json.dumps(value, indent=1)


def app_spec(**changes):
    destination = {"server": LOCAL, "namespace": "gpu"}
    spec = {"project": "platform", "destination": destination, "source": {"repoURL": URL, "path": "gpu"}} | changes
    return {key: value for key, value in spec.items() if value is not None}


def app(name="gpu", wave=None, **changes):
    metadata = {"annotations": {PREFIX + "sync-wave": wave}} if wave else {}
    return manifest("Application", name, app_spec(**changes), **metadata)


def app_set(extra=None, **changes):
    template = {"metadata": {"name": "{{name}}"}, "spec": app_spec(**changes)}
    return manifest(
        "ApplicationSet", "fleet", {"generators": [{"clusters": {}}], "template": template, **(extra or {})}
    )


def project(labels=None, **changes):
    spec = {"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}]} | changes
    return manifest("AppProject", "platform", spec, labels=labels or {})


def config_map(name="settings", data=None, **metadata):
    value = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, **metadata}, "data": data or {}}
    return json.dumps(value, indent=1)


def ours(folder, files, **model):
    return [item for item in findings(folder, files, **model) if item["rule"].startswith("argocd-")]


def drawn(folder, files, **model):
    return [(item["rule"].removeprefix("argocd-"), item["severity"]) for item in ours(folder, files, **model)]


@pytest.mark.parametrize(
    ("pattern", "text", "separator", "expected"),
    [
        ("team-*", "team-a", "", True),
        ("https://host/*", "https://host/org/repo", "/", False),
        ("https://host/**", "https://host/org/repo", "/", True),
        ("{gpu,ml-?}", "ml-1", "", True),
        ("[!a-c]x", "bx", "", False),
        ("a.b", "axb", "", False),
        ("{a", "a", "", False),
    ],
)
def test_globs(pattern, text, separator, expected):
    assert matches(pattern, text, separator) is expected


def place(namespace, **cluster):
    return {**(cluster or {"server": "*"}), "namespace": namespace}


@pytest.mark.parametrize(
    ("changes", "severity"),
    [
        ({}, None),
        ({"sourceRepos": ["https://GIT.example.com/lab"]}, None),
        ({"sourceRepos": ["https://git.example.com/*"]}, None),
        ({"sourceRepos": ["!https://other.example.com/*"]}, None),
        ({"sourceRepos": ["https://*"]}, "warning"),
        ({"sourceRepos": ["*", "!https://git.example.com/**"]}, "error"),
        ({"destinations": [place("gpu"), place("kube-*")]}, None),
        ({"destinations": [place("*", name="renamed")]}, None),
        ({"destinations": [place("gpu")]}, "error"),
        ({"destinations": [place("gpu")], "labels": {"inherits": "yes"}}, "warning"),
        ({"destinations": [place("*"), place("!kube-system")]}, "error"),
        ({"destinations": [place("*", server="https://other.example.com")]}, "warning"),
        ({"clusterResourceWhitelist": []}, "error"),
        ({"clusterResourceWhitelist": [{"group": "", "kind": "*"}]}, "error"),
        ({"clusterResourceBlacklist": [{"group": "rbac.*", "kind": "*"}]}, "error"),
        ({"clusterResourceBlacklist": [{"group": "*", "kind": "*", "name": "system:*"}]}, None),
        ({"namespaceResourceWhitelist": [{"group": "apps", "kind": "*"}]}, "error"),
        ({"namespaceResourceBlacklist": [{"group": "", "kind": "ConfigMap"}]}, "error"),
    ],
)
def test_project(tmp_path, changes, severity):
    files = {
        "app.yaml": app(),
        "project.yaml": project(**{"clusterResourceWhitelist": [{"group": "*", "kind": "*"}]} | changes),
        "gpu/role.yaml": ROLE,
        "gpu/a.yaml": config_map("a", namespace="kube-system"),
        "gpu/b.yaml": config_map("b", namespace="kube-system"),
    }
    assert drawn(tmp_path, files) == ([("project-forbids", severity)] if severity else [])


def test_forbidden_kind_is_reported_at_the_object(tmp_path):
    [found] = ours(tmp_path, {"app.yaml": app(), "project.yaml": project(), "gpu/role.yaml": ROLE})
    assert (found["path"], found["line"], found["column"]) == ("gpu/role.yaml", 2, 7)
    assert found["message"] == (
        "AppProject platform does not let Application gpu use the kind rbac.authorization.k8s.io/ClusterRole"
    )
    assert found["hint"] == "add it to clusterResourceWhitelist at project.yaml:8"


def test_known_chart_needs_its_kinds_and_namespaces(tmp_path):
    files = {
        "app.yaml": app(source=KUEUE, syncPolicy={"syncOptions": ["ServerSideApply=true"]}),
        "project.yaml": project(
            destinations=[place("gpu")], clusterResourceWhitelist=[{"group": "[ar]*", "kind": "C*"}]
        ),
    }
    assert [(item["severity"], item["message"].partition(" use ")[2]) for item in ours(tmp_path, files)] == [
        ("warning", "apiregistration.k8s.io/APIService, which the chart makes"),
        ("warning", "the namespace kube-system, which the chart writes to"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (app(destination={"server": LOCAL, "name": "in-cluster"}), [("destination", "error")]),
        (app(source={"repoURL": URL, "path": "gpu/nope"}), []),
        (app(source={"repoURL": "oci://example.com/charts/x", "chart": "x", "targetRevision": "1.0.0"}), []),
        (app(source={"repoURL": URL, "path": "x", "helm": {"valueFiles": ["$ARGOCD_ENV_X/v.yaml"]}}), []),
        (app(source=None, sources=[KUEUE | {"chart": "x", "ref": "v"}]), [("values-ref", "warning")]),
        (app(syncPolicy={"syncOptions": ["Validate=true", "CreateNamespace=false"]}), []),
        (app_set(destination={"namespace": "gpu"}), [("destination", "error")]),
        (app_set({"templatePatch": "{{.patch}}"}, destination={"namespace": "gpu"}), []),
        (app_set(project="{{project}}", syncPolicy={"syncOptions": ["ServerSideApply={{big}}"]}), []),
        (app_set(syncPolicy={"syncOptions": ["Prunelast=true"]}), [("sync-option", "warning")]),
        (config_map(annotations={PREFIX + "hook": "PreSync, PostSync", PREFIX + "sync-wave": "-3"}), []),
        (config_map(labels={PREFIX + "sync-wave": "3"}), [("annotation", "warning")]),
        (config_map(annotations={PREFIX + "hook-delete-policy": "HookSucceded"}), [("hook", "warning")]),
    ],
)
def test_one_file(tmp_path, text, expected):
    assert drawn(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("option", "hint"),
    [
        ("ServerSideApply=True", "did you mean ServerSideApply=true?"),
        ("CreateNamespace = true", "did you mean CreateNamespace=true?"),
        ("Replace", "write Replace=true or Replace=false"),
        ("Force=true,Replace=true", "give each option a list item of its own"),
    ],
)
def test_sync_option_hints(tmp_path, option, hint):
    assert [item["hint"] for item in ours(tmp_path, app(syncPolicy={"syncOptions": [option]}))] == [hint]


@pytest.mark.parametrize("header", ["v1\nkind: ConfigMap", "example.com/v1\nkind: Widget"])
def test_unquoted_wave_draws_one_error(tmp_path, header):
    text = f"apiVersion: {header}\nmetadata:\n  name: a\n  annotations:\n    {PREFIX}sync-wave: 1\n"
    assert [(item["severity"], item["line"]) for item in findings(tmp_path, text)] == [("error", 6)]


@pytest.mark.parametrize(("revision", "expected"), [("HEAD", [("missing-path", "warning")]), ("v1.2.0", [])])
@pytest.mark.parametrize("make", [app, app_set])
def test_missing_path(tmp_path, make, revision, expected):
    second = make(source={"repoURL": URL, "path": "queues", "targetRevision": revision})
    assert drawn(tmp_path, {"a.yaml": app("first"), "b.yaml": second, "gpu/a.yaml": config_map()}) == expected


@pytest.mark.parametrize(
    ("helm", "count"),
    [
        ({"valueFiles": ["values.yaml", "/gpu/values.yaml", "https://example.com/v.yaml"]}, 0),
        ({"valueFiles": ["prod.yaml"]}, 1),
        ({"valueFiles": ["prod.yaml"], "ignoreMissingValueFiles": True}, 0),
    ],
)
def test_values_files_of_a_chart_in_the_repository(tmp_path, helm, count):
    files = {
        "app.yaml": app(source={"repoURL": URL, "path": "gpu", "helm": helm}),
        "gpu/Chart.yaml": "apiVersion: v2\nname: gpu\nversion: 1.0.0\n",
        "gpu/values.yaml": "replicas: 1\n",
    }
    assert drawn(tmp_path, files) == [("missing-values", "warning")] * count


@pytest.mark.parametrize(
    ("name", "text", "severity"),
    [
        ("values.yaml", "replicas: 1\n", None),
        ("values.yaml", "# apiVersion: kind: metadata:\nreplicas: 1\n", "error"),
        ("dashboard.json", '{"panels": []}', "warning"),
        ("config.yaml", "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n", "warning"),
    ],
)
def test_strays(tmp_path, name, text, severity):
    found = drawn(tmp_path, {"app.yaml": app(), "gpu/a.yaml": config_map(), f"gpu/{name}": text})
    assert found == ([("stray-file", severity)] if severity else [])


def test_subfolder_that_another_application_deploys_is_not_left_out(tmp_path):
    files = {"app.yaml": app(), "gpu/a.yaml": config_map("a"), "gpu/more/b.yaml": config_map("b")}
    assert drawn(tmp_path, files) == [("no-recurse", "note")]
    assert drawn(tmp_path, files | {"more.yaml": app("more", source={"repoURL": URL, "path": "gpu/more"})}) == []


@pytest.mark.parametrize(
    ("policy", "severity"),
    [({"automated": {}}, "error"), ({}, "warning"), ({"automated": {}, "syncOptions": ["ServerSideApply=true"]}, None)],
)
def test_large_object(tmp_path, policy, severity):
    files = {"app.yaml": app(syncPolicy=policy), "gpu/a.yaml": config_map(data={"text": "x" * 262144})}
    assert drawn(tmp_path, files) == ([("large-object", severity)] if severity else [])


def test_child_waves_are_a_note_while_argocd_cm_is_out_of_view(tmp_path):
    source = KUEUE | {"chart": "trainer"}
    files = {"app.yaml": app(), **{f"gpu/{wave}.yaml": app(f"app-{wave}", wave, source=source) for wave in "123"}}
    assert drawn(tmp_path, files) == [("child-waves", "note")]
    assert drawn(tmp_path, files | {"cm.yaml": config_map("argocd-cm", {"url": "x"})}) == [("child-waves", "warning")]


def test_release_comes_from_the_spec(tmp_path):
    spec = f"""
        gitopsAccel: v1
        name: lab
        kubernetes: "1.24"
        delivery: {{tool: argocd, version: "2.7", repoURL: "{URL}", path: lab}}
        pools:
          gpu: {{accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1}}
        """
    [found] = ours(tmp_path, app(source=KUEUE | {"chart": "x", "helm": {"valuesObject": {"a": 1}}}), spec=spec)
    assert found["message"] == "valuesObject needs Argo CD 2.8, and cluster.yaml:4 has 2.7"


@pytest.mark.parametrize("junk", [1, "text", ["text", 1, {"ref": 1}], {"name": [], "helm": 1, "syncOptions": [{}]}])
def test_misshapen_values_are_left_to_the_schema(tmp_path, junk):
    keys = ("source", "sources", "destination", "syncPolicy")
    files = {f"{key}.yaml": app(key.lower(), **{key: junk}) for key in keys}
    files["project.yaml"] = project(sourceRepos=junk, destinations=junk, clusterResourceWhitelist=junk)
    assert "wrong-type" in {item["rule"] for item in findings(tmp_path, files | {"gpu/role.yaml": ROLE})}


def test_an_entry_that_is_part_of_an_earlier_one_has_its_own_place(tmp_path):
    manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  annotations:\n"
    manifest += "    argocd.argoproj.io/hook: PreSync,Syn\n"
    found = findings(tmp_path, {"a.yaml": manifest})
    assert [(item["rule"], item["line"], item["column"]) for item in found] == [("argocd-hook", 6, 38)]

"""Inputs that are not plain, whole manifests."""

import io
import json

import pytest

from tests.support import findings, places, report, run, write

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
APP = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 1
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers:
        - name: main
          image: example.com/a:1
          command: [run]
"""
PATCH = (
    "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: app}\nspec:\n  template:\n    spec:\n      containers:\n"
)
NO_IMAGE = APP.replace("          image: example.com/a:1\n", "")


def rules(found):
    return [(item["rule"], item["line"]) for item in found]


def reasons(result):
    return " | ".join(item["reason"] for item in result["unchecked"])


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{MAP}dta: {{}}\n".encode("utf-16"))))
    [found] = json.loads(run("validate", "-", "--format", "json").out)["findings"]
    assert (found["rule"], found["path"], found["line"]) == ("unknown-field", "-", 4)


def test_a_broken_document_hides_no_other(tmp_path):
    found = findings(tmp_path, f"{MAP}data: [\n---\n{MAP}dta: {{}}\n")
    assert rules(found) == [("yaml-syntax", 4), ("unknown-field", 9)]


def test_positions_in_joined_json(tmp_path):
    one = '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"},\n'
    one += '\t"data": {"a": "\\ud83d\\ude00"}, "dta": 1}'
    assert places(findings(tmp_path, one + one)) == [("unknown-field", "error", line, 33) for line in (2, 3)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("apiVersion: v1\n", "", "this object has no apiVersion"),
        ("kind: ConfigMap\n", "", "this object has no kind"),
        ("kind:", "Kind:", "this object has Kind but no kind"),
        ("v1", "1", "apiVersion must be a name, but is a number"),
        ("ConfigMap", "", "kind must be a name, but is empty"),
    ],
)
def test_a_faulty_header(old, new, message, tmp_path):
    assert [item["message"] for item in findings(tmp_path, MAP.replace(old, new))] == [message]


def test_unreadable_files_in_a_folder(tmp_path):
    write(tmp_path, {"z.yaml": f"{MAP}dta: {{}}\n"})
    (tmp_path / "a.json").write_bytes(b"\x89PNG\0")
    (tmp_path / "b.yaml").symlink_to("gone")
    (tmp_path / "c.yaml").write_bytes(f"{MAP}# é".encode("latin-1"))
    found = json.loads(run("validate", ".", "--format", "json", cwd=tmp_path).out)["findings"]
    assert [item["severity"] for item in found] == ["warning", "warning", "error", "error"]
    assert [item["rule"] for item in found] == ["unreadable-file"] * 3 + ["unknown-field"]
    assert run("validate", "a.json", cwd=tmp_path).code == 2


def test_a_repeated_key_under_a_flux_path(tmp_path):
    flux = """
        apiVersion: kustomize.toolkit.fluxcd.io/v1
        kind: Kustomization
        metadata: {name: apps}
        spec: {path: ./apps, prune: true, interval: 5m, sourceRef: {kind: GitRepository, name: flux-system}}
    """
    twice = f"{MAP}data: {{a: b, a: c}}\n"
    found = findings(tmp_path, {"clusters/apps.yaml": flux, "apps/x/a.yaml": twice, "other/a.yaml": twice})
    assert [(item["path"], item["severity"]) for item in found if item["rule"] == "repeated-key"] == [
        ("apps/x/a.yaml", "error"),
        ("other/a.yaml", "warning"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.yaml", "{{- if .Values.on }}\n" + APP.replace(": 1", ": {{ .Values.n }}") + "{{- end }}\n", "a template"),
        ("a.yaml", "{% for a in b %}\n" + MAP + "{% endfor %}\n", "a template"),
        ("a.yaml", APP.replace("name: app", "name: a-{{ .Release.Name }}"), "placeholders"),
        ("a.yaml", APP.replace("app: a}", "app: ${APP}}"), "a template"),
        ("a.yaml", APP.replace("{app: a}", '{app: "${APP}"}', 1), "placeholders"),
        *(
            ("a.yaml", APP.replace(": 1", f": {form}"), "placeholders")
            for form in ("${N:=1}", "$N", "$(N)", "<how many>")
        ),
        ("values.yaml", "kind: DaemonSet\nmetadata: {name: a}\n", "Helm values"),
        ("Chart.yaml", "apiVersion: v2\nname: a\nversion: 1.0.0\n", "chart's metadata"),
        ("kind.yaml", "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n", "own configuration"),
        ("tsconfig.json", '{\n  // note: this\n  "a": 1 /* b */ "c"}', "not a Kubernetes object"),
        ("a.yaml", SECRET + "data:\n  a: ENC[AES256_GCM,data:YQ==,type:str]\nsops: {mac: a}\n", "SOPS"),
    ],
)
def test_no_alarm_and_no_silence(name, text, reason, tmp_path):
    result = report(tmp_path, {name: text})
    assert result["findings"] == []
    assert reason in reasons(result)


def test_a_template_in_a_chart_is_checked_as_a_fragment(tmp_path):
    write(tmp_path, {"Chart.yaml": "name: a"})
    result = report(tmp_path, {"templates/a.yaml": PATCH + "        - name: a-{{ .Values.a }}\n          imag: a\n"})
    assert rules(result["findings"]) == [("unknown-field", 9)]
    assert "a Helm template" in reasons(result)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (APP.replace("name: app", "name: app$1"), [("invalid-value", 4)]),
        (APP.replace("[run]", "echo $HOME"), [("wrong-type", 14)]),
        (APP.replace("replicas: 1", "replica: ${N}"), [("unknown-field", 6)]),
        (APP.replace(": 1", ": ${N}").replace("name: main", "name: Main"), [("invalid-value", 12)]),
        (MAP + "data:\n  a: |\n    {{ $labels.a }}\n b: c\n", [("yaml-syntax", 7)]),
    ],
)
def test_a_placeholder_excuses_nothing_else(text, expected, tmp_path):
    assert rules(findings(tmp_path, text)) == expected


def test_a_patch_that_is_named_alone(tmp_path):
    write(tmp_path, {"kustomization.yaml": "patches: [{path: p/a.yaml}, {path: p/b.yaml, target: {kind: Job}}]"})
    patch = PATCH + "        - name: main\n          resources: {limits: {nvidia.com/gpus: 1}}\n          imag: a\n"
    result = report(tmp_path, {"p/a.yaml": patch, "p/b.yaml": "- {op: remove, path: /spec/suspend}\n"})
    assert rules(result["findings"]) == [("unknown-resource-name", 9), ("unknown-field", 10)]
    assert "JSON 6902" in reasons(result)


def test_an_inline_patch(tmp_path):
    text = "patches:\n  - patch: |\n      apiVersion: apps/v1\n      kind: Deployment\n      spec: {replica: 2}\n"
    assert places(findings(tmp_path, {"kustomization.yaml": text})) == [("unknown-field", "error", 5, 14)]


@pytest.mark.parametrize(
    ("base", "overlay"),
    [
        (NO_IMAGE, "patches: [{path: image.yaml}]"),
        (NO_IMAGE, "patches: [{target: {kind: Deployment}, path: operations.yaml}]"),
        (
            NO_IMAGE,
            "replacements: [{targets: [{select: {name: app}, "
            "fieldPaths: ['spec.template.spec.containers.[name=main].image']}]}]",
        ),
        (APP.replace("  selector: {matchLabels: {app: a}}\n", ""), "labels: [{pairs: {a: b}, includeSelectors: true}]"),
        (APP.replace("    metadata: {labels: {app: a}}\n", ""), "commonLabels: {app: a}"),
    ],
)
def test_a_base_that_an_overlay_completes(base, overlay, tmp_path):
    files = {
        "base/kustomization.yaml": "resources: [app.yaml]",
        "prod/kustomization.yaml": "resources: [../base]\n",
        "prod/image.yaml": PATCH + "        - {name: main, image: a}\n",
        "prod/operations.yaml": "- {op: add, path: /spec/template/spec/containers/0/image, value: a}\n",
    }
    write(tmp_path, files)
    assert [item["severity"] for item in findings(tmp_path, {"base/app.yaml": base})] == ["error"]
    write(tmp_path, {"prod/kustomization.yaml": f"resources: [../base]\n{overlay}"})
    result = report(tmp_path, {"base/app.yaml": base})
    assert result["findings"] == []
    assert "an overlay completes" in reasons(result)


def test_finding_no_object_is_said_and_does_not_fail(tmp_path):
    assert "NO KUBERNETES OBJECT" in report(tmp_path, "title: Notes\n")["notices"][0]
    result = run("validate", "input.yaml", "--strict", cwd=tmp_path)
    assert result.code == 0
    assert "NO KUBERNETES OBJECT" in result.out
    assert report(tmp_path, MAP)["notices"] == []


@pytest.mark.parametrize(
    "text",
    [
        SECRET + "data: {a: hunter2!}\n",
        SECRET + "stringData:\n  a: *hunter2\n",
        SECRET + 'stringData:\n  a: "hunter2\n',
        SECRET + "stringData:\n  a: hunter2: b\n",
        SECRET + "stringData:\n  a: b\n  a: hunter2\n",
        SECRET + "stringData:\n  a b: hunter2\n",
        SECRET + "stringdata: {a: hunter2}\n",
        SECRET + "stringData: {a b:hunter2}\n",
        SECRET.replace("kind", "Kind").replace("\n", ", ").join("{}").replace(", }", ", data: {a: hunter2}}"),
        "apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: a}\n  data: {a: hunter2!}\n",
    ],
)
def test_a_secret_is_never_printed(text, tmp_path):
    result = report(tmp_path, text)
    assert result["findings"]
    assert "hunter2" not in json.dumps(result) + run("validate", "input.yaml", cwd=tmp_path).out


def test_lines_beside_a_secret_are_shown(tmp_path):
    write(tmp_path, {"a.yaml": f"{SECRET.replace('name: a', 'name: A_')}data: {{a: YQ==}}\n---\n{MAP}dta: shown\n"})
    text = run("validate", "a.yaml", cwd=tmp_path).out
    assert "| metadata: {name: A_}" in text
    assert "| dta: shown" in text


@pytest.mark.parametrize(
    ("text", "hint", "line"),
    [
        (MAP.replace("kind: ", "kind:\xa0"), "type a plain space", 2),
        (f"```yaml\n{MAP}```\n", "remove the ``` lines", 1),
        (f"{MAP}---\n{MAP}".replace("\n", "\r"), "save the file with LF or CRLF line ends", 4),
    ],
)
def test_a_hard_to_see_cause_is_named(text, hint, line, tmp_path):
    assert [(item["hint"], item["line"]) for item in findings(tmp_path, text)] == [(hint, line)]

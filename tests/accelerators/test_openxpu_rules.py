import pytest

from gitops_accel.accelerators.openxpu.slices import slice_problems
from tests.support import SHARED, findings, needs_shared, places

UUID = "GPU-01234567-89ab-cdef-0123-456789abcdef"
SPEC = """
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      shared: {accelerator: openxpu, model: Tesla-T4, nodes: 1, devices: 2}
"""
INSTALL = """\
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles: [{schedulerName: gpus}]
extenders:
- urlPrefix: http://127.0.0.1:32766/xpu-schd-ext
  filterVerb: filter
  bindVerb: bind
  nodeCacheCapable: true
  managedResources: [{name: yoyoworks.com/xpu-shares}]
---
apiVersion: v1
kind: Pod
metadata: {name: extender, labels: {app: xpu}}
spec:
  containers:
  - name: extender
    image: registry.cn-beijing.aliyuncs.com/yoyoworks/xpu-scheduler-extender:v2.0.21
    env: [{name: PORT, value: "12345"}]
---
apiVersion: v1
kind: Service
metadata: {name: ext}
spec:
  type: NodePort
  selector: {app: xpu}
  ports: [{port: 80, targetPort: 12345, nodePort: 32766}]
"""
PLUGIN = """\
apiVersion: v1
kind: Pod
metadata: {name: plugin}
spec:
  nodeSelector: {xpu: "true"}
  containers:
  - name: xpu
    image: registry.cn-beijing.aliyuncs.com/yoyoworks/xpu-device-plugin:v2.0.21
    args: [--memory-unit=GiB]
    env: [{name: NODE_NAME, value: a}]
"""


def pod(top="restartPolicy: Never", limits="yoyoworks.com/xpu-shares: 2", env=""):
    return (
        f"apiVersion: v1\nkind: Pod\nmetadata: {{name: p}}\nspec:\n  {top}\n  containers:\n  - name: c\n"
        f"    image: c:1\n    resources: {{limits: {{{limits}}}}}\n    env: [{env}]\n"
    )


@pytest.mark.parametrize("text", ["0:4096-50%", f"{UUID}:4096-100%", "0:50%,1:50%", "0:4000-26%,10:1-1%"])
def test_good_slices(text):
    assert list(slice_problems(text)) == []


@pytest.mark.parametrize(
    ("text", "marked", "severity"),
    [
        ("0:4096-50", "50", "error"),
        ("0:4096-150%", "150%", "error"),
        ("0:4Gi-50%", "4Gi", "error"),
        ("0:4096-12.5%", "12.5%", "error"),
        ("0:50%-4096", "-", "error"),
        ("0:4096-", "-", "error"),
        ("0:4096:50%", ":", "error"),
        ("0:50%;1:50%", ";", "error"),
        ("0:50%, 1:50%", " ", "error"),
        ("0:50%,", ",", "error"),
        ("1:50%,01:20%", "01", "error"),
        ("gpu0:50%", "gpu0", "error"),
        ("GPU-0123:50%", "GPU-0123", "error"),
        ("4096-50%", "4096-50%", "error"),
        ("0:", "0:", "error"),
        ("0:4096", "4096", "warning"),
        ("0:4096-0%", "0%", "warning"),
    ],
)
def test_bad_slices(text, marked, severity):
    assert [(text[item.start : item.end], item.severity) for item in slice_problems(text)] == [(marked, severity)]


@pytest.mark.parametrize(("name", "column"), [("OPENXPU_XPU_SHARES", 56), ("YOYO_XPU_SHARES", 53)])
def test_slice_finding_points_at_its_characters(tmp_path, name, column):
    [found] = findings(tmp_path, pod(limits="", env=f'{{name: {name}, value: "0:50%,1:4-101%"}}'))
    assert places([found]) == [("openxpu-slice-syntax", "error", 10, column)]
    assert found["message"] == f"{name} asks for 101% of a GPU"


def test_default_scheduler_is_judged_by_what_is_known(tmp_path):
    assert findings(tmp_path, pod()) == []
    assert places(findings(tmp_path, {"a.yaml": pod(), "b.yaml": INSTALL})) == [
        ("openxpu-extender-bypassed", "warning", 9, 26)
    ]
    [found] = findings(tmp_path, pod(), spec=SPEC)
    assert (found["severity"], found["hint"]) == ("error", "set schedulerName: xpu-scheduler")
    assert findings(tmp_path, pod(), spec=SPEC + "    accelerators: {openxpu: {scheduler: control-plane}}\n") == []


def test_pods_that_reach_the_extender(tmp_path):
    assert findings(tmp_path, pod("schedulerName: xpu-scheduler"), spec=SPEC) == []
    assert findings(tmp_path, {"a.yaml": pod("schedulerName: gpus"), "b.yaml": INSTALL}) == []
    assert findings(tmp_path, pod("nodeName: a").replace("{name: p}", "{name: p, uid: u}")) == []


@pytest.mark.parametrize(
    "limits", ["openxpu.com/xpu-shares: 2", "yoyoworks.com/xpu-counts: 1", "yoyoworks.com/xpu-shares: 4Gi"]
)
def test_one_cause_gives_one_finding(tmp_path, limits):
    found = findings(tmp_path, pod("schedulerName: xpu-scheduler", limits), spec=SPEC)
    assert [item["severity"] for item in found] == ["error"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("127.0.0.1:32766", "ext.default.svc:80", []),
        ("127.0.0.1:32766", "ext.default.svc:32766", [("openxpu-extender-url", "error", 5, 37)]),
        ("1:32766", "1:12345", [("openxpu-extender-url", "error", 5, 31)]),
        ("127.0.0.1", "[hostname]", [("extender-url", "error", 5, 21)]),
        ("-ext\n", "-ext/filter\n", [("extender-url", "warning", 5, 36)]),
        ("bindVerb: bind", "bindVerb: assign", [("openxpu-extender-entry", "error", 7, 13)]),
        ("yoyoworks.com/xpu-shares", "aliyun.com/gpu-mem", [("openxpu-extender-entry", "error", 9, 29)]),
        ("yoyoworks.com", "openxpu.com", [("openxpu-mixed-names", "error", 9, 29)]),
        ("targetPort: 12345", "targetPort: 39999", [("openxpu-extender-deployment", "error", 26, 34)]),
    ],
)
def test_wiring(tmp_path, old, new, expected):
    assert places(findings(tmp_path, INSTALL.replace(old, new))) == expected


@pytest.mark.parametrize("flag", ["--memory-unit=MiB", "-memory-unit, MiB"])
def test_memory_unit(tmp_path, flag):
    found = findings(tmp_path, PLUGIN.replace("--memory-unit=GiB", flag))
    assert places(found) == [("openxpu-device-plugin", "warning", 9, 12)]


def test_plugin_must_tolerate_every_pool(tmp_path):
    tainted = "      other: {accelerator: openxpu, model: Tesla-T4, nodes: 1, devices: 1, taints: ['a:NoSchedule']}\n"
    assert findings(tmp_path, PLUGIN, spec=SPEC) == []
    assert places(findings(tmp_path, PLUGIN, spec=SPEC + tainted)) == [("openxpu-device-plugin", "error", 5, 3)]


@needs_shared
@pytest.mark.parametrize("names", ["yoyoworks.com", "openxpu.com"])
def test_vendors_files_have_only_their_placeholder(tmp_path, names):
    files = {path.name: path.read_text() for path in (SHARED / "upstream/openxpu" / names).iterdir()}
    assert [item["rule"] for item in findings(tmp_path, files, "--kube-version", "1.22")] == ["extender-url"]

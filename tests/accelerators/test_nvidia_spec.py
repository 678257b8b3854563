import pytest

from tests.support import findings, places, plan

L4 = "model: NVIDIA-L4, devices: 2"
A100 = "model: NVIDIA-A100-SXM4-80GB, devices: 2"


def spec(pool, settings="", platform=None):
    """The settings are on line 5 and the pool on line 7."""
    return (
        'gitopsAccel: v1\nname: lab\nkubernetes: "1.34"\ndelivery: {tool: helm}\n'
        f"accelerators: {{nvidia: {{{settings}}}}}\n"
        f"pools:\n  gpu: {{accelerator: nvidia, nodes: 1, {pool}}}\n" + (f"platform: {platform}\n" if platform else "")
    )


def advertised(folder, text):
    pool = plan(folder, text)["gpu"]
    return tuple(
        {key.removeprefix("nvidia.com/"): value for key, value in pool[part].items() if key.startswith("nvidia.com/")}
        for part in ("allocatable", "labels")
    )


def column(text, line, word):
    return text.splitlines()[line - 1].index(word) + 1


@pytest.mark.parametrize(
    ("pool", "settings", "resources", "described"),
    [
        (L4, "", {"gpu": "2"}, ("NVIDIA-L4", "2", "1", "none")),
        (L4 + ", timeSlicing: {replicas: 4}", "", {"gpu": "8"}, ("NVIDIA-L4-SHARED", "2", "4", "time-slicing")),
        (
            L4 + ", timeSlicing: {replicas: 4, rename: true}",
            "",
            {"gpu.shared": "8"},
            ("NVIDIA-L4", "2", "4", "time-slicing"),
        ),
        (
            A100 + ", mig: {1g.10gb: 2, 3g.40gb: 1}",
            "",
            {"mig-1g.10gb": "4", "mig-3g.40gb": "2"},
            ("NVIDIA-A100-SXM4-80GB", "2", "0", "none"),
        ),
        (
            A100 + ", mig: {1g.10gb+me: 1}, timeSlicing: {replicas: 3, rename: true}",
            "",
            {"mig-1g.10gb.me.shared": "6"},
            ("NVIDIA-A100-SXM4-80GB", "2", "0", "none"),
        ),
        (
            A100 + ", mig: {1g.10gb: 7}",
            "migStrategy: single",
            {"gpu": "14"},
            ("NVIDIA-A100-SXM4-80GB-MIG-1g.10gb", "14", "1", "none"),
        ),
        (
            A100 + ", mig: {3g.40gb: 2}, timeSlicing: {replicas: 2}",
            "values: {mig: {strategy: single}}",
            {"gpu": "8"},
            ("NVIDIA-A100-SXM4-80GB-MIG-3g.40gb-SHARED", "4", "2", "time-slicing"),
        ),
    ],
)
def test_what_a_node_advertises(tmp_path, pool, settings, resources, described):
    allocatable, labels = advertised(tmp_path, spec(pool, settings))
    assert allocatable == resources
    assert tuple(labels[f"gpu.{key}"] for key in ("product", "count", "replicas", "sharing-strategy")) == described


def test_mixed_strategy_labels_each_profile(tmp_path):
    _, labels = advertised(tmp_path, spec(A100 + ", mig: {2g.20gb: 3}, timeSlicing: {replicas: 2}"))
    assert {key: value for key, value in labels.items() if key.startswith("mig")} == {
        "mig.capable": "true",
        "mig.strategy": "mixed",
        "mig.config": "mig-3x2g.20gb",
        "mig-2g.20gb.product": "NVIDIA-A100-SXM4-80GB-MIG-2g.20gb-SHARED",
        "mig-2g.20gb.count": "6",
        "mig-2g.20gb.replicas": "2",
        "mig-2g.20gb.sharing-strategy": "time-slicing",
    }


def test_config_names_follow_the_content(tmp_path):
    def names(layout):
        _, labels = advertised(tmp_path, spec(f"{A100}, timeSlicing: {{replicas: 2}}, mig: {{{layout}}}"))
        return labels["mig.config"], labels["device-plugin.config"]

    first = names("1g.10gb: 2, 3g.40gb: 1")
    assert names("3g.40gb: 1, 1g.10gb: 2") == first
    assert set(names("1g.10gb: 2, 4g.40gb: 1")).isdisjoint(first)


def test_someone_elses_operator_gets_no_config_label(tmp_path):
    allocatable, labels = advertised(tmp_path, spec(L4 + ", timeSlicing: {replicas: 4}", "install: false"))
    assert allocatable == {"gpu": "8"}
    assert labels.keys().isdisjoint({"device-plugin.config", "mig.strategy"})


@pytest.mark.parametrize(
    ("pool", "settings", "rule", "severity", "line", "word"),
    [
        ("model: nvidia l4, devices: 1", "", "nvidia-unknown-model", "error", 7, "nvidia l4"),
        ("model: H100, devices: 1", "", "nvidia-unknown-model", "error", 7, "H100"),
        ("model: NVIDIA-L20, devices: 1", "", "nvidia-unknown-model", "warning", 7, "NVIDIA-L20"),
        ("model: NVIDIA-L4", "", "nvidia-devices-missing", "error", 7, "gpu"),
        ("model: NVIDIA-L4, devices: many", "", "invalid-spec", "error", 7, "many"),
        (L4 + ", timeSlicing: {replicas: 1}", "", "invalid-spec", "error", 7, "1}"),
        (L4 + ", mig: {1g.6gb: 1}", "", "nvidia-mig-unsupported", "error", 7, "mig"),
        (A100 + ", mig: {1g.5gb: 1}", "", "nvidia-mig-profile", "error", 7, "1g.5gb"),
        (A100 + ", mig: {1g.10gb: 8}", "", "nvidia-mig-does-not-fit", "error", 7, "mig"),
        (A100 + ", mig: {3g.40gb: 2, 1g.10gb: 1}", "", "nvidia-mig-does-not-fit", "error", 7, "mig"),
        (A100 + ", mig: {1g.10gb+me: 2}", "", "nvidia-mig-does-not-fit", "error", 7, "2}"),
        (A100 + ", mig: {3g.40gb: 1, 4g.40gb: 1}", "migStrategy: single", "nvidia-mig-strategy", "error", 7, "mig"),
        (L4, "migStrategy: mixed, values: {mig: {strategy: none}}", "nvidia-overridden-setting", "warning", 5, "none"),
        (L4 + ", labels: {nvidia.com/mig.config: all-1g.5gb}", "", "nvidia-overridden-setting", "warning", 7, "all-"),
    ],
)
def test_one_mistake_gives_one_finding(tmp_path, pool, settings, rule, severity, line, word):
    text = spec(pool, settings)
    assert places(findings(tmp_path, text)) == [(rule, severity, line, column(text, line, word))]


def test_a_layout_that_is_too_big_says_which_slices_run_out(tmp_path):
    [found] = findings(tmp_path, spec(A100 + ", mig: {3g.40gb: 2, 1g.10gb: 1}"))
    assert found["message"] == "this layout needs 9 of 8 memory slices on NVIDIA-A100-SXM4-80GB"


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        ("instanceType: VM.A6000.8", []),
        ("instanceType: vm.a6000.1, disk: 60G", []),
        ("instanceType: vm.A6000.1, disk: 60Gi", []),
        ("instanceType: vm.A6000.1", [("nvidia-disk-too-small", "warning")]),
        ("instanceType: vm.A6000.4, disk: 59G", [("nvidia-disk-too-small", "error")]),
        ("instanceType: vm.A6000.4, disk: 55Gi", [("nvidia-disk-too-small", "error")]),
        ("devices: 1, disk: 30Gi", [("nvidia-disk-too-small", "error")]),
        ("instanceType: vm.A6000.3", [("nvidia-unknown-instance-type", "error")]),
        ("instanceType: other, devices: 1", [("nvidia-unknown-instance-type", "warning")]),
        ("instanceType: vm.A6000.4, mig: {1g.6gb: 1}", [("nvidia-mig-unsupported", "error")]),
    ],
)
def test_ewc_pools(tmp_path, pool, expected):
    assert [place[:2] for place in places(findings(tmp_path, spec(pool, platform="ewc")))] == expected


def test_an_ewc_flavour_gives_sizes_but_no_product(tmp_path):
    pool = plan(tmp_path, spec("instanceType: vm.A6000.2, timeSlicing: {replicas: 4}", platform="ewc"))["gpu"]
    assert pool["allocatable"] == {"cpu": "4", "memory": "28Gi", "nvidia.com/gpu": "4"}
    assert "nvidia.com/gpu.product" not in pool["labels"]


def pod(key, value):
    return f"""
        apiVersion: v1
        kind: Pod
        metadata: {{name: infer}}
        spec:
          nodeSelector: {{nvidia.com/{key}: "{value}"}}
          containers: [{{name: main, image: example.com/infer:1}}]
        """


@pytest.mark.parametrize(
    ("key", "value", "matches"),
    [
        ("gpu.product", "NVIDIA-L4-SHARED", True),
        ("gpu.product", "NVIDIA-L4", False),
        ("gpu.memory", "23028", True),
        ("cuda.driver.major", "595", True),
        ("mig-1g.10gb.count", "7", False),
    ],
)
def test_selectors_are_held_against_discovered_labels(tmp_path, key, value, matches):
    found = findings(tmp_path, pod(key, value), spec=spec(L4 + ", timeSlicing: {replicas: 2}"))
    assert [item["rule"] for item in found] == ["pinned-without-device" if matches else "selector-matches-no-pool"]
    assert found[0]["line"] == 5


@pytest.mark.parametrize(
    ("product", "hints"),
    [
        ("NVIDIA-T4-SHARED", ["did you mean Tesla-T4-SHARED?"]),
        ("NVIDIA-H100-80GB", ["did you mean NVIDIA-H100-80GB-HBM3?"]),
        ("NVIDIA-A30-MIG-1g.6gb-SHARED", []),
        ("A100-SXM4-40GB", []),
        ("Tesla-V100-SXM2-16GB", []),
    ],
)
def test_product_names_without_a_spec(tmp_path, product, hints):
    assert [item["hint"] for item in findings(tmp_path, pod("gpu.product", product))] == hints

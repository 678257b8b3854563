import json

import pytest

from gitops_accel.pipeline.modelling.model import Target, load_target
from gitops_accel.pipeline.planning.devices import devices_by_pool
from tests.cli.clusters import spec
from tests.page.pages import LISTED, having, node, page_of, text, tree_of, write_nodes
from tests.support import FIXTURES, write

A100 = "accelerator: nvidia, model: NVIDIA-A100-SXM4-40GB, nodes: 1, devices: 4"
NPU = "accelerator: ascend, model: Ascend310P, nodes: 1, devices: 4"
L4 = {"nvidia.com/gpu.product": "NVIDIA-L4", "nvidia.com/gpu.count": "2"}
UNSAID = "The node list does not say whether a unit is a whole GPU or a part of one."


def described(card):
    """Of each figure: its title, its method, and the words under it."""
    return [
        (text(item.find(".//b")), text(having(item, "method")[0]), "".join(map(text, having(item, "summary"))))
        for item in card.iter("figure")
    ]


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        (A100, [("4 GPUs per node", "whole", "")]),
        (f"{A100}, mps: {{replicas: 3}}", [("4 GPUs per node", "MPS", "Each GPU: shared by up to 3 pods.")]),
        (
            f"{A100}, mig: {{3g.20gb: 2}}, timeSlicing: {{replicas: 2}}",
            [("4 GPUs per node", "MIG + time-slicing", "Each GPU: 2 \u00d7 3g.20gb (2 pods each).")],
        ),
        (
            f"{A100}, mig: [{{devices: [1], profiles: {{1g.5gb: 7}}}}]",
            [("3 of 4 GPUs per node", "whole", ""), ("1 of 4 GPUs per node", "MIG", "Each GPU: 7 \u00d7 1g.5gb.")],
        ),
        (
            f"{NPU}, vnpu: {{sizes: {{2c: 4}}, devices: 3}}",
            [("3 of 4 NPUs per node", "static vNPUs", "Each NPU: 4 \u00d7 2c."), ("1 of 4 NPUs per node", "whole", "")],
        ),
        (
            "accelerator: intel-gpu, nodes: 1, devices: 1, driver: xe, sharedDevNum: 8",
            [("1 GPU per node", "shared devices", "Each GPU: shared by up to 8 pods.")],
        ),
    ],
)
def test_a_specs_pool(tmp_path, pool, expected):
    write(tmp_path, {"cluster.yaml": spec(a=pool)})
    assert described(tree_of(page_of("--spec", tmp_path / "cluster.yaml"))) == expected


@pytest.mark.parametrize("path", sorted((FIXTURES / "specs").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_slices_add_up_to_what_a_node_advertises(path):
    model, _ = load_target(Target(str(path)))
    found = devices_by_pool(model.cluster, model.spec)
    for pool in model.cluster.pools:
        groups = found[pool.name]
        assert bool(groups) == (pool.accelerator not in (None, "custom"))
        units = sum(
            group.number * (sum(item.number * item.sharers for item in group.slices) or 1)
            for group in groups
            if group.resources
        )
        amounts = [pool.allocatable[name] for name in {name for group in groups for name in group.resources}]
        # These two advertise the devices as well as their parts.
        assert units == (max(amounts) if pool.accelerator in ("openxpu", "neuron") else sum(amounts))


def test_a_node_list_is_drawn_as_far_as_it_tells():
    cards = {text(card.find(".//h3")): described(card) for card in having(tree_of(page_of(*LISTED)), "pool")}
    pooled = "The node list does not say which {} holds which slice, so they are drawn as one."
    assert cards == {
        "train": [("8 GPUs per node", "whole", "")],
        "notebooks": [("2 GPUs per node", "time-slicing", "Each GPU: shared by up to 4 pods.")],
        "mig-mixed": [
            ("1 of 4 GPUs per node", "whole", ""),
            ("3 of 4 GPUs per node", "MIG", f"Each node: 9 \u00d7 1g.5gb and 3 \u00d7 3g.20gb. {pooled.format('GPU')}"),
        ],
        "mig-single": [("Unknown number of GPUs", "MIG", f"Each node: 14 \u00d7 1g.5gb. {pooled.format('GPU')}")],
        "unlabelled": [("Unknown number of GPUs", "slicing unknown", UNSAID)],
        "instinct": [("4 GPUs per node", "partitions", "Each GPU: 8 \u00d7 cpx_nps4.")],
        "vnpu": [
            ("1 NPU per node", "whole", ""),
            (
                "Unknown number of NPUs",
                "static vNPUs",
                f"Each node: 6 \u00d7 2c and 3 \u00d7 4c.3cpu. {pooled.format('NPU')}",
            ),
        ],
    }


@pytest.mark.parametrize(
    ("allocatable", "labels", "expected"),
    [
        ({"nvidia.com/gpu": 20}, L4, ("2 GPUs per node", "slicing unknown")),
        ({}, L4, ("2 GPUs per node", "not advertised")),
        ({"nvidia.com/gpu": 1}, L4, ("2 GPUs per node", "whole")),
        ({"nvidia.com/gpu": 2}, L4 | {"nvidia.com/gpu.count": "-1"}, ("Unknown number of GPUs", "slicing unknown")),
        ({"nvidia.com/mig-1g.5gb": 7}, {}, ("Unknown number of GPUs", "MIG")),
        ({"amd.com/gpu": 8}, {}, ("Unknown number of GPUs", "slicing unknown")),
        ({"amd.com/dpx_nps2": 8}, {}, ("4 GPUs per node", "partitions")),
        ({"openxpu.com/xpu-shares": 30, "openxpu.com/xpu-counts": 2}, {}, ("2 GPUs per node", "OpenXPU shares")),
        ({"gpu.intel.com/xe": 8}, {"gpu.intel.com/device.count": "2"}, ("2 GPUs per node", "shared devices")),
        (
            {"aws.amazon.com/neuron": 6, "aws.amazon.com/neuroncore": 12},
            {},
            ("6 Neuron devices per node", "Neuron cores"),
        ),
        ({"google.com/tpu": "1T"}, {}, ("1000000000000 TPU chips per node", "whole")),
        ({"huawei.com/Ascend910B3": 8}, {}, ("Unknown number of devices", "slicing unknown")),
        ({}, {"vipu-ctrl": "a"}, ("Unknown number of IPUs", "in a rack")),
    ],
)
def test_a_listed_node(tmp_path, allocatable, labels, expected):
    page = tree_of(page_of(*write_nodes(tmp_path, node("a", allocatable, labels))))
    assert [item[:2] for item in described(page)] == [expected]


def test_hamis_register_explains_nvidias_resource(tmp_path):
    cards = [{"count": 10, "devmem": 23034, "devcore": 100, "type": "NVIDIA-L4"}] * 2
    served = node("a", {"nvidia.com/gpu": 20}, L4, annotations={"hami.io/node-nvidia-register": json.dumps(cards)})
    words = "Each GPU: shared by up to 10 pods. Each pod says how much it takes of a GPU's memory (23034 MiB)."
    assert described(tree_of(page_of(*write_nodes(tmp_path, served)))) == [("2 GPUs per node", "HAMi shares", words)]

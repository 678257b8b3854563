import pytest

from tests.accelerators.fit_support import copies, node, pod, spec, verdicts
from tests.support import findings

SHARES = "yoyoworks.com/xpu-shares"
MODELS = [
    {"spec": spec("1.24", t4={"accelerator": "openxpu", "model": "Tesla-T4", "nodes": 1, "devices": 2})},
    {"nodes": node("t4", {SHARES: "30", "yoyoworks.com/xpu-counts": "2"})},
]


def asking(*counts):
    return pod(*({SHARES: count} for count in counts), schedulerName="xpu-scheduler")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("counts", [(16,), (50,), (8, 8)])
def test_shares_above_one_gpu_are_one_error(tmp_path, model, counts):
    assert verdicts(tmp_path, asking(*counts), **model) == [("openxpu-shares-exceed-gpu", "error", 6 + len(counts))]
    assert findings(tmp_path, asking(*counts), **model)[-1]["hint"] == (
        "request at most 15 shares in one pod (a share is 1000 MiB)"
    )


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("count", "held"), [(15, 2), (10, 2), (4, 6), (1, 30)])
def test_copies_are_counted_per_gpu(tmp_path, model, count, held):
    assert copies(tmp_path, asking(count), **model) == {"t4": held}


def test_a_node_without_its_gpu_count_is_judged_by_its_total(tmp_path):
    assert copies(tmp_path, asking(10), nodes=node("t4", {SHARES: "30"})) == {"t4": 3}

"""Any valid spec compiles, its output validates clean, and each of its tests fits its own pool."""

import json

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gitops_accel.pipeline.registry import ACCELERATORS
from tests.support import FIXTURES, load, objects, run

(EVERYTHING,) = load(FIXTURES / "specs/everything.yaml")
devices = st.integers(1, 8)
slicing = st.fixed_dictionaries({"replicas": st.integers(2, 16)}, optional={"rename": st.booleans()})
layouts = st.sampled_from([{"1g.10gb": 7}, {"3g.40gb": 1, "2g.20gb": 2}, {"7g.80gb": 1}])


def pool(optional=None, **required):
    fixed = {key: value if isinstance(value, st.SearchStrategy) else st.just(value) for key, value in required.items()}
    return st.fixed_dictionaries(fixed, optional=optional)


def among(*choices):
    return st.sampled_from(choices)


POOLS = {
    "nvidia": pool({"timeSlicing": slicing, "mig": layouts}, model="NVIDIA-A100-SXM4-80GB", devices=devices)
    | pool({"timeSlicing": slicing}, model=among("NVIDIA-L4", "Tesla-T4"), devices=devices),
    "amd": pool(
        {"partition": among("cpx_nps4", "dpx_nps2"), "naming": among("single", "mixed")},
        model="MI300X",
        devices=devices,
    ),
    "intel-gpu": pool({"sharedDevNum": st.integers(1, 20)}, driver=among("i915", "xe"), devices=devices),
    "gaudi": pool(devices=devices),
    "neuron": pool(instanceType=among("inf1.6xlarge", "inf2.xlarge", "inf2.48xlarge", "trn1.32xlarge")),
    "tpu": pool(model="tpu-v6e-slice", topology="2x2", devices=4)
    | pool(model="tpu-v5p-slice", topology="2x2x4", nodes=4),
    "hami": pool(model=among("Tesla-T4", "NVIDIA-L4"), devices=devices),
    "openxpu": pool(model=among("Tesla-T4", "NVIDIA-L4"), devices=devices),
    "ascend": pool(model=among("Ascend910", "Ascend310", "Ascend310P"), devices=devices),
    "graphcore-c600": pool(devices=devices),
    "graphcore-ipu-pod": pool(ipus=among(4, 16, 64)),
    "custom": pool(plugins=["fpga"]),
}
TAINTS = ["dedicated=a:NoSchedule", "example.com/busy:NoExecute", "soft=b:PreferNoSchedule"]


@st.composite
def specs(draw):
    pools = {}
    for index in range(draw(st.integers(1, 4))):
        accelerator = draw(among(*POOLS))
        name = f"{draw(among('a', '007', 'on-1', 'a-name-so-long-that-the-names-made-from-it-must-be-cut'))}-{index}"
        pools[name] = {
            "accelerator": accelerator,
            "nodes": draw(st.integers(1, 5) | among([f"node-{index}"], {"min": 0, "max": 3})),
            "taints": draw(st.lists(among(*TAINTS), unique=True, max_size=2)),
            "labels": draw(st.dictionaries(among("team", "example.com/tier"), among("on", "1.30", "", "gold"))),
            **draw(pool({"cpu": among(32, "63500m"), "memory": among("256Gi", "1T")})),
            **draw(POOLS[accelerator]),
        }
        if accelerator == "graphcore-ipu-pod":
            pools[name]["controller"] = {"host": f"vipu-{index}", "label": f"vipu-ctrl=rack-{index}"}
    if draw(st.booleans()):
        pools["system"] = {"nodes": 2}
    spec = {key: EVERYTHING[key] for key in ("gitopsAccel", "name", "accelerators")} | {"pools": pools}
    spec["kubernetes"] = f"1.{draw(st.integers(29, 37))}"
    spec["delivery"] = EVERYTHING["delivery"] | {"tool": draw(among("flux", "argocd", "helm"))}
    return spec | draw(pool({"registryMirror": among("localhost:5000", "mirror.example.com/all")}))


def test_every_accelerator_is_drawn_and_is_in_the_fixture():
    in_fixture = {entry.get("accelerator") for entry in EVERYTHING["pools"].values()} - {None}
    assert set(POOLS) == set(ACCELERATORS) == in_fixture


@settings(
    max_examples=40, deadline=None, derandomize=True, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
@given(specs())
def test_a_valid_spec_compiles_clean_and_its_tests_fit(tmp_path_factory, spec):
    folder = tmp_path_factory.mktemp("spec")
    (folder / "cluster.yaml").write_text(json.dumps(spec, indent=1))
    generated = run("generate", "cluster.yaml", "-o", "out", cwd=folder)
    assert generated.code == 0, generated.out
    checked = run("validate", "out", "--spec", "cluster.yaml", "--strict", cwd=folder)
    assert checked.code == 0, checked.out

    tests = {
        item["metadata"]["name"]: item["metadata"]["labels"]["gitops-accel/pool"]
        for item in objects(folder / "out")
        if item["kind"] in ("Job", "IPUJob")
    }
    assert set(tests.values()) == set(spec["pools"]) - {"system"}
    planned = json.loads(run("plan", "out", "--spec", "cluster.yaml", "--format", "json", cwd=folder).out)["workloads"]
    for name, own_pool in tests.items():
        (entry,) = (item for item in planned if item["name"].startswith(name))
        assert entry["fit"] >= entry["replicas"] >= 1, entry
        assert list(entry["pools"]) == [own_pool], entry

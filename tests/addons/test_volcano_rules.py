"""Each case marks with § the place of its one finding."""

import textwrap

import pytest

from tests.support import findings, places

POD = "{spec: {containers: [{name: main, image: 'busybox:1.36'}]}}"
GOOD = "actions: enqueue, allocate\ntiers:\n- plugins:\n  - name: gang\n  - name: predicates\n"
BINPACK = GOOD + "  - name: binpack\n    arguments:\n      "
SPEC = """gitopsAccel: v1
name: lab
kubernetes: '1.34'
delivery: {tool: helm}
pools:
  gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 2, nodes: 2}
"""
CONFIG = "volcano-scheduler-config"


def check(folder, text, rule=None, severity=None, words="", **model):
    found = findings(folder, text.replace("§", ""), **model)
    before = text.partition("§")[0].split("\n")
    assert places(found) == ([(rule, severity, len(before), len(before[-1]) + 1)] if "§" in text else [])
    assert all(words in item["message"] for item in found)


def manifest(api, kind, name, spec):
    return f"---\napiVersion: {api}\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {{{spec}}}\n"


def queue(name, spec=""):
    return manifest("scheduling.volcano.sh/v1beta1", "Queue", name, spec)


def task(name="a", more="replicas: 2"):
    return f"{{name: {name}, {more}, template: {POD}}}"


def job(spec="", tasks=None, name="train"):
    return manifest("batch.volcano.sh/v1alpha1", "Job", name, f"tasks: [{tasks or task()}], {spec}")


def config_map(config):
    head = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: conf}\ndata:\n  volcano-scheduler.conf: |\n"
    return head + textwrap.indent(config, "    ") + "\n"


def application(values="{}", version="1.15.0"):
    return f"""---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: volcano, namespace: argocd}}
spec:
  project: default
  destination: {{name: in-cluster, namespace: volcano-system}}
  source:
    repoURL: https://volcano-sh.github.io/helm-charts
    chart: volcano
    targetRevision: {version}
    helm:
      valuesObject:
{textwrap.indent(values, " " * 8)}
"""


def override(config):
    return "custom:\n  scheduler_config_override: |\n" + textwrap.indent(config, "    ")


@pytest.mark.parametrize("wrap", [config_map, lambda config: application(override(config))])
@pytest.mark.parametrize(
    ("config", "severity", "words"),
    [
        (GOOD, None, ""),
        (GOOD.replace("actions: enqueue, allocate", "§actions: [allocate]"), "error", "cannot read actions"),
        (GOOD.replace("allocate", "§alocate"), "error", "no action alocate"),
        (GOOD.replace("enqueue, allocate", "§allocate,"), "warning", "empty action"),
        (GOOD.replace("enqueue, allocate", "§enqueue"), "warning", "without allocate"),
        (GOOD + "    enablePredicate: §'true'", "error", "drops the config"),
        (GOOD + "    §enabledPredicate: true", "warning", "ignores the key"),
        (GOOD + "  - name: §numaaware", "warning", "unknown plugin"),
        (GOOD + "  - name: proportion\n  - {name: drf, enableHierarchy: §true}", "error", "shares a tier"),
        (BINPACK + "binpack.weight: §'10'", "warning", "keeps its default"),
        (BINPACK + "§weight: 10", "warning", "ignores the argument"),
        (BINPACK + "§leastrequested.weight: 0", "warning", "ignores the argument"),
        (BINPACK + "§binpack.resources.nvidia.com/gpu: 2", "warning", "ignores the weight"),
        (BINPACK + "binpack.resources: nvidia.com/gpu, §gpu", "warning", "not a resource name"),
    ],
)
def test_the_config_is_checked_in_place(tmp_path, wrap, config, severity, words):
    check(tmp_path, wrap(config), CONFIG, severity, words)


def test_broken_yaml_in_the_string(tmp_path):
    check(tmp_path, config_map("actions: allocate\ntiers: a§: b"), "yaml-syntax", "error")


def test_the_override_as_a_map(tmp_path):
    check(tmp_path, application("custom:\n  §scheduler_config_override:\n    actions: allocate"), CONFIG, "error")


def test_the_override_in_a_spec(tmp_path):
    values = textwrap.indent(override(GOOD.replace("allocate", "§alocate")), " " * 6)
    spec = SPEC.replace("nvidia, model: NVIDIA-L4, devices: 2", "ascend, model: Ascend910, devices: 8")
    check(tmp_path, f"{spec}addons:\n  volcano:\n    values:\n{values}", CONFIG, "error")


def test_binpack_against_the_pools(tmp_path):
    text = config_map(BINPACK + "binpack.resources: §nvidia.com/gpu.shared")
    check(tmp_path, text, CONFIG, "warning", "no pool advertises", spec=SPEC)


def test_the_config_against_the_workloads(tmp_path):
    no_gang = GOOD.replace("  - name: gang\n", "")
    check(tmp_path, config_map(no_gang) + job("minAvailable: 1"))
    check(tmp_path, config_map(no_gang.replace("tiers", "§tiers")) + job(), CONFIG, "warning", "Job train")
    first, second = (queue(name, "deserved: {cpu: 1}") for name in "ab")
    check(tmp_path, config_map(GOOD) + first)
    check(tmp_path, config_map(GOOD.replace("enq", "§enq")) + first + second, CONFIG, "note", "reclaim")


@pytest.mark.parametrize(
    ("image", "args", "mark"),
    [
        ("volcanosh/vc-scheduler:v1.12.0", "", "§"),
        ("volcanosh/vc-scheduler:v1.12.0", "--plugins-dir=plugins", ""),
        ("registry.example.com/vc-scheduler:v1.9.0-v26.1.0", "--plugins-dir=plugins", ""),
        ("registry.example.com/vc-scheduler:v1.9.0-v26.0.1", "--plugins-dir=plugins", "§"),
    ],
)
def test_the_npu_plugin_against_the_image(tmp_path, image, args, mark):
    spec = f"containers: [{{name: a, image: '{image}', args: [{args}]}}], "
    spec += "volumes: [{name: a, configMap: {name: conf}}]"
    alone = "configurations: [{name: init-params, arguments: {useClusterInfoManager: 'false'}}]"
    config = config_map(f"{GOOD}  - name: {mark}volcano-npu_v26.1.0_linux-aarch64\n{alone}")
    check(tmp_path, config + manifest("v1", "Pod", "scheduler", spec), CONFIG, "warning", "skips")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (job("plugins: {mpi: [--master, a]}, minAvailable: 2"), ""),
        (job("plugins: {mpi: [--master=a]}", name="n" * 59), ""),
        (job().replace(f"spec: {{tasks: [{task()}],", "§spec: {queue: default"), "no tasks"),
        (job("minAvailable: §3"), "the Job has 2 replicas"),
        (job("", task(more="replicas: 1, minAvailable: §2")), "the task has 1 replica"),
        (job("", f"{task()}, {task('§a')}"), "repeated"),
        (job(name="§" + "n" * 60), "64 characters"),
        (job("", task(more="replicas: 1, dependsOn: {name: [§b]}")), "no task b"),
        (job("", task(more="replicas: 1, dependsOn: {name: [§a]}")), "a -> a"),
        (job("plugins: {§mpi: []}"), "task called master"),
        (job("plugins: {§pytorh: []}"), "no job plugin"),
        (job("policies: [{event: PodFailed, action: §Restart}]"), "action Restart"),
        (job("policies: [{events: [§'*', PodFailed], action: AbortJob}]"), "beside other events"),
        (job("volumes: [§{mountPath: /data}]"), "both or neither"),
        (job("networkTopology: {highestTierAllowed: 1, §highestTierName: rack}"), "beside"),
        (job("", task(more="replicas: §3, partitionPolicy: {totalPartitions: 2, partitionSize: 2}")), "4 replicas"),
        (
            job("", task(more="replicas: 1, topologyPolicy: restricted")).replace(
                "image:", "resources: {limits: {cpu: §1500m}}, image:"
            ),
            "whole number",
        ),
        (application() + job("queue: §root"), "root queue"),
        (application() + queue("a") + queue("b", "parent: a") + job("queue: §a"), "parent of b"),
    ],
)
def test_jobs_that_the_webhook_refuses(tmp_path, text, words):
    check(tmp_path, text, "volcano-job-refused", "error", words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (queue("a", "guarantee: {resource: {cpu: 1}}, deserved: {cpu: 1000m}, capability: {memory: 1Gi}"), ""),
        (queue("root", "capability: {cpu: 1}") + queue("b", "parent: root, capability: {cpu: 2}"), ""),
        (queue("a", "capability: {cpu: §-1}"), "below zero"),
        (queue("a", "deserved: {cpu: §2}, capability: {cpu: 1}"), "over the capability of 1"),
        (queue("a", "guarantee: {resource: {cpu: §2}}, deserved: {cpu: 1}"), "over the deserved of 1"),
        (queue("a", "guarantee: {resource: {cpu: §2, memory: 1Gi}}"), "cpu and memory has no deserved"),
        (queue("a", "parent: §b") + queue("b", "parent: a"), "a -> b -> a"),
        (
            queue("a", "capability: {cpu: 1}")
            + queue("b", "parent: a")
            + queue("c", "parent: b, capability: {cpu: §2}"),
            "Queue a",
        ),
        (
            queue("a", "deserved: {cpu: §3}") + "".join(queue(name, "parent: a, deserved: {cpu: 2}") for name in "bc"),
            "sum to 4 cpu",
        ),
    ],
)
def test_queues_that_the_webhook_refuses(tmp_path, text, words):
    check(tmp_path, application() + text, "volcano-queue-refused", "error", words)


def test_a_refusal_depends_on_the_version(tmp_path):
    text = queue("a", "guarantee: {resource: {cpu: §2}}")
    check(tmp_path, text, "volcano-queue-refused", "warning", "Volcano 1.15 and later")
    check(tmp_path, application(version="1.11.2") + text.replace("§", ""))


def test_the_queue_of_a_pod_group(tmp_path):
    group = manifest("scheduling.volcano.sh/v1beta1", "PodGroup", "a", "queue: §research")
    check(tmp_path, queue("research") + "status: {state: Closed}\n" + group, "volcano-pod-group-refused", "warning")
    check(tmp_path, queue("reserch") + group, "volcano-queue-missing", "warning")
    check(tmp_path, queue("other") + group, "volcano-queue-missing", "note")


@pytest.mark.parametrize(
    ("api", "severity"), [("scheduling.volcano.sh/v1beta1", "error"), ("batch.volcano.sh/v1", "warning")]
)
def test_a_job_under_the_wrong_api(tmp_path, api, severity):
    check(tmp_path, job().replace("batch.volcano.sh/v1alpha1", f"§{api}"), "volcano-api-version", severity)


@pytest.mark.parametrize(
    ("on_owner", "on_pod"),
    [
        ("scheduling.volcano.sh/group-min-member: '2'", "scheduling.volcano.sh/queue-name: a"),
        ("scheduling.volcano.sh/queue-name: a", "scheduling.volcano.sh/queue-name: a"),
        ("§scheduling.volcano.sh/queue-name: a", ""),
        ("§scheduling.k8s.io/group-name: a", ""),
        ("", "§scheduling.volcano.sh/group-name: a"),
        ("", "§scheduling.volcano.sh/group-min-member: '2'"),
        ("scheduling.volcano.sh/group-min-member: §two", ""),
    ],
)
def test_annotations_where_volcano_reads_them(tmp_path, on_owner, on_pod):
    pod = POD.replace(
        "{spec: {", f"{{metadata: {{labels: {{a: b}}, annotations: {{{on_pod}}}}}, spec: {{schedulerName: volcano, "
    )
    spec = f"replicas: 2, selector: {{matchLabels: {{a: b}}}}, template: {pod}"
    text = manifest("apps/v1", "Deployment", f"serve, annotations: {{{on_owner}}}", spec)
    check(tmp_path, text, "volcano-annotation-ignored", "warning")


def test_a_task_that_leaves_for_another_scheduler(tmp_path):
    text = job().replace("containers:", "§schedulerName: default-scheduler, containers:")
    check(tmp_path, text, "volcano-scheduler-name", "warning")

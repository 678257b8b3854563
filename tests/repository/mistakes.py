"""Mistakes to put into fixtures/repository, each by one replacement."""

from typing import NamedTuple


class Mistake(NamedTuple):
    # Severity and rule, as in `error[wrong-type]`.
    finding: str
    path: str
    old: str
    new: str
    # Text that is first met on the finding's line, if that is not `new`; and its file, if that is not `path`.
    at: str | None = None
    found_in: str | None = None

    @property
    def needs_tools(self):
        """Running kustomize and helm takes most of the time, and only overlays and charts need them."""
        return any(path.startswith(("apps/", "charts/")) for path in (self.path, self.found_in or ""))


OPERATORS = "platform/research/operators"
OPERATOR, VOLCANO = f"{OPERATORS}/gpu-operator.yaml", f"{OPERATORS}/volcano.yaml"
PLUGIN, MIG = f"{OPERATORS}/device-plugin-config.yaml", f"{OPERATORS}/mig-config.yaml"
SCHEDULER, LISTING = f"{OPERATORS}/scheduler.yaml", f"{OPERATORS}/kustomization.yaml"
NODES, QUEUE = "platform/research/settings/nodes.yaml", "platform/research/settings/queue.yaml"
FLUX_APPS, FLUX_OPERATORS = "clusters/research/apps.yaml", "clusters/research/operators.yaml"
FLUX_SETTINGS, SYNC = "clusters/research/settings.yaml", "clusters/research/sync.yaml"
TRAIN, RESEARCH_PATCH = "apps/research/train.yaml", "apps/research/embedder-gpu.yaml"
BASE, PATCH = "apps/base/embedder.yaml", "apps/serving/embedder-gpu.yaml"
ARGO_OPERATOR, ARGO_SETTINGS = "clusters/serving/gpu-operator.yaml", "clusters/serving/settings.yaml"
MODELS, GATEWAY, PROJECT = (f"clusters/serving/{name}.yaml" for name in ("models", "gateway", "project"))
VALUES, DRIVER = "platform/serving/gpu-operator-values.yaml", "platform/serving/settings/driver.yaml"
ARGO_NODE = "platform/serving/settings/nodes/gpu-1.yaml"
PRIORITY, DISCOVERY = "platform/research/settings/priority.yaml", f"{OPERATORS}/feature-discovery.yaml"
DASHBOARD, SMOKE_TEST = "platform/serving/settings/dashboard.yaml", "platform/serving/checks/smoke-test.yaml"
TEMPLATE, CONTROLLER = "charts/gateway/templates/service.yaml", "clusters/serving/controller.yaml"

MISTAKES = {
    # Helm values
    "inline value": Mistake("warning[helm-value-unknown]", OPERATOR, "migManager:", "migmanager:"),
    "valuesFrom value": Mistake("warning[helm-value-unknown]", OPERATOR, "driver:", "Driver:"),
    "valuesObject": Mistake("warning[helm-value-unknown]", ARGO_OPERATOR, "toolkit:", "toolKit:"),
    "parameter": Mistake("warning[helm-value-unknown]", ARGO_OPERATOR, "dcgmExporter.enabled", "dcgmExporter.enable"),
    "misplaced in a values file": Mistake(
        "warning[helm-value-unknown]", VALUES, "driver:", "useOpenKernelModules: true\ndriver:", "useOpen"
    ),
    "value type": Mistake("error[helm-value-type]", VALUES, "enabled: false", "enabled: [false]"),
    "spec value": Mistake(
        "warning[helm-value-unknown]",
        "inventory/research.yaml",
        "pools:",
        "accelerators:\n  nvidia:\n    values: {toolKit: {enabled: true}}\npools:",
        "toolKit",
    ),
    "own chart": Mistake("error[helm-values-schema]", GATEWAY, "port: 8080", "port: 80800"),
    "own chart's template": Mistake(
        "warning[helm-render-failed]", TEMPLATE, ".Values.port", ".Values.service.port", "path:", GATEWAY
    ),
    # Config inside strings
    "plugin key": Mistake(
        "warning[nvidia-config-key]", PLUGIN, "failRequestsGreaterThanOne", "failRequestGreaterThanOne"
    ),
    "plugin value": Mistake("error[nvidia-config-value]", PLUGIN, "replicas: 4", "replicas: four"),
    "plugin config in values": Mistake("error[nvidia-config-value]", VALUES, "replicas: 2", "replicas: 1"),
    "MIG key": Mistake("error[nvidia-config-key]", MIG, "mig-devices:", "mig-device:"),
    "ConfigMap name": Mistake(
        "warning[nvidia-config-reference]", OPERATOR, "name: device-plugin-config", "name: device-plugin-configs"
    ),
    "ConfigMap namespace": Mistake(
        "warning[nvidia-config-reference]",
        PLUGIN,
        "namespace: gpu-operator",
        "namespace: kube-system",
        "name: device-plugin-config",
        OPERATOR,
    ),
    "ConfigMap key": Mistake("warning[nvidia-config-reference]", MIG, "config.yaml:", "config.yml:"),
    "default config": Mistake("warning[nvidia-config-reference]", OPERATOR, "default: whole", "default: entire"),
    "plugin node label": Mistake("warning[nvidia-config-reference]", NODES, "sliced-4", "sliced-8"),
    "MIG node label": Mistake("warning[nvidia-config-reference]", NODES, "mig-2x3g", "mig-3x2g"),
    "Volcano plugin": Mistake("warning[volcano-scheduler-config]", VOLCANO, "name: binpack", "name: binpacking"),
    "scheduler field": Mistake("error[scheduler-config-field]", SCHEDULER, "filterVerb", "filtersVerb"),
    "scheduler version": Mistake("error[scheduler-config-version]", SCHEDULER, "k8s.io/v1\n", "k8s.io/v1beta3\n"),
    "scheduler Policy": Mistake(
        "error[scheduler-config-version]",
        SCHEDULER,
        "kubescheduler.config.k8s.io/v1\n    kind: KubeSchedulerConfiguration\n"
        "    leaderElection:\n      leaderElect: false\n    profiles:\n      - schedulerName: topology-scheduler",
        "v1\n    kind: Policy",
        "kind: Policy",
    ),
    "scheduler flag": Mistake("error[scheduler-flag-removed]", SCHEDULER, "--config=", "--policy-config-file="),
    "scheduler config key": Mistake(
        "error[scheduler-config-reference]", SCHEDULER, "scheduler/config.yaml", "scheduler/config.yml"
    ),
    "extender port": Mistake("error[extender-service]", SCHEDULER, "svc:8888", "svc:8080"),
    # What the values and the clusters' models tell
    "renamed resource": Mistake(
        "error[unknown-resource-name]",
        VALUES,
        "renameByDefault: false",
        "renameByDefault: true",
        "nvidia.com/gpu",
        PATCH,
    ),
    "refused request": Mistake("error[nvidia-one-replica-per-container]", PATCH, "gpu: 1", "gpu: 2"),
    "resource of the other cluster": Mistake("error[unknown-resource-name]", PATCH, "gpu: 1", "gpu.shared: 1"),
    # Kustomize
    "base": Mistake("error[invalid-value]", BASE, "IfNotPresent", "IfAbsent"),
    "patch": Mistake("error[unknown-field]", PATCH, "limits:", "limit:"),
    "patch target": Mistake("error[kustomize-build]", PATCH, "name: embedder", "name: encoder"),
    "missing file": Mistake(
        "error[kustomize-missing-file]", LISTING, "- volcano.yaml", "- volcano.yaml\n  - kueue.yaml", "kueue"
    ),
    # Flux
    "API version": Mistake("error[flux-api-version]", FLUX_APPS, "fluxcd.io/v1", "fluxcd.io/v1beta2"),
    "chart and chartRef": Mistake(
        "error[conflicting-fields]",
        VOLCANO,
        "  values:",
        "  chartRef: {kind: ExternalArtifact, name: charts}\n  values:",
        "spec:\n  interval: 1h\n  dep",
    ),
    "unpinned chart": Mistake("note[flux-unpinned-chart]", VOLCANO, "      version: 1.15.0\n", "", "chart: volcano"),
    "CRDs not upgraded": Mistake(
        "note[flux-crds-not-upgraded]", DISCOVERY, "  upgrade: {crds: CreateReplace}\n", "", "chart: node"
    ),
    "OCI URL": Mistake("error[flux-repository-type]", VOLCANO, "https://", "oci://"),
    "scp-like URL": Mistake("error[invalid-value]", SYNC, "https://git.example.com/", "git@git.example.com:"),
    "no prune": Mistake("error[missing-field]", FLUX_APPS, "  prune: true\n", "", "spec:"),
    "dangling dependsOn": Mistake("warning[flux-missing-dependency]", FLUX_APPS, "name: settings", "name: storage"),
    "dependsOn namespace": Mistake(
        "warning[flux-missing-dependency]", VOLCANO, "gpu-operator, namespace: gpu-operator}", "gpu-operator}"
    ),
    "dependsOn kind": Mistake(
        "warning[flux-missing-dependency]",
        VOLCANO,
        "gpu-operator, namespace: gpu-operator}",
        "settings, namespace: flux-system}",
    ),
    "dependsOn cycle": Mistake(
        "error[flux-dependency-cycle]",
        FLUX_OPERATORS,
        "wait: true",
        "wait: true\n  dependsOn: [{name: settings}]",
        "dependsOn",
    ),
    "no wait": Mistake("note[flux-dependency-not-awaited]", FLUX_OPERATORS, "  wait: true\n", "", "kind: Queue", QUEUE),
    "ahead of its CRD": Mistake(
        "note[flux-resource-before-crd]",
        FLUX_SETTINGS,
        "  dependsOn:\n    - name: operators\n",
        "",
        "kind: Queue",
        QUEUE,
    ),
    "release name": Mistake(
        "note[flux-release-name]",
        VOLCANO,
        "  values:",
        "  targetNamespace: volcano-system\n  values:",
        "targetNamespace",
    ),
    "missing source": Mistake("warning[flux-missing-source]", VOLCANO, "name: volcano-sh}", "name: volcano}"),
    "missing path": Mistake("error[flux-missing-path]", FLUX_SETTINGS, "research/settings", "research/setting"),
    "valuesFrom key": Mistake("warning[flux-values-from]", OPERATOR, "valuesKey: common.yaml", "valuesKey: common.yml"),
    "valuesFrom name": Mistake(
        "warning[flux-values-from]", OPERATOR, "operator-values\n      v", "operator-value\n      v", "operator-value\n"
    ),
    "valuesFrom namespace": Mistake(
        "warning[flux-values-from]", OPERATOR, "gpu-operator\ndata:", "flux-system\ndata:", "name: operator-values"
    ),
    "stray values": Mistake(
        "error[flux-stray-file]", QUEUE, "weight: 1\n", "weight: 1\n---\nreplicas: 2\n", "replicas"
    ),
    "unescaped variable": Mistake("warning[flux-unset-variable]", TRAIN, "$${HOME}", "${HOME}"),
    "variable's value": Mistake("error[fractional-device]", FLUX_APPS, '"1"', '"0.5"', "nvidia.com/", TRAIN),
    "Job without force": Mistake("note[flux-job]", TRAIN, "force: enabled", "force: disabled", "name: train"),
    "Job with a TTL": Mistake("warning[flux-job]", TRAIN, "backoffLimit", "ttlSecondsAfterFinished"),
    "Node under Flux": Mistake(
        "warning[unguarded-node]",
        NODES,
        "desk-1\n  annotations:\n    kustomize.toolkit.fluxcd.io/prune: disabled",
        "desk-1\n  annotations:",
        "desk-1",
    ),
    "two Kustomizations": Mistake(
        "warning[two-owners]",
        LISTING,
        "extender.yaml",
        "extender.yaml\n  - ../settings/priority.yaml",
        "urgent",
        PRIORITY,
    ),
    # Argo CD
    "source and sources": Mistake(
        "warning[argocd-source]",
        ARGO_OPERATOR,
        "  sources:",
        "  source: {repoURL: 'https://git.example.com/ml/charts.git', path: gpu}\n  sources:",
        "source:",
    ),
    "unknown ref": Mistake("error[argocd-values-ref]", ARGO_OPERATOR, "$fleet/", "$values/"),
    "ref with chart": Mistake(
        "warning[argocd-values-ref]", ARGO_OPERATOR, "      helm:", "      ref: chart\n      helm:", "ref: chart"
    ),
    "missing values file": Mistake("warning[argocd-missing-values]", ARGO_OPERATOR, "$fleet/platform/", "$fleet/"),
    "OCI URL with chart": Mistake("warning[argocd-oci-chart]", ARGO_OPERATOR, "https://helm.", "oci://helm."),
    "missing folder": Mistake("warning[argocd-missing-path]", MODELS, "apps/serving", "apps/serve"),
    "project's repositories": Mistake("warning[argocd-project-forbids]", MODELS, "ml/fleet.git", "ml/models.git"),
    "project's namespaces": Mistake("error[argocd-project-forbids]", GATEWAY, "namespace: ml}", "namespace: edge}"),
    "project's kinds": Mistake(
        "error[argocd-project-forbids]",
        PROJECT,
        "kind: Namespace",
        "kind: PersistentVolume",
        "kind: Namespace",
        "apps/base/namespace.yaml",
    ),
    "unquoted wave": Mistake("error[argocd-sync-wave]", DRIVER, 'wave: "1"', "wave: 1"),
    "unknown hook": Mistake("warning[argocd-hook]", DRIVER, 'sync-wave: "1"', "hook: AfterSync"),
    "unknown delete policy": Mistake(
        "warning[argocd-hook]", DRIVER, 'sync-wave: "1"', "hook-delete-policy: HookSuccess"
    ),
    "unknown sync option": Mistake("warning[argocd-sync-option]", ARGO_OPERATOR, "ServerSideApply", "ServersideApply"),
    "namespace metadata": Mistake(
        "warning[argocd-namespace-metadata]",
        ARGO_OPERATOR,
        "      - CreateNamespace=true\n",
        "",
        "managedNamespaceMetadata",
    ),
    "waves of Applications": Mistake(
        "note[argocd-child-waves]",
        ARGO_SETTINGS,
        "name: settings",
        "name: settings\n  annotations: {argocd.argoproj.io/sync-wave: '1'}",
        "sync-wave",
    ),
    "no SkipDryRun": Mistake(
        "note[argocd-resource-before-crd]", DRIVER, "SkipDryRunOnMissingResource=true", "Prune=false", "kind:"
    ),
    "no recurse": Mistake(
        "note[argocd-no-recurse]", ARGO_SETTINGS, "    directory:\n      recurse: true\n", "", "path:"
    ),
    "hook beside Helm hooks": Mistake("note[argocd-helm-hooks]", SMOKE_TEST, 'sync-wave: "1"', "hook: PostSync"),
    "large object": Mistake("error[argocd-large-object]", DASHBOARD, "GPU use", "x" * 262144, "name:"),
    "stray config file": Mistake(
        "warning[argocd-stray-file]", DASHBOARD, "GPU use", "GPU use\n---\nkind: Dashboard", "kind: Dashboard"
    ),
    "field newer than the release": Mistake(
        "error[argocd-too-new]", CONTROLLER, "v3.5.1", "v2.7.18", "valuesObject", ARGO_OPERATOR
    ),
    "Node under Argo CD": Mistake("warning[unguarded-node]", ARGO_NODE, ",Delete=false", "", "name: gpu-1"),
    "two Applications": Mistake(
        "warning[two-owners]",
        GATEWAY,
        "charts/gateway\n    helm:\n      values: |\n        port: 8080",
        "apps/base",
        "name: embedder",
        BASE,
    ),
}

"""Random small clusters, and random pods that are likely to tell their nodes apart."""

from copy import deepcopy

HOSTNAME = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
CORDON = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
LABELS = {
    ZONE: ["a", "b", "c"],
    "example.com/rack": ["r1", "r2", "r3", "r4", ""],
    "disk": ["ssd", "hdd"],
    "generation": ["0", "3", "007", "10", "1.5", "1e1", "new", "", "9223372036854775807", "9223372036854775808"],
}
TOPOLOGY_KEYS = [HOSTNAME] * 4 + [ZONE] * 4 + ["example.com/rack"] * 2 + ["disk", "example.com/absent"]
DEVICES = ["nvidia.com/gpu", "example.com/fpga"]
EFFECTS = ["NoSchedule", "NoExecute", "PreferNoSchedule"]
TAINT_KEYS = ["dedicated", "spot", *DEVICES, "node.kubernetes.io/not-ready"]
SIZES = {
    "cpu": ["1", "2", "1500m", "3920m", "4"],
    "memory": [2**31, 2**32, 4 * 10**9, 3 * 2**30],
    "ephemeral-storage": [10 * 2**30, 10**10],
}
# Each list rises, so that a later entry can be the limit for an earlier one.
AMOUNTS = {
    "cpu": [0, "100u", "0.1", "250m", "333.3m", "0.3334", 0.5, "500001u", "75e-2", 1, "1001m", "1.5", 2, "4"],
    "memory": ["0", "1500m", "128Mi", "0.3Gi", "5e8", "512Mi", "1G", "1073741823500m", "1Gi", "1.5Gi", 2**31, "4G"],
    "ephemeral-storage": ["1Gi", "3333333334", "5G", "5Gi", "10Gi"],
}
WHOLE_AMOUNTS = {"hugepages-2Mi": ["2Mi", "64Mi", "128Mi"], "hugepages-1Gi": ["1Gi", "2Gi"]}
WHOLE_AMOUNTS |= {name: [0, 1, 1, "1", "1000m", 2, "3"] for name in DEVICES}


def manifest(kind, name, api_version="v1", metadata=None, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **(metadata or {})}, **fields}


class Generator:
    """One cluster. `name` keeps its namespaces and RuntimeClasses apart from those of other clusters."""

    def __init__(self, random, name):
        self.random, self.pick = random, random.choice
        self.namespaces = [f"{name}-plain", f"{name}-limited"]
        self.classes = [f"{name}-{index}" for index in range(3)]
        # A controller taints a cordoned node a moment later. A list may have been saved before that.
        self.taints_cordoned = self.chance(0.5)
        self.nodes = []
        for _ in range(random.randint(1, 4)):
            model = self._node_model()
            for _ in range(self.pick([1, 1, 2, 2, 3])):
                self.nodes.append(self._node(f"node-{len(self.nodes)}", deepcopy(model)))
        self.objects = [
            *(manifest("Namespace", item, metadata={"labels": {"team": self.pick("xy")}}) for item in self.namespaces),
            self._limit_range(),
            *map(self._runtime_class, self.classes),
        ]

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, items, most):
        return self.random.sample(list(items), self.random.randint(1, min(most, len(items))))

    def several(self, make, *counts):
        return [make() for _ in range(self.pick(counts))]

    def _node_model(self):
        sizes = {name: self.pick(amounts) for name, amounts in SIZES.items()} | {"pods": self.pick("0122333445")}
        if self.chance(0.1):
            del sizes["ephemeral-storage"]
        offers = {"hugepages-2Mi": ["0", "128Mi", "256Mi"], "hugepages-1Gi": ["2Gi"]} | dict.fromkeys(DEVICES, "01248")
        sizes |= {name: self.pick(amounts) for name, amounts in offers.items() if self.chance(0.6)}
        taints = [
            {"key": key, "value": self.pick(["", "yes", "ml"]), "effect": self.pick(EFFECTS)}
            for key in (self.some(TAINT_KEYS, 2) if self.chance(0.4) else ())
        ]
        return {key: self.pick(values) for key, values in LABELS.items() if self.chance(0.85)}, taints, sizes

    def _node(self, name, model):
        labels, taints, sizes = model
        labels[HOSTNAME] = name if self.chance(0.9) else self.pick(["localhost", f"{name}.internal"])
        for key in list(labels):
            if self.chance(0.05):
                del labels[key]
            elif key in LABELS and self.chance(0.35):
                labels[key] = self.pick(LABELS[key])
        for size in sizes.keys() & {"memory"}:
            sizes[size] += self.pick([0, 0, -1, 1, -4096, 8192, -(2**24)])
        cordoned = self.chance(0.1)
        spec = {"taints": taints + [CORDON] * (cordoned and self.taints_cordoned), "unschedulable": cordoned}
        status = {"allocatable": sizes, "capacity": sizes, "nodeInfo": {"kubeletVersion": "v1.34.3"}}
        return manifest("Node", name, metadata={"labels": labels}, spec=spec, status=status)

    def _limit_range(self):
        choices = {
            "defaultRequest": {"cpu": "300m", "memory": "600Mi"},
            "default": {"cpu": "1", "memory": "1Gi", "ephemeral-storage": "4Gi"},
            "max": {"memory": "2Gi"},
            "min": {"cpu": "100m"},
        }
        limit = {key: dict(self.some(choices[key].items(), 3)) for key in self.some(choices, 3)}
        spec = {"limits": [{"type": "Container", **limit}]}
        return manifest("LimitRange", "defaults", metadata={"namespace": self.namespaces[1]}, spec=spec)

    def _runtime_class(self, name):
        overhead = {"podFixed": dict(self.some({"cpu": "250m", "memory": "120.5Mi"}.items(), 2))}
        scheduling = {"nodeSelector": self._node_selector() if self.chance(0.4) else {}}
        scheduling["tolerations"] = self.several(self._toleration, 0, 1, 1)
        fields = dict(self.some({"overhead": overhead, "scheduling": scheduling}.items(), 2))
        return manifest("RuntimeClass", name, "node.k8s.io/v1", handler="sandbox", **fields)

    def pod(self, name):
        namespace = self.namespaces[self.chance(0.15)]
        containers = [self._container(f"main-{index}") for index in range(self.pick([1, 1, 1, 2]))]
        init = [
            self._container(f"init-{index}") | ({"restartPolicy": "Always"} if self.chance(0.5) else {})
            for index in range(self.pick([0, 0, 0, 0, 1, 2, 3]))
        ]
        spec = {"containers": containers} | ({"initContainers": init} if init else {})
        spec |= self._maybe(
            nodeSelector=(0.15, self._node_selector),
            tolerations=(0.55, lambda: self.several(self._toleration, 1, 2, 3)),
            runtimeClassName=(0.15, lambda: self.pick(self.classes)),
            hostNetwork=(0.1, lambda: True),
            resources=(0.15, self._pod_resources),
            topologySpreadConstraints=(0.2, lambda: self.several(self._spread, 1, 1, 1, 2)),
        )
        if affinity := self._maybe(
            nodeAffinity=(0.4, lambda: {REQUIRED: {"nodeSelectorTerms": self.several(self._term, 1, 1, 2, 3)}}),
            podAntiAffinity=(0.3, lambda: {REQUIRED: self.several(lambda: self._apart(namespace), 1, 1, 2)}),
            podAffinity=(0.1, lambda: {REQUIRED: self.several(self._together, 1, 1, 2)}),
        ):
            spec["affinity"] = affinity
        metadata = {"namespace": namespace, "labels": {"app": "web", "version": "v1"}}
        return manifest("Pod", name, metadata=metadata, spec=spec)

    def _maybe(self, **fields):
        return {key: make() for key, (probability, make) in fields.items() if self.chance(probability)}

    def _container(self, name):
        resources = {}
        for resource, amounts in AMOUNTS.items():
            if self.chance(0.12 if resource == "ephemeral-storage" else 0.5):
                low = min(self.random.randrange(len(amounts)) for _ in range(2))
                sides = {"requests": amounts[low], "limits": self.pick(amounts[low:])}
                for side in self.some(sides, 2):
                    resources.setdefault(side, {})[resource] = sides[side]
        for resource, amounts in WHOLE_AMOUNTS.items():
            if self.chance(0.12 if resource in DEVICES else 0.04):
                amount = self.pick(amounts)
                for side in self.pick([["limits"], ["limits", "requests"]]):
                    resources.setdefault(side, {})[resource] = amount
        ports = self._maybe(ports=(0.15, self._ports))
        return {"name": name, "image": "example.com/app:1", "resources": resources, **ports}

    def _ports(self):
        number = self.random.randrange(8000, 9000)
        extras = self._maybe(
            hostPort=(0.5, lambda: self.pick([number, number, 0])),
            protocol=(0.3, lambda: self.pick(["UDP", "SCTP"])),
            hostIP=(0.2, lambda: "127.0.0.1"),
        )
        return [{"containerPort": number, **extras}]

    def _pod_resources(self):
        amounts = {"cpu": self.pick(["1", "1999.5m"]), "memory": self.pick(["1Gi", "2G"]), "hugepages-2Mi": "128Mi"}
        return {side: dict(self.some(amounts.items(), 2)) for side in self.some(["requests", "limits"], 2)}

    def _node_selector(self):
        labels = self.pick(self.nodes)["metadata"]["labels"] or {"disk": "ssd"}
        return dict(self.some(labels.items(), 2)) if self.chance(0.85) else {"disk": self.pick(["nvme", ""])}

    def _toleration(self):
        taints = [taint for node in self.nodes for taint in node["spec"]["taints"]]
        taint = self.pick([*taints, CORDON])
        effect = self.pick([{}, {"effect": taint["effect"]}, {"effect": self.pick(EFFECTS)}])
        value = taint.get("value", "") if self.chance(0.8) else "other"
        matches = [{"operator": "Exists"}, {"operator": "Equal", "value": value}, {"value": value}]
        return ({"operator": "Exists"} if self.chance(0.15) else {"key": taint["key"], **self.pick(matches)}) | effect

    def _term(self):
        return self._maybe(
            matchExpressions=(0.85, lambda: self.several(self._expression, 1, 1, 2)),
            matchFields=(0.25, lambda: self.several(self._name_field, 1, 1, 2)),
        )

    def _node_names(self):
        return [node["metadata"]["name"] for node in self.nodes] + ["gone"]

    def _name_field(self):
        values = [self.pick(self._node_names())]
        return {"key": "metadata.name", "operator": self.pick(["In", "NotIn"]), "values": values}

    def _expression(self):
        operator = self.pick(["In", "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"])
        if operator in ("Gt", "Lt"):
            return {"key": "generation", "operator": operator, "values": [self.pick([*LABELS["generation"], "5"])]}
        key, values = self.pick([*LABELS.items(), (HOSTNAME, self._node_names()), ("example.com/absent", ["x"])])
        return {"key": key, "operator": operator} | ({"values": self.some(values, 3)} if "In" in operator else {})

    def _own_selector(self):
        expressions = [
            {"key": "app", "operator": "In", "values": ["web", "db"]},
            {"key": "app", "operator": "NotIn", "values": ["db"]},
            {"key": "app", "operator": "Exists"},
            {"key": "tier", "operator": "DoesNotExist"},
        ]
        return self.pick([{"matchLabels": {"app": "web"}}, {"matchExpressions": self.some(expressions, 2)}] * 3 + [{}])

    def _selecting(self):
        if self.chance(0.05):
            return {}
        selector = self._own_selector() if self.chance(0.88) else {"matchLabels": {"app": "db"}}
        return {"labelSelector": selector} | self._maybe(matchLabelKeys=(0.2, lambda: [self.pick(["version", "x"])]))

    def _apart(self, namespace):
        selectors = [{}, {"matchLabels": {"team": "x"}}, {"matchLabels": {"kubernetes.io/metadata.name": namespace}}]
        selectors.append({"matchExpressions": [{"key": "team", "operator": "NotIn", "values": ["x"]}]})
        term = self._selecting() | self._maybe(
            namespaces=(0.2, lambda: self.some([namespace, "other"], 2)),
            namespaceSelector=(0.2, lambda: self.pick(selectors)),
        )
        if "labelSelector" in term and "matchLabelKeys" not in term and self.chance(0.15):
            term["mismatchLabelKeys"] = [self.pick(["version", "x"])]
        return term | {"topologyKey": self.pick(TOPOLOGY_KEYS)}

    def _together(self):
        return {"labelSelector": self._own_selector(), "topologyKey": self.pick(TOPOLOGY_KEYS)}

    def _spread(self):
        strict = self.chance(0.9)
        return {
            "topologyKey": self.pick(TOPOLOGY_KEYS),
            "maxSkew": self.pick([1, 1, 2]),
            "whenUnsatisfiable": "DoNotSchedule" if strict else "ScheduleAnyway",
            **self._selecting(),
            **self._maybe(
                minDomains=(0.2 * strict, lambda: self.pick([2, 3, 5])),
                nodeAffinityPolicy=(0.3, lambda: self.pick(["Honor", "Ignore"])),
                nodeTaintsPolicy=(0.6 * self.taints_cordoned, lambda: self.pick(["Honor", "Ignore"])),
            ),
        }

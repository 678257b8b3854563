"""Random pods around the edges of the Pod Security Standards, and of policies.yaml."""

SAFE = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
SHARED = {
    "runAsNonRoot": [True, False, None],
    "runAsUser": [0, 1000],
    "seccompProfile": [
        {"type": "Unconfined"},
        {"type": "Localhost", "localhostProfile": "p"},
        {"type": "RuntimeDefault"},
        None,
    ],
    "appArmorProfile": [{"type": "Unconfined"}, {"type": "RuntimeDefault"}],
    "seLinuxOptions": [
        {"type": "spc_t"},
        {"type": "container_engine_t"},
        {"user": "u"},
        {"role": "r"},
        {"level": "s0"},
    ],
}
SYSCTLS = [
    "kernel.msgmax",
    "kernel.shm_rmid_forced",
    "net.ipv4.tcp_rmem",
    "net.ipv4.tcp_fin_timeout",
    "net.ipv4.ip_local_reserved_ports",
]
POD_SECURITY = SHARED | {"sysctls": [[{"name": name, "value": "1"}] for name in SYSCTLS]}
CONTAINER_SECURITY = SHARED | {
    "privileged": [True, False],
    "allowPrivilegeEscalation": [True, None, None],
    "procMount": ["Default", "Unmasked"],
    "capabilities": [None, {"drop": ["all"]}]
    + [{"drop": ["ALL"], "add": [name]} for name in ("SYS_ADMIN", "CHOWN", "NET_BIND_SERVICE", "IPC_LOCK")],
}
PROBES = [{"httpGet": {"port": 80, "host": "a"}}, {"tcpSocket": {"port": 80, "host": "a"}}, {"httpGet": {"port": 80}}]
CONTAINER = {
    "ports": [[{"containerPort": 80} | more] for more in ({}, {"hostPort": 0}, {"hostPort": 80}, {"protocol": "UDP"})],
    "livenessProbe": PROBES,
    "lifecycle": [{"preStop": PROBES[0]}, {"postStart": PROBES[2]}],
}
IMAGES = [
    "registry.example.com/a:1.2.3",
    "registry.example.com/a:1.2.3-rc.1",
    "registry.example.com/a",
    "a:latest",
    "h:5000/a",
]
LIMITS = [
    {},
    {"cpu": 0.5},
    {"cpu": 1, "memory": "1024Mi"},
    {"nvidia.com/gpu": 1},
    {"nvidia.com/gpu": "2", "cpu": "2000m"},
]
VOLUMES = [
    {"hostPath": {"path": "/dev"}},
    {"nfs": {"server": "s", "path": "/"}},
    {"emptyDir": {}},
    {},
    {"csi": {"driver": "d"}},
]
POD = {
    "hostNetwork": [True, False],
    "hostPID": [True, False],
    "hostIPC": [True, False],
    "hostUsers": [False],
    "volumes": [[{"name": "v"} | source] for source in VOLUMES],
    "tolerations": [[{"operator": "Exists"}], [{"key": "a", "operator": "Exists"}]],
}
ANNOTATIONS = {
    "container.apparmor.security.beta.kubernetes.io/c0": ["unconfined", "runtime/default", "localhost/p"],
    "seccomp.security.alpha.kubernetes.io/pod": ["unconfined", "runtime/default"],
    "container.seccomp.security.alpha.kubernetes.io/c0": ["unconfined", "docker/default"],
}


def random_pod(random, name):
    rate = random.choice([0.03, 0.1, 0.25])

    def varied(base, choices):
        picked = base | {key: random.choice(values) for key, values in choices.items() if random.random() < rate}
        return {key: value for key, value in picked.items() if value is not None}

    def container(name, choices):
        base = {"name": name, "image": random.choice(IMAGES), "resources": {"limits": random.choice(LIMITS)}}
        return varied(base | {"securityContext": varied(SAFE, CONTAINER_SECURITY)}, choices)

    spec = varied({"containers": [container(f"c{n}", CONTAINER) for n in range(random.randint(1, 2))]}, POD)
    spec["securityContext"] = varied({"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}, POD_SECURITY)
    if random.random() < 0.3:
        spec["initContainers"] = [container("init", {})]
    if random.random() < 0.08:
        spec = {"os": {"name": "windows"}, "containers": [{"name": "c0", "image": "a"}]}
        if random.random() < 0.5:
            spec |= {"hostNetwork": True, "securityContext": {"windowsOptions": {"hostProcess": True}}}
    labels = random.choice([{}, {"team": "a"}, {"team": "b"}, {"app": "x"}])
    metadata = {"name": name, "labels": labels, "annotations": varied({}, ANNOTATIONS)}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def random_deployment(random, name):
    labels = {"app": name}
    template = {"metadata": {"labels": labels}, "spec": random_pod(random, name)["spec"]}
    spec = {"selector": {"matchLabels": labels}, "template": template} | random.choice([{}, {"replicas": 2}])
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}

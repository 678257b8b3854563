"""What a DRA driver and the controller manager would add, so that the real scheduler can allocate claims."""

DRIVER = "gpu.nvidia.com"
_API = "resource.k8s.io/v1"


def driver_objects(tree):
    """The device classes, and for each NVIDIA node a slice with what the spec says that it has."""
    if not tree.of_kind("ResourceClaimTemplate"):
        return
    for kind in ("gpu", "mig"):
        selectors = [{"cel": {"expression": f"device.attributes['{DRIVER}'].type == '{kind}'"}}]
        yield _object("DeviceClass", f"{kind}.nvidia.com", {"selectors": selectors})
    for name in tree.pools_of("nvidia"):
        pool = tree.spec["pools"][name]
        count = pool["devices"] * sum(pool.get("mig", {"whole": 1}).values())
        attributes = {"type": {"string": "mig" if "mig" in pool else "gpu"}}
        devices = [{"name": f"device-{index}", "attributes": attributes} for index in range(count)]
        for node in (item["metadata"]["name"] for item in tree.nodes[name]):
            group = {"name": node, "generation": 1, "resourceSliceCount": 1}
            yield _object(
                "ResourceSlice", node, {"driver": DRIVER, "nodeName": node, "pool": group, "devices": devices}
            )


def with_claims(plane, tree, pod):
    """The pod, naming a new ResourceClaim in place of each template."""
    templates = {item["metadata"]["name"]: item for item in tree.of_kind("ResourceClaimTemplate")}
    for entry in pod["spec"].get("resourceClaims", ()):
        template = templates[entry.pop("resourceClaimTemplateName")]
        entry["resourceClaimName"] = f"{pod['metadata']['name']}-{entry['name']}"
        claim = _object("ResourceClaim", entry["resourceClaimName"], template["spec"]["spec"])
        claim["metadata"]["namespace"] = template["metadata"]["namespace"]
        plane.client.create(claim)
    return pod


def _object(kind, name, spec):
    return {"apiVersion": _API, "kind": kind, "metadata": {"name": name}, "spec": spec}

"""Releases and nodes as a running cluster has them, and what `init` makes of them."""

import json

from tests.support import load, objects, run, write

SAME = "The effective values do not differ.\n"


def flux(chart, version, values=None, name="old", **spec):
    spec = {"chart": {"spec": {"chart": chart, "version": version}}, "values": values or {}} | spec
    head = {"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease"}
    return json.dumps(head | {"metadata": {"name": name, "namespace": "ours"}, "spec": spec})


def flux_source(kind, **spec):
    head = {"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": kind}
    return json.dumps(head | {"metadata": {"name": "charts"}, "spec": spec})


def node(name, allocatable=None, labels=None, annotations=None):
    metadata = {"name": name, "labels": labels or {}, "annotations": annotations or {}}
    status = {"allocatable": allocatable or {}, "nodeInfo": {"kubeletVersion": "v1.34.1"}}
    return {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "status": status}


def init(folder, text, *flags, nodes=()):
    write(folder, {"release.yaml": text})
    if nodes:
        write(folder, {"nodes.json": json.dumps({"apiVersion": "v1", "kind": "List", "items": nodes})})
        flags += ("--from-nodes", "nodes.json")
    return run("init", "--from-release", "release.yaml", *flags, cwd=folder)


def adopted(folder, text, *flags, nodes=()):
    """The spec of a release that is adopted with no difference."""
    result = init(folder, text, *flags, nodes=nodes)
    assert result.code == 0 and SAME in result.out, result.out + result.err
    assert "nfd-installed-twice" not in result.out
    return load(folder / "cluster.yaml")[0]


def generated(folder, kind="HelmRelease"):
    result = run("generate", "cluster.yaml", "-o", "out", cwd=folder)
    assert result.code == 0, result.out + result.err
    return objects(folder / "out", kind)

"""Inputs for the plan's page, and a reader of it."""

import json
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from tests.support import FIXTURES, run, write

APPS = FIXTURES / "plan/apps"
MIXED = (APPS, "--spec", FIXTURES / "specs/mixed.yaml")
EVERYTHING = (APPS, "--spec", FIXTURES / "specs/everything.yaml")
LISTED = (APPS, "--nodes", FIXTURES / "plan/nodes.yaml")
HOSTILE = "\"'></style></script><img src=x onerror=alert(1)><b id=hit>{{7*7}}&amp;" + "W" * 200


def page_of(*arguments, cwd=None):
    result = run("plan", *arguments, "--format", "html", cwd=cwd)
    assert (result.code, result.err) == (0, "")
    return result.out


def node(name, allocatable, labels=None, **metadata):
    return {
        "kind": "Node",
        "metadata": {"name": name, "labels": labels or {}, **metadata},
        "status": {"allocatable": {"cpu": 64, "memory": "256Gi", **allocatable}},
    }


def write_nodes(folder, *nodes):
    write(folder, {"nodes.json": json.dumps({"kind": "List", "items": nodes})})
    return "--nodes", folder / "nodes.json"


def hostile_inputs(folder):
    labels = {HOSTILE: HOSTILE, "nvidia.com/gpu.product": HOSTILE, "nvidia.com/gpu.count": "1"}
    tainted = node(HOSTILE, {"nvidia.com/gpu": 1, f"example.com/{HOSTILE}": 2}, labels)
    tainted["spec"] = {"taints": [{"key": HOSTILE, "value": HOSTILE, "effect": "NoSchedule"}]}
    container = {"name": "a", "image": "a", "resources": {"limits": {f"example.com/{HOSTILE}": 1}}}
    pods = [
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": {"containers": [container], **more}}
        for name, more in (
            (HOSTILE.replace("{{7*7}}", ""), {}),
            ("\u202eé\x1b", {"tolerations": [{"operator": "Exists"}]}),
        )
    ]
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": pods}).replace("{{7*7}}", "\\u007b\\u007b7*7}}")
    write(folder, {"<i>.json": text})
    return folder / "<i>.json", *write_nodes(folder, tainted)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        if tag in ("meta", "link", "input"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag

    def handle_data(self, data):
        self.tree.data(data)


def tree_of(page):
    reader = _Reader()
    reader.feed(page)
    return reader.tree.close()


def having(element, name):
    """The elements of a class."""
    return [item for item in element.iter() if name in item.get("class", "").split()]


def text(element):
    return " ".join("".join(element.itertext()).split())

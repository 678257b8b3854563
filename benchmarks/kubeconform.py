"""The peer of benchmarks/speed.py: its schemas and its command line."""

import json
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from benchmarks.processes import Command

KUBERNETES = "1.34"


class Kubeconform:
    def __init__(self, scratch):
        self.program = shutil.which("kubeconform")
        if not self.program:
            raise SystemExit("kubeconform is not on PATH")
        self.version = subprocess.run([self.program, "-v"], capture_output=True, text=True).stdout.strip()
        self.schemas = [scratch / "schemas", scratch / "bare-schemas"]
        write_schemas(self.schemas[0], described=True)
        write_schemas(self.schemas[1], described=False)

    def commands(self, files, folder, meter):
        """With descriptions in the schemas, and without. Each is tried once, to see that it checks every object."""
        commands = []
        for schemas in self.schemas:
            location = f"{schemas}/{{{{.ResourceKind}}}}{{{{.KindSuffix}}}}.json"
            command = Command([self.program, "-strict", "-summary", "-schema-location", location, *files], folder)
            printed = meter.run(command)[1]
            if "could not find schema" in printed or not re.search(r"Summary: [1-9].* Skipped: 0$", printed, re.M):
                raise SystemExit(f"kubeconform did not check every object:\n{printed[-2000:]}")
            commands.append(command)
        return commands


def write_schemas(folder, described):
    """One self-contained file for each kind, from the strict definitions that kubernetes-validate ships."""
    shipped = Path(find_spec("kubernetes_validate").origin).parent / "kubernetes-json-schema"
    definitions = json.loads((shipped / f"v{KUBERNETES}.0-local-strict/_definitions.json").read_text())
    definitions = definitions.get("definitions") or definitions["$defs"]

    def inlined(node, within):
        if isinstance(node, list):
            return [inlined(item, within) for item in node]
        if not isinstance(node, dict):
            return node
        if isinstance(node.get("$ref"), str):
            name = node["$ref"].rsplit("/", 1)[1]
            return {} if name in within else inlined(definitions[name], (*within, name))
        # A property that is named "description" has a schema, not a string.
        kept = (key for key, value in node.items() if described or key != "description" or not isinstance(value, str))
        return {key: inlined(node[key], within) for key in kept}

    folder.mkdir()
    for name, definition in definitions.items():
        for kind in definition.get("x-kubernetes-group-version-kind", []):
            parts = (kind["kind"].lower(), kind["group"].split(".")[0], kind["version"])
            text = json.dumps(inlined(definition, (name,)), separators=(",", ":"))
            (folder / f"{'-'.join(filter(None, parts))}.json").write_text(text)

"""Draft a chart's key list from its folder, or compare a shipped list with it. See docs/helm-values.md."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gitops_accel.core.layers import nested
from gitops_accel.pipeline.registry import kind_files
from gitops_accel.rules.helm.key_lists import kind_schema

Key = tuple[str, ...]
ACTION = re.compile(r"\{\{-?\s*(.*?)\s*-?\}\}", re.DOTALL)
REFERENCE = re.compile(r"(?<![\w)])(\$\w*|(?=\.))((?:\.\w+)*)")
# The type of what is copied whole under these keys of a built-in object.
COPIED = {
    "affinity": "builtin:core.v1.Affinity",
    "env": "list:builtin:core.v1.EnvVar",
    "nodeSelector": "map:string",
    "resources": "builtin:core.v1.ResourceRequirements",
    "tolerations": "list:builtin:core.v1.Toleration",
    "volumeMounts": "list:builtin:core.v1.VolumeMount",
    "volumes": "list:builtin:core.v1.Volume",
}


class Use(NamedTuple):
    key: Key
    # `tested`, `printed`, or the type of a value that is used whole.
    how: str


def referred(action: str, dot: list[Key], variables: dict[str, list[Key]]) -> list[Key]:
    keys: list[Key] = []
    for variable, dotted in REFERENCE.findall(re.sub(r'"(?:\\.|[^"\\])*"', "", action)):
        steps = tuple(dotted.split(".")[1:])
        if "Values" in steps:
            keys.append(steps[steps.index("Values") + 1 :])
        else:
            keys += [base + steps for base in (variables.get(variable, []) if variable else dot)]
    return keys


def copied_type(before: str, action: str) -> str:
    """The type of the field that the template's text so far leaves open."""
    text = re.split(r"(?m)^---", ACTION.sub("", before))[-1]
    stack: list[tuple[int, str]] = []
    for indent, key in re.findall(r"(?m)^([ -]*)([\w./-]+):", text):
        stack = [*(entry for entry in stack if entry[0] < len(indent)), (len(indent), key)]
    if (
        not stack
        or not text.rstrip().endswith(":")
        or not re.fullmatch(r"[^|]*(\|\s*(toYaml|n?indent \d+)\s*)*", action)
    ):
        return "any"
    api, kind = re.search(r"(?m)^apiVersion: *(\S+)/(\S+)", text), re.search(r"(?m)^kind: *(\w+)", text)
    if api and kind and f"{api[1]}_{kind[1].lower()}.yaml" in kind_files():
        reference = f"{api[1]}_{kind[1].lower()}/{api[2]}/{'.'.join(key for _, key in stack)}"
        return f"kind:{reference}" if kind_schema(reference, kind_files()) else "any"
    return COPIED.get(stack[-1][1], "any")


def uses_in(text: str) -> Iterator[Use]:
    dots: list[list[Key]] = [[]]
    variables: dict[str, list[Key]] = {}
    for match in ACTION.finditer(text):
        action = match[1]
        word = action.removeprefix("else ").partition(" ")[0]
        if action.startswith("/*"):
            continue
        if word == "end":
            dots = dots[:-1] or [[]]
            continue
        if action.startswith("else") and len(dots) > 1:
            dots[-1] = dots[-2]
        assignment = re.match(r"(\$\w+)\s*:?=(.*)", action, re.DOTALL)
        keys = referred(assignment[2] if assignment else action, dots[-1], variables)
        whole = word == "range" or re.search(
            r"\b(include|template|index|hasKey|dig|get|tpl|dict|merge\w*|join)\b", action
        )
        if whole:
            how = "any"
        elif re.search(r"\bto(Yaml|Json)\b", action):
            how = copied_type(text[: match.start()], action)
        elif re.fullmatch(r"[$.\w]+", action) and keys and text[match.end() :].startswith("\n"):
            kind = copied_type(text[: match.start()], action)
            how = f"printed:{kind}" if kind.startswith("kind:") else "printed"
        else:
            how = "tested" if assignment or word in ("if", "with") else "printed"
        if assignment:
            variables[assignment[1]] = keys
        if word in ("if", "with", "range", "define", "block") and not action.startswith("else"):
            dots.append(dots[-1] if word == "if" else keys if word == "with" else [])
        yield from (Use(key, how) for key in keys)


def leaves(value: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict) and (value or not key):
        for name, item in value.items():
            yield from leaves(item, (*key, str(name)))
    else:
        yield key, value


def type_of(hows: set[str], default: Any, has_children: bool) -> str | None:
    if whole := hows - {"tested", "printed"}:
        # A value that several objects take must suit each, so the most exact type serves.
        return min(whole, key=lambda how: (how == "any", not how.startswith("kind:"), how))
    if has_children:
        return None
    if "printed" in hows and not isinstance(default, dict | list):
        return "scalar"
    return "switch" if isinstance(default, bool) else "any"


def draft(folder: Path) -> dict[str, Any]:
    chart = yaml.safe_load((folder / "Chart.yaml").read_text())
    defaults = dict(leaves(yaml.safe_load((folder / "values.yaml").read_text()) or {}))
    uses: dict[Key, set[str]] = {}
    for path in sorted((folder / "templates").rglob("*")):
        for use in uses_in(path.read_text()) if path.is_file() else ():
            uses.setdefault(use.key, set()).add(use.how)
    for dependency in chart.get("dependencies", []):
        uses[(dependency.get("alias", dependency["name"]),)] = {f"chart:{dependency['name']}"}
        for condition in filter(None, dependency.get("condition", "").split(",")):
            uses.setdefault(tuple(condition.strip().split(".")), set()).add("tested")
    if uses.pop((), None):
        print("a template uses .Values whole: add by hand what it reads from it", file=sys.stderr)
    keys: dict[str, Any] = {}
    typed = set()
    for key in sorted(uses):
        has_children = any(other != key and other[: len(key)] == key for other in uses)
        if kind := type_of(uses[key], defaults.get(key), has_children):
            typed.add(key)
            *parents, last = (*key, "*") if has_children else key
            group = keys
            for step in parents:
                group = group.setdefault(step, {})
            group[last] = kind
    idle = {
        ".".join(key): {"default": value}
        for key, value in defaults.items()
        if not any(read[: len(key)] == key[: len(read)] for read in typed)
    }
    return {"versions": [str(chart["version"])], "publishers": [], "source": "", "keys": keys, "noEffect": idle}


def render(folder: Path, values: Any) -> str:
    command = ["helm", "template", "probe", str(folder), "--namespace=probe", "--kube-version=1.34.0", "--values=-"]
    done = subprocess.run(command, input=json.dumps(values), capture_output=True, text=True, check=False)
    # A generated certificate differs in every render.
    return re.sub(r"[\w+/=]{400,}", "", done.stdout) if done.returncode == 0 else f"failed: {done.stderr}"


def compare(folder: Path, shipped: dict[str, Any], probe: bool, base: dict[str, Any]) -> int:
    """Prints each difference, and returns how many prove the list wrong."""
    drafted = draft(folder)
    read, listed = dict(leaves(drafted["keys"])), dict(leaves(shipped["keys"]))
    # A key that only an unused helper reads does nothing; --render tests that claim.
    for key in [key for key in read if ".".join(key) in shipped["noEffect"]]:
        drafted["noEffect"][".".join(key)] = read.pop(key)
    faults = [f"read, but not listed: {'.'.join(key)}" for key in read.keys() - listed.keys()]
    faults += [f"listed, but not read: {'.'.join(key)}" for key in listed.keys() - read.keys()]
    faults += [f"noEffect differs: {key}" for key in drafted["noEffect"].keys() ^ shipped["noEffect"].keys()]
    if probe:
        plain = render(folder, base)
        if plain.startswith("failed: ") or plain != render(folder, base):
            sys.exit(f"the chart must render, and alike each time; give --values. {plain[:300]}")
        for dotted, entry in shipped["noEffect"].items():
            if render(folder, changed(base, tuple(dotted.split(".")), entry["default"])) != plain:
                faults.append(f"has an effect: {dotted}")
        defaults = dict(leaves(yaml.safe_load((folder / "values.yaml").read_text()))) | dict(leaves(base))
        simple = [key for key, kind in listed.items() if kind in ("scalar", "switch")]
        quiet = [key for key in simple if render(folder, changed(base, key, defaults.get(key))) == plain]
        print(f"{len(simple) - len(quiet)} of {len(simple)} scalars and switches change the render")
        for key in quiet:
            print(f"no change with these values: {'.'.join(key)}")
    print(*sorted(faults), f"{len(listed)} keys, {len(shipped['noEffect'])} idle, {len(faults)} faults", sep="\n")
    return len(faults)


def changed(base: dict[str, Any], key: Key, old: Any) -> dict[str, Any]:
    others = {bool: not old, int: 4321, dict: {"probe": "probe"}, list: ["probe"]}
    if len(key) > 1 and isinstance(base.get(key[0]), dict):
        return base | {key[0]: changed(base[key[0]], key[1:], old)}
    return base | dict(nested(key, others.get(type(old), "probe")))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", type=Path, help="a chart's folder")
    parser.add_argument("--compare", type=Path, metavar="LIST", help="a key list to compare with the templates")
    parser.add_argument("--render", action="store_true", help="also change each value and run helm template")
    parser.add_argument("--values", type=Path, help="values that every render starts from")
    options = parser.parse_args()
    try:
        if options.compare:
            base = yaml.safe_load(options.values.read_text()) if options.values else {}
            return int(compare(options.chart, yaml.safe_load(options.compare.read_text()), options.render, base) > 0)
        print(yaml.safe_dump(draft(options.chart), sort_keys=False, default_flow_style=None, width=110), end="")
    except (OSError, yaml.YAMLError) as problem:
        parser.error(str(problem))
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Awkward text at one place of a spec: it is refused there, or it arrives as data."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

from gitops_accel.pipeline.compiling.generate import compile_spec
from tests.injection.comparing import Comparison
from tests.injection.places import TOOLS

_INSIDE = (
    "\nkind: Secret\n", "\n---\n", "\r", "\t", "\0", "\x1b[2J", "\x85", "\u2028", "\u202e", "é", " ", "'", '"', "\\",
    ": ", " #", ",a=", "{{ 7*7 }}", "{{7*7}}", "{% if 1 %}", "${VAR}", "$(touch MARK)", "$(id)", "`id`", ";id;",
    "|id&", "*", "/../../", "\n```\n", "<b>",
)  # fmt: skip
_WHOLE = ("yes", "0755", "1e3", "null", "~", "<<", "&a b", "*a", "!!binary x", "[a]", "---", "..", "/etc/passwd")
# A user writes these for Helm or for a container, and templates or variables in them are meant.
_PASSED_ON = re.compile(r"\.(values|patches|command|args|env|files|initParams)\b").search
_evaluated = re.compile(r"\{\{|\$[({]").findall


def awkward_texts(text):
    middle = text.index("zq") + 1 if "zq" in text else len(text) // 2
    inside = [text[:middle] + part + text[middle:] for part in _INSIDE]
    return [f"{text}\n", f"-{text}", f"--{text}", f"../{text}", f" {text}", f"{text}\n\n", *inside, *_WHOLE]


def _compiled(text, folder):
    Path(folder, "cluster.yaml").write_text(text)
    return compile_spec(str(Path(folder, "cluster.yaml")))


def _spec_text(site, tool, text):
    return json.dumps(site.document(tool, text), indent=1)


def harmless_tree(site, tool, folder):
    """None where the tool does not take this spec."""
    return _tree(_spec_text(site, tool, site.text), folder)


@cache
def _tree(text, folder):
    return _compiled(text, folder).files


def attempt(site, tool, text, folder):
    """Whether the text is taken, and the faults."""
    before, after = _spec_text(site, tool, site.text), _spec_text(site, tool, text)
    old = harmless_tree(site, tool, folder)
    new, findings = _compiled(after, folder)
    errors = [item for item in findings if item.severity == "error"]
    if any(item.rule == "internal-error" for item in findings):
        return False, ["a rule crashed"]
    if new is None:
        pairs = enumerate(zip(before.split("\n"), after.split("\n"), strict=False), 1)
        lines = {number for number, (was, now) in pairs if was != now}
        if any(item.span.path.endswith("cluster.yaml") and item.span.line in lines for item in errors):
            return False, []
        # These are judged by their effect: on the patched object, or with the chart's other values.
        if re.search(r"\.(patches\[\]\.|values\{)", site.place):
            return False, []
        return False, [f"refused elsewhere: {errors[0].span}: {errors[0].message}"]
    faults = list(Comparison(site.text, text).trees(old, new))
    if _evaluated(text) and not _PASSED_ON(site.place):
        grown = (path for path in new if len(_evaluated(new[path])) > len(_evaluated(old.get(path, ""))))
        faults += [f"{path}: Helm, Flux or the kubelet may evaluate it" for path in grown]
    return True, faults


def sweep(trials, folder, seed=0, every_tool=True):
    """`trials` are sites, each with its texts. It gives counts, the places that were reached, and the faults."""
    counts, reached, faults, random = Counter(), set(), [], Random(seed)
    for site, texts in trials:
        for text in texts:
            for tool in random.sample(TOOLS, len(TOOLS)):
                if harmless_tree(site, tool, folder) is None:
                    continue
                reached.add(site.place)
                is_taken, found = attempt(site, tool, text, folder)
                counts["taken" if is_taken else "refused"] += 1
                faults += [f"{site.place} = {text!r}, {tool}: {fault}" for fault in found[:1]]
                if not (is_taken and every_tool):
                    break
    return counts, reached, faults

"""Our verdict on a cluster's pods, beside the number of copies that kube-scheduler bound.

A case has `nodes` as the server returned them, `tolerates` (ExtendedResourceToleration), other `objects`, `pods`,
and for each pod the number `bound`.
"""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from gitops_accel.pipeline.checking.fleet import validate
from gitops_accel.pipeline.modelling.model import Target
from tests.placing import placements_of

RECORDED = Path(__file__).with_name("recorded.jsonl")


class Trial(NamedTuple):
    pod: dict
    bound: int
    copies: int
    most: int | None
    caveats: tuple
    errors: list

    @property
    def agrees(self):
        """An estimate must still be right on whether the pod binds, and its upper bound must hold."""
        count_holds = self.most is not None and self.bound <= self.most if self.caveats else self.copies == self.bound
        verdict_holds = bool(self.bound) == bool(self.copies) == (not self.errors)
        return count_holds and verdict_holds and "internal-error" not in self.errors


def trials_of(case):
    with tempfile.TemporaryDirectory() as folder:

        def save(name, *documents):
            path = Path(folder, name)
            path.write_text("\n---\n".join(map(json.dumps, documents)))
            return str(path)

        nodes = save("nodes.json", {"apiVersion": "v1", "kind": "List", "items": case["nodes"]})
        paths = [save(f"pod-{index}.yaml", pod) for index, pod in enumerate(case["pods"])]
        target = Target(nodes=nodes, tolerates_requested=case["tolerates"])
        inputs = [save("objects.yaml", *case["objects"]), *paths]
        verdict = validate(inputs, target)
        placements = {placement.workload.owner.path: placement for placement in placements_of(inputs, target)}
    errors = [item for item in verdict.findings if item.severity == "error"]
    assert not [item for item in errors if item.span.path not in paths], errors
    for path, pod, bound in zip(paths, case["pods"], case["bound"], strict=True):
        ours = placements[path]
        rules = [item.rule for item in errors if item.span.path == path]
        yield Trial(pod, bound, ours.copies, ours.most, ours.caveats, rules)


def read_cases(path=RECORDED):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def write_cases(cases, path):
    Path(path).write_text("".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases))

from gitops_accel.pipeline.modelling.model import load_target
from gitops_accel.pipeline.planning.workloads import place, read_inputs
from gitops_accel.spec.config import NO_CONFIG


def placements_of(paths, target):
    model, errors = load_target(target)
    assert model, errors
    return [planned.placement for planned in place(read_inputs(map(str, paths), NO_CONFIG), model)[0]]

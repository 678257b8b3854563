"""What `generate` does about the parts of the last tree that the new one drops or renames."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gitops_accel.core.component import Component
from gitops_accel.core.finding import Finding, finding, note, warning
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.removal import Inventory, inventory, is_ordered_by_git, names_in, removal_steps, retired
from gitops_accel.delivery.renames import renames
from gitops_accel.delivery.stages import PROJECT, Stage, held_files, is_in_stages, next_stage


class Succession(NamedTuple):
    # For the new record.
    components: Inventory
    # Those of a staged removal. They are of an earlier spec, so this one's model cannot judge them.
    files: dict[str, str]
    findings: list[Finding]


def succeed(
    spec: Spec, components: Sequence[Component], old: Inventory, folder: str, files: Mapping[str, str], staged: bool
) -> Succession:
    new = inventory(spec, components)
    findings = list(_renames(spec, components, old, new))
    if not (is_in_stages(old, new) or (staged and retired(old, new) and spec.delivery.tool != "helm")):
        return Succession(new, {}, [*findings, *_removal(spec, old, new)])
    stage = next_stage(spec, old, new, advance=staged)
    findings.append(_progress(spec, stage))
    return Succession({**new, **stage.held}, held_files(spec, folder, files, stage.held), findings)


def _numbered(steps: Sequence[str]) -> list[tuple[str, str]]:
    return [(str(number), step) for number, step in enumerate(steps, 1)]


def _renames(spec: Spec, components: Sequence[Component], old: Inventory, new: Inventory) -> Iterator[Finding]:
    blocks = {item.name: item.settings for item in components if item.settings.path and item.settings.present}
    for name, message, hint, steps in renames(names_in(old), names_in(new)):
        at = blocks.get(name, spec.delivery.field).key_span()
        yield warning("component-renamed", at, message, hint, _numbered(steps))


def _removal(spec: Spec, old: Inventory, new: Inventory) -> Iterator[Finding]:
    if steps := removal_steps(spec, old, new):
        yield finding(
            "note" if is_ordered_by_git(spec, old, new) else "warning",
            "component-removed",
            spec.field["pools"].key_span(),
            f"this tree no longer has {join(retired(old, new) or ['some objects of the last one'])}",
            "stop the workloads that need them first; diff against the last commit shows these steps again",
            _numbered(steps),
        )


def _progress(spec: Spec, stage: Stage) -> Finding:
    def words(names: Sequence[str]) -> str:
        return join(["their permissions in the AppProject" if name == PROJECT else name for name in names])

    later = words(retired(stage.held, {}))
    parts = [f"this stage removes {words(stage.dropped)}"] if stage.dropped else []
    parts.append(f"later stages remove {later}" if later else "it is the last")
    hint = "commit and push; once the cluster has this stage, run generate --staged for the next"
    if not later:
        hint = "commit and push" + (", and apply bootstrap/" if PROJECT in stage.dropped else "")
    return note("removal-in-stages", spec.field["pools"].key_span(), "; ".join(parts), hint, _numbered(stage.checks))

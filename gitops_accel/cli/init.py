from argparse import Namespace
from collections.abc import Sequence

from gitops_accel.cli.output import CLEAN, FINDINGS, say, show, wants_colour
from gitops_accel.core.finding import InputError, has_errors
from gitops_accel.pipeline.adopt import adopt
from gitops_accel.pipeline.model import Model, Target, load_target
from gitops_accel.report.findings import findings_text
from gitops_accel.source.document import read_file

_HANDOVER = {
    "flux": "Before you delete the old HelmRelease from Git, annotate it there with "
    "kustomize.toolkit.fluxcd.io/prune: disabled and let Flux apply that. Otherwise Flux may uninstall the release.",
    "argocd": "The new Application has another name. Before you delete the old one from Git, remove its "
    "resources-finalizer.argocd.argoproj.io finalizer. Otherwise Argo CD deletes what it installed.",
}


def run(arguments: Namespace) -> int:
    return _from_release(arguments.from_release, _nodes(arguments.from_nodes), arguments.output, arguments.as_plugin)


def _nodes(path: str | None) -> Model | None:
    model, errors = load_target(Target(nodes=path))
    if errors:
        show(findings_text(errors, wants_colour()))
        raise InputError(f"{path} is not a usable node list; nothing was written")
    return model


def _from_release(path: str, nodes: Model | None, output: str, resource: str | None) -> int:
    adoption = adopt(read_file(path), nodes, output, resource)
    _create(output, adoption.text)
    show(findings_text(adoption.findings, wants_colour()))
    if adoption.differences is None:
        show("The values cannot be compared, because the spec has errors.\n")
    else:
        show(_listed("What would differ:", adoption.differences) or "The effective values do not differ.\n")
    show(_listed("Guessed:", adoption.guesses))
    if handover := _HANDOVER.get(adoption.tool):
        show(f"{handover}\n")
    say(f"wrote {output}")
    return FINDINGS if adoption.differences != [] or has_errors(adoption.findings) else CLEAN


def _listed(title: str, lines: Sequence[str]) -> str:
    return f"{title}\n" + "".join(f"  {line}\n" for line in lines) if lines else ""


def _create(path: str, text: str) -> None:
    try:
        with open(path, "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError as problem:
        raise InputError(f"{path} exists, and init overwrites nothing; name another file with -o") from problem
    except OSError as problem:
        raise InputError(f"cannot write {path}: {problem.strerror}") from problem

import os
import shlex
from argparse import Namespace
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.cli.output import CLEAN, FINDINGS, say, show, wants_colour
from gitops_accel.cli.target import read_stdin_once
from gitops_accel.cluster.names import dns_label_problem
from gitops_accel.core.finding import Finding, InputError, has_errors
from gitops_accel.core.naming import MARKER
from gitops_accel.core.wording import join, suggestion
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.compiling.generate import check_spec_file
from gitops_accel.pipeline.modelling.model import Model, node_list_model
from gitops_accel.pipeline.starting.adopt import adopt
from gitops_accel.pipeline.starting.checkout import Checkout, checkout_of, clone_url
from gitops_accel.pipeline.starting.companions import SCHEMA_LINE, companions, schema_file
from gitops_accel.pipeline.starting.first_spec import Wishes, first_spec
from gitops_accel.pipeline.starting.new_files import NewFile, bytes_of, write_all
from gitops_accel.report.findings import findings_text
from gitops_accel.source.document import STDIN, Source, read_file
from gitops_accel.spec.layers import platform_names
from gitops_accel.spec.node_list import read_node_file

_HANDOVER = {
    "flux": "Before you delete the old HelmRelease from Git, annotate it there with "
    "kustomize.toolkit.fluxcd.io/prune: disabled and let Flux apply that. Otherwise Flux may uninstall the release.\n",
    "argocd": "The new Application has another name. Before you delete the old one from Git, remove its "
    "resources-finalizer.argocd.argoproj.io finalizer. Otherwise Argo CD deletes what it installed.\n",
}
_SPEC_FLAGS = ("name", "tool", "repo_url", "platform", "kube_version")


class _Spec(NamedTuple):
    source: Source
    findings: Sequence[Finding] = ()
    guesses: Sequence[str] = ()
    # What is said of a release.
    remarks: str = ""
    differs: bool = False


def run(arguments: Namespace) -> int:
    output: str = arguments.output
    is_new = bool(arguments.accelerators or arguments.from_nodes or arguments.from_release)
    _check(arguments, is_new)
    checkout = checkout_of(output, arguments.name, arguments.repo_url and clone_url(arguments.repo_url))
    spec = _new_spec(arguments, checkout) if is_new else _Spec(_existing_spec(output))
    files = [_spec_file(spec.source)] if is_new else []
    if is_new or arguments.refresh_schema:
        files.append(schema_file(output, arguments.refresh_schema))
    root = spec.source.documents[0]
    checkout = checkout._replace(name=root["name"].text or checkout.name)
    tree, advice = root.at("delivery.path").text or checkout.tree, list[str]()
    files += companions(arguments.companions, output, tree, checkout, advice)
    write_all(files)
    for file in files:
        say(f"{'wrote' if file.old is None else 'kept' if file.old == file.content else 'updated'} {file.path}")
    show(findings_text(spec.findings, wants_colour()) + spec.remarks)
    show(_listed("Guessed:", spec.guesses) + _listed("Left to you:", advice))
    if is_new or arguments.companions:
        show(_listed("Next:", _next_commands(arguments, spec, os.path.join(checkout.root, tree))))
    return FINDINGS if spec.differs or has_errors(spec.findings) else CLEAN


def _check(arguments: Namespace, is_new: bool) -> None:
    for name in arguments.accelerators:
        if name not in registry.ACCELERATORS:
            hint = suggestion(name, registry.ACCELERATORS, f"use {join(registry.ACCELERATORS, 'or')}")
            raise InputError(f"there is no accelerator called {name!r}; {hint}")
    if not (is_new or arguments.companions or arguments.refresh_schema):
        raise InputError(_what_can_be_named())
    given = [f"--{flag.replace('_', '-')}" for flag in _SPEC_FLAGS if getattr(arguments, flag) is not None]
    if given and not is_new:
        raise InputError(f"{given[0]} is for a new spec: name its accelerators, or give --from-nodes")
    if arguments.as_plugin and not arguments.from_release:
        raise InputError("--as-plugin needs --from-release")
    if arguments.from_release and (arguments.accelerators or arguments.tool or arguments.platform):
        raise InputError("with --from-release, the release decides the accelerator, --tool and a --platform's values")
    if arguments.name is not None and (problem := dns_label_problem(arguments.name)):
        raise InputError(f"--name {problem}")
    if arguments.repo_url is not None and not clone_url(arguments.repo_url):
        raise InputError("--repo-url must be like https://HOST/PATH, ssh://git@HOST/PATH or git@HOST:PATH")
    if arguments.platform not in (None, *platform_names()):
        raise InputError(f"there is no platform called {arguments.platform!r}; use {join(platform_names(), 'or')}")
    if arguments.output == STDIN or not os.path.basename(arguments.output):
        raise InputError("-o must name a file")
    read_stdin_once([arguments.from_nodes, arguments.from_release])


def _what_can_be_named() -> str:
    blocks = registry.spec_schema()["properties"]["accelerators"]["properties"]
    names = "".join(f"  {name:19}{blocks[name]['description']}\n" for name in registry.ACCELERATORS)
    return (
        f"name the cluster's accelerators, as in `gitops-accel init nvidia`:\n{names}"
        "or let its nodes say:\n  kubectl get nodes -o yaml | gitops-accel init --from-nodes -"
    )


def _existing_spec(path: str) -> Source:
    if not os.path.lexists(path):
        raise InputError(f"there is no {path}: name your spec with -o, or its accelerators to have it written")
    source = read_file(path)
    if not source.documents or MARKER not in source.documents[0].mapping:
        raise InputError(f"{path} is not a spec; name yours with -o")
    return source


def _spec_file(source: Source) -> NewFile:
    content, old = source.text.encode(), bytes_of(source.path)
    if old not in (None, content):
        raise InputError(
            f"{source.path} exists, and init overwrites nothing; name another file with -o, or give only --with"
        )
    return NewFile(source.path, content, old)


def _nodes(path: str) -> tuple[Model, Source]:
    source = read_node_file(path)
    model, findings = node_list_model(source)
    if model is None:
        show(findings_text(findings, wants_colour()))
        raise InputError(f"{path} is not a usable node list; nothing was written")
    return model, source


def _new_spec(arguments: Namespace, checkout: Checkout) -> _Spec:
    nodes = _nodes(arguments.from_nodes) if arguments.from_nodes else None
    if not arguments.from_release:
        wishes = Wishes(arguments.accelerators, arguments.tool, arguments.platform, arguments.kube_version)
        text, guesses = first_spec(wishes, checkout, nodes)
        source = Source(arguments.output, SCHEMA_LINE + text)
        return _Spec(source, check_spec_file(source), guesses)
    release, version = read_file(arguments.from_release), arguments.kube_version or (nodes and nodes[0].kubernetes)
    adoption = adopt(release, nodes, checkout, version, arguments.as_plugin)
    if adoption.differences is None:
        remarks = "The values cannot be compared, because the spec has errors.\n"
    else:
        remarks = _listed("What would differ:", adoption.differences) or "The effective values do not differ.\n"
    source = Source(arguments.output, SCHEMA_LINE + adoption.text)
    remarks += _HANDOVER.get(adoption.tool, "")
    return _Spec(source, check_spec_file(source), adoption.guesses, remarks, adoption.differences != [])


def _next_commands(arguments: Namespace, spec: _Spec, tree: str) -> list[str]:
    path, folder = (_argument(text) for text in (arguments.output, os.path.relpath(tree)))
    lines = [f"# first, mend the errors above in {path}"] if has_errors(spec.findings) else []
    lines.append(f"gitops-accel plan --spec {path}")
    if arguments.companions:
        lines += ["gitops-accel generate", "gitops-accel validate"]
    else:
        lines += [f"gitops-accel generate {path} -o {folder}", f"gitops-accel validate . --spec {path}"]
    return [*lines, "pre-commit install"] if "pre-commit" in arguments.companions else lines


def _argument(path: str) -> str:
    return shlex.quote(os.path.join(".", path) if path.startswith("-") else path)


def _listed(title: str, lines: Sequence[str]) -> str:
    return f"{title}\n" + "".join(f"  {line}\n" for line in lines) if lines else ""

"""Every command's flags. The command NAME is run by `cli/NAME.py`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, RawDescriptionHelpFormatter
from typing import Any

import gitops_accel
from gitops_accel.cluster.version import NEWEST_KUBERNETES, OLDEST_KUBERNETES, Version

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit", "markdown")
_WIDTH = 78
_EPILOG = """\
examples:
  gitops-accel generate cluster.yaml -o clusters/research
  gitops-accel validate apps/ --spec cluster.yaml
  gitops-accel plan apps/ --nodes nodes.yaml

exit codes: 0 no error, 1 findings or stale output, 2 a wrong call or an unreadable input"""


class _Formatter(RawDescriptionHelpFormatter):
    """argparse makes one for each flag, and would import shutil to learn the width."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=_WIDTH)


def build_parser(only: str = "") -> ArgumentParser:
    """`only` is the first word of a call. If it names a command, the others are left out, to start sooner."""
    parser = ArgumentParser(
        prog="gitops-accel",
        description=gitops_accel.__doc__,
        epilog=_EPILOG,
        formatter_class=_Formatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {gitops_accel.__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    adders = [_init, _generate, _validate, _plan, _diff, _verify, _explain, _completion]
    for add in [add for add in adders if add.__name__ == f"_{only}"] or adders:
        add(commands)
    return parser


def _command(commands: Any, name: str, purpose: str, *examples: str) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(
        name,
        help=purpose,
        description=f"{purpose[0].upper()}{purpose[1:]}.",
        epilog="examples:\n" + "\n".join(f"  gitops-accel {name} {example}" for example in examples),
        formatter_class=_Formatter,
        allow_abbrev=False,
    )
    return parser


def _init(commands: Any) -> None:
    parser = _command(
        commands,
        "init",
        "write a first spec, and set the repository up to check it",
        "nvidia amd --tool argocd",
        "--from-nodes nodes.yaml --with pre-commit --with github",
        "--from-release gpu-operator.yaml --from-nodes nodes.yaml",
    )
    parser.add_argument("accelerators", metavar="ACCELERATOR", nargs="*", help="such as nvidia; bare init lists them")
    parser.add_argument("--from-release", metavar="FILE", help="a HelmRelease, an Application or a values file")
    parser.add_argument(
        "--as-plugin", metavar="RESOURCE", help="import a chart that is not known as the plugin of this resource"
    )
    parser.add_argument("--from-nodes", metavar="FILE", help="the output of: kubectl get nodes -o yaml")
    parser.add_argument(
        "-o", "--output", metavar="FILE", default="cluster.yaml", help="the spec (default: %(default)s)"
    )
    parser.add_argument("--name", help="the cluster's name (default: that of the file, else of the repository)")
    parser.add_argument("--tool", choices=("flux", "argocd", "helm"), help="(default: what the repository uses)")
    parser.add_argument("--repo-url", metavar="URL", help="the Git repository (default: its remote)")
    parser.add_argument("--platform", metavar="NAME", help="a preset, such as gke or k3s (default: as the nodes show)")
    parser.add_argument("--kube-version", metavar="X.Y", type=_kubernetes, help="(default: as the nodes show)")
    parser.add_argument(
        "--with",
        dest="companions",
        choices=("config", "pre-commit", "github", "gitlab"),
        action="append",
        default=[],
        help="also write the config, the hooks or a CI job, for a new spec or one that exists; repeatable",
    )
    parser.add_argument("--refresh-schema", action="store_true", help="rewrite the editor's schema beside the spec")


def _generate(commands: Any) -> None:
    parser = _command(
        commands,
        "generate",
        "compile a spec into a GitOps tree",
        "cluster.yaml -o clusters/research",
        "cluster.yaml --overlay staging.yaml -o clusters/staging --check",
    )
    parser.add_argument("spec", metavar="SPEC", nargs="?", help="the cluster spec (default: those in the config)")
    parser.add_argument("-o", "--output", metavar="DIR", help="the folder to write")
    _overlays(parser)
    parser.add_argument("--check", action="store_true", help="write nothing; show what differs, and exit 1 if any does")
    parser.add_argument("--upgrade", action="store_true", help="move the recorded versions to those now pinned")
    parser.add_argument("--staged", action="store_true", help="remove one stage per run: tests, resources, operator")
    parser.add_argument("--force", action="store_true", help="overwrite edited files, and files that others wrote")
    _config(parser)


def _validate(commands: Any) -> None:
    parser = _command(
        commands,
        "validate",
        "check manifests, Helm values and specs",
        ".",
        "apps/ --spec cluster.yaml --format json",
        "apps/ --fix",
        ". --format github --report sarif=findings.sarif",
    )
    parser.add_argument("paths", metavar="PATH", nargs="*", help="files, or folders to search for YAML and JSON")
    _model(parser, required=False)
    parser.add_argument("--format", choices=FORMATS, default="text", help="what to print (default: %(default)s)")
    parser.add_argument(
        "--report",
        metavar="FORMAT=FILE",
        type=_report,
        action="append",
        default=[],
        help="also write the findings to a file, in any of those formats; repeatable",
    )
    parser.add_argument(
        "--crds", metavar="PATH", action="append", default=[], help="a file or folder of the cluster's CRDs; repeatable"
    )
    parser.add_argument("--changed", action="store_true", help="with no PATH, check only what deleted files break")
    parser.add_argument("--strict", action="store_true", help="exit 1 on warnings too")
    parser.add_argument("--fix", action="store_true", help="make the edits that are certain, and report what remains")
    parser.add_argument("--diff", action="store_true", help="print what --fix would change, and write nothing")
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", metavar="FILE", help="leave out the findings in this (default: the config's)")
    baseline.add_argument("--no-baseline", action="store_true", help="show what the config's baseline accepts, too")
    parser.add_argument("--write-baseline", action="store_true", help="accept today's findings into the baseline")
    _config(parser)


def _plan(commands: Any) -> None:
    parser = _command(
        commands,
        "plan",
        "show where each workload fits, and capacity against demand",
        "apps/ --spec cluster.yaml",
        "apps/ --nodes nodes.yaml --format json",
        "apps/ --spec cluster.yaml --format html > plan.html",
        "--spec cluster.yaml --format nodes",
    )
    parser.add_argument("paths", metavar="PATH", nargs="*", help="files or folders with workloads; - is standard input")
    _model(parser, required=True)
    parser.add_argument("--format", choices=("text", "json", "nodes", "html"), default="text")
    _config(parser)


def _diff(commands: Any) -> None:
    parser = _command(
        commands,
        "diff",
        "show what a change of cluster does to capacity, and which workloads it strands",
        "HEAD:cluster.yaml cluster.yaml apps/",
        "origin/main:cluster.yaml cluster.yaml apps/ --format markdown",
        "nodes.yaml cluster.yaml apps/",
    )
    parser.add_argument("old", metavar="OLD", help="a spec or a node list, as a file or as GIT_REF:path")
    parser.add_argument("new", metavar="NEW", help="the same, after the change")
    parser.add_argument("paths", metavar="PATH", nargs="*", default=[], help="files or folders with workloads")
    for flag, purpose in (
        ("--overlay", "merge this over both specs, each at its own revision"),
        ("--old-overlay", "merge this over OLD only"),
        ("--new-overlay", "merge this over NEW only"),
    ):
        parser.add_argument(flag, metavar="FILE", action="append", default=[], help=f"{purpose}; repeatable")
    parser.add_argument("--upgrade", action="store_true", help="take NEW as generate --upgrade would build it")
    _overrides(parser)
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text")
    _config(parser)


def _verify(commands: Any) -> None:
    parser = _command(
        commands,
        "verify",
        "compare a spec with a live cluster, and give the likely cause of each gap",
        "cluster.yaml",
        "--cluster research --context research-admin --format json",
        "cluster.yaml --run-tests --timeout 15m",
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("spec_file", metavar="SPEC", nargs="?", help="the spec of the cluster")
    source.add_argument("--spec", metavar="FILE", help="the same as SPEC")
    source.add_argument("--cluster", metavar="NAME", help="a cluster in the config")
    _overlays(parser)
    parser.add_argument("--tree", metavar="DIR", help="the generated folder, for its versions (default: delivery.path)")
    parser.add_argument("--kubeconfig", metavar="FILE", help="the file to use (default: KUBECONFIG, or ~/.kube/config)")
    parser.add_argument("--context", metavar="NAME", help="the context to use (default: the current one)")
    parser.add_argument(
        "--request-timeout", metavar="TIME", type=_seconds, default=10, help="the limit for each request (default: 10s)"
    )
    parser.add_argument("--run-tests", action="store_true", help="run the test workloads now, and remove them again")
    parser.add_argument("--timeout", metavar="TIME", type=_seconds, help="the limit for --run-tests (default: 10m)")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="what to print (default: text)")
    parser.add_argument("--strict", action="store_true", help="exit 1 on warnings too")
    _config(parser)
    parser.set_defaults(paths=[], nodes=None, kube_version=None, extended_resource_toleration=None)


def _explain(commands: Any) -> None:
    parser = _command(
        commands,
        "explain",
        "give a rule's reason, a wrong and a right example, and its source",
        "unknown-resource-name",
        "--format json",
    )
    parser.add_argument("rule", metavar="RULE", nargs="?", help="the id in a finding (default: list every rule)")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="what to print (default: text)")


def _completion(commands: Any) -> None:
    parser = _command(
        commands,
        "completion",
        "print a shell's completion script",
        "bash > ~/.local/share/bash-completion/completions/gitops-accel",
        "zsh > ~/.zfunc/_gitops-accel",
        "fish > ~/.config/fish/completions/gitops-accel.fish",
    )
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell to complete in")


def _config(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--config", metavar="FILE", help="the settings to use (default: the nearest .gitops-accel.yaml)"
    )


def _overlays(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--overlay", metavar="FILE", action="append", default=[], help="merge this over the spec; repeatable"
    )


def _model(parser: ArgumentParser, required: bool) -> None:
    source = parser.add_mutually_exclusive_group(required=required)
    source.add_argument("--spec", metavar="FILE", help="the spec of the cluster")
    source.add_argument("--nodes", metavar="FILE", help="the output of: kubectl get nodes -o yaml")
    if required:
        source.add_argument("--cluster", metavar="NAME", help="a cluster in the config")
    _overlays(parser)
    _overrides(parser)


def _overrides(parser: ArgumentParser) -> None:
    parser.add_argument("--tree", metavar="DIR", help="the generated folder, for its versions (default: delivery.path)")
    parser.add_argument(
        "--extended-resource-toleration",
        action=BooleanOptionalAction,
        help="whether that admission plugin is on (default: as the spec says, or on for GKE, EKS and AKS nodes)",
    )
    parser.add_argument(
        "--kube-version",
        metavar="X.Y",
        type=_kubernetes,
        help="the Kubernetes version (default: the cluster's, else the newest)",
    )


def _report(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if name not in FORMATS or path in ("", "-"):
        raise ArgumentTypeError(f"{text!r} is not like sarif=findings.sarif; the formats are {', '.join(FORMATS)}")
    return name, path


def _seconds(text: str) -> float:
    match = re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]+)?)([smh]?)", text)
    if match is None or not float(match[1]):
        raise ArgumentTypeError(f"{text!r} is not a time such as 30s, 10m or 1h")
    return float(match[1]) * {"m": 60, "h": 3600}.get(match[2], 1)


def _kubernetes(text: str) -> Version:
    version = Version.parse(text)
    if version is None or not OLDEST_KUBERNETES <= version <= NEWEST_KUBERNETES:
        raise ArgumentTypeError(f"{text!r} is not a version from {OLDEST_KUBERNETES} to {NEWEST_KUBERNETES}")
    return version

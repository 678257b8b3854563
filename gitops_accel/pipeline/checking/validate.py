"""Files into objects, objects through the rules, and the findings into a verdict."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.crashes import surviving
from gitops_accel.core.finding import Accepted, Finding, Unchecked, has_errors
from gitops_accel.core.naming import MARKER
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.progress import during
from gitops_accel.core.units import DEPLOYER_KINDS, Scope
from gitops_accel.pipeline.checking.blame import Blame, blame_in, fatal
from gitops_accel.pipeline.checking.context import new_context, workloads_of
from gitops_accel.pipeline.checking.engine import check_fragments, guarded, run_checks
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.rules.builtin.check import check_object, defined_kind, is_builtin
from gitops_accel.rules.server.check import check_validation
from gitops_accel.source.document import Source, Unreadable
from gitops_accel.source.inventory import Contents, Inventory
from gitops_accel.spec.config import NO_CONFIG, Config


class Verdict(NamedTuple):
    findings: list[Finding]
    files: int = 0
    # By absolute path.
    objects_by_file: Mapping[str, int] = {}
    unchecked: Sequence[Unchecked] = ()
    # True when the inputs held no object, no part of one and no spec.
    found_nothing: bool = False
    # True when a file that the inputs lead to was left out.
    is_partial: bool = False
    blame: Sequence[Blame] = ()
    # What suppressions and the baseline took out of `findings`.
    accepted: Sequence[Accepted] = ()
    # The baseline's entries whose findings are gone.
    stale_in_baseline: int = 0
    # If the baseline was written: its entries, and how many were added and removed.
    baseline_written: tuple[int, int, int] | None = None
    # The findings whose fix cannot be made, each with the reason.
    unfixed: Sequence[tuple[Finding, str]] = ()

    @property
    def objects(self) -> int:
        return sum(self.objects_by_file.values())

    def fails(self, strict: bool = False) -> bool:
        return any(item.severity == "error" or (strict and item.severity == "warning") for item in self.findings)


class _Excerpt(Inventory):
    """Takes some files for empty, so that what they deploy is neither read nor built."""

    def __init__(self, sources: Sequence[Source], left_out: frozenset[str]) -> None:
        super().__init__(sources)
        self._left_out = left_out
        self.is_partial = False

    def contents_of(self, path: str) -> Contents:
        if path not in self._left_out:
            return super().contents_of(path)
        self.is_partial = True
        return Contents(is_whole=True)


def validate_sources(
    sources: Sequence[Source],
    model: Model | None,
    kubernetes: Version | None = None,
    config: Config = NO_CONFIG,
    crds: Sequence[KubeObject] = (),
    unreadable: Sequence[Unreadable] = (),
    generated: str | None = None,
    left_out: frozenset[str] = frozenset(),
) -> Verdict:
    """`generated` is the absolute folder of a tree that is checked before it is written."""
    findings: list[Finding] = []
    others = []
    for source in sources:
        if any(MARKER in document for document in source.documents):
            from gitops_accel.pipeline.compiling.generate import check_spec_file

            findings += surviving(partial(check_spec_file, source), source.path, list)
        else:
            others.append(source)
    with during("finding objects"):
        inventory = _Excerpt(others, left_out)
        for problem in unreadable:
            inventory.add_unreadable(problem)
        contexts = _contexts(inventory, _scopes(inventory, generated), model, kubernetes, config, crds)
    first, fragments = contexts[0], inventory.fragments
    partial_pods = workloads_of(fragments, first)
    found = run_checks(contexts)
    found += check_fragments(fragments, partial_pods, first)
    for item in inventory.with_placeholders:
        found += guarded(_past_placeholders, item.root, item, inventory, first)
    blame = [*fatal(findings), *blame_in(contexts, inventory)]
    findings += inventory.sift([*inventory.findings, *found])
    return Verdict(
        findings=tidy(findings),
        files=len(sources),
        objects_by_file=Counter(inventory.absolute(item.path) for item in inventory.objects),
        unchecked=sorted({*inventory.unchecked, *(entry for context in contexts for entry in context.unchecked)}),
        found_nothing=not inventory.objects and not fragments and len(others) == len(sources),
        is_partial=inventory.is_partial,
        blame=blame,
    )


def _scopes(inventory: Inventory, generated: str | None) -> list[Scope]:
    if not inventory.kustomization_inputs and not any(item.kind in DEPLOYER_KINDS for item in inventory.objects):
        return [Scope(list(inventory.objects), (), ())]
    from gitops_accel.source.repository.scopes import scopes_of

    return scopes_of(inventory, generated)


def _contexts(
    inventory: Inventory,
    scopes: Sequence[Scope],
    model: Model | None,
    kubernetes: Version | None,
    config: Config,
    crds: Sequence[KubeObject],
) -> list[Context]:
    everywhere = [*inventory.objects, *(item for scope in scopes for item in scope.objects)]
    everywhere = list({id(item): item for item in everywhere}.values())
    definitions = [item for item in inventory.objects if item.kind == "CustomResourceDefinition"]
    contexts = []
    for scope in scopes:
        documents = inventory.documents if scope is scopes[0] else ()
        context = new_context(model, kubernetes, [*scope.objects, *scope.background], documents, config, scope.units)
        context.background.update(map(id, scope.background))
        context.everywhere = [*everywhere, *model.objects] if model else everywhere
        own = {item.name for item in context.of_kind("apiextensions.k8s.io/CustomResourceDefinition")}
        borrowed = [item for item in definitions if item.name not in own]
        context.crds = [*crds, *borrowed]
        context.borrowed_kinds = set(map(defined_kind, borrowed)) - set(map(defined_kind, crds))
        contexts.append(context)
    return contexts


def _past_placeholders(item: KubeObject, inventory: Inventory, context: Context) -> Iterable[Finding]:
    """The server's validation, where only a placeholder kept the object from reaching it."""
    decoding = list(check_object(item, context)) if is_builtin(item) else []
    if has_errors(decoding) and not has_errors(inventory.sift(decoding)):
        return check_validation(item, context.kubernetes)
    return ()

"""How rules are declared, and what they may consult."""

import marshal
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.taints import Toleration
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.core.hooks import Cap, Exemption, Refusal
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.core.spec import Spec
from gitops_accel.core.units import Unit

if TYPE_CHECKING:
    from gitops_accel.core.placement import Placement


class Rendering(NamedTuple):
    """What a Helm chart renders for one release."""

    objects: Sequence[KubeObject]
    workloads: Sequence[Workload]
    # Points a finding about them at the chart's files, or drops it.
    trace: Callable[[Finding], Iterable[Finding]]
    release: ChartRelease


class Context:
    """The objects that can be in one cluster together. One that is absent may still exist there."""

    def __init__(
        self,
        kubernetes: Version,
        catalog: ResourceCatalog,
        cluster: Cluster | None = None,
        spec: Spec | None = None,
        objects: Sequence[KubeObject] = (),
        documents: Sequence[Field] = (),
    ) -> None:
        self.kubernetes = kubernetes
        self.catalog = catalog
        self.cluster = cluster
        self.spec = spec
        self.objects = objects
        # YAML that is not a Kubernetes object.
        self.documents = documents
        self.workloads: list[Workload] = []
        # The config's further kinds of workload, for objects that are rendered later.
        self.workload_table: Mapping[str, Any] | None = None
        self.releases: list[ChartRelease] = []
        # Schedulers that the spec installs or that its platform has.
        self.schedulers: set[str] = set()
        # Likewise its RuntimeClasses.
        self.runtime_classes: set[str] = set()
        # CRDs that describe the cluster's kinds, and are not themselves checked.
        self.crds: Sequence[KubeObject] = ()
        # The kinds, as `group/Kind`, whose only CRD is one that another scope deploys.
        self.borrowed_kinds: set[str] = set()
        # Our own schemas of custom kinds: the path for each file name.
        self.kind_files: Callable[[], Mapping[str, str]] = dict
        # Likewise our key lists of charts.
        self.chart_files: Callable[[], Mapping[str, str]] = dict
        # Every check, and those that this scope calls for.
        self.registered = self.checks = Checks()
        self._words = b""
        self._mentioned: dict[str, bool] = {}
        # `placement_of` keeps its results here.
        self.placements: dict[int, Placement] = {}
        # What is applied together, and by what. It includes the units of other clusters that this one deploys to.
        self.units: Sequence[Unit] = ()
        # The objects of every scope. What is not even here is absent from the repository.
        self.everywhere: Sequence[KubeObject] = objects
        # The ids of objects that are here only to be referred to: they are checked in another scope.
        self.background: set[int] = set()
        self.unchecked: list[Unchecked] = []
        # Of hooks, which have no findings of their own to give. Copies of this context share the list.
        self.crashes: list[Finding] = []
        # The engine notes here which object each finding is about, and those that an object's errors hold back.
        self.blamed: list[tuple[Finding, KubeObject | None]] = []
        self.held: list[tuple[Finding, KubeObject]] = []
        # A release's check leaves these, to be checked in turn.
        self.renderings: list[Rendering] = []
        self._index()

    def _index(self) -> None:
        self._by_kind: dict[str, list[KubeObject]] = {}
        self._by_name: dict[str, dict[str | None, list[KubeObject]]] = {}
        for item in self.objects:
            self._by_kind.setdefault(item.group_kind, []).append(item)

    def copy(self) -> "Context":
        twin = object.__new__(Context)
        vars(twin).update(vars(self))
        return twin

    def choose_checks(self, values: Sequence[Any]) -> None:
        """Add plain values to what the scope `mentions`, and load the checks that it then calls for."""
        try:
            # The quickest way to bytes that hold every string, and an aliased one only once.
            self._words += marshal.dumps(list(values)).lower()
        except ValueError:
            self._words += repr(values).encode().lower()
        self._mentioned = {}
        self.checks = self.registered.for_scope(self)

    def mentions(self, *words: str) -> bool:
        """Whether some key or value in view holds one of these lower-case words, in any case."""
        for word in words:
            if word not in self._mentioned:
                self._mentioned[word] = word.encode() in self._words
        return any(self._mentioned[word] for word in words)

    def around(self, rendering: Rendering) -> "Context":
        """A context for the rendered objects, with all of this one in the background."""
        inner = self.copy()
        inner.background = set(map(id, self.objects))
        inner.objects = [*self.objects, *rendering.objects]
        inner.everywhere = [*self.everywhere, *rendering.objects]
        inner.workloads = [*self.workloads, *rendering.workloads]
        inner.blamed, inner.held = [], []
        inner.placements, inner.unchecked = {}, []
        inner._index()
        inner.choose_checks([item.root.value for item in rendering.objects])
        return inner

    def of_kind(self, group_kind: str) -> list[KubeObject]:
        return self._by_kind.get(group_kind, [])

    def named(self, group_kind: str, name: str | None, namespace: str | None = None) -> list[KubeObject]:
        """The objects that a reference may mean. An unstated namespace, on either side, matches any."""
        if (by_name := self._by_name.get(group_kind)) is None:
            by_name = self._by_name[group_kind] = {}
            for item in self.of_kind(group_kind):
                by_name.setdefault(item.name, []).append(item)
        return [item for item in by_name.get(name, ()) if namespace is None or item.namespace in (None, namespace)]


Subject = TypeVar("Subject")
Check = Callable[[Subject, Context], Iterable[Finding]]
WholeCheck = Callable[[Context], Iterable[Finding]]
FitHook = Callable[[Workload, Demand, Pool, Context], Iterable[Refusal | Cap]]
ForeseeHook = Callable[[tuple[Pool, ...], Context], tuple[Pool, ...]]
TolerationHook = Callable[[Workload, Context], Iterable[Toleration]]
ExemptionHook = Callable[[Workload, Context], Iterable[Exemption]]
SchedulerHook = Callable[[Context], Iterable[str]]
Gate = Callable[[Context], object]


class Checks:
    """One module's rules, registered by decorator under what they look at."""

    def __init__(self, *parts: "Checks") -> None:
        self.on_kind: list[tuple[str, Check[KubeObject]]] = [check for part in parts for check in part.on_kind]
        self.on_chart: list[tuple[str, Check[ChartRelease]]] = [check for part in parts for check in part.on_chart]
        self.on_workload: list[Check[Workload]] = [check for part in parts for check in part.on_workload]
        self.on_placed: list[Check[Placement]] = [check for part in parts for check in part.on_placed]
        self.on_fit: list[FitHook] = [hook for part in parts for hook in part.on_fit]
        self.on_exempt: list[ExemptionHook] = [hook for part in parts for hook in part.on_exempt]
        self.on_tolerate: list[TolerationHook] = [hook for part in parts for hook in part.on_tolerate]
        self.on_foresee: list[ForeseeHook] = [hook for part in parts for hook in part.on_foresee]
        self.on_schedulers: list[SchedulerHook] = [hook for part in parts for hook in part.on_schedulers]
        self.on_whole: list[WholeCheck] = [check for part in parts for check in part.on_whole]
        self._deferred: list[tuple[Gate, str]] = [entry for part in parts for entry in part._deferred]

    def when(self, gate: Gate, *modules: str) -> None:
        """Add these modules' `checks` where `gate` holds. Where it does not, they must have nothing to say."""
        self._deferred += [(gate, module) for module in modules]

    def for_scope(self, context: Context) -> "Checks":
        """With the modules that this scope calls for."""
        names = (module for gate, module in self._deferred if gate(context))
        joined = Checks(self, *(import_module(name).checks.for_scope(context) for name in names))
        joined._deferred = []
        return joined

    def kind(self, *group_kinds: str) -> Callable[[Check[KubeObject]], Check[KubeObject]]:
        """Run on each object of these kinds, written as `apps/Deployment` or `Pod`; `*` is every kind."""

        def register(check: Check[KubeObject]) -> Check[KubeObject]:
            self.on_kind += [(group_kind, check) for group_kind in group_kinds]
            return check

        return register

    def chart(self, *names: str) -> Callable[[Check[ChartRelease]], Check[ChartRelease]]:
        """Run on each release of these charts; `*` is every release, bare values files included."""

        def register(check: Check[ChartRelease]) -> Check[ChartRelease]:
            self.on_chart += [(name, check) for name in names]
            return check

        return register

    def workload(self, check: Check[Workload]) -> Check[Workload]:
        """Run on each pod template."""
        self.on_workload.append(check)
        return check

    def placed(self, check: "Check[Placement]") -> "Check[Placement]":
        """Run on each pod template's placement, given a cluster model, unless its object has drawn an error already."""
        self.on_placed.append(check)
        return check

    def fit(self, hook: FitHook) -> FitHook:
        """Have a say in whether a pool takes a pod, and how many. Pools from a node list have no `traits`."""
        self.on_fit.append(hook)
        return hook

    def exempt(self, hook: ExemptionHook) -> ExemptionHook:
        """Name the resources that a pod's scheduler does not look for on nodes."""
        self.on_exempt.append(hook)
        return hook

    def tolerate(self, hook: TolerationHook) -> TolerationHook:
        """Name the tolerations that a controller may add to a pod before it is scheduled."""
        self.on_tolerate.append(hook)
        return hook

    def foresee(self, hook: ForeseeHook) -> ForeseeHook:
        """Revise a node list's pools to what they will be once the scope's releases are applied."""
        self.on_foresee.append(hook)
        return hook

    def schedulers(self, hook: SchedulerHook) -> SchedulerHook:
        """Name the schedulers that the spec or the scope's releases run."""
        self.on_schedulers.append(hook)
        return hook

    def whole(self, check: WholeCheck) -> WholeCheck:
        """Run once."""
        self.on_whole.append(check)
        return check

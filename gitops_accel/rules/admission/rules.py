"""The admission rules. Each imports its code only where the inputs call for it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from gitops_accel.core.check import Check, Checks, Context
from gitops_accel.core.finding import Finding, note, warning
from gitops_accel.core.namespaces import namespace_for, namespaces_labelled
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pod_security import LABEL_PREFIX
from gitops_accel.core.wording import closest
from gitops_accel.rules.admission.kinds import BINDING, POLICY

checks = Checks()


@checks.workload
def pod_security(workload: Workload, context: Context) -> Iterable[Finding]:
    owner = workload.owner
    if owner.namespace not in namespaces_labelled(LABEL_PREFIX, context) or owner.partial:
        return ()
    if not (namespace := namespace_for(owner.namespace, owner.path, context)):
        return ()
    from gitops_accel.rules.admission.pod_security import check_levels

    # The plugin is on by default from 1.23.
    return check_levels(workload, namespace, context) if context.kubernetes.within("1.23", None) else ()


@checks.kind("*")
def admission_policies(item: KubeObject, context: Context) -> Iterable[Finding]:
    check = _policy_check(context)
    return check(item, context) if check and not item.partial else ()


@lru_cache(maxsize=1)
def _policy_check(context: Context) -> Check[KubeObject] | None:
    if not context.of_kind(BINDING) or not context.of_kind(POLICY):
        return None
    from gitops_accel.rules.admission.reporting import check_policies

    return check_policies


@checks.kind(POLICY)
def unbound_policy(policy: KubeObject, context: Context) -> Iterator[Finding]:
    bound, defined = _policy_names(context)
    if policy.name in bound or not policy.name:
        return
    if misspelt := closest(policy.name, bound.keys() - defined):
        message = f"no policy among the inputs is named {misspelt}, and no binding names {policy.name}"
        at = bound[misspelt].root.at("spec.policyName")
        yield warning("admission-policy-unbound", at, message, f"did you mean {policy.name}?")
    else:
        message = f"no binding among the inputs names {policy}, and without one it does nothing"
        hint = f"add a ValidatingAdmissionPolicyBinding with policyName: {policy.name}"
        yield note("admission-policy-unbound", policy.root.at("metadata.name"), message, hint)


@lru_cache(maxsize=1)
def _policy_names(context: Context) -> tuple[dict[str, KubeObject], set[str]]:
    """Those that bindings give, and those that policies have."""
    found = [item for item in context.everywhere if item.kind.startswith("ValidatingAdmissionPolicy")]
    bound = {item.root.at("spec.policyName").text or "": item for item in found if item.group_kind == BINDING}
    return bound, {item.name for item in found if item.group_kind == POLICY}

"""Roles and their bindings."""

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import DNS_SUBDOMAIN, LABEL_SELECTOR, path_segment_problem
from gitops_accel.rules.server.table import Review, Rule, each, each_struct, fields, is_set, needs, one_of, text

_GROUP = "rbac.authorization.k8s.io"
_RBAC_GROUP = one_of(_GROUP)


def _is_cluster_wide(review: Review) -> bool:
    return review.root["kind"].text in ("ClusterRole", "ClusterRoleBinding")


def _resources_or_urls(rule: Field, review: Review) -> None:
    urls = rule["nonResourceURLs"]
    if not is_set(urls):
        if not is_set(rule["apiGroups"]):
            review.missing(rule, "apiGroups", 'list the API groups; the core group is [""]')
        needs("resources")(rule, review)
    elif not _is_cluster_wide(review):
        review.forbidden(urls, "in a Role", "move the rule to a ClusterRole")
    elif key := next((key for key in ("resources", "apiGroups", "resourceNames") if is_set(rule[key])), None):
        review.forbidden(urls, f"together with {key}", "split the rule in two")


def _subject_suits_kind(subject: Field, review: Review) -> None:
    kind = subject["kind"].text
    if kind in ("User", "Group"):
        _RBAC_GROUP(subject["apiGroup"], review)
    elif kind == "ServiceAccount":
        DNS_SUBDOMAIN(subject["name"], review)
        if is_set(subject["apiGroup"]):
            review.forbidden(subject["apiGroup"], "for a ServiceAccount")
        if _is_cluster_wide(review) and not is_set(subject["namespace"]):
            review.missing(subject, "namespace", when="for a ServiceAccount in a ClusterRoleBinding")


def _binding(*role_kinds: str) -> Rule:
    subject = fields(needs("kind", "name"), _subject_suits_kind, kind=one_of("ServiceAccount", "User", "Group"))
    role = fields(
        needs("kind", "name"), apiGroup=_RBAC_GROUP, kind=one_of(*role_kinds), name=text(path_segment_problem)
    )
    return fields(roleRef=role, subjects=each_struct(subject))


_RULES = each_struct(fields(needs("verbs"), _resources_or_urls))

KINDS: dict[str, Rule] = {
    "Role": fields(rules=_RULES),
    "ClusterRole": fields(
        rules=_RULES, aggregationRule=fields(needs("clusterRoleSelectors"), clusterRoleSelectors=each(LABEL_SELECTOR))
    ),
    "RoleBinding": _binding("Role", "ClusterRole"),
    "ClusterRoleBinding": _binding("ClusterRole"),
}

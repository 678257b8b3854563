"""APIServices, which hand an API group to another server."""

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import DNS_SUBDOMAIN, PORT, letter_first_label_problem
from gitops_accel.rules.server.table import Review, Rule, fields, is_set, needs, number, text


def _identity(root: Field, review: Review) -> None:
    group, version = root.at("spec.group").text or "", root.at("spec.version").text
    if version and version != "v1" and not group:
        review.missing(root["spec"], "group")
    for name in (root.at("metadata.name"), root.at("metadata.generateName")):
        if version and name.text and name.text != f"{version}.{group}" and not review.findings:
            review.invalid(name, "must be the version, a dot and the group", f"write {version}.{group}")


def _trust(spec: Field, review: Review) -> None:
    skips, bundle = spec["insecureSkipTLSVerify"], spec["caBundle"]
    if not spec["service"].present:
        if is_set(bundle) or skips.value is True:
            review.forbidden(bundle if is_set(bundle) else skips, "without service")
    elif is_set(bundle) and skips.value is True:
        review.forbidden(skips, "together with caBundle")


_SPEC = fields(
    needs("version", "groupPriorityMinimum", "versionPriority"),
    _trust,
    group=DNS_SUBDOMAIN,
    version=text(letter_first_label_problem, "write a version such as v1"),
    groupPriorityMinimum=number(1, 20_000),
    versionPriority=number(1, 1000),
    service=fields(needs("name", "namespace"), port=PORT),
)
KINDS: dict[str, Rule] = {"APIService": fields(needs("spec"), _identity, spec=_SPEC)}

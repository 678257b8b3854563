"""A pod's volumes."""

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import ANNOTATIONS, DNS_LABEL, DNS_SUBDOMAIN, LABELS
from gitops_accel.rules.server.pod_env import field_path, resource_and_divisor
from gitops_accel.rules.server.pod_parts import descending_path_problem, is_dropped, is_pod
from gitops_accel.rules.server.storage import CLAIM_SPEC
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    amount,
    distinct,
    each,
    fields,
    is_set,
    needs,
    number,
    one_key_of,
    one_of,
    since,
    text,
)
from gitops_accel.rules.server.volume_sources import CSI_DRIVER, SOURCES, check_iscsi_length

_WHOLE_METADATA = one_of(*(f"metadata.{key}" for key in ("name", "namespace", "uid", "labels", "annotations")))


def _file_problem(path: str) -> str | None:
    return descending_path_problem(path) or ("must not start with '..'" if path.startswith("..") else None)


def _mode(mode: Field, review: Review) -> None:
    if mode.integer is not None and not 0 <= mode.integer <= 0o777:
        is_octal = set(mode.spelling) <= set("01234567") and len(mode.spelling) == 3
        hint = f"write 0{mode.spelling}: without the 0 it is decimal" if is_octal else "use a mode such as 0644"
        review.invalid(mode, f"must be from 0 to 0777 (511 in decimal), not {mode.spelling}", hint)


def _metadata_path(path: Field, review: Review) -> None:
    (field_path if "[" in (path.text or "") else _WHOLE_METADATA)(path, review)


def _distinct_paths(projected: Field, review: Review) -> None:
    paths = (
        path
        for source in projected["sources"].elements()
        for kind in ("secret", "configMap", "downwardAPI")
        for path in source.find(f"{kind}.items[].path")
    )
    distinct(paths, review)


def _only_labels_and_annotations(metadata: Field, review: Review) -> None:
    for key, entry in metadata.entries():
        if key not in ("labels", "annotations") and entry.value not in (None, "", 0):
            review.forbidden(entry, "in a claim template, which takes only labels and annotations")


def _image_has_reference(image: Field, review: Review) -> None:
    if is_pod(review) and not is_set(image["reference"]):
        review.missing(image, "reference")


_FILE = text(_file_problem, "use a path inside the volume, such as conf/app.yaml")
_KEY_FILES = each(fields(needs("key", "path"), path=_FILE, mode=_mode))
_DOWNWARD_FILES = each(
    fields(
        needs("path"),
        one_key_of("fieldRef", "resourceFieldRef"),
        path=_FILE,
        mode=_mode,
        fieldRef=fields(needs("fieldPath"), apiVersion=one_of("v1"), fieldPath=_metadata_path),
        resourceFieldRef=fields(needs("containerName", "resource"), resource_and_divisor),
    )
)
# clusterTrustBundle and podCertificate are behind gates that are off by default, and are dropped.
_PROJECTION = fields(
    one_key_of("secret", "configMap", "downwardAPI", "serviceAccountToken", required=False),
    secret=fields(needs("name"), items=_KEY_FILES),
    configMap=fields(needs("name"), items=_KEY_FILES),
    downwardAPI=fields(items=_DOWNWARD_FILES),
    serviceAccountToken=fields(needs("path"), path=since("1.30", _FILE), expirationSeconds=number(600, 2**32)),
)
_CLAIM_TEMPLATE = fields(
    needs("spec"),
    metadata=fields(_only_labels_and_annotations, labels=LABELS, annotations=ANNOTATIONS),
    spec=CLAIM_SPEC,
)
_POD_SOURCES: dict[str, Rule] = SOURCES | {
    "emptyDir": fields(sizeLimit=amount()),
    "gitRepo": fields(needs("repository"), directory=text(descending_path_problem, "use a path inside the volume")),
    "secret": fields(needs("secretName"), defaultMode=_mode, items=_KEY_FILES),
    "configMap": fields(needs("name"), defaultMode=_mode, items=_KEY_FILES),
    "persistentVolumeClaim": fields(needs("claimName")),
    "downwardAPI": fields(defaultMode=_mode, items=_DOWNWARD_FILES),
    "projected": fields(_distinct_paths, defaultMode=_mode, sources=each(_PROJECTION)),
    "csi": fields(needs("driver"), driver=CSI_DRIVER, nodePublishSecretRef=fields(needs("name"), name=DNS_SUBDOMAIN)),
    "ephemeral": fields(needs("volumeClaimTemplate"), volumeClaimTemplate=_CLAIM_TEMPLATE),
    "image": fields(_image_has_reference, pullPolicy=one_of("Always", "IfNotPresent", "Never")),
}
# A volume with no source is an emptyDir.
_VOLUME = fields(
    needs("name"),
    one_key_of(*_POD_SOURCES, required=False),
    lambda volume, review: check_iscsi_length(volume, volume["name"], review),
    name=DNS_LABEL,
    **_POD_SOURCES,
)


def _check_claims_made(volumes: list[Field], pod_name: str, review: Review) -> None:
    """Each ephemeral volume makes a claim that is named after the pod and the volume."""
    made = {f"{pod_name}-{volume['name'].text}": volume["name"] for volume in volumes if volume["ephemeral"].present}
    for claim, name in made.items():
        if len(claim) > 253 and not dns_subdomain_problem(pod_name):
            review.invalid(name, "makes, with the pod's name, a claim name above 253 characters", "shorten either name")
    for volume in volumes:
        if (used := volume.at("persistentVolumeClaim.claimName")).text in made:
            review.invalid(used, "names the claim that an ephemeral volume of this pod makes", "mount that volume")


def check_volumes(field: Field, review: Review) -> None:
    root = review.root
    # A StatefulSet's claim template replaces the volume of the same name.
    claims = root.find("spec.volumeClaimTemplates[].metadata.name") if root["kind"].text == "StatefulSet" else []
    replaced = {name.text for name in claims if name.text}
    volumes = [
        volume for volume in field.elements() if volume["name"].text not in replaced and not is_dropped(volume, review)
    ]
    for volume in volumes:
        _VOLUME(volume if volume.present else Field({}, volume.origin, field, volume.key), review)
    distinct((volume["name"] for volume in volumes), review)
    if is_pod(review) and (pod_name := root.at("metadata.name").text):
        _check_claims_made(volumes, pod_name, review)

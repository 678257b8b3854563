"""Claims, PersistentVolumes and StorageClasses."""

from gitops_accel.cluster.names import dns_label_problem, dns_subdomain_problem, qualified_name_problem
from gitops_accel.core.field import Field
from gitops_accel.core.wording import join
from gitops_accel.rules.server.common import DNS_LABEL, DNS_SUBDOMAIN, LABEL_SELECTOR, QUALIFIED_NAME
from gitops_accel.rules.server.pod_scheduling import REQUIRED_TERM
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    amount,
    each,
    entries,
    every,
    fields,
    is_from,
    is_set,
    matching,
    needs,
    one_of,
    since,
    text,
)
from gitops_accel.rules.server.volume_sources import CSI_DRIVER, HOST_PATH, SOURCES, check_iscsi_length

_MOST_PARAMETERS = 512
_MOST_PARAMETER_BYTES = 256 * 1024
_CLASSIC_DATA_SOURCES = (("", "PersistentVolumeClaim"), ("snapshot.storage.k8s.io", "VolumeSnapshot"))
_ACCESS_MODE = one_of("ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod", may_be_empty=False)
_VOLUME_MODE = one_of("Filesystem", "Block", may_be_empty=False)
_SIZE = amount(positive=True)


def _access_modes(modes: Field, review: Review) -> None:
    for mode in modes.elements():
        if not mode.present:
            review.invalid(mode, "is empty", "remove it")
        _ACCESS_MODE(mode, review)
    if "ReadWriteOncePod" in modes.texts and len(set(modes.texts)) > 1:
        review.forbidden(modes, "to hold ReadWriteOncePod together with other modes", "keep one or the other")


def _check_size(spec: Field, dotted: str, review: Review) -> None:
    size = spec.at(dotted)
    _SIZE(size, review)
    if not size.present:
        review.missing(spec, dotted, f"add {dotted}, such as 10Gi")


def _group_suits_kind(source: Field, review: Review) -> None:
    kind = source["kind"]
    if kind.text and kind.text != "PersistentVolumeClaim" and not is_set(source["apiGroup"]):
        review.missing(source, "apiGroup", when=f"with the kind {kind.text}")


_DATA_SOURCE = fields(
    needs("kind", "name"), since("1.22", _group_suits_kind), apiGroup=since("1.29", DNS_SUBDOMAIN), namespace=DNS_LABEL
)


def _data_sources(spec: Field, review: Review) -> None:
    source, reference = spec["dataSource"], spec["dataSourceRef"]
    is_shared = is_set(reference["namespace"])
    # From a claim, though not from a template, the server drops what it does not support.
    if spec.parent is review.root:
        if is_shared or not is_from(review, "1.24"):
            reference, is_shared = spec.derive(None), False
        if not reference.present and (source["apiGroup"].text or "", source["kind"].text) not in _CLASSIC_DATA_SOURCES:
            return
    before = len(review.findings)
    _DATA_SOURCE(source, review)
    _DATA_SOURCE(reference, review)
    if source.present and reference.present and len(review.findings) == before:
        if is_shared:
            review.forbidden(source, "when dataSourceRef has a namespace")
        elif any(source[key].value != reference[key].value for key in ("apiGroup", "kind", "name")):
            review.forbidden(source, "to differ from dataSourceRef")


CLAIM_SPEC = fields(
    needs("accessModes"),
    lambda spec, review: _check_size(spec, "resources.requests.storage", review),
    _data_sources,
    accessModes=_access_modes,
    selector=LABEL_SELECTOR,
    storageClassName=DNS_SUBDOMAIN,
    volumeMode=_VOLUME_MODE,
    volumeAttributesClassName=since("1.34", DNS_SUBDOMAIN),
)

_NODE_TERM = every(REQUIRED_TERM, fields(matchExpressions=each(fields(key=QUALIFIED_NAME))))
_NODE_SELECTOR = fields(needs("nodeSelectorTerms"), nodeSelectorTerms=each(_NODE_TERM))
_CSI_SECRET = fields(needs("name", "namespace"), name=DNS_SUBDOMAIN, namespace=DNS_LABEL)
_SECRET_IN_NAMESPACE = fields(secretRef=fields(needs("namespace")))
_ONLY_PERSISTENT: dict[str, Rule] = {
    "glusterfs": fields(endpointsNamespace=text(dns_label_problem, "name a namespace", may_be_empty=False)),
    "iscsi": fields(secretRef=fields(needs("name"))),
    "cinder": _SECRET_IN_NAMESPACE,
    "azureFile": fields(secretNamespace=text(matching("(?s).+", "a namespace's name"), may_be_empty=False)),
    "storageos": _SECRET_IN_NAMESPACE,
    "local": fields(needs("path"), path=HOST_PATH),
    "csi": fields(
        needs("driver", "volumeHandle"),
        driver=CSI_DRIVER,
        controllerPublishSecretRef=_CSI_SECRET,
        controllerExpandSecretRef=_CSI_SECRET,
        nodePublishSecretRef=_CSI_SECRET,
        nodeExpandSecretRef=since("1.27", _CSI_SECRET),
    ),
}
_SOURCE_NAMES = list(SOURCES | _ONLY_PERSISTENT)


def _one_source(spec: Field, review: Review) -> None:
    given = [name for name in _SOURCE_NAMES if spec[name].present]
    if not given:
        review.missing(spec, "a volume source", "add one, such as csi, nfs, local or hostPath")
    # The server, which goes through the sources in this order, lets flexVolume pass as a second one.
    for name in given[1:]:
        if name != "flexVolume":
            review.forbidden(spec[name], f"together with {given[0]}", f"keep one of {join(given)}")


def _capacity(spec: Field, review: Review) -> None:
    if others := [entry for name, entry in spec["capacity"].entries() if name != "storage"]:
        review.invalid_key(others[0], "is not storage", "give storage, and nothing else")
    else:
        _check_size(spec, "capacity.storage", review)


def _source_suits_volume(spec: Field, review: Review) -> None:
    check_iscsi_length(spec, review.root.at("metadata.name"), review)
    if spec["local"].present and not spec["nodeAffinity"].present:
        review.missing(spec, "nodeAffinity", "say which node has the disk", "for a local volume")
    path, policy = spec.at("hostPath.path").text or "", spec["persistentVolumeReclaimPolicy"]
    if policy.value == "Recycle" and path.startswith("/") and set(path.split("/")) <= {"", "."}:
        review.forbidden(policy, "to be Recycle for the host path /", "use Retain")


def _attributes_class_has_driver(spec: Field, review: Review) -> None:
    if spec["volumeAttributesClassName"].present and not spec["csi"].present:
        review.forbidden(spec["volumeAttributesClassName"], "without csi")


_VOLUME_SPEC = every(
    fields(
        needs("accessModes"),
        _one_source,
        _capacity,
        _source_suits_volume,
        since("1.34", _attributes_class_has_driver),
        accessModes=_access_modes,
        persistentVolumeReclaimPolicy=one_of("Retain", "Delete", "Recycle"),
        nodeAffinity=fields(needs("required"), required=_NODE_SELECTOR),
        storageClassName=DNS_SUBDOMAIN,
        volumeMode=_VOLUME_MODE,
        volumeAttributesClassName=since("1.34", text(dns_subdomain_problem, may_be_empty=False)),
        **SOURCES,
    ),
    fields(**_ONLY_PERSISTENT),
)


def _parameters(parameters: Field, review: Review) -> None:
    size = sum(len((key + (entry.text or "")).encode(errors="replace")) for key, entry in parameters.entries())
    if (count := len(parameters.mapping)) > _MOST_PARAMETERS:
        review.invalid(parameters, f"has {count} keys, above the limit of {_MOST_PARAMETERS}", "remove some")
    elif size > _MOST_PARAMETER_BYTES:
        review.invalid(parameters, f"hold {size} bytes, above the limit of {_MOST_PARAMETER_BYTES}", "shorten them")


def _distinct_topologies(terms: Field, review: Review) -> None:
    seen: dict[object, Field] = {}
    for term in terms.elements():
        expressions = term["matchLabelExpressions"].elements()
        meaning = frozenset((item["key"].text, frozenset(item["values"].texts)) for item in expressions)
        if not expressions:
            review.missing(term, "matchLabelExpressions")
        elif (first := seen.setdefault(meaning, term)) is not term:
            review.repeated(term, first, "this topology")


_TOPOLOGY_LABEL = fields(needs("key", "values"), key=QUALIFIED_NAME, values=each(unique=""))
KINDS: dict[str, Rule] = {
    "PersistentVolumeClaim": fields(needs("spec"), spec=CLAIM_SPEC),
    "PersistentVolume": fields(needs("spec"), spec=_VOLUME_SPEC),
    "StorageClass": fields(
        needs("provisioner"),
        provisioner=text(lambda name: qualified_name_problem(name.lower()), "use the driver's name"),
        parameters=every(entries(lambda key: None if key else "must not be empty"), _parameters),
        reclaimPolicy=one_of("Delete", "Retain"),
        volumeBindingMode=one_of("Immediate", "WaitForFirstConsumer", may_be_empty=False),
        allowedTopologies=every(
            each(fields(matchLabelExpressions=each(_TOPOLOGY_LABEL, unique="key"))), _distinct_topologies
        ),
    ),
}

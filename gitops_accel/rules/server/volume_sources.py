"""The storage back ends that both a pod's volume and a PersistentVolume can name."""

import re

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import DNS_LABEL
from gitops_accel.rules.server.pod_parts import backstep_problem
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    entries,
    fields,
    is_set,
    matching,
    needs,
    number,
    one_key_of,
    one_of,
    text,
)

_BYTE = number(0, 255)
_HOST_AND_PORT = r"(?:\[[^\[\],]*\]|[^:\[\],]*):[^:\[\],]*"
_ISCSI_NAME = r"(?as)(?=iqn).*iqn\.\d{4}-\d\d\.[-.A-Za-z0-9]+:[^,;*&$|\s]+|eui.[A-Za-z0-9]{16}|naa.[A-Za-z0-9]{32}"
_iscsi_name_problem = matching(_ISCSI_NAME, "like iqn.2001-04.com.example:disk, or an eui. or naa. name")


def _driver_problem(name: str) -> str | None:
    return "must be at most 63 characters" if len(name) > 63 else dns_subdomain_problem(name.lower())


def _flex_option_problem(key: str) -> str | None:
    is_reserved = re.search(r"(?:^|\.)(?:kubernetes|k8s)\.io\Z", key.partition("/")[0].lower())
    return "is under kubernetes.io or k8s.io, which are reserved" if is_reserved else None


def _chap_has_secret(iscsi: Field, review: Review) -> None:
    if (iscsi["chapAuthDiscovery"].value or iscsi["chapAuthSession"].value) and not iscsi["secretRef"].present:
        review.missing(iscsi, "secretRef", when="for CHAP authentication")


def check_iscsi_length(source: Field, name: Field, review: Review) -> None:
    portal = source.at("iscsi.targetPortal")
    if source.at("iscsi.initiatorName").present and len(f"{name.text or ''}:{portal.text or ''}") > 64:
        problem = "and the volume's name must be at most 63 characters together when initiatorName is set"
        review.invalid(portal, problem, "shorten the volume's name")


def _targets_have_lun(channel: Field, review: Review) -> None:
    if is_set(channel["targetWWNs"]):
        _BYTE(channel["lun"], review)
        if not channel["lun"].present:
            review.missing(channel, "lun", when="with targetWWNs")


def _uri_suits_kind(disk: Field, review: Review) -> None:
    kind, uri = disk["kind"].text or "Shared", disk["diskURI"]
    start = {"Managed": "/subscriptions/", "Shared": "https://", "Dedicated": "https://"}.get(kind)
    if start and uri.text and not uri.text.startswith(start):
        hint = "a managed disk has kind: Managed and a resource id; a blob has an https:// address"
        review.invalid(uri, f"must start with {start} when kind is {kind}", hint)


CSI_DRIVER = text(_driver_problem, "use the driver's name, such as csi.example.com")
HOST_PATH = text(backstep_problem, "write the path without '..'")
SOURCES: dict[str, Rule] = {
    "hostPath": fields(
        needs("path"),
        path=HOST_PATH,
        type=one_of("Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice"),
    ),
    "gcePersistentDisk": fields(needs("pdName"), partition=_BYTE),
    "awsElasticBlockStore": fields(needs("volumeID"), partition=_BYTE),
    "glusterfs": fields(needs("endpoints", "path")),
    "flocker": fields(one_key_of("datasetName", "datasetUUID"), datasetName=text(matching("[^/]*", "free of '/'"))),
    "nfs": fields(needs("server", "path"), path=text(matching("(?s)/.*", "an absolute path"), "start it with /")),
    "rbd": fields(needs("monitors", "image")),
    "quobyte": fields(
        needs("registry", "volume"),
        registry=text(matching(f"{_HOST_AND_PORT}(?:,{_HOST_AND_PORT})*", "host:port pairs with commas between")),
        tenant=text(matching("(?s).{0,64}", "at most 64 characters")),
    ),
    "cephfs": fields(needs("monitors")),
    "iscsi": fields(
        needs("targetPortal", "iqn"),
        _chap_has_secret,
        iqn=text(_iscsi_name_problem),
        initiatorName=text(_iscsi_name_problem, may_be_empty=False),
        lun=_BYTE,
    ),
    "cinder": fields(needs("volumeID"), secretRef=fields(needs("name"))),
    "fc": fields(one_key_of("targetWWNs", "wwids"), _targets_have_lun),
    "flexVolume": fields(needs("driver"), options=entries(_flex_option_problem)),
    "azureFile": fields(needs("secretName", "shareName")),
    "vsphereVolume": fields(needs("volumePath")),
    "photonPersistentDisk": fields(needs("pdID")),
    "portworxVolume": fields(needs("volumeID")),
    "azureDisk": fields(
        needs("diskName", "diskURI"),
        _uri_suits_kind,
        cachingMode=one_of("None", "ReadOnly", "ReadWrite", may_be_empty=False),
        kind=one_of("Shared", "Dedicated", "Managed", may_be_empty=False),
    ),
    "scaleIO": fields(needs("gateway", "system", "volumeName")),
    "storageos": fields(
        needs("volumeName"), volumeName=DNS_LABEL, volumeNamespace=DNS_LABEL, secretRef=fields(needs("name"))
    ),
}

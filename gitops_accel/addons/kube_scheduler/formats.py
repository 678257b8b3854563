"""The documents that declare extenders, in the format that each release of kube-scheduler reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.cluster.version import Version


class Extender(NamedTuple):
    url_prefix: str
    # Only pods that ask for one of these are sent to it.
    resources: Sequence[str]
    filter_verb: str = ""
    bind_verb: str = ""
    node_cache_capable: bool = False


def reads_policy(release: Version) -> bool:
    return release.within(None, FACTS["lastWithPolicy"])


def config_versions(release: Version) -> list[str]:
    """The versions of KubeSchedulerConfiguration that `release` reads, oldest first."""
    return [name for name, (first, last) in FACTS["configVersions"].items() if release.within(first, last)]


def config_api_version(release: Version) -> str:
    return f"{FACTS['group']}/{config_versions(release)[-1]}"


def policy(extenders: Sequence[Extender]) -> dict[str, Any]:
    return {"apiVersion": "v1", "kind": "Policy", "extenders": [_entry(extender) for extender in extenders]}


def configuration(release: Version, extenders: Sequence[Extender], **settings: Any) -> dict[str, Any]:
    return {
        "apiVersion": config_api_version(release),
        "kind": "KubeSchedulerConfiguration",
        **settings,
        "extenders": [_entry(extender) for extender in extenders],
    }


def _entry(extender: Extender) -> dict[str, Any]:
    """The fields that every format spells alike. The TLS switch is not one of them, and is off by default."""
    verbs = {"filterVerb": extender.filter_verb, "bindVerb": extender.bind_verb}
    return {
        "urlPrefix": extender.url_prefix,
        **{key: verb for key, verb in verbs.items() if verb},
        "nodeCacheCapable": extender.node_cache_capable,
        "managedResources": [{"name": name, "ignoredByScheduler": False} for name in extender.resources],
        "ignorable": False,
    }


def move_hint(release: Version) -> str:
    return f"move the extenders into a KubeSchedulerConfiguration ({config_api_version(release)}), passed with --config"

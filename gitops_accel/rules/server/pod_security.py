"""Security contexts, host namespaces and the pod's operating system."""

import re

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import GIVEN_SUBDOMAIN, byte_length
from gitops_accel.rules.server.pod_parts import containers_of, descending_path_problem, forbid, in_containers
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    each,
    fields,
    is_from,
    matching,
    needs,
    number,
    one_of,
    since,
    text,
)

_NOT_ON_WINDOWS = {
    *("appArmorProfile", "seLinuxOptions", "seLinuxChangePolicy", "seccompProfile", "fsGroup", "fsGroupChangePolicy"),
    *("sysctls", "runAsUser", "runAsGroup", "supplementalGroups", "supplementalGroupsPolicy", "capabilities"),
    *("readOnlyRootFilesystem", "privileged", "allowPrivilegeEscalation", "procMount"),
}
_SYSCTL_WORD = "[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?"
_SYSCTLS_OF = {
    "hostNetwork": r"net[./].*",
    "hostIPC": r"kernel[./](sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)|fs[./]mqueue[./].*",
}
_HOST_LABEL = "[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?"
_WINDOWS_DOMAIN = rf'[^\\/:*?"<>|.][^\\/:*?"<>|]{{0,14}}|{_HOST_LABEL}(?:\.{_HOST_LABEL})*'


def _profile(local_name: Rule) -> Rule:
    def suits_type(profile: Field, review: Review) -> None:
        kind, name = profile["type"].value, profile["localhostProfile"]
        if kind == "Localhost" and not name.present:
            review.missing(profile, "localhostProfile", when="with the type Localhost")
        elif kind in ("RuntimeDefault", "Unconfined") and name.present:
            review.forbidden(name, f"with the type {kind}")

    kinds = one_of("RuntimeDefault", "Localhost", "Unconfined")
    return fields(needs("type"), suits_type, type=kinds, localhostProfile=local_name)


def _apparmor_name_problem(name: str) -> str | None:
    fits = name == name.strip() and 0 < byte_length(name) < 4096
    return None if fits else "must be 1 to 4095 characters, with no space around them"


def _windows_user_problem(name: str) -> str | None:
    domain, backslash, user = name.rpartition("\\")
    if re.search(r"[\x00-\x1f\x7f]", name):
        return "must hold no control character"
    if backslash and (len(domain) > 255 or not re.fullmatch(_WINDOWS_DOMAIN, domain)):
        return "must have one NetBIOS or DNS name before the backslash"
    if not user.strip(". ") or byte_length(user) > 104 or re.search(r'["/:;|=,+*?<>@\[\]]', user):
        return 'must name a user in at most 104 characters, with none of "/:;|=,+*?<>@[]'
    return None


def _credential_spec(field: Field, review: Review) -> None:
    if field.text is not None and not 0 < byte_length(field.value) <= 64 * 1024:
        review.invalid(field, "must not be empty or above 64 KiB", "give the credential spec, or remove the field")


def _escalation(context: Field, review: Review) -> None:
    field = context["allowPrivilegeEscalation"]
    if field.value is False:
        if context["privileged"].value is True:
            review.forbidden(field, "to be false in a privileged container", "remove it, or remove privileged")
        elif "CAP_SYS_ADMIN" in context["capabilities"]["add"].texts:
            review.forbidden(field, "to be false with CAP_SYS_ADMIN", "remove it, or remove the capability")


def _host_namespaces(spec: Field, review: Review) -> None:
    shared = [key for key in ("hostNetwork", "hostPID", "hostIPC") if spec.value.get(key) is True]
    if "hostPID" in shared and spec["shareProcessNamespace"].value is True:
        review.forbidden(spec["shareProcessNamespace"], "together with hostPID")
    if shared and is_from(review, "1.29"):
        for name in spec.find("securityContext.sysctls[].name"):
            for key in shared:
                if key in _SYSCTLS_OF and re.fullmatch(_SYSCTLS_OF[key], name.text or ""):
                    review.forbidden(name, f"to be {name.text} with {key}", "set it on the node, and remove it here")
    if not is_from(review, "1.33"):
        return
    own_users = spec["hostUsers"].value is False
    if own_users:
        forbid(spec, shared, "with hostUsers: false", review)
    elif not in_containers(spec, "securityContext", "procMount"):
        return
    for container in containers_of(spec):
        if own_users and is_from(review, "1.34"):
            forbid(container, ("volumeDevices",), "with hostUsers: false", review)
        elif not own_users and (mount := container["securityContext"]["procMount"]).value == "Unmasked":
            review.forbidden(mount, "to be Unmasked without hostUsers: false", "set hostUsers: false on the pod")


def _host_processes(spec: Field, review: Review) -> None:
    path = ("securityContext", "windowsOptions", "hostProcess")
    if not spec.map_at(*path[:2]) and not in_containers(spec, *path):
        return
    of_pod = spec.follow(path)
    own = [container.follow(path) for container in containers_of(spec)]
    effective = [field if field.present else of_pod for field in own]
    enabled = [field for field in effective if field.value is True]
    if differing := [field for field in effective if of_pod.present and field.value != of_pod.value]:
        review.forbidden(differing[0], "to differ from the pod's hostProcess")
    elif enabled and len(enabled) < len(effective):
        review.forbidden(enabled[0], "on only some containers", "set it in the pod's securityContext")
    elif enabled and spec["hostNetwork"].value is not True:
        review.forbidden(enabled[0], "without hostNetwork: true", "set hostNetwork: true on the pod")


def _suits_os(spec: Field, review: Review) -> None:
    system = spec["os"]["name"].value
    if system not in ("linux", "windows"):
        return
    why = f"in a pod whose os is {system}"
    for holder in (spec, *containers_of(spec)):
        forbid(holder["securityContext"], _NOT_ON_WINDOWS if system == "windows" else ("windowsOptions",), why, review)
    if system == "windows":
        shared = [key for key in ("hostPID", "hostIPC") if spec[key].value is True]
        gated = [key for key, first in (("hostUsers", "1.33"), ("resources", "1.34")) if is_from(review, first)]
        forbid(spec, ("shareProcessNamespace", *shared, *gated), why, review)


_ID = number(0, 2**31 - 1)
_SHARED = {
    "runAsUser": _ID,
    "runAsGroup": _ID,
    "seccompProfile": _profile(text(descending_path_problem)),
    "appArmorProfile": _profile(text(_apparmor_name_problem, may_be_empty=False)),
    "windowsOptions": fields(
        gmsaCredentialSpecName=GIVEN_SUBDOMAIN,
        gmsaCredentialSpec=_credential_spec,
        runAsUserName=text(_windows_user_problem, may_be_empty=False),
    ),
}
_SYSCTL_NAME = matching(rf"(?=.{{1,253}}$)(?:{_SYSCTL_WORD}[./])*{_SYSCTL_WORD}", "a name such as net.core.somaxconn")

CONTAINER_SECURITY = fields(
    _escalation, procMount=since("1.33", one_of("Default", "Unmasked", may_be_empty=False)), **_SHARED
)
POD_SECURITY = fields(
    _host_namespaces,
    since("1.23", _host_processes),
    since("1.24", _suits_os),
    os=since("1.24", fields(needs("name"), name=one_of("linux", "windows"))),
    securityContext=fields(
        fsGroup=_ID,
        supplementalGroups=each(_ID),
        sysctls=each(fields(needs("name"), name=text(_SYSCTL_NAME)), unique="name"),
        fsGroupChangePolicy=since("1.20", one_of("OnRootMismatch", "Always", may_be_empty=False)),
        supplementalGroupsPolicy=since("1.33", one_of("Merge", "Strict", may_be_empty=False)),
        seLinuxChangePolicy=since(
            "1.35",
            one_of("Recursive", "MountOption", may_be_empty=False),
            before=since("1.33", one_of("Recursive", may_be_empty=False)),
        ),
        **_SHARED,
    ),
)

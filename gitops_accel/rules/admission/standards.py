"""The checks of the Pod Security Standards, by level and version."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.objects import Workload
from gitops_accel.rules.server.pod_annotations import APPARMOR_OF_CONTAINER, SECCOMP_OF_CONTAINER, SECCOMP_OF_POD
from gitops_accel.source.data import load_data

_PROFILES = ("RuntimeDefault", "Localhost")
_HANDLERS = ("livenessProbe", "readinessProbe", "startupProbe", "lifecycle.postStart", "lifecycle.preStop")


class Violation(NamedTuple):
    # As the API server names it.
    check: str
    at: Field
    text: str
    # True where a setting is only missing, so that something else may fill it in.
    is_omission: bool = False


class Standard:
    """One version of the standards, applied to one pod on a server of the version `server`."""

    def __init__(self, workload: Workload, version: Version, server: Version) -> None:
        self._version, self._server = version, server
        self._allowed = load_data(__file__, "standards.yaml")
        self._spec, self._annotations = workload.spec, workload.metadata["annotations"]
        self._containers = [item for item in workload.all_containers if type(item.value) is dict]
        self._pod = _pod_context(workload)
        self._own = [container["securityContext"] for container in self._containers]
        self._contexts = [self._pod, *self._own]
        self._is_windows = self._since("1.25") and self._spec.at("os.name").text == "windows"
        self._has_own_users = self._since("1.35") and self._spec["hostUsers"].value is False

    def violations(self, level: str) -> list[Violation]:
        is_restricted = level == "restricted"
        found = [*self._host(), *self._privileges(is_restricted), *self._profiles()]
        found += self._capabilities(is_restricted)
        found += self._volumes(is_restricted)
        found += self._seccomp(is_restricted)
        return [*found, *self._users()] if is_restricted else found

    def _since(self, version: str) -> bool:
        return self._version.within(version, None)

    def _allows(self, table: str, value: str) -> bool:
        return value in self._allowed[table] and self._since(self._allowed[table][value])

    def _set(self, check: str, field: Field) -> Violation:
        owner = next((item for item in self._containers if field.path[: len(item.path)] == item.path), None)
        if owner is None:
            owner = self._spec if field.path[: len(self._spec.path)] == self._spec.path else field.parent or field
        name = field.dotted.removeprefix(owner.dotted).removeprefix(".")
        value = str(field.value).lower() if type(field.value) is bool else field.value
        return Violation(check, field, f"{self._who(owner)} sets {name} to {value}")

    def _unset(self, check: str, container: Field, setting: str, wanted: str) -> Violation:
        text = f"{self._who(container)} needs securityContext.{setting}: {wanted}"
        return Violation(check, container["securityContext"].at(setting), text, is_omission=True)

    def _who(self, owner: Field) -> str:
        return f"container {owner['name'].text or owner.key}" if owner in self._containers else "the pod"

    def _host(self) -> Iterator[Violation]:
        for key in ("hostNetwork", "hostPID", "hostIPC"):
            if self._spec[key].value is True:
                yield self._set("host namespaces", self._spec[key])
        for container in self._containers:
            yield from (self._set("hostPort", port) for port in container.find("ports[].hostPort") if port.integer)
            for port in container.find("ports[]") if self._spec["hostNetwork"].value is True else ():
                if not port["hostPort"].value:
                    text = f"{self._who(container)} gets the host's port {port['containerPort'].value} by hostNetwork"
                    yield Violation("hostPort", self._spec["hostNetwork"], text)
            for handler in _HANDLERS if self._since("1.34") else ():
                hosts = (container.at(f"{handler}.{action}.host") for action in ("httpGet", "tcpSocket"))
                yield from (self._set("probe or lifecycle host", host) for host in hosts if host.text)

    def _privileges(self, is_restricted: bool) -> Iterator[Violation]:
        # Older servers drop procMount by default.
        checks_proc = self._server.within("1.33", None) and (is_restricted or not self._has_own_users)
        for context in self._own:
            if context["privileged"].value is True:
                yield self._set("privileged", context["privileged"])
            if checks_proc and context["procMount"].text not in (None, "Default"):
                yield self._set("procMount", context["procMount"])
        for context in self._contexts:
            if (host_process := context.at("windowsOptions.hostProcess")).value is True:
                yield self._set("hostProcess", host_process)
        for name in self._pod.find("sysctls[].name"):
            if name.text and not self._allows("sysctls", name.text):
                yield self._set("forbidden sysctls", name)
        for container in self._containers if is_restricted and self._since("1.8") and not self._is_windows else ():
            escalation = container.at("securityContext.allowPrivilegeEscalation")
            check = "allowPrivilegeEscalation != false"
            if escalation.value is True:
                yield self._set(check, escalation)
            elif not escalation.present:
                yield self._unset(check, container, "allowPrivilegeEscalation", "false")

    def _profiles(self) -> Iterator[Violation]:
        for key, annotation in self._annotations.entries():
            text = annotation.text or "runtime/default"
            if (
                key.startswith(APPARMOR_OF_CONTAINER)
                and text != "runtime/default"
                and not text.startswith("localhost/")
            ):
                yield self._set("forbidden AppArmor profile", annotation)
        for context in self._contexts:
            if (profile := context.at("appArmorProfile.type")).text not in (None, *_PROFILES):
                yield self._set("forbidden AppArmor profile", profile)
            for key in ("type", "user", "role"):
                option = context["seLinuxOptions"][key]
                if option.text and not (key == "type" and self._allows("seLinuxTypes", option.text)):
                    yield self._set("seLinuxOptions", option)

    def _capabilities(self, is_restricted: bool) -> Iterator[Violation]:
        is_strict = is_restricted and self._since("1.22")
        check = "unrestricted capabilities" if is_strict else "non-default capabilities"
        allowed = self._allowed["restrictedCapabilities" if is_strict else "capabilities"]
        for container in () if is_strict and self._is_windows else self._containers:
            capabilities = container.at("securityContext.capabilities")
            added = capabilities["add"].elements()
            yield from (self._set(check, name) for name in added if name.text is not None and name.text not in allowed)
            if is_strict and "ALL" not in capabilities["drop"].texts:
                yield self._unset(check, container, "capabilities.drop", "[ALL]")

    def _volumes(self, is_restricted: bool) -> Iterator[Violation]:
        check = "restricted volume types" if is_restricted else "hostPath volumes"
        for volume in self._spec["volumes"].elements():
            for key, source in volume.entries():
                is_allowed = key in self._allowed["restrictedVolumes"] if is_restricted else key != "hostPath"
                if type(source.value) is dict and not is_allowed:
                    yield Violation(check, source, f"volume {volume['name'].text} is of the type {key}")

    def _seccomp(self, is_restricted: bool) -> Iterator[Violation]:
        keys = [SECCOMP_OF_POD, *(f"{SECCOMP_OF_CONTAINER}{item['name'].text}" for item in self._containers)]
        annotations = [self._annotations[key] for key in keys]
        if not self._since("1.19"):
            yield from (self._set("seccompProfile", item) for item in annotations if _is_unconfined(item))
            return
        if is_restricted and self._is_windows:
            return
        types = [context.at("seccompProfile.type") for context in self._contexts]
        if self._server.within(None, "1.26"):
            # These servers copy the annotations into the fields.
            types = [field if field.present else old for field, old in zip(types, annotations, strict=True)]
        for field in types:
            if _is_unconfined(field):
                yield self._set("seccompProfile", field)
        for container, field in zip(self._containers, types[1:], strict=True):
            if is_restricted and not field.present and not types[0].present:
                yield self._unset("seccompProfile", container, "seccompProfile.type", "RuntimeDefault")

    def _users(self) -> Iterator[Violation]:
        if self._has_own_users:
            return
        for context in self._contexts:
            if context["runAsNonRoot"].value is False:
                yield self._set("runAsNonRoot != true", context["runAsNonRoot"])
            if context["runAsUser"].integer == 0 and self._since("1.23"):
                yield self._set("runAsUser=0", context["runAsUser"])
        for container in () if self._pod["runAsNonRoot"].present else self._containers:
            if not container.at("securityContext.runAsNonRoot").present:
                yield self._unset("runAsNonRoot != true", container, "runAsNonRoot", "true")


def _is_unconfined(profile: Field) -> bool:
    """For a profile's type, or the annotation that came before it."""
    allowed = (*_PROFILES, "runtime/default", "docker/default")
    return profile.text is not None and profile.text not in allowed and not profile.text.startswith("localhost/")


def _pod_context(workload: Workload) -> Field:
    """Where pod fields sit among a kind's own, as in a Workflow, those further out stand in for them."""
    holder = workload.spec
    while workload.inline and "securityContext" not in holder and holder.parent is not None:
        holder = holder.parent
    return holder["securityContext"]

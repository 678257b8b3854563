"""The fields of a scheduler config, as one release reads one format."""

from collections.abc import Iterator, Mapping
from typing import Any

from gitops_accel.addons.kube_scheduler.configs import SchedulerConfig
from gitops_accel.addons.kube_scheduler.extender_rules import POLICY_ONLY, VALUE
from gitops_accel.addons.kube_scheduler.programs import Reader
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, finding, warning
from gitops_accel.source.data import load_data
from gitops_accel.source.placeholders import is_placeholder
from gitops_accel.source.quick_schema import surely_fits
from gitops_accel.source.schema import Violation, violations

LAYOUT = load_data(__file__, "layout.yaml")
_FIELD = "scheduler-config-field"
_TYPES = LAYOUT["types"]
_HEADER = {"apiVersion": "string", "kind": "string"}


def allows(limits: Mapping[str, Any], config: SchedulerConfig, reader: Reader) -> bool:
    in_format = config.version in limits.get("formats", [config.version])
    return in_format and reader.release.within(limits.get("first"), limits.get("last"))


def field_findings(config: SchedulerConfig, reader: Reader) -> Iterator[Finding]:
    schema = _schema(config.root["kind"].value, config, reader)
    for item in [] if surely_fits(config.root.value, schema) else violations(config.root, schema):
        if item.keyword != "additionalProperties":
            if item.field.present and not is_placeholder(item.field.value):
                # A duration needs a unit, which quotes do not give it.
                fix = item.fix if _value_hint(item, config) == item.hint else None
                yield error(VALUE, item.span, item.message, _value_hint(item, config)).fixed_by(fix)
        elif config.is_policy and item.field.path[0] == "extenders":
            yield from _ignored_key(item)
        elif not (item.field.path[0] == "extenders" and len(item.field.path) == 3 and item.field.key in POLICY_ONLY):
            yield _refused_key(item, config, reader)


def _schema(name: str, config: SchedulerConfig, reader: Reader) -> dict[str, Any]:
    if name.endswith("[]"):
        return {"type": "array", "items": _schema(name[:-2], config, reader)}
    if name in LAYOUT["scalars"]:
        return dict(LAYOUT["scalars"][name])
    properties = {}
    for key, entry in (_TYPES[name] | (_HEADER if name.endswith("Args") else {})).items():
        type_name, limits = (entry, {}) if isinstance(entry, str) else entry
        if allows(limits, config, reader):
            properties[key] = _schema(type_name, config, reader)
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    if name == "PluginConfig":
        # The arguments of other plugins are not decoded.
        schema["allOf"] = [
            {
                "if": {"properties": {"name": {"const": args.removesuffix("Args")}}, "required": ["name"]},
                "then": {"properties": {"args": _schema(args, config, reader)}},
            }
            for args in _TYPES
            if args.endswith("Args")
        ]
    return schema


def _value_hint(item: Violation, config: SchedulerConfig) -> str:
    if item.field.key == "httpTimeout" and config.is_policy:
        return "write nanoseconds: 30000000000 for 30 seconds"
    is_duration = item.field.key in ("httpTimeout", "leaseDuration", "renewDeadline", "retryPeriod")
    return "write a duration with a unit, such as 30s" if is_duration else item.hint


def _ignored_key(item: Violation) -> Iterator[Finding]:
    """A Policy's extenders are read in any letter case, and what is unknown in them is dropped."""
    key = str(item.field.key)
    if key != "apiVersion" and not (item.meant and str(item.meant.key).lower() == key.lower()):
        yield warning(_FIELD, item.span, f"{item.message}, which kube-scheduler ignores", item.hint)


def _refused_key(item: Violation, config: SchedulerConfig, reader: Reader) -> Finding:
    if (limits := _limits(item.field)) is not None:
        message = f"kube-scheduler {reader.release} has no field {item.field.dotted} in {config.version}"
        in_format = config.version in limits.get("formats", [config.version])
        return finding(reader.severity if in_format else "error", _FIELD, item.span, message, "remove it")
    is_mistake = item.meant is not None or " belongs " in item.hint or item.field.key in ("metadata", "spec")
    if is_mistake or (reader.known and not reader.is_too_new):
        return error(_FIELD, item.span, f"{item.message}, so kube-scheduler will not start", item.hint)
    return warning(_FIELD, item.span, f"{item.message}; kube-scheduler stops on a key that it lacks", item.hint)


def _limits(field: Field) -> Mapping[str, Any] | None:
    """Of a field that another format or release has in this place."""
    owners = {(): "KubeSchedulerConfiguration", ("profiles",): "Profile", ("profiles", "plugins"): "Plugins"}
    owner = owners.get(tuple(key for key in field.path[:-1] if isinstance(key, str)), "")
    entry = _TYPES.get(owner, {}).get(field.key)
    return entry[1] if isinstance(entry, list) else None

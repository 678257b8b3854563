"""The configs of earlier trees. They stay, because a node whose label names no config loses its GPUs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL, layout_configs, sharing_configs
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, GpuPool, Operator
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.core.finding import Finding, InputError, warning
from gitops_accel.core.spec import Spec
from gitops_accel.source.parser import parse
from gitops_accel.source.writer import dump

_RULE = "nvidia-retired-config"


class Configs(NamedTuple):
    """By name."""

    sharing: dict[str, Any]
    layouts: dict[str, Any]

    @property
    def record(self) -> dict[str, Any]:
        """As YAML texts, which keep the order of their keys."""
        kinds = self._asdict().items()
        return {kind: {name: dump(config) for name, config in configs.items()} for kind, configs in kinds if configs}


def current_configs(operator: Operator, pools: list[GpuPool]) -> Configs:
    return Configs(
        sharing_configs(pools) if operator.installed else {}, layout_configs(pools) if operator.manages_mig else {}
    )


def retired_configs(spec: Spec, operator: Operator, current: Configs) -> Configs:
    dropped = operator.field["dropConfigs"].texts

    def kept(kind: str, shape: type, in_use: dict[str, Any]) -> dict[str, Any]:
        recorded = _recorded(spec, kind, shape)
        return {name: config for name, config in recorded.items() if name not in in_use and name not in dropped}

    return Configs(
        kept("sharing", dict, current.sharing) if operator.installed and not operator.uses_dra else {},
        kept("layouts", list, current.layouts) if operator.manages_mig else {},
    )


def _recorded(spec: Spec, kind: str, shape: type) -> dict[str, Any]:
    texts = spec.record.get(ACCELERATOR, {}).get(kind, {})
    if isinstance(texts, dict) and all(isinstance(text, str) for text in texts.values()):
        configs = {name: next(iter(parse(text).documents), None) for name, text in texts.items()}
        if all(name and not label_value_problem(name) and isinstance(configs[name], shape) for name in configs):
            return configs
    where = f"systems.{ACCELERATOR}.{kind} in the tree's record"
    raise InputError(f"{where} is not a map of configs by name; restore the record from git")


def joined(current: Configs, retired: Configs) -> Configs:
    return Configs(*(dict(sorted((old | new).items())) for new, old in zip(current, retired, strict=True)))


def retired_guide(retired: Configs) -> Iterator[str]:
    for label, configs in zip((SHARING_LABEL, LAYOUT_LABEL), retired, strict=True):
        for name in sorted(configs):
            yield (
                f"The config `{name}` stays for unmoved nodes. Once `kubectl get nodes -l {label}={name}` "
                "lists none, add it to `accelerators.nvidia.dropConfigs`, and generate again."
            )


def check_retired(operator: Operator, current: Configs, retired: Configs) -> Iterator[Finding]:
    for entry in operator.field["dropConfigs"].elements():
        if entry.text in current.sharing or entry.text in current.layouts:
            message = f"a pool uses the config {entry.text}, so it is not dropped"
            yield warning(_RULE, entry, message, "remove it from this list, or it goes as soon as that pool changes")
    for name in _unusable(operator.strategy, retired):
        yield warning(
            _RULE,
            operator.strategy_field,
            f"the MIG strategy is now {operator.strategy}, so nodes that still have {name} serve no GPU",
            "drain and relabel them with this change, or keep the earlier migStrategy until they have moved",
        )


def _unusable(strategy: str, retired: Configs) -> Iterator[str]:
    """The strategy is the whole cluster's, so an old label cannot keep the old one."""
    if strategy == "mixed":
        for name, config in retired.sharing.items():
            if isinstance(config.get("sharing"), dict) and "mps" in config["sharing"]:
                yield name
    elif strategy == "single":
        for name, entries in retired.layouts.items():
            made = [entry.get("mig-devices") for entry in entries if isinstance(entry, dict)]
            if len({profile for item in made for profile in (item if isinstance(item, dict) else [""])}) > 1:
                yield name

"""The one list of accelerators and addons, and the way to each file in their folders."""

import os
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from gitops_accel.core.accelerator import AddonBuilder, AddonModel, Builder, DeviceModel, NodeModel
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.core.spec import Spec
from gitops_accel.source.data import load_yaml

if TYPE_CHECKING:
    from gitops_accel.core.importing import Importer, NodeImporter

_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

# By the name that a spec uses.
ACCELERATORS = {
    "nvidia": "accelerators.nvidia",
    "openxpu": "accelerators.openxpu",
    "ascend": "accelerators.ascend",
    "graphcore-c600": "accelerators.graphcore_c600",
    "graphcore-ipu-pod": "accelerators.graphcore_ipu_pod",
    "amd": "accelerators.amd",
    "hami": "accelerators.hami",
    "custom": "accelerators.custom",
    "intel-gpu": "accelerators.intel_gpu",
    "gaudi": "accelerators.gaudi",
    "neuron": "accelerators.neuron",
    "tpu": "accelerators.tpu",
}
ADDONS = {
    "queues": "addons.queues",
    "kueue": "addons.kueue",
    "volcano": "addons.volcano",
    "nfd": "addons.nfd",
    "cert-manager": "addons.cert_manager",
}
# Every folder with facts and rules, those that a spec does not name included.
_PACKAGES = [*ACCELERATORS.values(), *ADDONS.values(), "addons.kube_scheduler", "rules"]


def _path(package: str, name: str) -> str:
    return os.path.join(_ROOT, *package.split("."), name)


def _has(package: str, name: str) -> bool:
    return os.path.isfile(_path(package, name))


def _data(package: str, name: str) -> Any:
    return load_yaml(_path(package, name))


def _module(package: str, name: str) -> Any:
    return import_module(f"gitops_accel.{package}.{name}")


def facts(system: str) -> Any:
    return _data((ACCELERATORS | ADDONS)[system], "facts.yaml")


@cache
def live_facts(accelerator: str) -> dict[str, Any]:
    """Its `live.yaml`, if it has one: see live/agents.py."""
    package = ACCELERATORS.get(accelerator)
    return _data(package, "live.yaml") if package and _has(package, "live.yaml") else {}


def node_model(accelerator: str) -> NodeModel:
    return cast(NodeModel, _module(ACCELERATORS[accelerator], "nodes"))


def device_model(accelerator: str) -> DeviceModel | None:
    package = ACCELERATORS[accelerator]
    return cast(DeviceModel, _module(package, "devices")) if _has(package, "devices.py") else None


def builder(accelerator: str) -> Builder:
    return cast(Builder, _module(ACCELERATORS[accelerator], "components"))


def importable_charts() -> dict[str, tuple[str, str, Any]]:
    """By chart name: the spec's section, the system, and its `adopt.yaml`."""
    return {
        chart: (section, name, _data(package, "adopt.yaml"))
        for section, packages in (("accelerators", ACCELERATORS), ("addons", ADDONS))
        for name, package in packages.items()
        if _has(package, "adopt.yaml")
        for chart in _data(package, "adopt.yaml")["charts"]
    }


def importer(system: str) -> "Importer | None":
    package = (ACCELERATORS | ADDONS)[system]
    return cast("Importer", _module(package, "importer")) if _has(package, "importer.py") else None


def node_importer(accelerator: str) -> "NodeImporter":
    return cast("NodeImporter", _module(ACCELERATORS[accelerator], "importer"))


def starter(accelerator: str) -> Any:
    return _data(ACCELERATORS[accelerator], "starter.yaml")


def addons_keyed_in(spec: Spec) -> list[str]:
    """The addons that have a key of their own at the top of this spec."""
    keys = {name: _data(package, "schema.yaml").get("top", ()) for name, package in ADDONS.items()}
    return [name for name in ADDONS if any(spec.field[key].present for key in keys[name])]


def addon_model(addon: str) -> AddonModel:
    return cast(AddonModel, _module(ADDONS[addon], "model"))


def addon_builder(addon: str) -> AddonBuilder:
    return cast(AddonBuilder, _module(ADDONS[addon], "components"))


@cache
def all_checks() -> Checks:
    """A folder whose facts have `signs` is imported only for inputs that mention one."""
    checks = Checks()
    for package in _PACKAGES:
        signs = _data(package, "facts.yaml").get("signs")
        checks.when(partial(_shows, signs), f"gitops_accel.{package}.rules")
    return checks


def _shows(signs: list[str] | None, context: Context) -> bool:
    return signs is None or context.mentions(*signs)


@cache
def resource_catalog() -> ResourceCatalog:
    return ResourceCatalog(_data(package, "facts.yaml") for package in _PACKAGES)


def own_resources(accelerator: str) -> ResourceCatalog:
    return ResourceCatalog([_data(ACCELERATORS[accelerator], "facts.yaml")])


@cache
def spec_schema(only: frozenset[str] | None = None) -> dict[str, Any]:
    """With `only`, it refuses the other accelerators, and is quicker to make."""
    from gitops_accel.spec.schema import assemble_schema

    wanted = {name: package for name, package in ACCELERATORS.items() if only is None or name in only}
    accelerators, addons = (
        {name: _data(package, "schema.yaml") for name, package in packages.items()} for packages in (wanted, ADDONS)
    )
    return assemble_schema(accelerators, addons)


@cache
def site_facts() -> dict[str, Any]:
    """The entries of every `site.yaml`, by chart name or `group/Kind`."""
    return dict(_entries_of_all("site.yaml"))


@cache
def policy_facts() -> dict[str, list[Any]]:
    """The lists of every `policy.yaml`, joined by key."""
    joined: dict[str, list[Any]] = {}
    for key, entries in _entries_of_all("policy.yaml"):
        joined.setdefault(key, []).extend(entries)
    return joined


def _entries_of_all(name: str) -> list[tuple[str, Any]]:
    return [entry for package in _PACKAGES if _has(package, name) for entry in _data(package, name).items()]


def kind_files() -> dict[str, str]:
    return _files_in("kinds")


def chart_files() -> dict[str, str]:
    return _files_in("charts")


@cache
def _files_in(folder_name: str) -> dict[str, str]:
    """The path of each file in a folder of this name, by the file's name."""
    folders = (folder for folder in _folders_under(_ROOT) if os.path.basename(folder) == folder_name)
    return {entry.name: entry.path for folder in folders for entry in os.scandir(folder) if entry.is_file()}


@cache
def _folders_under(top: str) -> list[str]:
    inner = [entry.path for entry in os.scandir(top) if entry.is_dir() and entry.name != "__pycache__"]
    return [top, *(folder for path in inner for folder in _folders_under(path))]

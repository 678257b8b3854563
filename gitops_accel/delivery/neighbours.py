"""What the tree leans on and does not own: a hub, a project, a source, and the user's own apps."""

from collections.abc import Iterator, Sequence

from gitops_accel.core.component import Component
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.files import command


def set_outside_needs(spec: Spec, components: Sequence[Component]) -> None:
    """Give each component the `dependsOn` of its system, and of each one that it needs and that is not installed."""
    absent = {item.name: item for item in components if item.settings["install"].value is False}

    def needs_of(component: Component) -> Iterator[str]:
        if component.settings.path[:1] in (("accelerators",), ("addons",)):
            yield from spec.field.follow(component.settings.path[:2])["dependsOn"].texts
        for name in component.needs:
            if name in absent:
                yield from needs_of(absent[name])

    for component in components:
        component.outside_needs = tuple(dict.fromkeys(needs_of(component)))


def awaited_by(spec: Spec, component: Component) -> list[tuple[str, str]]:
    """The user's own apps, as namespace (or "") and name. The first components wait on behalf of the whole tree."""
    shared = [] if component.needs else spec.delivery.field["dependsOn"].texts
    return [text.rpartition("/")[::2] for text in dict.fromkeys([*shared, *component.outside_needs])]


def _stated(spec: Spec) -> list[Field]:
    patterns = ("delivery.dependsOn[]", "accelerators.*.dependsOn[]", "addons.*.dependsOn[]")
    return [field for pattern in patterns for field in spec.field.find(pattern)]


def check_dependencies(spec: Spec, components: Sequence[Component]) -> Iterator[Finding]:
    if spec.delivery.tool == "helm":
        return
    controller = Controller(spec)
    own = {controller.root_name, *(controller.name_of(item.name) for item in components)}
    for field in _stated(spec):
        if (name := field.value.removeprefix(f"{controller.namespace}/")) in own:
            hint = "name only your own apps: the tree orders its parts itself"
            yield error("invalid-spec", field, f"{name} is part of this tree", hint)


def helm_guards(spec: Spec, component: Component) -> Iterator[str]:
    for namespace, name in awaited_by(spec, component):
        where = ["--namespace", namespace] if namespace else ["--all-namespaces"]
        listing = command("helm", "list", "--deployed", "--short", "--filter", f"^{name.replace('.', '[.]')}$", *where)
        refusal = command("echo", f"The Helm release {name} is not deployed. Install it, then run this again.")
        yield f"{listing} | grep -q . ||\n  {{ {refusal} >&2; exit 1; }}"

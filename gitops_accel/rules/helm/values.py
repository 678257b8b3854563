"""One release's values against a key list."""

from collections.abc import Iterator
from typing import Any

from gitops_accel.cluster.version import NEWEST_KUBERNETES
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, finding, warning
from gitops_accel.core.fix import renamed, sole_slip
from gitops_accel.core.wording import closest, join, type_name
from gitops_accel.rules.builtin.fields import check_shape
from gitops_accel.rules.helm.key_lists import KeyList, covers, key_list, paths_in, shape_of
from gitops_accel.source.parser import parse
from gitops_accel.source.placeholders import is_placeholder


def review_published(
    chart: str | None, version: str | None, url: str | None, values: Field, context: Context
) -> Iterator[Finding]:
    """Values against a shipped list, unless the URL is another publisher's."""
    if chart and values.mapping and f"{chart}.yaml" in context.chart_files():
        review = ValuesReview(chart, version, values, context)
        if url is None or any(publisher in url.lower() for publisher in review.listing["publishers"]):
            # A parent chart's condition is most often this key.
            yield from review.findings(frozenset({"enabled"} if values.path else ()))


class ValuesReview:
    def __init__(
        self, chart: str, version: str | None, values: Field, context: Context, listing: KeyList | None = None
    ) -> None:
        self.chart, self.values, self.context = chart, values, context
        self.listing = listing or key_list(chart, version, context.chart_files())
        self.exact = covers(self.listing, version)
        # A subchart may be switched off, and then its values break nothing.
        self.severity: Severity = "error" if self.exact and not values.path else "warning"

    def findings(self, taken: frozenset[str] = frozenset()) -> Iterator[Finding]:
        """`taken` are the keys that a parent chart reads itself."""
        for name, field in self.values.entries():
            if name not in taken and (name in self.listing["keys"] or name != "global"):
                yield from self._entry(field, self.listing["keys"], (name,))

    def _entry(self, field: Field, group: dict[str, Any], path: tuple[str, ...]) -> Iterator[Finding]:
        if not field.present or is_placeholder(field.value):
            return
        entry = group.get(path[-1])
        if entry is None:
            yield from self._unread(field, group, path)
        elif isinstance(entry, str):
            yield from self._typed(field, entry)
        elif type(field.value) is not dict:
            if "*" not in entry and (field.value or len(path) == 1):
                message = f"{field.dotted} must be a map, not {type_name(field.value)}"
                hint = f"put keys under it, such as {'enabled' if 'enabled' in entry else next(iter(entry))}"
                yield finding(self.severity, "helm-value-type", field, message, hint)
        else:
            whole = entry.get("*", "")
            yield from self._typed(field, whole, frozenset(entry)) if whole else ()
            for name, child in field.entries() if whole in ("", "any") or whole.startswith("chart:") else ():
                # Subcharts read global values too.
                is_suspect = whole == "any" and (
                    closest(name, entry) or ".".join((*path, name)) in self.listing.get("moved", {})
                )
                if name in entry or not (whole or path == ("global",)) or is_suspect:
                    yield from self._entry(child, entry, (*path, name))

    def _typed(self, field: Field, written: str, taken: frozenset[str] = frozenset()) -> Iterator[Finding]:
        if written.startswith("chart:"):
            name = written.removeprefix("chart:")
            if f"{name}.yaml" in self.context.chart_files():
                version = self.listing.get("subcharts", {}).get(name) if self.exact else None
                yield from ValuesReview(name, version, field, self.context).findings(taken)
        elif written.startswith("printed:"):
            # The template prints it without quotes, so a string is read as YAML once more.
            again = parse(field.text or "")
            if field.text is None or (again.documents and type(again.documents[0]) is str):
                yield from (item.fixed_by(None) for item in self._typed(field, written.removeprefix("printed:")))
        elif written in ("scalar", "switch"):
            if type(field.value) in (dict, list) and field.value:
                message = f"{field.dotted} takes a single value, not {type_name(field.value)}"
                yield warning("helm-value-type", field, message, "write one value after the key")
            elif written == "switch" and (field.text or "").lower() in ("false", "no", "off", "0"):
                message = f"{field.dotted} is the string {field.text}, which does not switch it off"
                yield warning("helm-value-type", field, message, "write false, without quotes")
        elif field.value:
            shape = shape_of(written, self.context.kind_files())
            for item in check_shape(field, shape, NEWEST_KUBERNETES, partial=True):
                if item.rule != "unknown-field":
                    # In any version, a string inside a Kubernetes type, such as an env value, may be quoted.
                    edits = item.fix.edits if item.fix else ()
                    is_harmless = all(edit.action == "quote" and edit.where != field.path for edit in edits)
                    fix = item.fix if self.severity == "error" or is_harmless else None
                    yield item._replace(rule="helm-value-type", severity=self.severity, fix=fix)
                elif self.exact or "did you mean" in item.hint:
                    yield item._replace(
                        rule="helm-value-unknown", severity="warning", fix=item.fix if self.exact else None
                    )

    def _unread(self, field: Field, group: dict[str, Any], path: tuple[str, ...]) -> Iterator[Finding]:
        dotted, idle = ".".join(path), self.listing["noEffect"]
        if dotted in idle:
            if self.exact and field.value != idle[dotted]["default"] and field.value not in ("", [], {}):
                hint = idle[dotted].get("hint", "remove it, or patch the chart's output")
                message = f"no template of {self.chart} reads {field.dotted}"
                yield warning("helm-value-no-effect", field.key_span(), message, hint)
        elif any(key.startswith(f"{dotted}.") for key in idle):
            for name, child in field.entries():
                yield from self._entry(child, {}, (*path, name))
        elif field.value not in ("", [], {}) and not (len(path) == 1 and _holds_anchors(field)):
            moved = self.listing.get("moved", {}).get(dotted)
            # In another version, a key that has moved may still be where it was.
            advice = (moved if self.exact else None) if moved else self._advice(field, group, path)
            if isinstance(moved, dict):
                advice = moved["always"]
            if advice or self.exact:
                message = f"{self.chart} does not read {field.dotted}, so Helm ignores it"
                # Another version of the chart may read the key as it is.
                fix = renamed(sole_slip(path[-1], group), field) if self.exact and not moved else None
                yield warning("helm-value-unknown", field.key_span(), message, advice or "remove it").fixed_by(fix)

    def _advice(self, field: Field, group: dict[str, Any], path: tuple[str, ...]) -> str | None:
        if meant := closest(path[-1], group):
            return f"did you mean {meant}?"
        known = list(paths_in(self.listing["keys"]))
        if "." in path[-1] and (*path[:-1], *path[-1].split(".")) in known:
            return "write it as nested keys: a dot splits a key only in --set"
        homes = [other for other in known if other[-1] == path[-1]]
        # One level too high or too low. A sibling's key may well be read here by another version.
        near = [other for other in homes if _is_within(path, other) or _is_within(other, path)]
        if chosen := near or (homes if self.exact and len(homes) <= 3 else []):
            prefix = f"{self.values.dotted}." if self.values.path else ""
            if self.exact or len(path) == 1 or any(len(other) > 1 for other in chosen):
                return f"it belongs at {join((prefix + '.'.join(other) for other in chosen), 'or', 4)}"
        if field.mapping and path[-1] in (self.chart, "values") and field.mapping.keys() & group.keys():
            return "move its keys up one level"
        return None


def _is_within(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    return any(long[:index] + long[index + 1 :] == short for index in range(len(long)))


def _holds_anchors(field: Field) -> bool:
    lines = (item.key_span().excerpt or "" for item in (field, *(child for _, child in field.entries())))
    return any(line.partition(":")[2].lstrip().startswith("&") for line in lines)

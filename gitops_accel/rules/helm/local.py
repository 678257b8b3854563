"""A chart in the repository, with the values of a release that names it, or else with its defaults."""

import json
import os
import re
from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Unchecked, error
from gitops_accel.core.layers import merge_layers
from gitops_accel.core.objects import ChartRelease
from gitops_accel.rules.helm.own_keys import chart_file, dependencies_of, key_of, own_key_list
from gitops_accel.rules.helm.rendering import render
from gitops_accel.rules.helm.values import ValuesReview, review_published
from gitops_accel.source.placeholders import holds_placeholder
from gitops_accel.source.releases import chart_folders
from gitops_accel.source.schema import violations

_OTHER_INPUTS = (
    "postRenderers",
    "chart.spec.valuesFiles",
    "source.helm.fileParameters",
    "sources[].helm.fileParameters",
)


def check_local(release: ChartRelease, folder: str, context: Context) -> Iterator[Finding]:
    owner = release.owner
    if not owner and (_is_subchart(folder) or os.path.abspath(folder) in chart_folders(context.everywhere)):
        return
    values = merge_layers([chart_file(folder, "values.yaml"), release.values], release.at, lambda path: False)
    for entry in dependencies_of(folder):
        name, version, url = (entry[key].text for key in ("name", "version", "repository"))
        yield from review_published(name, version, url or "", values[key_of(entry)], context)
    is_known = not owner or (
        release.complete
        and not release.problems
        and not holds_placeholder(release.values.value)
        and not any("[" in assignment.key for assignment in release.assignments)
        and not any(map(owner.root["spec"].find, _OTHER_INPUTS))
    )
    if refused := list(_against_schema(values, folder)) if owner and is_known else []:
        yield from refused
        return
    if release.values.mapping:
        name = chart_file(folder, "Chart.yaml")["name"].text or os.path.basename(folder)
        yield from ValuesReview(name, None, release.values, context, own_key_list(folder, release.values)).findings()
    if is_known:
        yield from render(release, folder, values, context)
    else:
        context.unchecked.append(Unchecked(folder, f"a Helm chart: not all that {owner} gives it is known"))


def _is_subchart(folder: str) -> bool:
    parent, name = os.path.split(os.path.dirname(os.path.abspath(folder)))
    return name == "charts" and os.path.isfile(os.path.join(parent, "Chart.yaml"))


def _against_schema(values: Field, folder: str) -> Iterator[Finding]:
    schema = chart_file(folder, "values.schema.json").mapping
    # A reference to another file would be fetched, and a subchart's defaults are not at hand.
    if not schema or re.search(r'"\$ref": "[^#]', json.dumps(schema)):
        return
    from jsonschema import Draft7Validator

    has_subcharts = bool(dependencies_of(folder))
    if Draft7Validator(Draft7Validator.META_SCHEMA).is_valid(schema):
        for item in violations(values, schema):
            if not (has_subcharts and item.keyword == "required"):
                yield error("helm-values-schema", item.span, item.message, item.hint).fixed_by(item.fix)

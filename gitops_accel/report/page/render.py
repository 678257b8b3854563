"""Fills the templates, and seals the page with a policy that allows only its own style and script."""

import base64
import hashlib
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gitops_accel.cluster.model import SIZES
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.finding import has_errors
from gitops_accel.core.wording import plural
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.planning.capacity import Capacity, Shortfall
from gitops_accel.pipeline.planning.devices import devices_by_pool
from gitops_accel.pipeline.planning.plan import Plan
from gitops_accel.report.escaping import visible, without_log_commands
from gitops_accel.report.page.drawing import draw
from gitops_accel.report.page.matrix import CAUSES, FITS, NOWHERE, PARTLY, rows_of
from gitops_accel.report.page.meters import cluster_meters, pool_meters, readable
from gitops_accel.report.parts import node_count
from gitops_accel.report.plan import askers
from gitops_accel.source.document import STDIN

_FOLDER = Path(__file__).parent / "templates"
# In CSS pixels: what the matrix needs beside its pools' columns, for each of those, and the most that it gets.
_MATRIX_REST, _MATRIX_COLUMN, _WIDEST = 480, 38, 1240


def plan_html(plan: Plan, model: Model, source: str) -> str:
    """`source` is the path of the spec or the node list. The page is ASCII, so no encoding of stdout can spoil it."""
    widths: set[int] = set()

    def width_class(part: Fraction) -> str:
        """The policy forbids style attributes, so each width is a class."""
        widths.add(hundredths := round(part * 10_000))
        return f"w{hundredths}"

    environment = _environment()
    rows, pools = rows_of(plan.workloads), len(plan.cluster.pools)
    counts = Counter(row.standing for row in rows)
    name = (model.spec and model.spec.field["name"].text) or ("Node list" if source == STDIN else Path(source).name)
    headline = _headline(plan, counts) + ("; some input could not be read" if has_errors(plan.findings) else "")
    needed = _MATRIX_REST + _MATRIX_COLUMN * pools
    body = environment.get_template("body.html").render(
        plan=plan,
        model=model,
        name=name,
        source="standard input" if source == STDIN else source,
        headline=headline,
        rows=rows,
        counts=counts,
        excesses=plan.capacity.excesses(),
        crowded=_crowded(plan.capacity),
        devices=devices_by_pool(plan.cluster, model.spec),
        causes=CAUSES,
        sizes=SIZES,
        width_class=width_class,
    )
    stacked = _asset("stacked.css")
    style = "".join(
        [
            _asset("page.css"),
            stacked if needed > _WIDEST else f"@media (max-width: {max(needed, 700)}px) {{\n{stacked}}}\n",
            *(f".w{width}{{width:{width / 100:g}%}}" for width in sorted(widths)),
        ]
    )
    script = _asset("filter.js")
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    trusted = {"policy": policy, "style": style, "script": script, "body": body}
    page = environment.get_template("page.html").render(
        {key: Markup(text) for key, text in trusted.items()}, name=name, headline=headline
    )
    return without_log_commands(page, "&#35;").encode("ascii", "xmlcharrefreplace").decode("ascii") + "\n"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: visible(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = (askers, cluster_meters, draw, format_quantity, node_count, plural, pool_meters, readable)
    environment.globals |= {helper.__name__: helper for helper in helpers}
    return environment


def _headline(plan: Plan, counts: Counter[str]) -> str:
    nowhere, partly, total = counts[NOWHERE], counts[PARTLY], len(plan.workloads)
    if not total:
        return f"{plural(len(plan.cluster.pools), 'pool')}, and no workloads to place"
    if counts[FITS] == total:
        everything = "The workload fits" if total == 1 else f"All {total} workloads fit"
        return f"{everything}, but not all at once" if plan.capacity.excesses() else everything
    first = nowhere or partly
    start = f"{first} of {plural(total, 'workload')} {'fits' if first == 1 else 'fit'}"
    if not nowhere:
        return f"{start} only in part"
    return f"{start} no pool" + (f", and {partly} only in part" if partly else "")


def _crowded(capacity: Capacity) -> list[Shortfall]:
    """The excesses that would remain without the pods that fit no pool, which are said already."""
    placed = {item.resource: item.demand - item.unplaced for item in capacity.totals}
    return [item for item in capacity.excesses() if item.pools or placed[item.resource] > item.capacity]


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="ascii")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

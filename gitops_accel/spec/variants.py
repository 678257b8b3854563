"""`variants`: the parts of a spec or an overlay that count only beside certain settings."""

from collections.abc import Iterator, Sequence

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.wording import suggestion
from gitops_accel.source.schema import Schema

VARIANTS = "variants"


def with_variants(layers: Sequence[Field], merged: Field) -> list[Field]:
    """A variant comes right after its own layer. Conditions look at `merged`, which has no variant applied."""
    result = []
    for layer in layers:
        holding = (item for item in layer[VARIANTS].elements() if _holds(item["when"], merged))
        result += [layer, *(item["then"] for item in holding if item["then"].mapping)]
    return result


def _holds(condition: Field, merged: Field) -> bool:
    return all(
        any(merged.at(str(dotted)).value == choice.value for choice in choices.elements())
        for dotted, choices in condition.entries()
    )


def check_conditions(root: Field, schema: Schema) -> Iterator[Finding]:
    """A misspelt key would leave its variant out without a word."""
    for variant in root[VARIANTS].elements():
        for dotted, choices in variant["when"].entries():
            block = schema
            for step in dotted.split("."):
                known = block.get("properties", {})
                if step not in known and block.get("additionalProperties") is False:
                    message = f"a spec has no key {dotted}"
                    yield error("invalid-spec", choices.key_span(), message, suggestion(step, known))
                block = known[step] if isinstance(known.get(step), dict) else {}

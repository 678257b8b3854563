"""Whether the scheduler that a pod names exists."""

from collections.abc import Iterator

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.crashes import answers
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.fix import local, replaced, sole_slip
from gitops_accel.core.objects import DEFAULT_SCHEDULER
from gitops_accel.core.wording import closest, join

checks = Checks()
_SUFFIX = "-scheduler"


@checks.whole
def schedulers_exist(context: Context) -> Iterator[Finding]:
    named = [
        item.scheduler_name
        for item in context.workloads
        if item.scheduler_name.text not in (None, "", DEFAULT_SCHEDULER)
    ]
    if not named:
        return
    from gitops_accel.addons.kube_scheduler.configs import scheduler_names
    from gitops_accel.addons.volcano.scheduler import names_in_charts

    present = {DEFAULT_SCHEDULER, *context.schedulers, *scheduler_names(context), *names_in_charts(context)}
    present.update(answers(context.checks.on_schedulers, named[0], context, context))
    for field in named:
        name = field.text or ""
        if name in present:
            continue
        meant = _meant(name, sorted(present)) or _meant(name, context.catalog.schedulers)
        if meant and name not in context.catalog.schedulers:
            found = warning(
                "unknown-scheduler", field, f"no known scheduler is called {name}", f"did you mean {meant}?"
            )
            fix = replaced(field, meant) if meant == sole_slip(name, [*present, *context.catalog.schedulers]) else None
            yield found.fixed_by(fix if meant in (DEFAULT_SCHEDULER, *context.catalog.schedulers) else local(fix))
        elif context.spec or dns_subdomain_problem(name):
            message = f"nothing in the spec or the files runs a scheduler called {name}"
            hint = f"use {join(sorted(present), 'or')}; if the cluster has {name}, list it under schedulers in the spec"
            yield warning("unknown-scheduler", field, message, hint)


def _meant(name: str, known: list[str]) -> str | None:
    if name == "kube-scheduler":
        return DEFAULT_SCHEDULER
    same_stem = (other for other in known if other.removesuffix(_SUFFIX) == name.lower().removesuffix(_SUFFIX))
    return next(same_stem, None) or closest(name, [other for other in known if other[0] == name[0].lower()])

"""Job and CronJob."""

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.core.wording import suggestion
from gitops_accel.rules.server.common import LABEL_SELECTOR, MOST_GENERATED_PREFIX, NOT_NEGATIVE, domain_and_path
from gitops_accel.rules.server.job_policies import failure_policy, success_policy
from gitops_accel.rules.server.metadata import TEMPLATE_METADATA
from gitops_accel.rules.server.pod import POD_TEMPLATE
from gitops_accel.rules.server.schedule import is_time_zone, schedule_problem, time_zones
from gitops_accel.rules.server.table import Review, Rule, every, fields, is_from, needs, number, one_of, since, text
from gitops_accel.rules.server.templates import (
    PODS_ACCEPTED,
    refused_later,
    selector_matches_template,
    template_labels,
    unmet,
)

_LONGEST_LABEL = 63
_LONGEST_CRON_NAME = 52
_MANY_INDEXES = 100_000
# The limit on parallelism and maxFailedIndexes when more than _MANY_INDEXES each have a backoff limit.
_MOST_TRACKED = 10_000
# Stands for the uid that the server makes, which no label value in a manifest can equal.
_UID = "<uid>"


def _name(review: Review) -> tuple[Field, str]:
    """The name's field, and the name; the server adds five characters to a generateName."""
    name, prefix = review.root.at("metadata.name"), review.root.at("metadata.generateName")
    if prefix.text and not name.text:
        return prefix, prefix.text[:MOST_GENERATED_PREFIX] + "xxxxx"
    return name, name.text or ""


def _name_within(most: int, why: str, review: Review) -> bool:
    field, name = _name(review)
    if len(name) > most and not dns_subdomain_problem(name):
        review.invalid(field, f"makes a name of {len(name)} characters, but {why}", f"use at most {most} characters")
    return len(name) <= most


def _is_indexed(spec: Field) -> bool:
    return spec["completionMode"].text == "Indexed"


def _completions(spec: Field, review: Review) -> int | None:
    """A Job that sets neither completions nor parallelism gets 1 for both. A CronJob's template does not."""
    if review.root["kind"].text == "Job" and not spec["completions"].present and not spec["parallelism"].present:
        return 1
    return spec["completions"].integer


def _ends(pod: Field, review: Review) -> None:
    policy, hint = pod["restartPolicy"], "set restartPolicy to Never or OnFailure"
    if not policy.text:
        review.missing(pod, "restartPolicy", hint, "in a Job, where the default, Always, is not allowed")
    elif policy.text == "Always":
        review.invalid(policy, "cannot be Always in a Job", hint)


def _has_completions(spec: Field, review: Review) -> None:
    if _is_indexed(spec):
        number(most=_MANY_INDEXES)(spec["parallelism"], review)
        if _completions(spec, review) is None:
            review.missing(spec, "completions", when="with the completionMode Indexed")


def _only_indexed(key: str, spec: Field, review: Review) -> None:
    if spec[key].present and spec["completionMode"].value in (None, "NonIndexed"):
        review.forbidden(spec[key], "unless completionMode is Indexed", f"set completionMode: Indexed, or remove {key}")


def _limits_per_index(spec: Field, review: Review) -> None:
    most_failed, completions = spec["maxFailedIndexes"], _completions(spec, review)
    if not spec["backoffLimitPerIndex"].present:
        if most_failed.present:
            review.missing(spec, "backoffLimitPerIndex", when="with maxFailedIndexes")
        return
    _only_indexed("backoffLimitPerIndex", spec, review)
    if not _is_indexed(spec) or completions is None or completions < 0:
        return
    if completions > _MANY_INDEXES:
        if not most_failed.present:
            review.missing(spec, "maxFailedIndexes", when=f"with more than {_MANY_INDEXES} completions")
        number(most=_MOST_TRACKED)(most_failed, review)
        if (spec["parallelism"].integer or 0) <= _MANY_INDEXES:
            number(most=_MOST_TRACKED)(spec["parallelism"], review)
    elif (most_failed.integer or 0) > completions:
        review.invalid(most_failed, f"must be at most completions, {completions}, not {most_failed.value}", "lower it")


def _success(spec: Field, review: Review) -> None:
    _only_indexed("successPolicy", spec, review)
    if _is_indexed(spec):
        success_policy(spec, _completions(spec, review), review)


def _generated_labels(review: Review) -> dict[str, str]:
    prefixes = ("", "batch.kubernetes.io/") if is_from(review, "1.27") else ("",)
    labels = {"job-name": _name(review)[1], "controller-uid": _UID}
    return {prefix + key: value for prefix in prefixes for key, value in labels.items()}


def _selector(spec: Field, review: Review) -> None:
    if spec["manualSelector"].value is True:
        if not spec["selector"].present:
            review.missing(spec, "selector", when="with manualSelector")
        selector_matches_template(spec, review)
        return
    generated = _generated_labels(review)
    # A selector must suit the generated labels both alone and beside the template's own.
    labels = template_labels(spec)
    if unmet(spec["selector"], generated, review) or unmet(spec["selector"], labels | generated, review):
        review.forbidden(spec["selector"], "without manualSelector", "remove it: the server generates a Job's selector")
    for key, value in generated.items():
        if key in labels and labels[key] != value:
            field = spec.at("template.metadata.labels")[key]
            review.invalid(field, f"must be the Job's own {key.rpartition('-')[2]}", "remove it: the server sets it")


def _job_name(spec: Field, review: Review) -> None:
    if spec["manualSelector"].value is not True and not _name_within(
        _LONGEST_LABEL, "a Job's name is the value of its pods' label job-name", review
    ):
        return
    completions = _completions(spec, review) or 0
    if _is_indexed(spec) and completions > 0 and is_from(review, "1.22"):
        field, name = _name(review)
        suffix = f"-{completions - 1}"
        fits = _name_within(_LONGEST_LABEL - len(suffix), f"the last pod's host name adds {suffix}", review)
        if fits and "." in name:
            review.invalid(field, "cannot hold '.' in an Indexed Job, as it starts the pods' host names", "use '-'")


def _cron_name(root: Field, review: Review) -> None:
    _name_within(_LONGEST_CRON_NAME, "a CronJob adds 11 to name its Jobs", review)


def _selector_is_left_out(spec: Field, review: Review) -> None:
    if spec["selector"].present:
        review.forbidden(spec["selector"], "in a CronJob, whose Jobs get generated selectors")
    elif spec["manualSelector"].value is True:
        review.forbidden(spec["manualSelector"], "in a CronJob, whose Jobs get generated selectors")


def _schedule(spec: Field, review: Review) -> None:
    schedule = spec["schedule"]
    zone_is_refused = is_from(review, "1.25" if spec["timeZone"].present else "1.29")
    if zone_is_refused and "TZ" in (schedule.text or ""):
        review.invalid(schedule, "cannot name a time zone with TZ or CRON_TZ", "put the zone in spec.timeZone")
    else:
        text(schedule_problem, "write minute, hour, day, month and weekday, such as '30 2 * * 1-5'")(schedule, review)


def _time_zone(zone: Field, review: Review) -> None:
    if zone.text is not None and not is_time_zone(zone.text):
        hint = suggestion(zone.text, time_zones(), "use an IANA name, such as Europe/Paris or Etc/UTC")
        review.invalid(zone, f"is {zone.text[:80]!r}, which is no time zone", hint)


_JOB_SPEC = fields(
    needs("template"),
    since("1.22", _has_completions),
    since("1.26", failure_policy),
    since("1.29", _limits_per_index),
    since("1.31", _success),
    parallelism=NOT_NEGATIVE,
    completions=NOT_NEGATIVE,
    activeDeadlineSeconds=NOT_NEGATIVE,
    backoffLimit=NOT_NEGATIVE,
    ttlSecondsAfterFinished=since("1.21", NOT_NEGATIVE),
    completionMode=since("1.22", one_of("NonIndexed", "Indexed", may_be_empty=False)),
    backoffLimitPerIndex=since("1.29", NOT_NEGATIVE),
    maxFailedIndexes=since("1.29", NOT_NEGATIVE),
    podReplacementPolicy=since("1.29", one_of("Failed", "TerminatingOrFailed", may_be_empty=False)),
    managedBy=since(
        "1.32", text(domain_and_path(_LONGEST_LABEL), "write it like example.com/controller", may_be_empty=False)
    ),
    template=every(POD_TEMPLATE, fields(spec=_ends), PODS_ACCEPTED),
)
_CRON_JOB_SPEC = fields(
    needs("schedule", "jobTemplate"),
    _schedule,
    timeZone=since("1.25", _time_zone),
    startingDeadlineSeconds=NOT_NEGATIVE,
    concurrencyPolicy=one_of("Allow", "Forbid", "Replace"),
    successfulJobsHistoryLimit=NOT_NEGATIVE,
    failedJobsHistoryLimit=NOT_NEGATIVE,
    jobTemplate=fields(
        needs("spec"), metadata=refused_later(TEMPLATE_METADATA, "Jobs"), spec=every(_JOB_SPEC, _selector_is_left_out)
    ),
)

KINDS: dict[str, Rule] = {
    "Job": fields(needs("spec"), spec=every(_JOB_SPEC, fields(_selector, _job_name, selector=LABEL_SELECTOR))),
    "CronJob": fields(needs("spec"), _cron_name, spec=_CRON_JOB_SPEC),
}

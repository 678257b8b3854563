"""Taking out of a verdict what suppressions and the baseline accept."""

import os
from collections.abc import Iterator, Sequence

from gitops_accel.core.field import Span
from gitops_accel.core.finding import Accepted, Finding
from gitops_accel.core.naming import GENERATED_MARK
from gitops_accel.pipeline.checking.baseline import Baseline, read_baseline, write_baseline
from gitops_accel.pipeline.checking.blame import Blame, Subject
from gitops_accel.pipeline.checking.reach import Reach, Texts
from gitops_accel.pipeline.checking.severity import UNFINISHED, is_off, regrade
from gitops_accel.pipeline.checking.suppressing import NEVER_ACCEPTED, Suppressions
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.spec.config import Config

_FATAL = ("suppression", "does not apply to an error that stops generate")


def accept(verdict: Verdict, reach: Reach, config: Config, rewrite_baseline: bool = False) -> Verdict:
    """The findings come with their rules' own severities, and those that stay keep them."""
    # What could not run has reported nothing, so a baseline that was written now would be wrong.
    is_sound = not any(item.rule in UNFINISHED for item in verdict.findings)
    is_sound &= not reach.lost_a_model
    sorter = _Sorter(verdict, reach, config, rewrite_baseline, rewrite_baseline and is_sound)
    sorter.sort(verdict.findings)
    failing = {item.span[:2] for item in regrade(sorter.reported, config) if item.severity == "error"}
    sorter.sort(tidy(_released(verdict.blame, {item.span[:2] for item in verdict.findings} - failing, reach)))
    suppressions = sorter.suppressions
    # A finding that another one hides still gives its suppression a use.
    for (rule, span), blames in sorter.blame.items():
        if (rule, span) not in sorter.seen:
            suppressions.covering(blames[0].finding, [blame.subject for blame in blames])
    faults = list(suppressions.faults(reach.files.values()))
    sorter.sort(list(suppressions.unused(reach, sorter.reported)), may_baseline=False)
    verdict = verdict._replace(findings=tidy([*sorter.reported, *faults]), accepted=_graded(sorter.accepted, config))
    if (baseline := sorter.baseline) is None or config.baseline is None:
        return verdict
    stale, unknown = baseline.left_over()
    if not sorter.accepts_all:
        return verdict._replace(stale_in_baseline=len(stale))
    write_baseline(config.baseline, entries := [*baseline.current, *unknown])
    return verdict._replace(baseline_written=(len(entries), baseline.added, len(stale)))


def accept_in_spec(
    findings: Sequence[Finding], files: Sequence[str], output: str, config: Config
) -> tuple[list[Finding], int]:
    """What `generate` still has to say of a spec that compiles, and how many findings are suppressed."""
    suppressions = Suppressions(config, Texts(), (item.rule for item in findings))
    tree = os.path.join(output, "")

    def is_suppressed(item: Finding) -> bool:
        if item.span.path.startswith(tree) and item.span.path not in files:
            # The file on disk is of an earlier run, so its text says nothing of this finding.
            in_output = item._replace(span=Span(item.span.path + GENERATED_MARK))
            if suppressions.covering(in_output):
                return True
            item = item._replace(span=Span(f"{files[0]}{GENERATED_MARK}"))
        return item.rule not in NEVER_ACCEPTED and suppressions.covering(item) is not None

    kept = [item for item in findings if is_off(item.rule, config) or not is_suppressed(item)]
    return tidy([*kept, *suppressions.faults(files)]), len(findings) - len(kept)


class _Sorter:
    def __init__(self, verdict: Verdict, reach: Reach, config: Config, may_be_new: bool, accepts_all: bool) -> None:
        self._config, self.accepts_all = config, accepts_all
        self.suppressions = Suppressions(config, reach.texts, (item.rule for item in verdict.findings))
        path = config.baseline
        self.baseline = None if path is None else Baseline(path, read_baseline(path, may_be_new), reach)
        self.blame: dict[tuple[str, Span], list[Blame]] = {}
        for blame in verdict.blame:
            self.blame.setdefault((blame.finding.rule, blame.finding.span), []).append(blame)
        self.seen: set[tuple[str, Span]] = set()
        self.reported: list[Finding] = []
        self.accepted: list[Accepted] = []

    def is_fatal(self, item: Finding) -> bool:
        blames = self.blame.get((item.rule, item.span), ())
        return item.severity == "error" and any(blame.state == "fatal" for blame in blames)

    def sort(self, findings: Sequence[Finding], may_baseline: bool = True) -> None:
        rest = []
        for item in findings:
            self.seen.add((item.rule, item.span))
            if item.rule in NEVER_ACCEPTED or is_off(item.rule, self._config):
                self.reported.append(item)
                continue
            suppression = self.suppressions.covering(item, self._subjects(item))
            if self.is_fatal(item):
                self.reported.append(item._replace(details=(*item.details, _FATAL)) if suppression else item)
            elif suppression:
                self.accepted.append(Accepted(item, suppression.kind, suppression.reason))
            else:
                rest.append(item)
        known: set[Finding] = set()
        if self.baseline and may_baseline:
            of_several = {item for item in rest if None in self._subjects(item)}
            known = self.baseline.accept(rest, of_several, self.accepts_all)
        self.accepted += [Accepted(item, "baseline", "") for item in rest if item in known]
        self.reported += [item for item in rest if item not in known]

    def _subjects(self, item: Finding) -> list[Subject | None]:
        blames = self.blame.get((item.rule, item.span), [])
        return [blame.subject for blame in [blame for blame in blames if blame.state == "found"] or blames]


def _released(blames: Sequence[Blame], lines: set[tuple[str, int]], reach: Reach) -> Iterator[Finding]:
    """An object's errors hide that it fits no pool. Those on `lines` no longer fail the run, so they must not."""
    errors: dict[Subject | None, set[tuple[str, int]]] = {}
    for item, subject, state in blames:
        if state == "found" and item.severity == "error":
            errors.setdefault(subject, set()).add(item.span[:2])
    shown = {(item.rule, item.span) for item, _, state in blames if state == "found"}
    for item, subject, state in blames:
        own = errors.get(subject, set())
        # On the line of an accepted error, it is the same mistake.
        is_free = state == "held" and own and own <= lines and item.span[:2] not in own
        if is_free and (item.rule, item.span) not in shown and os.path.abspath(item.span.path) in reach.files:
            yield item


def _graded(accepted: Sequence[Accepted], config: Config) -> list[Accepted]:
    graded = (entry._replace(finding=item) for entry in accepted for item in regrade([entry.finding], config))
    return sorted(graded, key=lambda entry: (*entry.finding.span[:3], entry.finding.rule))

internal-error:
  summary: One of gitops-accel's own checks crashed.
  why: The other checks go on, but the run fails, because this one gave no answer. It is a bug to report.
  source: gitops_accel/pipeline/checking/engine.py

invalid-suppression:
  summary: A comment or an annotation that is meant to suppress a finding cannot.
  why: >-
    A suppression names known rules and gives a reason, so that the next reader can tell whether it still holds. One that
    does not suppresses nothing. Nor does one for a rule that the config lists under `noInlineSuppression`.
  source: docs/suppressions.md
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    owner: ml  # gitops-accel: ignore unknown-field
  fix: {"ignore unknown-field": "ignore unknown-field -- our deploy script reads it, and strips it"}

unused-suppression:
  summary: A suppression covers no finding of its rule.
  why: >-
    Either the fault is mended, and the suppression would hide its return, or it stands in the wrong place.
    It is reported only by a run that would have seen the finding, so never by the pre-commit hook.
  source: docs/suppressions.md
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}  # gitops-accel: ignore unknown-field -- it had an owner key
  fix: {"  # gitops-accel: ignore unknown-field -- it had an owner key": ""}

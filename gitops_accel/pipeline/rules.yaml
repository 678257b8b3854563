internal-error:
  summary: One of gitops-accel's own checks crashed.
  why: The other checks go on, but the run fails, because this one gave no answer. It is a bug to report.
  source: gitops_accel/pipeline/engine.py

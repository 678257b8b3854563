import json

from gitops_accel.live.components import ComponentState
from gitops_accel.live.verify import Verification
from gitops_accel.report.verify import verify_json


def test_text_from_a_cluster_cannot_drive_the_log_that_shows_the_json():
    reason = "pod failed: ##[error]no ##vso[task.complete]"
    printed = verify_json(Verification([], components=[ComponentState("nfd", "nfd", "not-ready", reason)]))
    assert "##" not in printed
    assert json.loads(printed)["components"][0]["reason"] == reason

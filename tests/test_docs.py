import re

import pytest

from gitops_accel.pipeline.registry import ACCELERATORS
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_support_table_has_every_accelerator():
    table = (ROOT / "docs/support.md").read_text(encoding="utf-8")
    assert [name for name in ACCELERATORS if f"[`{name}`]" not in table] == []

"""A repository with a Flux and an Argo CD cluster is clean, and each mistake in it is found at its line."""

import json
import os
import shutil

import pytest

from tests.e2e.programs import find_program
from tests.repository.mistakes import MISTAKES
from tests.support import FIXTURES, run, write


@pytest.fixture
def fleet(tmp_path):
    shutil.copytree(FIXTURES / "repository", tmp_path, dirs_exist_ok=True)
    return tmp_path


def validate(fleet, has_tools):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", os.path.dirname(find_program("kustomize")) if has_tools else "")
        result = run("validate", "--format", "json", cwd=fleet)
    assert result.code in (0, 1), result.err
    return json.loads(result.out)["findings"]


@pytest.mark.parametrize("has_tools", [True, False])
def test_it_is_clean(fleet, has_tools):
    assert validate(fleet, has_tools) == []


@pytest.mark.parametrize("mistake", MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gives_one_finding_at_its_line(fleet, mistake):
    text = (fleet / mistake.path).read_text()
    assert text.count(mistake.old) == 1
    write(fleet, {mistake.path: text.replace(mistake.old, mistake.new)})
    path = mistake.found_in or mistake.path
    text = (fleet / path).read_text()
    line = text.count("\n", 0, text.index(mistake.at or mistake.new)) + 1
    found = validate(fleet, mistake.needs_tools)
    places = [(f"{item['severity']}[{item['rule']}]", item["path"], item["line"]) for item in found]
    assert places == [(mistake.finding, path, line)]

"""Files as people save them, in any locale."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import FIXTURES, ROOT, run, write

SPEC = (FIXTURES / "specs" / "ewc.yaml").read_text(encoding="utf-8")
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
SAVED = {
    "crlf-bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "empty-documents": lambda text: f"---\n# café\n---\n{text}\n---\n".encode(),
}


def outcome(folder, save):
    texts = {
        "the spec.yaml": SPEC,
        "nodes.yaml": (FIXTURES / "plan" / "nodes.yaml").read_text(encoding="utf-8"),
        ".gitops-accel.yaml": "severity: {unknown-field: warning}\n",
        "é/a b.yaml": f"{MAP}dta: é\ndat: 1 # gitops-accel: ignore unknown-field -- café\n",
    }
    (folder / "é").mkdir(parents=True)
    for name, text in texts.items():
        (folder / name).write_bytes(save(text))
    report = json.loads(run("validate", "é", "--spec", "the spec.yaml", "--format", "json", cwd=folder).out)
    found = [(item["path"], item["severity"], item["column"], item["message"]) for item in report["findings"]]
    assert [item[:3] for item in found] == [("é/a b.yaml", "warning", 1)]
    return found, run("plan", "--nodes", "nodes.yaml", cwd=folder), run("plan", "--spec", "the spec.yaml", cwd=folder)


@pytest.mark.parametrize("form", SAVED)
def test_the_same_result(form, tmp_path):
    assert outcome(tmp_path / "saved", SAVED[form]) == outcome(tmp_path / "clean", str.encode)


def test_a_tree_checked_out_with_crlf(tmp_path):
    write(tmp_path, {"cluster.yaml": SPEC})
    assert run("generate", "cluster.yaml", "-o", "out", cwd=tmp_path).code == 0
    for path in filter(os.path.isfile, tmp_path.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert run("generate", "cluster.yaml", "-o", "out", "--check", cwd=tmp_path).code == 0


def test_an_ascii_locale(tmp_path):
    write(tmp_path, {"app/kustomization.yaml": "resources: [é.yaml]", "app/é.yaml": f"{MAP}dté: 1\n"})
    (tmp_path / os.fsdecode(b"\xe9.yaml")).write_text(f"{MAP}dta: 1\n".replace("name: a", "name: b"))
    locale = {"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "gitops_accel", "validate", ".", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | locale, capture_output=True)
    report = json.loads(done.stdout)
    assert [item["rule"] for item in report["findings"]] == ["unknown-field"] * 2
    assert report["findings"][0]["path"] == "app/é.yaml"

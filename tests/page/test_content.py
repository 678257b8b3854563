import json
import os
import subprocess
import sys

import pytest

from tests.cli.clusters import L4, spec, workload
from tests.page.pages import EVERYTHING, HOSTILE, LISTED, MIXED, having, hostile_inputs, page_of, text, tree_of
from tests.support import run, write


def figures(element):
    return {item.get("class"): item.get("value") for item in element.iter("data")}


def small_page(folder, workloads, pools=None):
    write(folder, {"cluster.yaml": spec(**pools or {"a": f"{L4}, nodes: 2"}), "apps.yaml": workloads})
    return tree_of(page_of("apps.yaml", "--spec", "cluster.yaml", cwd=folder))


@pytest.mark.parametrize("inputs", [MIXED, EVERYTHING, LISTED], ids=["mixed", "everything", "listed"])
def test_the_figures_are_those_of_the_json(inputs):
    page, report = tree_of(page_of(*inputs)), json.loads(run("plan", *inputs, "--format", "json").out)
    for card, pool in zip(having(page, "pool"), report["pools"], strict=True):
        assert text(card.find(".//h3")) == pool["name"]
        assert text(having(card, "nodes")[0]).split()[0] == str(pool["nodes"])
        assert len(having(card, "taint")) == len(pool["taints"])
        assert {f"{key}={value}" for key, value in pool["labels"].items()} <= set(map(text, card.iter("li")))
        shown = {text(row.find("tr/th")): figures(row) for row in card.iter("tbody")}
        for item in pool["resources"]:
            if (own := shown.get(item["resource"])) is None:
                assert "/" not in item["resource"]
                continue
            assert (own["each"], own["capacity"]) == (pool["allocatable"][item["resource"]], item["capacity"])
            assert (own.get("pinned", "0"), own.get("spread", "0")) == (item["pinned"], item["spread"])

    totals = {text(row[0]): figures(row) for row in having(page, "totals")[0].find("tbody")}
    for item in report["totals"]:
        if "/" in item["resource"] or item["demand"] != "0":
            own = totals.pop(item["resource"])
            assert [own.get(key) for key in ("capacity", "demand", "unplaced")] == [
                item[key] for key in ("capacity", "demand", "unplaced")
            ]
            assert ("by" in own) == item["exceeded"]
    assert totals == {}

    names = [pool["name"] for pool in report["pools"]]
    assert len(having(page, "matrix")[0].findall("tbody")) == len(report["workloads"]) == 8
    for number, item in enumerate(report["workloads"], 1):
        row, mark = page.find(f".//*[@id='w{number}']"), "" if item["exact"] else "~"
        assert text(row.find("tr/th/b")) == f"{item['namespace']}/{item['name']}"
        assert text(row.find("tr/td/small")) == f"{mark}{item['fit']} / {item['replicas']}"
        cells = dict(zip(names, row[0][2:], strict=True))
        assert {name: text(cell) for name, cell in cells.items() if cell.get("class") == "yes"} == {
            name: f"✓ {mark}{copies}" for name, copies in item["pools"].items()
        }
        lines = [text(line).split(": ", 1) for line in row.iter("li") if line.get("class") != "caveat"]
        reasons = {name: reason for pools, reason in lines for name in pools.split(", ")}
        assert reasons.keys() == item["refusals"].keys()
        assert all(reason in item["refusals"][name] for name, reason in reasons.items())


def test_the_page_leads_with_what_does_not_fit():
    page = tree_of(page_of(*MIXED))
    assert text(page.find(".//h1")) == "1 of 8 workloads fits no pool, and 1 only in part"
    assert [[text(line) for line in item.iter("p")] for item in page.find(".//*[@id='answer']")] == [
        [
            "Asks for 4 nvidia.com/gpu, 16 cpu, 128Gi memory.",
            "train: the pod does not tolerate dedicated=training:NoSchedule",
            "notebooks: has no nvidia.com/gpu, only nvidia.com/gpu.shared and 6 more pools",
        ],
        ["Room for 8 of 12 replicas, each with 1 nvidia.com/mig-3g.20gb.", "serving holds 8"],
        ["All workloads ask for 12, and the capacity is 8. They cannot all run at once."],
    ]
    assert [row.get("class") for row in having(page, "matrix")[0].findall("tbody")[:3]] == ["nowhere", "partly", "fits"]


@pytest.mark.parametrize(
    ("replicas", "headline"),
    [
        ([4], "The workload fits"),
        ([2, 2], "All 2 workloads fit"),
        ([3, 2], "All 2 workloads fit, but not all at once"),
        ([5, 5, 1], "2 of 3 workloads fit only in part"),
    ],
)
def test_the_headline(tmp_path, replicas, headline):
    page = small_page(tmp_path, "".join(workload(f"w{at}", count) for at, count in enumerate(replicas)))
    assert text(page.find(".//h1")) == headline


def test_a_cell_names_the_main_obstacle(tmp_path):
    sharing = "{replicas: 2, failRequestsGreaterThanOne: true}"
    pools = {
        "none": "nodes: 1, labels: {team: a}",
        "small": "accelerator: nvidia, model: NVIDIA-L4, devices: 1, nodes: 1, labels: {team: a}",
        "shared": f"{L4}, nodes: 1, labels: {{team: a}}, timeSlicing: {sharing}",
        "other": f"{L4}, nodes: 1, labels: {{team: b}}",
        "tainted": f"{L4}, nodes: 1, labels: {{team: a}}, taints: ['a=b:NoSchedule']",
    }
    page = small_page(tmp_path, workload("w", limits={"nvidia.com/gpu": 2}, nodeSelector={"team": "a"}), pools)
    assert [text(cell) for cell in having(page, "no")] == ["✕ lacks", "✕ size", "✕ rule", "✕ label", "✕ taint"]


def test_an_estimated_excess_is_marked(tmp_path):
    page = small_page(tmp_path, workload("w", 6), {"a": f"{L4}, nodes: 1", "b": f"{L4}, nodes: 1"})
    assert [text(item) for item in having(page, "pool")[0].find(".//tbody")] == ["nvidia.com/gpu 2 ~3 / 2", "▲ ~1 over"]


def test_without_workloads_only_the_pools_are_shown():
    page = tree_of(page_of(*MIXED[1:]))
    assert text(page.find(".//h1")) == "8 pools, and no workloads to place"
    assert [section.get("id") for section in page.iter("section")] == ["pools"]


def test_users_text_stays_text(tmp_path):
    source = page_of(*hostile_inputs(tmp_path))
    page = tree_of(source)
    assert source.isascii() and "\x1b" not in source
    assert [len(list(page.iter(tag))) for tag in ("img", "script", "style")] == [0, 1, 1]
    assert (
        text(page.find(".//h3")) == text(having(page, "model")[0]) == having(page, "yes")[0].get("data-pool") == HOSTILE
    )
    assert text(page.find(".//*[@id='w2']/tr/th/b")) == "\ufffdé\ufffd"


def test_the_bytes_do_not_depend_on_the_process():
    command = [sys.executable, "-m", "gitops_accel", "plan", *map(str, LISTED), "--format", "html"]
    settings = os.environ | {"PYTHONHASHSEED": "1", "PYTHONIOENCODING": "ascii"}
    assert subprocess.run(command, env=settings, capture_output=True, text=True).stdout == page_of(*LISTED)


def test_a_broken_file_is_on_the_page_and_on_stderr(tmp_path):
    write(tmp_path, {"cluster.yaml": spec(a=f"{L4}, nodes: 1"), "a/good.yaml": workload("w"), "a/bad.yaml": "a: [\n"})
    result = run("plan", "a", "--spec", "cluster.yaml", "--format", "html", cwd=tmp_path)
    page = tree_of(result.out)
    assert result.code == 1 and "a/bad.yaml" in result.err
    assert "a/bad.yaml" in text(having(page, "finding")[0])
    assert text(page.find(".//h1")) == "The workload fits; some input could not be read"


def test_a_broken_spec_gives_no_page(tmp_path):
    write(tmp_path, {"cluster.yaml": spec(a="nodes: many")})
    result = run("plan", "--spec", "cluster.yaml", "--format", "html", cwd=tmp_path)
    assert (result.code, result.out) == (1, "") and "cluster.yaml:5" in result.err

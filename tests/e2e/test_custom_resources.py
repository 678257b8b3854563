"""Our verdict on changed custom resources and CRDs against the real server's. MUTANTS sets how many of each seed."""

import copy
import json
import os
import random
import time

import pytest

from tests.e2e.control_plane import ControlPlane
from tests.support import ROOT, findings, load

DATA = ROOT / "tests" / "rules" / "custom"
MUTANTS = int(os.environ.get("MUTANTS", "40"))
VALUES = [None, "", "x", "Not Valid!", "a" * 300, "5", 0, -1, 3, 99, 2**31, 1.25, True, [], ["x"], [None], {}, {"x": 1}]


def paths(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from paths(child, (*path, key))


def mutate(seed, chance):
    changed = copy.deepcopy(seed)
    *way, key = path = chance.choice([path for path in paths(seed) if path[0] not in ("apiVersion", "kind")])
    parent = changed
    for step in way:
        parent = parent[step]
    value, roll = parent[key], chance.random()
    if roll < 0.15:
        del parent[key]
        return changed, f"{path} removed"
    if roll < 0.25:
        if isinstance(parent, list):
            parent.append(value)
        else:
            parent[f"{key}x"] = parent.pop(key)
        return changed, f"{path} repeated or renamed"
    if roll < 0.6 and isinstance(value, str) and value:
        at = chance.randrange(len(value))
        parent[key] = value[:at] + chance.choice(["", "0", "9", "Z", "-", ".", " ", "\n"]) + value[at + 1 :]
    else:
        parent[key] = chance.choice(VALUES)
    return changed, f"{path} = {parent[key]!r:.60}"


@pytest.fixture(scope="module")
def crds(upstream):
    return [DATA / "widget-crd.yaml", *upstream.glob("flux/*-crd.yaml"), *upstream.glob("kueue/*-crd.yaml")]


@pytest.fixture(scope="module")
def client(crds):
    with ControlPlane("1.34") as plane:
        for crd in (load(path)[0] for path in crds):
            crd["spec"].pop("conversion", None)
            plane.client.create(crd)
        time.sleep(2)
        yield plane.client


def disagreements(mutants, replies, folder, flags=()):
    """What we refuse and the server accepts, and the reverse."""
    text = "".join(f"{json.dumps(mutant)}\n---\n" for mutant, _ in mutants)
    errors = {}
    for found in findings(folder, text, "--kube-version", "1.34", *flags):
        # This server has the CRDs alone, without Flux to read a patch or Kueue's webhook.
        if found["severity"] == "error" and not found["rule"].startswith(("yaml-syntax", "kueue-")):
            errors[found["line"] // 2] = found["message"]
    verdicts = list(enumerate(zip(mutants, replies, strict=True)))
    alarms = [f"{change}: {errors[n]}" for n, ((_, change), reply) in verdicts if reply.ok and n in errors]
    misses = [f"{change}: {reply.message}" for n, ((_, change), reply) in verdicts if not reply.ok and n not in errors]
    refused = sum(not reply.ok for reply in replies)
    print(f"{len(mutants)} mutants, {refused} refused, {len(misses)} missed", *alarms, *misses, sep="\n")
    return alarms, len(misses) / refused


def test_custom_resources_get_the_servers_verdict(client, crds, tmp_path):
    chance, seeds = random.Random(1), load(DATA / "valid.yaml")
    for seed in seeds:
        client.dry_run(seed).expect_ok()
    mutants = [mutate(seed, chance) for seed in seeds for _ in range(MUTANTS)]
    replies = [client.dry_run(mutant) for mutant, _ in mutants]
    alarms, missed = disagreements(mutants, replies, tmp_path, [flag for path in crds for flag in ("--crds", path)])
    assert alarms == []
    assert missed <= 0.02


def test_crds_draw_no_false_alarm_and_most_mistakes_are_caught(client, tmp_path):
    chance, seed = random.Random(1), load(DATA / "widget-crd.yaml")[0]
    seed["metadata"]["name"], seed["spec"]["group"] = "widgets.example.org", "example.org"
    mutants = [mutate(seed, chance) for _ in range(MUTANTS)]
    alarms, missed = disagreements(mutants, [client.dry_run(mutant) for mutant, _ in mutants], tmp_path)
    assert alarms == []
    assert missed <= 0.2

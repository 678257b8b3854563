"""A seeded slice of benchmarks/injection.py, what it has found, and proof that its comparison sees faults."""

from random import Random

import pytest

from tests.injection.comparing import Comparison
from tests.injection.places import places, sites
from tests.injection.sweep import attempt, awkward_texts, harmless_tree, sweep


def test_every_place_in_the_schema_has_an_example():
    missing = places().keys() - {site.place for site in sites()}
    assert [place for place in missing if ".patches[].metadata.name" not in place] == []


def test_a_slice_of_the_sweep(tmp_path):
    random = Random(0)
    trials = [(site, random.sample(awkward_texts(site.text), 2)) for site in random.sample(sites(), 10)]
    counts, _, faults = sweep(trials, tmp_path, every_tool=False)
    assert faults == []
    assert counts["refused"] and counts["taken"]


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ("name", "lab\n"),
        ("accelerators.amd.patches[].kind", "-Deployment"),
        ("accelerators.amd.patches[].apiVersion", "apps\n```\n/v1"),
        ("accelerators.custom.plugins.*.env{}", "a\x85b"),
        ("accelerators.graphcore-c600.mounts[].hostPath", "/${HOME}"),
        ("accelerators.graphcore-c600.mounts[].hostPath", "/a/../b"),
        ("delivery.repoURL", "https://example.com/${NAME}.git"),
    ],
)
def test_it_is_refused_in_place(tmp_path, place, text):
    site = next(site for site in sites() if site.place == place)
    assert harmless_tree(site, "argocd", tmp_path)
    assert attempt(site, "argocd", text, tmp_path) == (False, [])


def test_a_charts_name_cannot_end_the_readmes_code(tmp_path):
    site = next(site for site in sites() if site.place.endswith("ipu-pod.values.*") and site.text == "fzq")
    assert attempt(site, "helm", "a`id`", tmp_path) == (False, [])


@pytest.mark.parametrize(
    ("path", "form", "text"),
    [
        ("a.yaml", "a: %s\n", "b\nc: d"),
        ("a.yaml", "a: %s\n", "yes"),
        ("a.yaml", "# %s\na: b\n", "b\nc: d"),
        ("a.yaml", "data: |\n  a: %s\n", "[b]"),
        ("a.sh", 'kubectl get "%s"\n', "$(touch MARK)"),
        ("a.sh", "kubectl get '%s'\n", "--all"),
        ("README.md", "Run:\n\n    kubectl get %s\n", "a;id"),
        ("README.md", "See `%s`.\n", "a`b"),
        ("images.txt", "%s\n", "a\nb"),
    ],
)
def test_the_comparison_sees_spliced_text(path, form, text):
    assert list(Comparison("zq", text).trees({path: form % "zq"}, {path: form % text})) != []
    assert list(Comparison("zq", "other").trees({path: form % "zq"}, {path: form % "other"})) == []

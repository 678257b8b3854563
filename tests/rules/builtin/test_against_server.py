"""Our verdicts beside those of a real kube-apiserver."""

import copy
from pathlib import Path

import pytest

from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field, FixedOrigin
from gitops_accel.rules.builtin.apis import apis_by_kind, find_api, kinds_listed
from gitops_accel.rules.builtin.decoding import misfits
from gitops_accel.rules.builtin.shapes import Struct, schemas_for
from tests.differential.verdicts import our_errors
from tests.support import load

VERSION = Version(1, 34)
OBJECTS = load(Path(__file__).with_name("accepted.yaml"))
ABSENT = object()
PROBES = {
    "string": [1, True, {}],
    "boolean": ["true", 1],
    "int32": ["1", 1.5, 2**31, True],
    "int64": ["1", 2**63],
    "int-or-string": [1.5, 2**31, True, []],
    "quantity": ["", "1GB", "1 Gi", " 1Gi ", "1e3", "1K", 0.5, True, {}, ".", "Gi"],
    "bytes": ["YQ", "YQ=\n=", "Y Q==", "", "a-_a", "Y===", [1], [256], 1234],
    "time": ["", "2024-01-01", "2023-02-29T00:00:00Z", "2024-01-01T00:00:00.5+01:00", "2024-01-01t00:00:00z", 1],
    "list": [{}, "a"],
    "map": [[], "a"],
    "struct": [[], "a"],
}


def shape_of(obj):
    return schemas_for(VERSION).named(find_api(obj["apiVersion"], obj["kind"], VERSION).type_name)


def places(value, shape, path=()):
    yield path, value, shape
    if shape.form in ("struct", "map", "list"):
        for key, child in enumerate(value) if shape.form == "list" else value.items():
            yield from places(child, shape.item or shape.fields[key], (*path, key))


def changed(obj, path, value):
    obj = copy.deepcopy(obj)
    parent = Field(obj, FixedOrigin(None)).follow(path[:-1]).value
    if value is ABSENT:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return obj


@pytest.fixture
def server(control_plane):
    return control_plane


def test_the_objects_are_accepted(server):
    assert [reply.message for obj in OBJECTS if not (reply := server().client.dry_run(obj)).ok] == []
    assert [found for obj in OBJECTS for found in misfits(obj, shape_of(obj))] == []


@pytest.mark.parametrize("nothing", [ABSENT, None], ids=["absent", "null"])
def test_a_field_is_required_only_if_the_server_needs_it(server, nothing):
    claimed = {}
    for minor in range(25, 38):
        schemas = schemas_for(Version(1, minor))
        for name in schemas.names:
            claimed.setdefault(name, set()).update(schemas.definition(name).get("required", ()))
    accepted, tried = set(), {}
    for obj in OBJECTS:
        for path, value, shape in places(obj, shape_of(obj)):
            for key in claimed[shape.name] & value.keys() if isinstance(shape, Struct) else ():
                mutant = changed(obj, (*path, key), nothing)
                if path[:1] == ("status",):
                    assert server().client.dry_run(mutant).ok and not misfits(mutant, shape_of(obj))
                else:
                    tried[shape.name, key] = mutant
                    if server().client.dry_run(mutant).ok:
                        accepted.add((shape.name, key))
    assert len(tried) > 200

    enforced = {
        (name, key)
        for name, key in tried
        for minor in range(25, 38)
        if key in getattr(schemas_for(Version(1, minor)).named(name), "required", ())
    }
    assert not accepted & enforced, f"not needed: {sorted(accepted & enforced)}"
    # What is needed only sometimes is left to the validation tables.
    needed = [field for field in sorted(tried.keys() - accepted - enforced) if not our_errors(tried[field])]
    assert not needed


def test_values_decode_as_on_the_server(server):
    disagreements, seen = [], set()
    for obj in OBJECTS:
        for path, _, shape in places(obj, shape_of(obj)):
            if len(path) < 2 or (obj["kind"], path[0], shape.form) in seen:
                continue
            seen.add((obj["kind"], path[0], shape.form))
            for probe in (*PROBES.get(shape.form, ()), None, *([{"bogus": None}] if shape.form == "struct" else [])):
                mutant = changed(obj, path, probe)
                try:
                    reply = server().client.dry_run(mutant)
                except ConnectionError:  # The server hangs up on an Indexed CronJob without completions.
                    continue
                ours = any(found.fault != "missing" for found in misfits(mutant, shape_of(obj)))
                if ours != (reply.status == 400):
                    disagreements.append((obj["kind"], path, probe, reply.message[:200]))
    assert len(seen) > 100
    assert disagreements == []


@pytest.mark.parametrize("version", ["1.22", "1.24", "1.34"])
def test_the_table_matches_discovery(server, version):
    client = server(version).client
    # Other tests install CRDs on this server. Its own groups are those that it registers as it starts.
    at_start = "kube-aggregator.kubernetes.io/automanaged=onstart"
    own = [item["spec"] for item in client.list("apiregistration.k8s.io/v1", "APIService", labelSelector=at_start)]
    names = ["apiregistration.k8s.io/v1", *(f"{spec['group']}/{spec['version']}" for spec in own if spec.get("group"))]
    paths = {"v1": "/api/v1"} | {name: f"/apis/{name}" for name in names}
    served = {
        (api_version, resource["kind"], resource["namespaced"])
        for api_version, path in paths.items()
        for resource in client.request("GET", path).body["resources"]
        if "/" not in resource["name"]
    }
    assert served == {
        (api.api_version, kind, kind not in kinds_listed("clusterScoped"))
        for kind, apis in apis_by_kind().items()
        for api in apis
        if api.exists_in(Version.of(version)) and not api.off
    }

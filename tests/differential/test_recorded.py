"""The recorded sample of benchmarks/api_differential.py, and the parts that its figures rest on."""

from collections import Counter

from tests.differential import recording
from tests.differential.mutator import Mutator
from tests.differential.sites import load_seeds
from tests.differential.verdicts import ACCEPTED, DECODING, VALIDATION, Server, our_errors
from tests.e2e.control_plane import ControlPlane


def test_our_verdict_is_the_recorded_one():
    rows = list(recording.read())
    disagreements = []
    for line, obj, outcome in rows:
        errors = our_errors(obj)
        if bool(errors) != (outcome in (DECODING, VALIDATION)) or "internal-error" in dict(errors):
            disagreements.append(f"recorded.jsonl:{line}: the server: {outcome or ACCEPTED}; ours: {errors}")
    assert not disagreements, "\n".join(disagreements)
    counts = Counter(outcome for _, _, outcome in rows)
    assert counts[VALIDATION] >= 100 and counts[ACCEPTED] >= 100 and counts[DECODING] >= 10


def test_the_real_server_gives_the_recorded_verdicts():
    with ControlPlane() as plane:
        server = Server(plane.client)
        for line, obj, outcome in sorted(recording.read(), key=lambda row: row[2] is not None):
            answer = server.answer(obj)
            assert answer.outcome == (outcome or ACCEPTED), (line, answer)


def test_the_same_number_gives_the_same_mutants():
    seeds = load_seeds("everyday")
    first, again, other = ([item.change for item in Mutator(seeds, number).mutants(50)] for number in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == 50


def test_a_recording_gives_back_each_mutant(tmp_path):
    seeds = load_seeds("everyday")
    mutants = list(Mutator(seeds, 1).mutants(500))
    recording.write(seeds, [(mutant, ACCEPTED) for mutant in mutants], tmp_path / "sample")
    replayed = [repr(obj) for _, obj, outcome in recording.read(tmp_path / "sample") if outcome]
    assert sorted(replayed) == sorted(repr(mutant.obj) for mutant in mutants)

import itertools

from gitops_accel.cluster.names import label_value_problem
from gitops_accel.hardware.nvidia import card_names, find_card

# The memory slots at which `nvidia-smi mig -lgipp` lets each profile start.
STARTS = {"1g.10gb": range(7), "1g.20gb": (0, 2, 4, 6), "2g.20gb": (0, 2, 4), "3g.40gb": (0, 4), "4g.40gb": (0,)}


def test_products_are_label_values_and_profiles_name_their_compute_slices():
    for name in card_names():
        assert label_value_problem(name) is None
        assert all(int(profile[0]) == size.compute for profile, size in find_card(name).mig_profiles.items())


def test_memory_says_whether_it_is_confirmed():
    cards = [find_card(name) for name in ("Tesla-T4", "NVIDIA-A30", "NVIDIA-A40")]
    assert [(card.memory_mib, card.memory_confirmed) for card in cards] == [
        (15360, True),
        (24576, False),
        (None, False),
    ]
    assert find_card("T4") is None


def test_the_two_sums_agree_with_placing_each_instance():
    card = find_card("NVIDIA-A100-SXM4-80GB")

    def can_place(instances, taken):
        if not instances:
            return True
        width = card.mig_profiles[instances[0]].memory
        spots = (set(range(start, start + width)) for start in STARTS[instances[0]])
        return any(not spot & taken and can_place(instances[1:], taken | spot) for spot in spots)

    for count in range(1, 8):
        for mix in itertools.combinations_with_replacement(reversed(STARTS), count):
            compute, memory = map(sum, zip(*(card.mig_profiles[profile] for profile in mix), strict=True))
            if compute <= card.mig_slices.compute:
                assert can_place(mix, set()) == (memory <= card.mig_slices.memory), mix

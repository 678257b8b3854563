from functools import cache
from itertools import product

from gitops_accel.core.wording import edit_distance


@cache
def by_definition(first, second):
    if not first or not second:
        return len(first + second)
    costs = [by_definition(first[1:], second) + 1, by_definition(first, second[1:]) + 1]
    costs.append(by_definition(first[1:], second[1:]) + (first[0] != second[0]))
    if len(first) > 1 and first[:2] == second[1::-1]:
        costs.append(by_definition(first[2:], second[2:]) + 1)
    return min(costs)


def test_the_short_cuts_change_no_distance():
    words = ["".join(letters) for length in range(5) for letters in product("abc", repeat=length)] + ["de", "adeb"]
    for first, second, most in product(words, words, (1, 2)):
        assert edit_distance(first, second, most) == min(by_definition(first, second), most + 1), (first, second)

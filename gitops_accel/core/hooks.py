"""What an accelerator or an addon can tell the fit decision."""

from typing import NamedTuple

from gitops_accel.core.field import Field, Span


class Refusal(NamedTuple):
    """Why a pool does not run a pod."""

    # The rule and the message of the finding, if this turns out to be the pod's nearest miss.
    rule: str
    message: str
    at: Field | Span
    # The pool's line in the finding, such as "has 15 shares per GPU, and the pod asks for 20".
    reason: str
    # The smallest change that lifts it, such as "request at most 15".
    fix: str
    # How far the pool is from what the pod means: 1 for a slip, 2 for a setting, 4 and more for another intent.
    distance: int = 2
    # False where it rests on something unconfirmed. The pool then still counts as taking the pod.
    certain: bool = True


class Cap(NamedTuple):
    """A limit on the copies that a pool holds, beyond what its allocatable resources say."""

    per_node: int | None = None
    in_all: int | None = None
    # Pools that give the same name here have `in_all` between them.
    shared_as: str | None = None


class Exemption(NamedTuple):
    """A resource that the pod's scheduler does not look for on nodes."""

    resource: str
    # Who decides instead, such as "the extender at hami-scheduler".
    decider: str

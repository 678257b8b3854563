"""Git's processes, which run beside our own work. The hook has no time to import `subprocess`."""

import os
from collections.abc import Callable

# What a pipe holds on any system before a write blocks.
MOST_INPUT_BYTES = 4096
GIT = ("git", "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
# A partial clone would fetch a missing object. A Git too old for the first setting obeys the second.
OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
# These compare the content of files, which passes it through the filters of `.gitattributes`.
_FILTERING = ("diff", "diff-files", "diff-index", "status")


def start_git(folder: str, *arguments: str, given: bytes = b"") -> Callable[[], bytes | None]:
    """Call the result once. It waits for the output, which is None where Git is missing or fails."""
    if not hasattr(os, "posix_spawnp"):
        return lambda: None
    # A hook's GIT_DIR would make `folder` the root of the work tree.
    environment = {key: value for key, value in os.environb.items() if key not in (b"GIT_DIR", b"GIT_INDEX_FILE")}
    settings = OFFLINE | (_without_filters(folder) if arguments[0] in _FILTERING else {})
    environment |= {os.fsencode(key): os.fsencode(value) for key, value in settings.items()}
    command = [*GIT, "-C", folder, *arguments]
    (its_input, our_input), (our_output, its_output) = os.pipe(), os.pipe()
    streams = [
        (os.POSIX_SPAWN_DUP2, its_input, 0),
        (os.POSIX_SPAWN_DUP2, its_output, 1),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
    ]
    try:
        os.write(our_input, given)
        process = os.posix_spawnp("git", command, environment, file_actions=streams)
    except (OSError, ValueError):
        os.close(our_output)
        return lambda: None
    finally:
        for descriptor in (its_input, our_input, its_output):
            os.close(descriptor)

    def output() -> bytes | None:
        with open(our_output, "rb") as pipe:
            data = pipe.read()
        return None if os.waitpid(process, 0)[1] else data

    return output


def _without_filters(root: str) -> dict[str, str]:
    """Variables, because `-c` cannot name a key with `=` in it."""
    if not _may_define_filters(os.path.join(root, ".git")):
        return {}
    listing = start_git(root, "config", "-z", "--name-only", "--get-regexp", r"^filter\.")() or b""
    keys, taken = os.fsdecode(listing).split("\0")[:-1], os.environ.get("GIT_CONFIG_COUNT", "")
    first = int(taken) if taken.isdecimal() else 0
    variables = {"GIT_CONFIG_COUNT": str(first + len(keys))}
    for number, key in enumerate(keys, first):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": ""}
    return variables


def _may_define_filters(store: str) -> bool:
    """It saves most repositories a process."""
    try:
        with open(os.path.join(store, "config"), "rb") as file:
            text = file.read().lower()
    except OSError:
        return True
    is_shared = os.path.lexists(os.path.join(store, "commondir"))
    return is_shared or any(word in text for word in (b"filter", b"include", b"worktreeconfig"))

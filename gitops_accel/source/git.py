"""Git's processes, which run beside our own work. The hook has no time to import `subprocess`."""

import os
from collections.abc import Callable

# What a pipe holds on any system before a write blocks.
MOST_INPUT_BYTES = 4096


def start_git(folder: str, *arguments: str, given: bytes = b"") -> Callable[[], bytes | None]:
    """Call the result once. It waits for the output, which is None where Git is missing or fails."""
    if not hasattr(os, "posix_spawnp"):
        return lambda: None
    # A hook's GIT_DIR would make `folder` the root of the work tree.
    environment = {key: value for key, value in os.environb.items() if key not in (b"GIT_DIR", b"GIT_INDEX_FILE")}
    command = ["git", "-C", folder, "-c", "core.fsmonitor=false", *arguments]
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

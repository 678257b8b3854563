"""The names that gitops-accel itself coins."""

import re
import zlib

# Marks a file as a spec, and gives its format.
MARKER = "gitopsAccel"
POOL_LABEL = "gitops-accel/pool"
IGNORE_ANNOTATION = "gitops-accel/ignore"
# Marks a file as a baseline, and gives its format.
BASELINE_KEY = "gitopsAccelBaseline"
# Follows a spec's path, in those of the files that it would generate.
GENERATED_MARK = " (generated)"
# Starts each file that a staged removal holds back.
LEAVING_MARK = "# Has left the spec; a later `gitops-accel generate --staged` removes it.\n"


def mentions_suppression(text: str) -> bool:
    return "gitops-accel:" in text or "gitops-accel ignore" in text or IGNORE_ANNOTATION in text


def bounded_name(text: str, most: int = 63) -> str:
    """`text` as a DNS label of at most `most` characters. A shortened one ends in a checksum, to stay unique."""
    name = re.sub(r"[^a-z0-9]", "-", text.lower()).strip("-")
    if len(name) <= most:
        return name
    return f"{name[: most - 9].rstrip('-')}-{zlib.crc32(text.encode()):08x}"

"""Whether two outputs differ in nothing but one text, as YAML, Markdown and bash read them."""

import os
import re
import shutil
import subprocess
import tempfile
from functools import lru_cache

from gitops_accel.source.parser import parse

# With nothing on PATH, every program that a script starts is recorded, and none runs.
_STAND_INS = r"""
PATH=$PWD/none VALUES_FROM=/values
exec 3>&1 >/dev/null
command_not_found_handle() {
  local IFS=$'\1'
  printf '%s\0' "$*" >&3
  case $1 in mktemp | dirname) echo . ;; date) echo 0 ;; esac
}
[() { test "$1" = -r || builtin [ "$@"; }
"""
_is_tame = re.compile(r"[\w./=,!-]*", re.ASCII).fullmatch
_CODE = re.compile(r"(?ms)^```sh\n(.*?)^```$|^    ([^\n]*)$|`((?:kubectl|helm|flux|argocd) [^`]*)`")


@lru_cache(maxsize=256)
def commands_run(script, restricted=False):
    """The words of each program that bash starts. Restricted, it writes no file and runs none by its path."""
    with tempfile.TemporaryDirectory() as folder:
        os.makedirs(os.path.join(folder, "plugins/post-render"))
        text = _STAND_INS + "set -r\n" * restricted + script
        done = subprocess.run([shutil.which("bash")], input=text.encode(), cwd=folder, env={}, capture_output=True)
    calls = sorted(call.split("\1") for call in done.stdout.decode().split("\0")[:-1])
    return calls if restricted else [*calls, ["exit", str(done.returncode)]]


class Comparison:
    """Its methods yield what differs, beyond `harmless` having become `awkward`."""

    def __init__(self, harmless, awkward):
        self.harmless, self.awkward = harmless, awkward

    def trees(self, old, new):
        for path in new:
            if not all(re.fullmatch(r"\w[\w.+-]*", part, re.ASCII) for part in path.split("/")):
                yield f"a file is called {path!r}"
        if len(old) != len(new):
            yield f"the files differ: {sorted(old.keys() ^ new.keys())}"
            return
        for was, now in self._pairs(list(old), list(new)):
            if old[was] != new[now]:
                yield from (f"{now}: {fault}" for fault in self._files(was, old[was], new[now]))

    def _files(self, path, old, new):
        if path.endswith(".sh"):
            yield from self.commands(commands_run(old), commands_run(new))
        elif path.endswith((".md", ".txt")):
            marks = r"[\n\r`|<]" if path.endswith(".md") else r"\s"
            if re.findall(marks, _CODE.sub("", old)) != re.findall(marks, _CODE.sub("", new)):
                yield "its lines or marks differ"
            was, now = ("\n".join(map("".join, _CODE.findall(text))) for text in (old, new))
            if was != now:
                yield from self.commands(commands_run(was, True), commands_run(now, True))
        elif (parsed := parse(new)).failure:
            yield "it is not YAML"
        else:
            yield from self.values(parse(old).documents, parsed.documents)

    def commands(self, old, new):
        yield from self.values(old, new)
        was, now = (sum(word.startswith("-") for words in calls for word in words) for calls in (old, new))
        if was != now:
            yield "a word has become an option"

    def values(self, old, new):
        if old == new and type(old) is type(new):
            return
        if type(old) is not type(new) or (isinstance(old, dict | list) and len(old) != len(new)):
            yield f"{old!r:.200} became {new!r:.200}"
        elif isinstance(old, dict):
            for was, now in self._pairs(list(old), list(new)):
                yield from self.values(was, now)
                yield from self.values(old[was], new[now])
        elif isinstance(old, list):
            for was, now in self._pairs(old, new):
                yield from self.values(was, now)
        elif isinstance(old, str):
            inner = parse(old).documents
            if inner and isinstance(inner[0], dict | list):
                yield from self.values(inner, parse(new).documents)
            elif new != old.replace(self.harmless, self.awkward) and not self._is_derived(old, new):
                yield f"{old!r:.200} became {new!r:.200}"

    def _is_derived(self, old, new):
        """Such as a digest, a name that is made from the text, or an image that is given the default tag."""
        if old == self.harmless:
            return ":" in old and re.fullmatch(rf"{re.escape(self.awkward)}:[\w.-]+", new) is not None
        return _is_tame(_change(old, new))

    def _pairs(self, old, new):
        """Another text may sort elsewhere."""
        rest, unmatched = list(new), []
        for item in old:
            twin = next((other for other in rest if other == item), None)
            if twin is None:
                unmatched.append(item)
            else:
                rest.remove(twin)
        for item in unmatched:
            twin = min(rest, key=lambda other: len(self._words(item) ^ self._words(other)))
            rest.remove(twin)
            yield item, twin
        yield from ((item, item) for item in old if item not in unmatched)

    def _words(self, value):
        return set(re.findall(r"\w+", repr(value).replace(self.harmless, self.awkward)))


def _shared(old, new):
    return next(
        (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was != now), min(len(old), len(new))
    )


def _change(old, new):
    """What `new` has between the start and the end that it shares with `old`."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    return new[start : len(new) - end]

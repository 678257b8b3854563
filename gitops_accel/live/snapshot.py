"""What the cluster shows. Each list is fetched once, when it is first needed."""

from gitops_accel.core.component import Manifest
from gitops_accel.core.field import Field, Origin
from gitops_accel.core.finding import Unchecked
from gitops_accel.live.api import Api, Refusal

FORBIDDEN = "this user may not list these"
_LONGEST_QUOTE = 400


def name_of(item: Field) -> str:
    return item["metadata"]["name"].text or ""


def namespace_of(item: Field) -> str:
    return item["metadata"]["namespace"].text or ""


def labels_of(item: Field) -> dict[str, str]:
    return item["metadata"]["labels"].strings


def owners_of(item: Field) -> set[tuple[str | None, str | None]]:
    return {(owner["kind"].text, owner["name"].text) for owner in item["metadata"]["ownerReferences"].elements()}


def title_of(item: Field) -> str:
    return f"{item['kind'].text} {'/'.join(filter(None, (namespace_of(item), name_of(item))))}"


def condition(item: Field, name: str) -> Field:
    found = (entry for entry in item["status"]["conditions"].elements() if entry["type"].text == name)
    return next(found, item.derive(None))


def quoted(state: Field) -> str:
    """The reason and the message of a condition, an event or a container's state, on one line."""
    text = " ".join(": ".join(filter(None, (state["reason"].text, state["message"].text))).split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE // 2]} … {text[-_LONGEST_QUOTE // 2 :]}"


class Snapshot:
    def __init__(self, api: Api, origin: Origin) -> None:
        self.api, self.origin = api, origin
        self.unchecked: list[Unchecked] = []
        self.has_read = False
        self._lists: dict[tuple[str, ...], dict[tuple[str, str], Field] | None] = {}
        self._warnings: dict[str, dict[str | None, str]] = {}
        self._unserved: set[tuple[str, str]] = set()

    def wrap(self, item: Manifest) -> Field:
        return Field(item, self.origin)

    def all(self, api_version: str, kind: str, namespace: str = "", **query: str) -> list[Field] | None:
        """None where they cannot be read. A kind that is not served has no objects."""
        found = self._index(api_version, kind, namespace, query)
        return None if found is None else list(found.values())

    def counterpart(self, wanted: Field) -> Field | None:
        """The live object of this kind and name: an empty field if there is none, and None if that is unknown."""
        namespace = namespace_of(wanted)
        found = self._index(wanted["apiVersion"].value, wanted["kind"].value, namespace, {})
        return None if found is None else found.get((namespace, name_of(wanted)), wanted.derive(None))

    def lacks_kind(self, wanted: Field) -> bool:
        return (wanted["apiVersion"].value, wanted["kind"].value) in self._unserved

    def last_warning(self, item: Field) -> str:
        """What the newest warning event says of an object."""
        namespace = namespace_of(item)
        if namespace not in self._warnings:
            events = self.all("v1", "Event", namespace, fieldSelector="type=Warning") or []
            events.sort(key=lambda event: event["lastTimestamp"].text or event["eventTime"].text or "")
            self._warnings[namespace] = {event["involvedObject"]["uid"].text: quoted(event) for event in events}
        return self._warnings[namespace].get(item["metadata"]["uid"].text, "")

    def _index(
        self, api_version: str, kind: str, namespace: str, query: dict[str, str]
    ) -> dict[tuple[str, str], Field] | None:
        key = (api_version, kind, namespace, *query.values())
        if key not in self._lists:
            try:
                path = self.api.collection(api_version, kind, namespace)
                items = self.api.items(path, query) if path else []
            except Refusal as refusal:
                what = f"{kind} in {namespace}" if namespace else kind
                why = FORBIDDEN if refusal.status == 403 else f"the server said: {refusal}"
                self.unchecked.append(Unchecked(what, why))
                self._lists[key] = None
                return None
            if path:
                self.has_read = True
            else:
                self._unserved.add((api_version, kind))
            fields = (self.wrap({"apiVersion": api_version, "kind": kind} | item) for item in items)
            self._lists[key] = {(namespace_of(item), name_of(item)): item for item in fields}
        return self._lists[key]

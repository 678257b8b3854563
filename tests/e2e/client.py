"""A keep-alive client for a test API server. It sends objects exactly as given, malformed ones too."""

import http.client
import json
import ssl
from typing import NamedTuple
from urllib.parse import quote, urlencode


class UnknownKind(Exception):
    pass


class Reply(NamedTuple):
    status: int
    body: dict
    warnings: list

    @property
    def ok(self):
        return self.status < 300

    @property
    def message(self):
        return self.body.get("message", "")

    def expect_ok(self):
        if not self.ok:
            raise RuntimeError(f"the API server answered {self.status}: {self.message}")
        return self.body


class Client:
    """One connection: give each thread its own client."""

    def __init__(self, port, certificate, token):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(certificate)
        self._connection = http.client.HTTPSConnection("127.0.0.1", port, context=context, timeout=90)
        self._token = token
        self._resources = {}

    def close(self):
        self._connection.close()

    def request(self, method, path, body=None, content_type="application/json", **query):
        target = f"{path}?{urlencode(query)}" if query else path
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body, default=str).encode()
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": content_type}
        try:
            return self._exchange(method, target, payload, headers)
        except (ConnectionError, ssl.SSLEOFError):  # the server closes idle connections
            return self._exchange(method, target, payload, headers)

    def _exchange(self, method, target, payload, headers):
        try:
            self._connection.request(method, target, payload, headers)
            response = self._connection.getresponse()
            text = response.read().decode(errors="replace")
        except (OSError, http.client.HTTPException):
            self.close()
            raise
        is_json = response.headers.get_content_type() == "application/json"
        body = json.loads(text) if is_json else {"message": text}
        return Reply(response.status, body, response.headers.get_all("Warning", []))

    def url(self, api_version, kind, name=None, namespace="default"):
        """The path of a kind's collection, or of one object. `namespace=None` spans all namespaces."""
        root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
        if (api_version, kind) not in self._resources:
            for resource in self.request("GET", quote(root)).body.get("resources", []):
                if "/" not in resource["name"]:
                    self._resources[api_version, resource["kind"]] = resource
        resource = self._resources.get((api_version, kind))
        if resource is None:
            raise UnknownKind(f"the server does not serve {kind} in {api_version}")
        scope = f"/namespaces/{quote(namespace, safe='')}" if resource["namespaced"] and namespace else ""
        return f"{root}{scope}/{resource['name']}" + (f"/{quote(name, safe='')}" if name else "")

    def _url_of(self, obj, named=False):
        metadata = obj["metadata"] if isinstance(obj.get("metadata"), dict) else {}
        name = metadata["name"] if named else None
        return self.url(obj["apiVersion"], obj["kind"], name, str(metadata.get("namespace") or "default"))

    def create(self, obj):
        """The stored object. Raises if the server refuses it."""
        return self.request("POST", self._url_of(obj), obj, fieldValidation="Strict").expect_ok()

    def dry_run(self, obj):
        """The server's verdict, as a Reply. Servers before 1.25 drop unknown fields instead of refusing them."""
        return self.request("POST", self._url_of(obj), obj, fieldValidation="Strict", dryRun="All")

    def apply(self, obj, dry_run=False):
        """Server-side apply, as Flux does it, as a Reply. It refuses unknown fields on old servers too."""
        query = {"fieldManager": "tests", "force": "true", "fieldValidation": "Strict"}
        if dry_run:
            query["dryRun"] = "All"
        return self.request("PATCH", self._url_of(obj, named=True), obj, "application/apply-patch+yaml", **query)

    def get(self, api_version, kind, name, namespace="default"):
        """The object, or None if there is none."""
        reply = self.request("GET", self.url(api_version, kind, name, namespace))
        return None if reply.status == 404 else reply.expect_ok()

    def list(self, api_version, kind, namespace=None, **query):
        return self.request("GET", self.url(api_version, kind, namespace=namespace), **query).expect_ok()["items"]

    def delete(self, obj):
        """Delete at once: no kubelet or controller is there to stop a pod, or to lift a finalizer."""
        path = self._url_of(obj, named=True)
        if obj["metadata"].get("finalizers"):
            self.request("PATCH", path, {"metadata": {"finalizers": None}}, "application/merge-patch+json")
        reply = self.request("DELETE", path, gracePeriodSeconds=0, propagationPolicy="Background")
        if reply.status != 404:
            deleted = reply.expect_ok()
            if deleted["kind"] == "Namespace":
                self.request("PUT", f"{path}/finalize", deleted | {"spec": {"finalizers": []}}).expect_ok()

    def delete_all(self, api_version, kind, namespace="default"):
        self.request("DELETE", self.url(api_version, kind, namespace=namespace), {"gracePeriodSeconds": 0}).expect_ok()

    def set_status(self, obj, status):
        path = self._url_of(obj, named=True) + "/status"
        return self.request("PATCH", path, {"status": status}, "application/merge-patch+json").expect_ok()

    def service_account_token(self, namespace, name):
        request = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": {}}
        path = self.url("v1", "ServiceAccount", name, namespace) + "/token"
        return self.request("POST", path, request).expect_ok()["status"]["token"]

"""Requests to the API server, as plain JSON, and what each failure means to a user."""

import json
import time
import warnings
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote, urlencode

import urllib3
from kubernetes import client

import gitops_accel
from gitops_accel.core.component import Manifest
from gitops_accel.core.finding import InputError
from gitops_accel.live.kubeconfig import Connection

PAGE_SIZE = 500
_ATTEMPTS = 3


class Unreachable(InputError):
    """No answer came, so a write may or may not have happened."""


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Api:
    def __init__(self, connection: Connection, seconds: float) -> None:
        self.connection, self._seconds = connection, seconds
        self.name = f"{connection.server} (context {connection.context})"
        # This also keeps a redirect from being followed.
        connection.configuration.retries = False
        self._client: Any = client.ApiClient(connection.configuration)
        self._served: dict[str, list[dict[str, Any]]] = {}

    def close(self) -> None:
        self._client.rest_client.pool_manager.clear()

    def version(self) -> str:
        return str(self.request("GET", "/version").get("gitVersion", ""))

    def collection(self, api_version: str, kind: str, namespace: str = "") -> str | None:
        """The path of a kind's objects, in the group's preferred version if this one is not served."""
        path = self._collection(api_version, kind, namespace)
        if path is None and (group := api_version.rpartition("/")[0]):
            preferred = self.find(f"/apis/{quote(group)}").get("preferredVersion", {}).get("groupVersion")
            return preferred and self._collection(preferred, kind, namespace)
        return path

    def _collection(self, api_version: str, kind: str, namespace: str) -> str | None:
        root = quote(f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}")
        if root not in self._served:
            self._served[root] = self.find(root).get("resources", [])
        for resource in self._served[root]:
            if resource["kind"] == kind and "/" not in resource["name"]:
                scope = f"/namespaces/{quote(namespace, safe='')}" if namespace and resource["namespaced"] else ""
                return f"{root}{scope}/{resource['name']}"
        return None

    def find(self, path: str) -> Manifest:
        """Empty where there is no such thing."""
        try:
            return self.request("GET", path)
        except Refusal as refusal:
            if refusal.status != 404:
                raise
            return {}

    def items(self, path: str, query: Mapping[str, str]) -> list[Manifest]:
        try:
            return list(self._pages(path, query))
        except Refusal as refusal:
            # The server has forgotten the list that was being paged.
            if refusal.status != 410:
                raise
            return list(self._pages(path, query))

    def _pages(self, path: str, query: Mapping[str, str]) -> Iterator[Manifest]:
        position: dict[str, str] = {}
        while True:
            page = self.request("GET", f"{path}?{urlencode({**query, 'limit': PAGE_SIZE, **position})}")
            for item in page.get("items") or ():
                item["metadata"].pop("managedFields", None)
                yield item
            if not (token := page.get("metadata", {}).get("continue")):
                return
            position = {"continue": token}

    def request(self, method: str, path: str, body: Manifest | None = None) -> Manifest:
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                status, content = self._exchange(method, path, body)
            except (urllib3.exceptions.HTTPError, client.ApiException, OSError, ValueError) as problem:
                # A server may close a connection that was idle.
                if not (attempts_left and method != "POST" and isinstance(problem, urllib3.exceptions.ProtocolError)):
                    raise Unreachable(f"cannot reach {self.name}: {self._explain(problem)}") from None
                continue
            if status != 429 or not attempts_left:
                break
            time.sleep(1)
        if status == 401:
            raise InputError(f"{self.name} does not accept the credentials: they are wrong or expired; log in again")
        try:
            data = json.loads(content)
        except ValueError:
            data = None
        if status >= 400:
            message = data.get("message") if isinstance(data, dict) else None
            raise Refusal(status, self._without_token(str(message or f"HTTP {status}")))
        if status >= 300 or not isinstance(data, dict):
            raise Unreachable(f"{self.name} does not answer as a Kubernetes API server does (HTTP {status})")
        return data

    def _exchange(self, method: str, path: str, body: Manifest | None) -> tuple[int, bytes]:
        configuration = self.connection.configuration
        headers = urllib3.HTTPHeaderDict(list(self.connection.impersonation))
        headers["Accept"] = headers["Content-Type"] = "application/json"
        headers["User-Agent"] = f"gitops-accel/{gitops_accel.__version__}"
        for setting in configuration.auth_settings().values():
            if setting["value"]:
                # A token read from a file may end in a line break.
                headers[setting["key"]] = setting["value"].strip()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", urllib3.exceptions.InsecureRequestWarning)
            response = self._client.rest_client.request(
                method, configuration.host + path, headers=headers, body=body, _request_timeout=self._seconds
            )
        return response.status, response.read()

    def _explain(self, problem: Exception) -> str:
        text, errors = str(getattr(problem, "reason", problem)), urllib3.exceptions
        if isinstance(problem, errors.ProxyError):
            return "the proxy failed; check proxy-url in the kubeconfig, HTTPS_PROXY and NO_PROXY"
        if isinstance(problem, errors.NameResolutionError):
            return "its name does not resolve; check the kubeconfig, and any VPN"
        if isinstance(problem, errors.NewConnectionError):
            why = getattr(problem.__cause__, "strerror", None) or "no connection"
            return f"{why.lower()}; check that the cluster is up, and any VPN or tunnel"
        if isinstance(problem, errors.TimeoutError):
            return f"no answer in {self._seconds:g} s; check any VPN or tunnel, or raise --request-timeout"
        if "CERTIFICATE_VERIFY_FAILED" in text:
            why = text.partition("verify failed: ")[2].partition(" (_ssl")[0].rstrip(".")
            return f"its TLS certificate is not trusted ({why}); check certificate-authority in the kubeconfig"
        if "SSL" in text:
            return f"TLS failed ({' '.join(text.split())}); check the address and the kubeconfig's certificates"
        if isinstance(problem, ValueError):
            # Its text would quote the header.
            return "the kubeconfig's address or credentials hold characters that HTTP does not allow"
        return self._without_token(text)

    def _without_token(self, text: str) -> str:
        for credential in self.connection.configuration.api_key.values():
            text = text.replace(credential.split()[-1], "[hidden]") if credential.strip() else text
        return text

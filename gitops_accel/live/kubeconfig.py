"""Finding the cluster and the credentials as kubectl does, through the official client.

The client's own messages quote whole entries of the file, tokens included, so none of them is passed on.
"""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import yaml
from kubernetes import client, config

from gitops_accel.core.finding import InputError
from gitops_accel.core.wording import suggestion

_DEFAULT_FILE = "~/.kube/config"
_NOT_FOUND = "File does not exist: "


class Connection(NamedTuple):
    context: str
    configuration: Any
    impersonation: Sequence[tuple[str, str]] = ()

    @property
    def server(self) -> str:
        """The address, less any password in it."""
        parts = urlsplit(self.configuration.host)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def connect(path: str | None, context: str | None) -> Connection:
    listed = os.environ.get("KUBECONFIG", "")
    wanted = [path] if path is not None else list(filter(None, listed.split(os.pathsep))) or [_DEFAULT_FILE]
    paths = [name for name in map(os.path.expanduser, wanted) if os.path.exists(name)]
    if paths:
        return _from_files(paths, context)
    if path is None and not listed and context is None and os.environ.get("KUBERNETES_SERVICE_HOST"):
        return _from_pod()
    raise InputError(f"no kubeconfig at {', '.join(wanted)}; name one with --kubeconfig or KUBECONFIG")


def _from_pod() -> Connection:
    configuration = client.Configuration()
    try:
        config.load_incluster_config(configuration)
    except (config.ConfigException, OSError) as problem:
        raise InputError(f"no kubeconfig, and this pod's service account cannot be used: {problem}") from None
    return Connection("in-cluster", configuration)


def _from_files(paths: Sequence[str], context: str | None) -> Connection:
    where = ", ".join(paths)
    files = {path: content for path in paths if (content := _read(path))}
    # The first file with a current context wins in kubectl, and the last in the client.
    name = context or next(filter(None, (content.get("current-context") for content in files.values())), None)
    contexts = _entries(files, "context")
    if not contexts:
        raise InputError(f"the kubeconfig {where} has no context")
    if not isinstance(name, str):
        raise InputError(f"the kubeconfig {where} has no current context; with --context, {suggestion('', contexts)}")
    if name not in contexts:
        raise InputError(f"the kubeconfig {where} has no context {name}; {suggestion(name, contexts)}")
    server = _entries(files, "cluster").get(str(contexts[name].get("cluster")), {}).get("server")
    # Without one, the client would try localhost.
    if not _is_address(server):
        raise InputError(f"context {name} in {where} leads to no cluster with a server such as https://HOST:PORT")
    user = _entries(files, "user").get(str(contexts[name].get("user")), {})
    configuration = client.Configuration()
    try:
        merged = config.kube_config.KubeConfigMerger(os.pathsep.join(files))
        loader = config.kube_config.KubeConfigLoader(
            merged.config, name, config_base_path=None, config_persister=merged.save_changes
        )
        with _logged_errors() as errors:
            loader.load_and_set(configuration)
    except Exception as problem:
        why = str(problem) if str(problem).startswith(_NOT_FOUND) else "its cluster or user is malformed"
        raise InputError(f"context {name} in {where} cannot be used: {why}") from None
    # The client only logs this, and would go on without credentials.
    if errors:
        raise InputError(f"the credential plugin of context {name} failed: {errors[0]}")
    headers = [("Impersonate-User", user.get("as")), ("Impersonate-Uid", user.get("as-uid"))]
    if isinstance(groups := user.get("as-groups"), list):
        headers += [("Impersonate-Group", group) for group in groups]
    return Connection(name, configuration, [(key, str(value)) for key, value in headers if value])


def _is_address(server: object) -> bool:
    try:
        parts = urlsplit(server if isinstance(server, str) else "")
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _read(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            content = yaml.safe_load(file)
    except OSError as problem:
        raise InputError(f"cannot read the kubeconfig {path}: {problem.strerror}") from None
    except (yaml.YAMLError, ValueError) as problem:
        mark = getattr(problem, "problem_mark", None)
        raise InputError(f"the kubeconfig {path}{f':{mark.line + 1}' if mark else ''} is not valid YAML") from None
    if not isinstance(content, dict | None):
        raise InputError(f"{path} is not a kubeconfig")
    return content or {}


def _entries(files: dict[str, dict[str, Any]], kind: str) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for content in files.values():
        entries = content.get(f"{kind}s")
        for entry in entries if isinstance(entries, list) else ():
            if isinstance(entry, dict) and isinstance(entry.get(kind), dict):
                found.setdefault(str(entry.get("name")), entry[kind])
    return found


@contextmanager
def _logged_errors() -> Iterator[list[str]]:
    errors: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            errors.append(" ".join(record.getMessage().split()))

    collector = Collector(logging.ERROR)
    logging.root.addHandler(collector)
    try:
        yield errors
    finally:
        logging.root.removeHandler(collector)

import signal
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from gitops_accel.cli.output import CLEAN, FINDINGS, say, show, wants_colour
from gitops_accel.cli.target import target_of
from gitops_accel.core.finding import InputError
from gitops_accel.live.api import Api
from gitops_accel.live.expected import Expected, load_expected
from gitops_accel.live.kubeconfig import connect
from gitops_accel.live.trial import Stopped, Watch
from gitops_accel.live.verify import Verification, verify
from gitops_accel.pipeline.checking.fleet import member_named, member_target
from gitops_accel.pipeline.checking.severity import regrade
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.verify import verify_json, verify_text

_TEST_SECONDS = 600
_SIGNALLED = 128
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run(arguments: Namespace) -> int:
    if arguments.timeout is not None and not arguments.run_tests:
        raise InputError("--timeout limits --run-tests; for a slow server, use --request-timeout")
    arguments.spec = arguments.spec or arguments.spec_file
    target, config = target_of(arguments)
    if arguments.cluster is not None:
        target = member_target(member_named(config, arguments.cluster), target)
    expected, errors = load_expected(target)
    received: list[int] = []
    try:
        result = _verify(expected, arguments, received) if expected else Verification(errors)
    except Stopped:
        return _SIGNALLED + received[0]
    if expected:
        result = result._replace(findings=[*config.findings, *regrade(result.findings, config)])
    show(verify_json(result) if arguments.format == "json" else verify_text(result, wants_colour()))
    return FINDINGS if Verdict(result.findings).fails(arguments.strict) else CLEAN


def _verify(expected: Expected, arguments: Namespace, received: list[int]) -> Verification:
    with closing(Api(connect(arguments.kubeconfig, arguments.context), arguments.request_timeout)) as api:
        if not arguments.run_tests:
            return verify(expected, api)
        seconds = arguments.timeout or _TEST_SECONDS
        return verify(expected, api, Watch(seconds, say, lambda: bool(received), lambda: _noting(received)))


@contextmanager
def _noting(received: list[int]) -> Iterator[None]:
    """A signal is noted and not raised, so that it cannot cut a request or the clean-up short."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [number for number in _STOP_SIGNALS if is_main and signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, lambda number, _: received.append(number)) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

"""Rules for the `extenders` of any scheduler config."""

from collections.abc import Iterator

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.configs import SchedulerConfig, managed_resources, scheduler_configs
from gitops_accel.addons.kube_scheduler.urls import Url
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning

checks = Checks()

VALUE = "scheduler-config-value"
_VERBS = ("filterVerb", "prioritizeVerb", "preemptVerb", "bindVerb")
POLICY_ONLY = {"enableHttps": "write enableHTTPS", "apiVersion": "remove it"}


@checks.whole
def extenders(context: Context) -> Iterator[Finding]:
    for config in scheduler_configs(context):
        yield from _conflicts(config)
        for extender in config.extenders:
            yield from _url(extender, config)
            yield from _policy_fields(extender, config)
            yield from _values(extender)


def _url(extender: Field, config: SchedulerConfig) -> Iterator[Finding]:
    verbs = [verb for key in _VERBS if (verb := extender[key].text)]
    if not verbs:
        # Such an entry is never called; it only hides resources from the scheduler.
        return
    url = Url.of(extender)
    if url is None:
        if extender["urlPrefix"].value in (None, ""):
            yield error(
                "extender-url", extender["urlPrefix"], "this extender has verbs but no urlPrefix", "add its URL"
            )
    elif problem := url.problem():
        part, found, hint = problem
        yield error("extender-url", url.span(part), f"the extender's URL {found}", hint)
    elif (last := url.part("path").rstrip("/").rpartition("/")[2]) in verbs:
        message = f"the extender's URL ends in its verb, so the scheduler calls /{last}/{last}"
        yield warning("extender-url", url.span("path"), message, f"remove /{last} from urlPrefix")
    elif _runs_on_host(config) and ".svc." in url.part("host") + ".":
        message = f"the control plane's scheduler uses its host's DNS, which is unlikely to know {url.part('host')}"
        yield warning("extender-url", url.span("host"), message, "use the Service's cluster IP, or a node port")


def _runs_on_host(config: SchedulerConfig) -> bool:
    kubeconfig = config.root["clientConnection"]["kubeconfig"].text
    return config.config_map is None and kubeconfig == FACTS["kubeadm"]["kubeconfig"]


def _policy_fields(extender: Field, config: SchedulerConfig) -> Iterator[Finding]:
    if config.is_policy or "alpha" in config.version:
        return
    for key, hint in POLICY_ONLY.items():
        if key in extender:
            message = (
                f"an extender in a KubeSchedulerConfiguration has no field {key}, so kube-scheduler will not start"
            )
            yield error("extender-policy-field", extender[key].key_span(), message, hint)


def _conflicts(config: SchedulerConfig) -> Iterator[Finding]:
    binders = [extender["bindVerb"] for extender in config.extenders if extender["bindVerb"].text]
    for verb in binders[1:]:
        message = f"only one extender may bind, and the one at {binders[0].span()} does"
        yield error("extender-conflict", verb.key_span(), message, "give each binding extender a scheduler of its own")
    first: dict[str, Field] = {}
    for name in (name for extender in config.extenders for name in managed_resources(extender)):
        if (earlier := first.setdefault(name.value, name)) is not name:
            message = f"{name.value} is already a managed resource at {earlier.span()}"
            yield error("extender-conflict", name, message, "list each resource once across all extenders")


def _values(extender: Field) -> Iterator[Finding]:
    # A Policy's keys are read in any letter case.
    weight = next((field for key, field in extender.entries() if str(key).lower() == "weight"), extender["weight"])
    if extender["prioritizeVerb"].text and (not weight.present or (weight.integer is not None and weight.integer < 1)):
        at = weight if weight.present else extender["prioritizeVerb"].key_span()
        yield error(VALUE, at, "an extender with a prioritizeVerb needs a weight above 0", "set weight: 1")
    for name in managed_resources(extender):
        if not is_extended_resource(name.value):
            message = f"an extender can manage only extended resources, and {name.value} is none"
            yield error(VALUE, name, message, "use a name with a vendor's domain, such as example.com/gpu")

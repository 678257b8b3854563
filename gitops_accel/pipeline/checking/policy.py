"""The config's `policy`, joined to the vendors' facts and the clusters' models. Imported only where it is set."""

import os
from collections.abc import Iterable, Iterator, Mapping

from gitops_accel.core.check import Checks
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.modelling.model import Model, Target
from gitops_accel.rules.policy.check import policy_checks
from gitops_accel.rules.policy.mistakes import check_policies, misspelt_namespaces
from gitops_accel.source.document import Source
from gitops_accel.spec.config import Config


def with_policy(checks: Checks, section: Field, cluster: str | None) -> Checks:
    return Checks(checks, policy_checks(section, cluster, registry.policy_facts()))


def cluster_of(flags: Target, config: Config) -> str | None:
    """The one cluster of the config that has the files which the flags name."""
    given = {os.path.abspath(path) for path in (flags.spec, flags.nodes, *flags.overlays) if path}
    names = [member.name for member in config.clusters if member.inputs == given]
    return names[0] if len(names) == 1 else None


def policy_mistakes(
    section: Field, config: Config, models: Mapping[str, Model | None], repository: Iterable[Source] | None
) -> Iterator[Finding]:
    """`repository` is None where only a part of it was read."""
    names = [member.name for member in config.clusters]
    clusters = {name: model.cluster if model else None for name, model in models.items()}
    # A cluster with a fault of its own is missing from the names.
    if not config.findings:
        yield from check_policies(section, names, clusters, registry.resource_catalog())
    if repository is not None:
        yield from misspelt_namespaces(section, (source.text for source in repository))

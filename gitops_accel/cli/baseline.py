"""The flags for the baseline."""

from argparse import Namespace

from gitops_accel.cli.output import say
from gitops_accel.core.finding import InputError
from gitops_accel.core.wording import plural
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.spec.config import Config


def with_baseline(config: Config, arguments: Namespace) -> Config:
    if arguments.baseline in ("", "-"):
        raise InputError("--baseline needs the name of a file")
    path = None if arguments.no_baseline else arguments.baseline or config.baseline
    if arguments.write_baseline and path is None and not config.findings:
        raise InputError("--write-baseline needs --baseline FILE, or baseline in the config")
    return config._replace(baseline=path)


def say_written(verdict: Verdict, config: Config) -> None:
    if verdict.baseline_written is None:
        say("the baseline was not written: mend the config, the cluster's files or the internal error first")
    else:
        entries, added, removed = verdict.baseline_written
        say(f"{config.baseline}: {plural(entries, 'finding')}, {added} added, {removed} removed")

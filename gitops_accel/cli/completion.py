"""A shell's completion script, made from the parser."""

from argparse import ArgumentParser, Namespace

import shtab

from gitops_accel.cli.arguments import build_parser
from gitops_accel.cli.output import CLEAN, show
from gitops_accel.pipeline.registry import ACCELERATORS
from gitops_accel.pipeline.rule_index import rule_files

_FILES = ("FILE", "PATH", "SPEC", "OLD", "NEW")


def run(arguments: Namespace) -> int:
    parser = build_parser()
    _describe_values(parser)
    script = shtab.complete(parser, arguments.shell)
    if arguments.shell == "zsh":
        # With shtab's (*), zsh completes only the first of several paths.
        script = script.replace('"(*)::', '"*:')
    show(script + "\n")
    return CLEAN


def _describe_values(parser: ArgumentParser) -> None:
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for command in action.choices.values():
                _describe_values(command)
        elif action.metavar == "RULE":
            action.choices = list(rule_files())
        elif action.metavar == "ACCELERATOR":
            action.choices = list(ACCELERATORS)
        elif action.metavar in (*_FILES, "DIR"):
            vars(action)["complete"] = shtab.DIRECTORY if action.metavar == "DIR" else shtab.FILE

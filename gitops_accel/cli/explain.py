from argparse import Namespace

from gitops_accel.cli.output import CLEAN, show
from gitops_accel.core.finding import InputError
from gitops_accel.core.wording import closest, join
from gitops_accel.pipeline.rule_index import rule_files, rule_text
from gitops_accel.report import rules


def run(arguments: Namespace) -> int:
    rule, is_json = arguments.rule, arguments.format == "json"
    if rule is None:
        items = [rules.explanation(name, rule_text(name)) for name in rule_files()]
        show(rules.list_as_json(items) if is_json else rules.list_as_text(items))
    elif rule in rule_files():
        item = rules.explanation(rule, rule_text(rule))
        show(rules.as_json(item) if is_json else rules.as_text(item))
    else:
        raise InputError(f"no rule is called {rule!r}; {_advice(rule)}")
    return CLEAN


def _advice(word: str) -> str:
    """A near miss, else the ids that hold the word, or that it holds, as a pasted `error[rule]` does."""
    near, word = closest(word, rule_files()), word.lower()
    meant = [near] if near else [rule for rule in rule_files() if word and (word in rule or rule in word)]
    return f"did you mean {join(meant, 'or', 6)}?" if meant else "gitops-accel explain lists them"

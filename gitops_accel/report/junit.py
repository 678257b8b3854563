"""A verdict as JUnit XML. A test fails exactly where its finding fails the run."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.escaping import printable, visible, without_log_commands
from gitops_accel.report.findings import notices, summary_line
from gitops_accel.report.places import placed, repository_path

_NAME = "gitops-accel"


def render(verdict: Verdict, strict: bool) -> str:
    suite = Element("testsuite")
    names: Counter[tuple[str, str]] = Counter()

    def case(path: str, name: str, **more: str) -> Element:
        """Readers keep one test of each name."""
        path, name = visible(path), visible(name)
        names[path, name] += 1
        number = f" ({names[path, name]})" if names[path, name] > 1 else ""
        return SubElement(suite, "testcase", more, classname=path, name=name + number, time="0")

    reported = set()
    for item in placed(verdict.findings):
        reported.add(item.path)
        rule, severity = item.finding.rule, item.finding.severity
        name = f"{severity}[{rule}] at {item.line}:{item.column}"
        test = case(item.path, name, file=visible(item.path), line=str(item.line))
        if Verdict([item.finding]).fails(strict):
            body = SubElement(test, "failure", type=severity, message=visible(item.message))
        else:
            body = SubElement(test, "system-out")
        # Each note starts a line of the document, which may be printed in a log.
        body.text = "\n".join([visible(f"{item.place}: {item.message}"), *map(printable, item.notes())])
    for path, reason in verdict.unchecked:
        SubElement(case(repository_path(path), "unchecked"), "skipped", message=visible(reason))
    for path in sorted(set(map(repository_path, verdict.objects_by_file)) - reported):
        case(path, "no findings", file=visible(path))
    for notice in notices(verdict):
        SubElement(case(_NAME, "notice"), "skipped", message=visible(notice))
    if not len(suite):
        case(_NAME, "no findings")

    failures, skipped = (str(len(suite.findall(f"testcase/{tag}"))) for tag in ("failure", "skipped"))
    totals = {"name": _NAME, "tests": str(len(suite)), "failures": failures, "errors": "0", "time": "0"}
    suite.attrib = totals | {"skipped": skipped}
    SubElement(suite, "system-out").text = summary_line(verdict)
    root = Element("testsuites", totals)
    root.append(suite)
    indent(root)
    document = without_log_commands(tostring(root, "us-ascii").decode(), "&#35;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'

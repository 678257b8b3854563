import io
import json
import os
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gitops_accel.cli.arguments import FORMATS as OFFERED
from gitops_accel.core.field import Span
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.pipeline.rule_index import rule_texts
from gitops_accel.report import github, gitlab, junit, markdown, sarif
from gitops_accel.report.findings import as_json, as_text
from tests.report.readers import FORMATS, junit_cases, log_commands, markdown_inlines, read, sarif_errors
from tests.support import run, write

CLEAN = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"
WARNING = CLEAN + "data:\n  a: one\n  a: two\n"
ERROR = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}\ndatta: {}\n"
UNKNOWN = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: one}\n"
CI_FORMATS = FORMATS[2:]
HOSTILE = (
    "::error::x ##[error]y ##vso[task.complete]z %0A%25 `a` ``b | <script>alert(1)</script> @octocat #12 GH-12 "
    "{0} [link](1) ![i](https://example.com/i.png) www.example.com :smile: **b** ~~s~~ $x$ &amp; ]]> é😀"
)


def reports(folder, *arguments):
    """Every format from one run."""
    flags = [f"--report={name}={folder / 'out' / name}" for name in FORMATS]
    result = run("validate", *arguments, *flags, cwd=folder)
    assert result.code in (0, 1), result.err
    texts = {name: (folder / "out" / name).read_text(encoding="utf-8") for name in FORMATS}
    assert texts["text"] == result.out
    return texts


def places(name, text):
    return [place for place, _ in read(name, text)]


def test_every_format_has_a_reader():
    assert OFFERED == FORMATS


@pytest.mark.parametrize(
    ("inputs", "strict", "code"),
    [("clean", True, 0), ("clean warning", False, 0), ("clean warning", True, 1), ("error note warning", False, 1),
     ("note", True, 0)],
)  # fmt: skip
def test_the_verdict_is_the_same_in_every_format(tmp_path, inputs, strict, code):
    write(tmp_path, {"clean.yaml": CLEAN.replace("settings", "fine"), "warning.yaml": WARNING, "error.yaml": ERROR})
    write(tmp_path, {"note.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: third}\ndata: {a: 1}\n"})
    write(tmp_path, {".gitops-accel.yaml": "severity: {wrong-type: note}"})
    known = {
        "error": ("unknown-field", "error", "error.yaml", 4),
        "warning": ("repeated-key", "warning", "warning.yaml", 6),
        "note": ("wrong-type", "note", "note.yaml", 4),
    }
    arguments = [f"{name}.yaml" for name in inputs.split()] + ["--strict"] * strict
    printed = {name: run("validate", *arguments, "--format", name, cwd=tmp_path) for name in FORMATS}
    for name, result in printed.items():
        assert result.code == code, name
        assert sorted(places(name, result.out)) == sorted(known[key] for key in inputs.split() if key in known), name
    assert sum(case.is_failure for case in junit_cases(printed["junit"].out)) == code
    assert printed["markdown"].out.startswith(f"### gitops-accel: {'failed' if code else 'passed'}\n")
    assert json.loads(printed["sarif"].out)["runs"][0]["invocations"][0]["exitCode"] == code
    assert reports(tmp_path, *arguments) == {name: result.out for name, result in printed.items()}


def test_sarif_has_what_code_scanning_requires(tmp_path):
    write(
        tmp_path,
        {"my app/é#1.yaml": "{apiVersion: v1, kind: ConfigMap, data: {a: 😀😀}, datta: {}, metadata: {name: a}}"},
    )
    document = json.loads(reports(tmp_path, "my app")["sarif"])
    assert sarif_errors(document) == []
    [report] = document["runs"]
    [rule], [result] = report["tool"]["driver"]["rules"], report["results"]
    assert (rule["id"], result["ruleIndex"], report["columnKind"]) == ("unknown-field", 0, "unicodeCodePoints")
    assert rule["shortDescription"]["text"] == rule_texts()["unknown-field"]["summary"]
    assert rule["help"]["text"].startswith(rule["fullDescription"]["text"] + "\n\nSource: ")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20app/%C3%A9%231.yaml", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 1, "startColumn": 50, "endLine": 1, "endColumn": 55},
    }
    assert list(result["partialFingerprints"]) == ["gitopsAccel/v1"]
    result["level"] = "fatal"
    assert len(sarif_errors(document)) == 1


def test_every_rule_makes_a_valid_descriptor():
    findings = [Finding(rule, "note", Span("a.yaml"), "m", "h") for rule in (*rule_texts(), "undocumented")]
    document = json.loads(sarif.render(Verdict(findings), False))
    assert sarif_errors(document) == []
    rules = document["runs"][0]["tool"]["driver"]["rules"]
    assert len(rules) == len(findings)
    assert all(0 < len(rule[key]["text"]) <= 1024 for rule in rules for key in ("shortDescription", "fullDescription"))


def test_what_was_not_checked_is_shown(tmp_path):
    write(tmp_path, {"widget.yaml": UNKNOWN})
    texts = reports(tmp_path, "widget.yaml")
    [entry] = json.loads(texts["json"])["unchecked"]
    [notification] = json.loads(texts["sarif"])["runs"][0]["invocations"][0]["toolExecutionNotifications"]
    assert notification["message"]["text"] == f"unchecked: {entry['reason']}"
    assert [case.result[0].message for case in junit_cases(texts["junit"]) if case.is_skipped] == [entry["reason"]]
    assert f"unchecked: {entry['reason']} (widget.yaml)" in texts["github"]
    assert re.search("#### Not checked\n\n- .*`widget.yaml`", texts["markdown"])
    result = run("validate", "widget.yaml", "--format", "gitlab", cwd=tmp_path)
    assert result == (0, "[]\n", "1 object in 1 file: no findings; 1 unchecked\n")


def test_a_run_that_found_nothing_says_so(tmp_path):
    (tmp_path / "empty").mkdir()
    texts = reports(tmp_path, "empty")
    assert [name for name in FORMATS if "NO KUBERNETES OBJECT" not in texts[name]] == ["gitlab"]
    assert sarif_errors(json.loads(texts["sarif"])) == []


def test_a_clean_run_is_not_an_empty_junit_report(tmp_path):
    write(tmp_path, {"a.yaml": CLEAN})
    [case] = junit_cases(reports(tmp_path, "a.yaml")["junit"])
    assert (case.classname, case.name, case.is_passed) == ("a.yaml", "no findings", True)
    assert [case.is_passed for case in junit_cases(junit.render(Verdict([]), False))] == [True]


def test_junit_names_are_unique():
    findings = [Finding("rule", "error", Span("a.yaml"), message, "h") for message in "xy"]
    names = [case.name for case in junit_cases(junit.render(Verdict(findings), False))]
    assert names == ["error[rule] at 1:1", "error[rule] at 1:1 (2)"]


def test_fingerprints_are_unique_and_survive_moved_lines_and_another_folder(tmp_path):
    def fingerprints(folder, path):
        return [item["fingerprint"] for item in json.loads(run("validate", path, "--format=gitlab", cwd=folder).out)]

    text = f"{ERROR}---\n{ERROR.replace('other', 'third')}"
    write(tmp_path, {".git/HEAD": "", "apps/a.yaml": text, "apps/b.yaml": ERROR.replace("other", "fourth")})
    before = fingerprints(tmp_path, "apps")
    assert len(set(before)) == len(before) == 3
    write(tmp_path, {"apps/a.yaml": f"# moved\n{CLEAN}---\n{text}"})
    assert fingerprints(tmp_path / "apps", ".") == before


@pytest.mark.parametrize("root", ["git", "GITHUB_WORKSPACE", "CI_PROJECT_DIR"])
def test_paths_start_at_the_root_of_the_checkout(tmp_path, monkeypatch, root):
    write(tmp_path, {"apps/a.yaml": ERROR, "tools/notes": ""} | ({".git/HEAD": ""} if root == "git" else {}))
    monkeypatch.setenv(root, str(tmp_path))
    (tmp_path / "tools/link").symlink_to("../apps")
    for path in ("../apps", tmp_path / "apps", "link"):
        texts = reports(tmp_path / "tools", path)
        assert {places(name, texts[name])[0][2] for name in CI_FORMATS} == {"apps/a.yaml"}
        assert places("json", texts["json"])[0][2] == f"{path}/a.yaml"


def test_a_file_in_no_checkout_has_an_absolute_uri(tmp_path):
    write(tmp_path, {"there/a.yaml": ERROR, "here/notes": ""})
    [result] = json.loads(reports(tmp_path / "here", "../there")["sarif"])["runs"][0]["results"]
    location = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert location == {"uri": (tmp_path / "there/a.yaml").as_uri()}


def test_a_finding_in_a_tree_that_is_not_on_disk_is_put_on_its_spec(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verdict = Verdict([Finding("rule", "error", Span("lab.yaml (generated)/nvidia/a.yaml", 40, 3), "bad", "mend")])
    assert read("gitlab", gitlab.render(verdict, False)) == [
        (("rule", "error", "lab.yaml", 1), "in the generated nvidia/a.yaml:40: bad; help: mend")
    ]


def test_standard_input_annotates_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ERROR.encode())))
    texts = reports(tmp_path, "-")
    assert [command[:2] for command in log_commands(texts["github"])] == [("error", {"title": "unknown-field"})]
    assert places("sarif", texts["sarif"]) == [("unknown-field", "error", "-", 4)]


def test_hostile_keys_and_file_names_stay_text(tmp_path):
    name = "apps/" + os.fsdecode(b"a,line=9\n::error::%0A ##[error]`<b>\x1b\xff.yaml")
    key = json.dumps(f"{HOSTILE}\n::stop-commands::t\r\x1b[2J\x00\u2028\ufffe", ensure_ascii=False)
    key = key.replace("\u2028", r"\u2028").replace("\ufffe", r"\uFFFE")
    write(
        tmp_path,
        {name: f"gitopsAccel: v1\nname: lab\npools: {{cpu: {{nodes: 1}}}}\n{key}: 1\ndelivery: {{tool: helm}}\n"},
    )
    texts = reports(tmp_path, "apps")
    for format_name, text in texts.items():
        assert len(read(format_name, text)) == 1, text
        [(place, shown)] = read(format_name, text)
        assert (place[0], place[3]) == ("invalid-spec", 4)
        assert HOSTILE in shown.replace("##\\", "##").replace("\\::", "::"), format_name
        assert len(log_commands(text)) == (format_name == "github"), format_name
        assert text.replace("\n", "").isprintable(), format_name
    assert places("sarif", texts["sarif"])[0][2] == places("json", texts["json"])[0][2] == name
    assert places("github", texts["github"])[0][2] == re.sub("[\x1b\udcff]", "\ufffd", name)


def test_the_caret_stays_under_its_word_after_an_escape(tmp_path):
    write(tmp_path, {"a.yaml": CLEAN + 'data: {a: "##[group]", b: 1}\n'})
    excerpt, caret = run("validate", "a.yaml", cwd=tmp_path).out.splitlines()[2:4]
    assert (excerpt, excerpt[caret.index("^")]) == (r'    4 | data: {a: "##\[group]", b: 1}', "1")


def test_a_message_on_stderr_is_no_log_command(tmp_path):
    result = run("validate", "a\n::error::b ##[error]c", cwd=tmp_path)
    assert (result.code, log_commands(result.err)) == (2, [])


PIECES = [*HOSTILE.split(), *"\n\r\t\0\x1b\x85\u2028\udcff\uffff`\\#[](){}*_<>& ", "::", "##", "- ", "1) "]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(TEXTS, TEXTS)
@example(HOSTILE, "::error::x")
@example("::error::x", "1) ")
def test_no_text_changes_the_structure_of_a_report(text, label):
    path = text.replace("\0", "").replace("/", "") + ".yaml"
    finding = Finding("rule", "error", Span(path, 2, 1, 0, 1, text), f"m {text}", text, ((label, text),))
    verdict = Verdict([finding], unchecked=[Unchecked(path, label)])
    texts = {
        module.__name__.rpartition(".")[2]: module.render(verdict, False)
        for module in (sarif, github, gitlab, junit, markdown)
    }
    for name, report in (texts | {"text": as_text(verdict), "json": as_json(verdict)}).items():
        report.encode()
        assert len(log_commands(report)) == (name == "github"), name
        if name != "sarif":
            assert [(place[0], place[3]) for place in places(name, report)] == [("rule", 2)], name
    children = [child for inline in markdown_inlines(texts["markdown"]) for child in inline]
    assert [child.type for child in children if child.type not in ("text", "code_inline")] == [
        "strong_open",
        "strong_close",
    ]
    assert not re.search(r"[@#<&$~/.]|GH-|:\w", " ".join(child.content for child in children if child.type == "text"))


def test_a_secrets_value_is_in_no_format(tmp_path):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
    write(
        tmp_path, {"a.yaml": secret + "data: {token: hunter2!}\nstringData: {pin: 86753091, a: hunter3, a: hunter4}\n"}
    )
    texts = reports(tmp_path, "a.yaml")
    for name, text in texts.items():
        assert len(read(name, text)) >= 2
        assert not re.search("hunter|86753091", text), name
    write(
        tmp_path, {"a.yaml": secret + "data: {token: hunter5!}\nstringData: {pin: 12345678, a: hunter6, a: hunter7}\n"}
    )
    assert reports(tmp_path, "a.yaml") == texts


def test_markdown_fits_a_comment_with_errors_first():
    details = tuple((f"pool-{number}", "` " * 900) for number in range(30))
    warnings = [Finding("w", "warning", Span("a.yaml", line), "😀" * 900, "h", details) for line in range(1, 200)]
    unchecked = [Unchecked("a.yaml", f"reason {number} " * 50) for number in range(100)]
    text = markdown.render(
        Verdict([*warnings, Finding("e", "error", Span("z.yaml"), "m", "h")], unchecked=unchecked), False
    )
    shown = places("markdown", text)
    assert len(text.encode()) < 65_536
    assert shown[0] == ("e", "error", "z.yaml", 1)
    assert f"- and {200 - len(shown)} more findings" in text
    assert re.search(r"- and \d+ more reasons", text)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--report", "out.sarif"], "'out.sarif' is not like sarif=findings.sarif"),
        (["--report", "sarif=-"], "is not like"),
        (["--report", "sarif=x", "--report", "junit=./x"], "two reports name the same file"),
        (["--report", "sarif=."], "cannot write .: Is a directory"),
        (["--report", "sarif=a.yaml/x"], "cannot write a.yaml/x: a.yaml is not a folder"),
    ],
)
def test_a_wrong_report_is_named(tmp_path, flags, complaint):
    write(tmp_path, {"a.yaml": CLEAN})
    result = run("validate", "a.yaml", *flags, cwd=tmp_path)
    assert result.code == 2
    assert complaint in result.err
    assert bool(result.out) == ("cannot write" in complaint)


@pytest.mark.parametrize("name", ["apps/a.yaml", "cluster.yaml", "./.gitops-accel.yaml"])
def test_a_report_never_takes_the_place_of_an_input(tmp_path, name):
    config = "clusters: {lab: {spec: cluster.yaml, paths: [apps]}}"
    write(tmp_path, {"apps/a.yaml": CLEAN, "cluster.yaml": "gitopsAccel: v1", ".gitops-accel.yaml": config})
    before = (tmp_path / name).read_text()
    result = run("validate", "apps", f"--report=json={name}", cwd=tmp_path)
    assert (result.code, (tmp_path / name).read_text()) == (2, before)
    assert f"would overwrite {name}" in result.err

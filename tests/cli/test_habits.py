import os
import re
import shlex
import shutil
import subprocess
import time

import pytest

import gitops_accel
from gitops_accel.cli.arguments import build_parser
from gitops_accel.cli.progress import QUIET_SECONDS
from gitops_accel.core import progress
from gitops_accel.source.parallel import cores
from tests.cli.terminal import PATIENCE, PROGRAM, environment, on_terminal
from tests.support import FIXTURES, run, write

[COMMANDS] = [action.choices for action in build_parser()._actions if action.dest == "command"]
BAD = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndatta: {}\n"
SPEC = FIXTURES / "manifests/rename/before.yaml"
RED, ERASE = "\x1b[1;31m", "\r\x1b[K"


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, {"bad.yaml": BAD})
    return tmp_path


@pytest.mark.parametrize("command", [None, *COMMANDS])
def test_every_help_has_examples_that_parse(command):
    result = run(*filter(None, [command]), "--help")
    examples = re.findall(r"(?m)^  (?:.*\| )?gitops-accel (.*)", result.out.partition("\nexamples:\n")[2])
    assert (result.code, bool(examples)) == (0, True)
    for example in examples:
        parsed = build_parser().parse_args(shlex.split(re.split(" [>|] ", example)[0], comments=True))
        assert command in (None, parsed.command)


def test_version():
    result = subprocess.run([PROGRAM, "--version"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, f"gitops-accel {gitops_accel.__version__}\n")


@pytest.mark.parametrize(
    ("variables", "is_coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_on_a_terminal_and_never_in_a_report(folder, variables, is_coloured):
    with on_terminal(PROGRAM, "validate", ".", "--report=text=log", cwd=folder, **variables) as terminal:
        assert (f"{RED}error[unknown-field]" in terminal.read()) == is_coloured
    assert (folder / "log").read_text().startswith("error[unknown-field]")


def test_a_fleet_has_colour_too(tmp_path):
    write(tmp_path, {"a.yaml": "gitopsAccel: v1\n", ".gitops-accel.yaml": "clusters: {a: {spec: a.yaml, output: out}}"})
    with on_terminal(PROGRAM, "generate", cwd=tmp_path) as terminal:
        assert f"{RED}error[invalid-spec]" in terminal.read()


def test_progress_is_late_only_on_a_terminal_and_erased(tmp_path):
    """A named pipe holds each run up for as long as the test likes."""
    for name in ("slow.yaml", "piped.yaml"):
        os.mkfifo(tmp_path / name)
    with (
        on_terminal(PROGRAM, "validate", "piped.yaml", cwd=tmp_path, streams=["stdout"]) as piped,
        open(tmp_path / "piped.yaml", "w") as to_piped,
    ):
        started = time.monotonic()
        with on_terminal(PROGRAM, "validate", "slow.yaml", cwd=tmp_path, streams=["stderr"]) as watched:
            watched.read(" s] reading files")
            assert time.monotonic() - started >= QUIET_SECONDS
            (tmp_path / "slow.yaml").write_text(BAD)
            assert re.fullmatch(r"(\r\[\d+ s\] [a-z ,/%\d]+\x1b\[K|\r\x1b\[K)+", watched.read())
            assert watched.screen.endswith(ERASE)
            assert watched.process.stdout.read().startswith("error[unknown-field]")
        to_piped.write(BAD)
        to_piped.close()
        assert piped.read().startswith(RED)
        assert piped.process.stderr.read() == ""


def test_the_work_says_what_it_does(tmp_path, monkeypatch):
    heard = []
    monkeypatch.setattr(progress, "listeners", [lambda *event: heard.append(event)])
    config = "clusters: {a: {spec: a.yaml, output: a}, b: {spec: b.yaml, output: b}}"
    write(tmp_path, {"a.yaml": "gitopsAccel: v1", "b.yaml": "gitopsAccel: v1", ".gitops-accel.yaml": config})
    run("generate", cwd=tmp_path)
    assert [count for activity, count in heard if activity == "clusters"] == ["", "0/2", "1/2", None]
    run("validate", FIXTURES / "manifests/rename/apps")
    assert {("reading files", ""), ("finding objects", ""), ("running rules", "50%")} <= set(heard)
    assert set(dict(heard).values()) == {None}


def test_ctrl_c_drops_the_builds_that_wait(tmp_path):
    """The slow kustomize is a stand-in: the real one cannot be held up."""
    write(tmp_path, {"bin/kustomize": '#!/bin/sh\necho >> "$STARTS"\nexec sleep 600\n'})
    (tmp_path / "bin/kustomize").chmod(0o755)
    for number in range(20):
        kustomization = f"resources: [a.yaml]\nnamePrefix: p{number}-\n"
        write(tmp_path, {f"apps/{number}/kustomization.yaml": kustomization, f"apps/{number}/a.yaml": BAD})
    variables = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "STARTS": str(tmp_path / "starts")}
    with on_terminal(PROGRAM, "validate", "apps", cwd=tmp_path, **variables) as terminal:
        terminal.read("building with kustomize")
        while len(starts := (tmp_path / "starts").read_text()) < min(cores(), 8):
            time.sleep(0.05)
        terminal.interrupt()
        assert terminal.read().endswith(ERASE)
        assert (terminal.process.returncode, "\n" in terminal.screen) == (130, False)
    assert (tmp_path / "starts").read_text() == starts


def test_ctrl_c_ends_a_fleet_and_its_workers_quietly(tmp_path):
    """One worker waits on a named pipe, and the others are idle."""
    write(tmp_path, {f"{name}.yaml": "gitopsAccel: v1\n" for name in "abc"})
    os.mkfifo(tmp_path / "d.yaml")
    clusters = ", ".join(f"{name}: {{spec: {name}.yaml, output: {name}}}" for name in "abcd")
    write(tmp_path, {".gitops-accel.yaml": f"clusters: {{{clusters}}}"})
    with on_terminal(PROGRAM, "generate", cwd=tmp_path) as terminal:
        terminal.read("clusters 3/4")
        terminal.interrupt()
        assert "\n" not in terminal.read()
        assert terminal.process.returncode == 130


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["validate", "bad.yaml", "--report=sarif=kept"],
        ["plan", "--spec", SPEC],
        ["diff", SPEC, SPEC.with_name("after.yaml")],
        ["generate", SPEC, "-o", "out", "--check"],
        ["completion", "bash"],
        ["explain", "unknown-field"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_closed_pipe_is_quiet(folder, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([PROGRAM, *arguments], cwd=folder, stdout=writer, stderr=subprocess.PIPE, env=environment())
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
    assert (folder / "kept").exists() == ("validate" in arguments)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("tail", "code", "complaint"),
    [
        ("bad.yaml >&- <&-", 1, ""),
        ("missing.yaml 2> /dev/full", 2, ""),
        ("bad.yaml > /dev/full", 2, "gitops-accel: cannot write to standard output: No space left on device\n"),
        (
            "fixable.yaml --diff > /dev/full",
            2,
            "gitops-accel: cannot write to standard output: No space left on device\n",
        ),
    ],
)
def test_a_closed_or_full_stream(folder, tail, code, complaint):
    (folder / "fixable.yaml").write_text("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {port: 80}\n")
    command = ["sh", "-c", f'"$0" validate {tail}', PROGRAM]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=environment())
    assert (result.returncode, result.stderr) == (code, complaint)


COMPLETIONS = {
    "val": "validate",
    "validate --stri": "--strict",
    "validate --format sar": "sarif",
    "validate --spec ba": "bad.yaml",
    "validate bad.yaml ba": "bad.yaml",
    "explain unknown-resource-na": "unknown-resource-name",
    "init gaud": "gaudi",
    "generate bad.yaml -o ba": "base",
}


def completions(folder, shell, ask):
    (folder / "base").mkdir()
    (folder / "script").write_text(run("completion", shell).out)
    asks = "\n".join(map(ask, COMPLETIONS))
    done = subprocess.run(
        [shell, "-c", f"source ./script\n{asks}"], cwd=folder, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.stderr == ""
    return [line.split() for line in done.stdout.splitlines()]


def test_completion_in_bash(folder):
    def ask(line):
        function = "$(complete -p gitops-accel | sed 's/.*-F \\([^ ]*\\).*/\\1/')"
        return f'COMP_WORDS=(gitops-accel {line}); COMP_CWORD={len(line.split())}; {function}; echo "${{COMPREPLY[*]}}"'

    offered = [sorted(words) for words in completions(folder, "bash", ask)]
    assert offered == [["bad.yaml", "base"] if word == "bad.yaml" else [word] for word in COMPLETIONS.values()]


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_the_other_shells_get_every_command(shell):
    result = run("completion", shell)
    assert (result.code, [name for name in (*COMMANDS, "sarif") if name not in result.out]) == (0, [])
    assert ('"*:files, or folders' in result.out) == (shell == "zsh")
    if shutil.which(shell):
        assert subprocess.run([shell, "-n"], input=result.out, text=True).returncode == 0


def test_a_plain_run_pays_for_none_of_this(folder):
    command = [PROGRAM, "validate", "bad.yaml"]
    result = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=environment(PYTHONPROFILEIMPORTTIME="1")
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "gitops_accel.report.findings" in imported
    assert (
        imported & {"shtab", "xml", "gitops_accel.api", "gitops_accel.cli.progress", "gitops_accel.report.places"}
        == set()
    )

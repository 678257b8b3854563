"""Time whole runs of gitops-accel against the kubeconform on PATH.

    python -m benchmarks.speed [corpus] [tenfold] [hook] [generate] [fleet] [--corpus DIR] [--listing FILE]

docs/benchmarks.md has the method. Prints Markdown, and exits with 1 if a target is missed.
"""

import argparse
import compileall
import os
import platform
import shlex
import shutil
import sys
import tempfile
from functools import cached_property, partial
from pathlib import Path
from random import Random
from statistics import median

import yaml

import gitops_accel
from benchmarks.kubeconform import KUBERNETES, Kubeconform
from benchmarks.processes import OURS, Command, Meter, run_git

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
ROWS = ("corpus", "tenfold", "hook", "generate", "fleet")
FLEETS = (50, 100, 200)
# What "linear" and "on all cores" allow for noise and for the start, which is on one core.
MOST_GROWTH, LEAST_CORE_USE = 1.1, 0.8


class Report:
    def __init__(self):
        self.races, self.facts, self.missed = [], [], False

    def race(self, work, ours, peer, bare, most):
        ratio = ours.own / peer.wall
        times = (f"{seconds:.3f}" for seconds in (ours.own, ours.in_builders, ours.cpu, peer.wall))
        target = self._target(most and f"at most {most}", not most or ratio <= most)
        self.races.append([work, *times, f"{ratio:.2f}", f"{bare.wall:.3f}", f"{ours.own / bare.wall:.2f}", target])

    def fact(self, what, figure, target=None, is_met=True):
        self.facts.append([what, figure, self._target(target, is_met)])

    def same(self, what, meter, command):
        is_same = meter.run(command)[1] == meter.run(command._replace(one_core=True))[1]
        self.fact(f"{what}: output on one core and on all", "the same" if is_same else "differs", "the same", is_same)

    def _target(self, target, is_met):
        self.missed |= not is_met
        return f"{target}: {'met' if is_met else '**missed**'}" if target else ""

    def show(self):
        ours = ["Work", "Ours, s", "Plus kustomize and helm, s", "Our CPU, s"]
        peer = ["kubeconform, s", "Ratio", "kubeconform with no descriptions, s", "Ratio", "Target"]
        for head, rows in ((ours + peer, self.races), (["Measure", "Figure", "Target"], self.facts)):
            if rows:
                print("", *(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)), sep="\n")


class Bench:
    def __init__(self, options, scratch):
        self.options, self.scratch, self.report = options, scratch, Report()
        self.meter = Meter(scratch, options.runs)

    @cached_property
    def peer(self):
        return Kubeconform(self.scratch)

    @cached_property
    def files(self):
        listing = self.options.listing or self.options.corpus / "accepted.txt"
        if not listing.is_file():
            raise SystemExit(f"{listing} does not exist: give --corpus and --listing")
        return listing.read_text().splitlines()

    def copy_of_corpus(self, name):
        return shutil.copytree(self.options.corpus, self.scratch / name, copy_function=shutil.copyfile)

    def race(self, ours, files):
        self.meter.run(ours)
        return self.meter.medians(ours, *self.peer.commands(files, ours.folder, self.meter))

    def copies(self, count, work):
        """The time and the peak memory of validating so many copies."""
        for index in range(count):
            folder = self.copy_of_corpus(f"copies-{count}/{index}").parent
        files = [f"{index}/{path}" for index in range(count) for path in self.files]
        ours = Command([OURS, "validate", "--kube-version", KUBERNETES, *files], folder)
        timings = self.race(ours, files)
        self.report.race(f"{work}, {len(files)} files", *timings, 0.8)
        self.report.same(work, self.meter, ours._replace(words=[*ours.words, "--format", "json"]))
        return timings[0].own, self.meter.peak_megabytes(ours)

    @cached_property
    def one_copy(self):
        return self.copies(1, "the corpus")

    def corpus(self):
        self.report.fact("the corpus: peak memory", f"{self.one_copy[1]:.0f} MB")

    def tenfold(self):
        small, large = self.one_copy, self.copies(10, "ten copies")
        self.report.fact("ten copies: peak memory", f"{large[1]:.0f} MB", "under 300 MB", large[1] < 300)
        for what, before, after in zip(("time", "memory"), small, large, strict=True):
            self.report.fact(
                f"ten copies: {what} over one's", f"{after / before:.1f}", "at most 10", after <= 10 * before
            )

    def commits(self, name, in_git=True, config=None):
        """For each seeded triple of edited files, the timings of the hook and of the peer."""
        folder = self.copy_of_corpus(name)
        if config:
            shutil.copyfile(self.options.spec, folder / "cluster.yaml")
            (folder / ".gitops-accel.yaml").write_text(yaml.safe_dump(config))
        git = partial(run_git, folder) if in_git else lambda *_: None
        git("init")
        hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
        _, *words = shlex.split(next(hook["entry"] for hook in hooks if hook["id"] == "gitops-accel-validate"))
        random, races = Random(self.options.seed), []
        for _ in range(self.options.triples):
            git("add", "--all")
            git("commit", "--allow-empty", "--message", "Before")
            files = random.sample(self.files, 3)
            for path in files:
                (folder / path).write_bytes((folder / path).read_bytes() + b"\n")
            git("add", "--all")
            races.append(self.race(Command([OURS, *words, *files], folder), files))
        return races

    @cached_property
    def plain_commits(self):
        return self.commits("repository")

    def hook(self):
        config = {"clusters": {"main": {"spec": "cluster.yaml", "paths": ["."]}}}
        for work, races in (
            ("three files in Git", self.plain_commits),
            ("three files outside Git", self.commits("folder", in_git=False)),
            ("three files in Git, with a config and a spec", self.commits("configured", config=config)),
        ):
            ordered = sorted(races, key=lambda race: race[0].own / race[1].wall)
            self.report.race(f"{work}: median triple", *ordered[len(ordered) // 2], 1.5)
            self.report.race(f"{work}: worst triple", *ordered[-1], None)

    def generate(self):
        hook = median(ours.own for ours, _, _ in self.plain_commits)
        clear = partial(shutil.rmtree, self.scratch / "tree", ignore_errors=True)
        words = [OURS, "generate", str(self.options.spec.resolve()), "-o", "tree"]
        [timing] = self.meter.medians(Command(words, self.scratch, codes=(0,), prepare=clear))
        self.report.fact("`generate` of the mixed spec", described(timing))
        figure = f"{timing.own / hook:.2f} ({hook:.3f} s)"
        self.report.fact("`generate` over the three-file run", figure, "at most 3", timing.own <= 3 * hook)

    def fleet(self):
        sizes, cores = self.options.fleets, len(os.sched_getaffinity(0))
        folder = self.scratch / "fleet"
        write_fleet(folder, self.options.spec, sizes)
        self.meter.run(Command([OURS, "generate", "--config", f"{sizes[-1]}.yaml"], folder, codes=(0,)))
        checks = [Command([OURS, "generate", "--check", "--config", f"{n}.yaml"], folder, codes=(0,)) for n in sizes]
        *timings, alone = self.meter.medians(*checks, checks[0]._replace(one_core=True), runs=min(self.meter.runs, 3))
        for size, timing in zip(sizes, timings, strict=True):
            self.report.fact(f"`generate --check` of {size} clusters", described(timing))
        self.report.fact(f"`generate --check` of {sizes[0]} clusters, on one core", described(alone))
        growth = timings[-1].own / sizes[-1] / (timings[0].own / sizes[0])
        what = f"time for each cluster, {sizes[-1]} over {sizes[0]}"
        self.report.fact(what, f"{growth:.2f}", f"at most {MOST_GROWTH}", growth <= MOST_GROWTH)
        use, least = timings[-1].cpu / timings[-1].wall, LEAST_CORE_USE * cores
        self.report.fact(
            f"CPU over wall time, {sizes[-1]} clusters", f"{use:.2f}", f"at least {least:.1f}", use >= least
        )
        self.report.same(f"{sizes[0]} clusters", self.meter, checks[0])


def described(timing):
    apart = f", plus {timing.in_builders:.3f} s in kustomize and helm" if timing.in_builders else ""
    return f"{timing.own:.3f} s{apart}; CPU {timing.cpu:.3f} s"


def write_fleet(folder, spec_path, sizes):
    """Each cluster has a spec of its own, with its own name, path, labels and node counts."""
    (folder / "specs").mkdir(parents=True)
    clusters = {}
    for index in range(sizes[-1]):
        name, spec = f"site-{index}", yaml.safe_load(spec_path.read_text())
        spec["name"], spec["delivery"]["path"] = name, f"clusters/{name}"
        for pool in spec["pools"].values():
            pool.setdefault("labels", {})["example.com/site"] = name
            if isinstance(pool.get("nodes"), int):
                pool["nodes"] += index % 7
        (folder / f"specs/{name}.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))
        clusters[name] = {"spec": f"specs/{name}.yaml", "output": f"clusters/{name}"}
        if len(clusters) in sizes:
            (folder / f"{len(clusters)}.yaml").write_text(yaml.safe_dump({"clusters": clusters}, sort_keys=False))


def machine(bench):
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), platform.machine())
    peer = f", kubeconform {bench.peer.version}" if "peer" in vars(bench) else ""
    return (
        f"{model}, {len(os.sched_getaffinity(0))} cores, Linux. Python {platform.python_version()}, "
        f"gitops-accel {gitops_accel.__version__}{peer}. "
        f"Also on PATH: {', '.join(bench.meter.builders) or 'no builder'}. Medians of {bench.meter.runs} runs."
    )


def main():
    spec = SHARED / "specs/mixed.yaml" if (SHARED / "specs/mixed.yaml").exists() else ROOT / "fixtures/specs/mixed.yaml"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--corpus", type=Path, default=SHARED / "corpus", metavar="DIR", help="a folder of manifests")
    parser.add_argument("--listing", type=Path, metavar="FILE", help="paths in it, one a line (default: accepted.txt)")
    parser.add_argument("--spec", type=Path, default=spec, metavar="FILE", help="in place of the mixed spec")
    parser.add_argument("--runs", type=int, default=7, help="of each command (default: 7)")
    parser.add_argument("--triples", type=int, default=7, help="of changed files (default: 7)")
    parser.add_argument("--seed", type=int, default=1, help="that picks them (default: 1)")
    parser.add_argument("--fleets", type=int, nargs="+", default=FLEETS, metavar="N", help="their sizes, rising")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    compileall.compile_dir(Path(gitops_accel.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        try:
            for row in options.rows or ROWS:
                print(f"measuring: {row}", file=sys.stderr)
                getattr(bench, row)()
        finally:
            print(machine(bench))
            bench.report.show()
    return int(bench.report.missed)


if __name__ == "__main__":
    sys.exit(main())

"""Instructions on the emulated Cortex-M55. docs/figures.md gives the method."""

import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from figures import Figure
from workspace import HERE, BenchmarkError, Workspace, run

REFERENCES = HERE.parent / "compiler_core" / "backends" / "cortex_m" / "check_references.py"


def counted(space: Workspace, name: str, data: Path, target: str) -> float:
    flags = [*space.recipe_flags(name, True), "--target", target, "--data", data, "--limit", 1]
    device = ["--device", "qemu://corstone-300", "--json"]
    report = run(space.cli, "evaluate", space.model(name), *flags, *device).json()
    return report["board"]["counters"]["CPU instructions"]


def run_tests(space: Workspace, pattern: str, *arguments: str, keep: str = "") -> None:
    tests = space.cli.parents[1] / "tests" / "cortex_m_tests"
    if not tests.exists():
        raise BenchmarkError(f"there is no {tests}; ./run test builds it")
    variables = [f"LOWERDECK_ZOO={space.zoo}"] if space.zoo else []
    variables += [f"LOWERDECK_KEEP_PROGRAMS={keep}"] if keep else []
    run("env", *variables, tests, f"--gtest_filter={pattern}", *arguments)


def estimates(space: Workspace) -> Iterator[Figure]:
    with tempfile.NamedTemporaryFile("r") as results:
        run_tests(space, "*/EstimatedInstructions.*", f"--gtest_output=json:{results.name}")
        tests = json.load(results)["testsuites"][0]["testsuite"]
    for test in tests:
        if "count" not in test:
            raise BenchmarkError(f"the test {test['name']} was skipped")
        estimate, count = int(test["estimate"]), int(test["count"])
        name = test["value_param"].strip('"').replace("portable_", "portable ")
        basis = f"estimated {estimate:,}; counted in QEMU {count:,}"
        error = 100 * abs(estimate / count - 1)
        yield Figure(f"{name}: error of the estimate", error, "%", basis, must=15)


def against_references(space: Workspace) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        run_tests(space, "Cases/*release_1_6", keep=folder)
        printed = run(space.peer_python, "-B", REFERENCES, "--cli", space.cli, folder).output
    summary = re.search(r"(\d+) of \d+ programs agree: (.*)", printed)
    if not summary:
        raise BenchmarkError(f"{REFERENCES.name} printed no summary")
    return Figure(
        "programs that agree with ExecuTorch's references", int(summary[1]), "", summary[2]
    )


def instructions(space: Workspace) -> Iterator[Figure]:
    """instructions on a Cortex-M55 in QEMU, their estimate, and the kernels' answers"""
    name, data = space.labelled()
    ours, portable = (counted(space, name, data, target) for target in ("cortex-m55", "cpu"))
    basis = f"counted in QEMU: cortex-m55 {ours:,.0f}; cpu {portable:,.0f}"
    must = 20 if space.zoo else None
    title = f"{name}: fewer instructions than portable int8"
    yield Figure(title, portable / ours, "x", basis, must, higher_is_better=True)
    if space.zoo:
        yield from estimates(space)
    yield against_references(space)


SECTIONS = [instructions]

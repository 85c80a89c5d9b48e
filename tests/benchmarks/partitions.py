"""How much of each model of the sweep an NPU takes. docs/figures.md gives the method."""

import itertools
import json
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import qnn
from ethos_u import U55, U85
from figures import Figure
from workspace import HERE, PLAIN, BenchmarkError, Workspace, run, say

HTP = "sm8650"
TARGETS = (U55, U85, HTP)
ON_THE_CPU = ("cpu", "cortex-m", "xnnpack")
COMPARED = {"unusual norm": 4, "attention": 3, "plain CNN": 13}  # models of each kind
LARGEST_COMPARED_BYTES = 64e6
UNUSUAL_NORMS = {"group_norm", "instance_norm", "rms_norm", "linalg_vector_norm", "var", "rsqrt"}


@dataclass(frozen=True)
class Placement:
    partitions: int | None  # on the NPU; none if the model does not compile
    refusals: Counter[str]  # how many nodes on the CPU give each "operator: reason"


def our_placement(space: Workspace, model: Path, target: str) -> Placement:
    """With an empty folder of tools, `inspect` stops before the vendor's compiler."""
    no_tools = ["env", "-u", "QNN_SDK_ROOT", f"XDG_DATA_HOME={space.folder / 'no-tools'}"]
    flags = [*PLAIN, "--calibration", str(model / "inputs.npz"), "--target", target, "--json"]
    with tempfile.TemporaryDirectory() as scratch:
        flags += ["--intermediates", scratch]
        try:
            report = run(*no_tools, space.cli, "inspect", model / "model.pt2", *flags).json()
        except BenchmarkError as error:
            return Placement(None, Counter([str(error).splitlines()[-1]]))
        # The report's own count includes XNNPACK's partitions.
        count = sum(file.suffix in (".tosa", ".qnn") for file in Path(scratch).iterdir())
    # Quantizing and dequantizing are not the model's operators.
    nodes = report["nodes"] + [each for each in report["conversions"] if each["op"] != "convert"]
    left = [f"{node['op']}: {node['reason']}" for node in nodes if node["backend"] in ON_THE_CPU]
    return Placement(count, Counter(left))


def their_placement(space: Workspace, model: Path, target: str) -> Any:
    """One found earlier will do: the peer's version is pinned."""
    kept = model / f"executorch.{target}.json"
    if not kept.exists():
        say(f"ExecuTorch partitions {model.name} for {target}")
        python = qnn.their_python(space) if target == HTP else [space.peer_python]
        run(*python, "-B", HERE / "partitions_peer.py", model, target)
    return json.loads(kept.read_text())


def operators_of(model: Path) -> tuple[str, ...]:
    with zipfile.ZipFile(model / "model.pt2") as archive:
        name = next(name for name in archive.namelist() if name.endswith("models/model.json"))
        nodes = json.loads(archive.read(name))["graph_module"]["graph"]["nodes"]
    return tuple(node["target"].split(".")[-2] for node in nodes)


def kind_of(operators: set[str]) -> str | None:
    if operators & UNUSUAL_NORMS:
        return "unusual norm"
    if "scaled_dot_product_attention" in operators or {"matmul", "softmax"} <= operators:
        return "attention"
    return "plain CNN" if "conv2d" in operators else None


def compared_models(space: Workspace, models: list[Path]) -> Iterator[Path]:
    """Of each kind, those with the fewest nodes that ExecuTorch partitions for every target."""
    small = [m for m in models if (m / "model.pt2").stat().st_size <= LARGEST_COMPARED_BYTES]
    distinct = {operators_of(model): model for model in small}  # DeiT is ViT, for one
    for kind, count in COMPARED.items():
        lowered = (
            model
            for operators, model in sorted(distinct.items(), key=lambda each: len(each[0]))
            if kind_of(set(operators)) == kind
            and all(their_placement(space, model, target)["partitions"] for target in TARGETS)
        )
        yield from itertools.islice(lowered, count)


def shares(target: str, placements: dict[str, Placement]) -> Iterator[Figure]:
    def share(what: str, count: int, lines: list[str]) -> Figure:
        basis = "\n      ".join([f"{count} of {len(placements)}", *lines])
        return Figure(f"{target}: {what}", 100 * count / len(placements), "%", basis)

    split = {name: each.partitions for name, each in placements.items() if each.partitions != 1}
    counts = [
        f"{name}: {'no' if count is None else count} partitions" for name, count in split.items()
    ]
    yield share("models in one partition", len(placements) - len(split), counts)
    reasons = [
        f"{name}: {each.refusals.total()} left, most often {each.refusals.most_common(1)[0][0]}"
        for name, each in placements.items()
        if each.refusals
    ]
    yield share("models with no operator left", len(placements) - len(reasons), reasons)


def partitions(space: Workspace) -> Iterator[Figure]:
    """how much of the sweep's int8 models each NPU takes (after sweep; only on request)"""
    exported = sorted(file.parent for file in space.sweep.glob("*/expected.npz"))
    models = [m for m in exported if not space.only or any(part in m.name for part in space.only)]
    if not models:
        raise BenchmarkError(
            f"no exported model in {space.sweep} matches; see sweep.py and --sweep"
        )
    ours: dict[str, dict[str, Placement]] = {}
    for target in TARGETS:
        ours[target] = {model.name: our_placement(space, model, target) for model in models}
        yield from shares(target, ours[target])
    (space.folder / "partitions.json").write_text(json.dumps(ours, indent=1, default=vars))

    compared = [model for model in compared_models(space, exported) if model in models]
    for target in TARGETS:
        behind, lines = 0, [f"of {len(compared)}; partitions (operators left), ours and theirs"]
        for model in compared:
            our, their = ours[target][model.name], their_placement(space, model, target)
            worse = not our.partitions or our.partitions > their["partitions"]
            behind += worse
            lines.append(
                f"{model.name}: {our.partitions} ({our.refusals.total()}) and"
                f" {their['partitions']} ({their['left']}){', more' if worse else ''}"
            )
        name = f"{target}: models in more partitions than theirs"
        yield Figure(name, behind, "", "\n      ".join(lines), must=0)


SECTIONS = [partitions]

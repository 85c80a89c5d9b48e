"""The benchmark of the Ethos-U simulator. docs/figures.md gives the method."""

from collections.abc import Iterator
from statistics import median

import quantization
from ethos_u import MOBILENET, U55, U85
from figures import Figure
from fitting import their_ethos_u
from workspace import Words, Workspace, run, say


def seconds_an_image(space: Workspace, command: Words, many: int) -> float:
    """On one core. The difference of two runs leaves out starting and loading."""
    data: Words = ["--data", space.data(MOBILENET)]
    once, often = (
        run("taskset", "-c", 0, space.cli, *command, *data, "--limit", count).seconds
        for count in (1, many)
    )
    return (often - once) / (many - 1)


def speed(space: Workspace) -> Iterator[Figure]:
    flags = space.recipe_flags(MOBILENET, True)

    def timed(target: str, many: int) -> float:
        program, _ = space.build_ours(MOBILENET, [*flags, "--target", target])
        return median(seconds_an_image(space, ["run", program], many) for _ in range(space.repeats))

    reference = timed("tosa", 5)
    for target in (U55, U85):
        ours = timed(target, 32)
        basis = f"{ours * 1000:.1f} ms an image against {reference * 1000:.0f}"
        title = f"{target}: times faster than the reference model"
        yield Figure(title, reference / ours, "", basis, 10, 30, higher_is_better=True)


def verification(space: Workspace, name: str, target: str) -> Figure:
    def seconds(verify: str) -> float:
        flags = [*space.default_flags(name), "--target", target, "--option", f"verify={verify}"]
        return space.build_ours(name, flags)[1].seconds

    seconds("off")  # fills the caches of the calibration and the check
    pairs = [(seconds("on"), seconds("off")) for _ in range(space.repeats)]
    on, off = (min(column) for column in zip(*pairs, strict=True))
    title = f"{name} on {target}: a verified build over a plain one"
    return Figure(title, on / off, "", f"{on:.2f} s over {off:.2f}", must=4 / 3)


def their_programs(space: Workspace) -> Iterator[Figure]:
    model = quantization.model(space, "resnet8")
    calibration, test = (quantization.data(space, "resnet8", p) for p in ("calibration", "test"))
    for target in (U55, U85):
        program = their_ethos_u(space, [model, calibration], "resnet8", target) / "program.pte"
        accuracy = run(space.cli, "run", program, "--data", test, "--json").json()["accuracy"]
        title = f"ExecuTorch's resnet8 for {target}: top-1"
        yield Figure(title, accuracy["top1"], "%", "simulated", 86, higher_is_better=True)


def simulator(space: Workspace) -> Iterator[Figure]:
    """the Ethos-U simulator's speed, what verification costs, and ExecuTorch's programs in it"""
    yield from speed(space)
    for name in ("resnet8", MOBILENET):
        for target in (U55, U85):
            yield verification(space, name, target)
    if space.zoo is None:
        say("there is no zoo, so ExecuTorch's resnet8 is not scored")
        return
    yield from their_programs(space)

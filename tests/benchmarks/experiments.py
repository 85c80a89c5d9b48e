"""The benchmarks of the experiments. docs/figures.md gives the method."""

from collections.abc import Callable, Iterator

from figures import Figure, number
from workspace import Workspace, run


def search(space: Workspace) -> Iterator[Figure]:
    """resnet8: from process start to a confirmed recipe"""
    name, data = space.labelled()
    common = [space.model(name), *space.recipe_flags(name, True, 128), "--data", data]
    for target in ("xnnpack", "ethos-u55-128"):
        for loss in ("1", "0.1"):
            limits = ["--target", target, "--max-loss", loss, "--fresh", "--json"]
            done = run(space.cli, "search", *common, *limits)
            found = done.json()
            winner = found["candidates"][found["winner"]]
            recipe = winner["recipe"]
            basis = (
                f"{found['builds']} builds; the winner is {recipe['precision']} with"
                f" {len(recipe['rules'])} rules, and loses {number(winner['loss'])} points on"
                f" {found['samples']} samples and {number(winner['held_out_loss'])} on the rest"
            )
            yield Figure(f"{target}, --max-loss {loss}", done.seconds, "s", basis, must=60)


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [search]

"""Checks that includes follow the layers that CMake declares, and that no folders form a cycle."""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

PRODUCT = ("compiler_core", "device_connectors", "views", "app")
INCLUDE = re.compile(r'^#include [<"]([^">]+)', re.M)
QT = r"Q[A-Z]|Qt"

# What the layers cannot say: outside libraries, and code that must not know a vendor.
FORBIDDEN = {
    "compiler_core": QT,
    "compiler_core/base": r"ATen/|c10/|torch/",
    "device_connectors": QT,
    "device_connectors/runner": r"compiler_core/|device_connectors/(?!runner/)",
    "app/cli": QT,
    "app/options": QT,
    "app/workbench/document": r"Q\w*(Widget|Dialog)",
}
VENDOR = re.compile(r"compiler_core/backends/(?!api/)")
MAY_NAME_VENDORS = ("compiler_core/backends/", "compiler_core/targets/")


class Layers:
    def __init__(self, listing: Path) -> None:
        self.visible: dict[str, set[str]] = {}
        self.by_folder: dict[Path, str] = {}
        self.by_tree: dict[Path, str] = {}
        for line in listing.read_text().splitlines():
            name, uses, folders = line.split("\t")
            lower = [self.visible[used] for used in uses.split(";") if used]
            self.visible[name] = {name}.union(*lower)
            for folder in folders.split(";"):
                table = self.by_tree if folder.endswith("/**") else self.by_folder
                table[Path(folder.removesuffix("/**")).resolve()] = name

    def of(self, file: Path) -> str | None:
        """None for the code that runs on boards, which has builds of its own."""
        trees = (self.by_tree[folder] for folder in file.parents if folder in self.by_tree)
        return self.by_folder.get(file.parent) or next(trees, None)


def faults(root: Path, layers: Layers) -> Iterator[str]:
    folders: dict[Path, dict[Path, str]] = defaultdict(dict)
    files = [file for top in PRODUCT for file in sorted((root / top).rglob("*"))]
    for file in (file for file in files if file.suffix in (".cpp", ".h")):
        name, own = str(file.relative_to(root)), layers.of(file)
        banned = [each for folder, each in FORBIDDEN.items() if name.startswith(f"{folder}/")]
        for include in INCLUDE.findall(file.read_text()):
            if include.startswith("tests/") or any(re.match(each, include) for each in banned):
                yield f"{name} may not include {include}"
            elif VENDOR.match(include) and not name.startswith(MAY_NAME_VENDORS):
                yield f"{name} may know {include} only through backends/api"
            if not include.startswith(PRODUCT):
                continue
            used = layers.of(root / include)
            if own and used and used not in layers.visible[own]:
                yield f"{name}: the layer {own} does not use {used}, which has {include}"
            if (folder := (root / include).parent) != file.parent:
                folders[file.parent][folder] = f"{name} includes {include}"
    try:
        graphlib.TopologicalSorter(folders).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]
        steps = (folders[user][used] for used, user in pairwise(cycle))
        yield "folders form a cycle: " + "; ".join(steps)


def check(root: Path, build: Path) -> bool:
    found = list(faults(root, Layers(build / "layers.txt")))
    for fault in found:
        print(fault)
    return not found


if __name__ == "__main__":
    sys.exit(0 if check(Path(__file__).resolve().parent.parent, Path(sys.argv[1])) else 1)

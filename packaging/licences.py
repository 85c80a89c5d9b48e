"""Collects the licences of all that the packages carry or are compiled from."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

# What is compiled in, the fonts, and the C and C++ libraries that go to an arm64 board.
FROM_DEBIAN = (
    "fonts-dejavu-core",
    "fonts-inter",
    "fonts-wqy-microhei",
    "libc6-arm64-cross",
    "libkissfft-dev",
    "libprotozero-dev",
    "libqcustomplot-dev",
    "libspeexdsp-dev",
    "libstb-dev",
    "libstdc++6",
)
COMPILED_IN = ("cli11", "flatbuffers", "nlohmann_json", "sysroot_linux-64")
NOT_FREE = re.compile("proprietary|intel|nvidia|eula|non-?commercial", re.IGNORECASE)


def packages_in(environment: Path) -> list[dict[str, Any]]:
    records = sorted((environment / "conda-meta").glob("*.json"))
    return [json.loads(record.read_text()) for record in records]


def collect(to: Path, own: Path, portable: Path, taken: set[Path], tosa: Path) -> None:
    """A folder for each, and an index. `taken` are the files that come from `portable`."""
    index = []

    def add(name: str, licence: str, files: list[Path]) -> None:
        index.append(f"{name}: {licence}")
        for number, file in enumerate(file for file in sorted(files) if file.is_file()):
            folder = to / name.split()[0]
            folder.mkdir(parents=True, exist_ok=True)
            exists = (folder / file.name).exists()
            shutil.copyfile(file, folder / (f"{number}-{file.name}" if exists else file.name))

    names = {str(each.relative_to(portable.resolve())) for each in taken}
    carried = [
        each
        for each in packages_in(portable)
        if each["name"] in COMPILED_IN or names.intersection(each["files"])
    ]
    for package in [*packages_in(own / "python"), *carried]:
        unpacked = Path(package["extracted_package_dir"])
        if not unpacked.is_dir():
            raise SystemExit(
                f"the licence of {package['name']} has been cleaned out of conda's cache;"
                " remove its environment and package again"
            )
        licence = package.get("license") or "see its folder"
        if NOT_FREE.search(licence):
            raise SystemExit(f"{package['name']} is not free software: {licence}")
        texts = list((unpacked / "info/licenses").rglob("*"))
        add(f"{package['name']} {package['version']}", licence, texts)
    executorch = (own / "executorch").resolve()
    add("executorch", "BSD-3-Clause", list(executorch.parent.glob("*.dist-info/licenses/*")))
    texts = [
        *tosa.parent.glob("*.dist-info/sboms/*"),
        Path("/usr/share/common-licenses/Apache-2.0"),
    ]
    add("tosa-tools", "Apache-2.0, with the parts that its SPDX file lists", texts)
    for name in FROM_DEBIAN:
        add(name, "see its copyright file", [Path("/usr/share/doc", name, "copyright")])
    (to / "INDEX").write_text("\n".join(index) + "\n")

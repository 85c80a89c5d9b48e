"""Collects the licences of all that the packages carry or are compiled from."""

import json
import shutil
from pathlib import Path

# Headers that are compiled in, and the C and C++ libraries that go to a Linux board.
FROM_DEBIAN = (
    "libcli11-dev",
    "libflatbuffers-dev",
    "nlohmann-json3-dev",
    "libc6",
    "libstdc++6",
    "libc6-arm64-cross",
)


def collect(to: Path, environment: Path, executorch: Path, tosa: Path) -> None:
    """A folder for each, and an index."""
    index = []

    def add(name: str, licence: str, files: list[Path]) -> None:
        index.append(f"{name}: {licence}")
        for number, file in enumerate(file for file in sorted(files) if file.is_file()):
            folder = to / name.split()[0]
            folder.mkdir(parents=True, exist_ok=True)
            taken = (folder / file.name).exists()
            shutil.copyfile(file, folder / (f"{number}-{file.name}" if taken else file.name))

    for record in sorted((environment / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        unpacked = Path(package["extracted_package_dir"])
        if not unpacked.is_dir():
            raise SystemExit(
                f"the licence of {package['name']} has been cleaned out of conda's cache;"
                f" remove {environment} and package again"
            )
        licence = package.get("license") or "see its folder"
        texts = list((unpacked / "info/licenses").rglob("*"))
        add(f"{package['name']} {package['version']}", licence, texts)
    add("executorch", "BSD-3-Clause", list(executorch.parent.glob("*.dist-info/licenses/*")))
    texts = [
        *tosa.parent.glob("*.dist-info/sboms/*"),
        Path("/usr/share/common-licenses/Apache-2.0"),
    ]
    add("tosa-tools", "Apache-2.0, with the parts that its SPDX file lists", texts)
    for name in FROM_DEBIAN:
        add(name, "see its copyright file", [Path("/usr/share/doc", name, "copyright")])
    (to / "INDEX").write_text("\n".join(index) + "\n")

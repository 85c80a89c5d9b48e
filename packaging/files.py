"""Steps that every part of a package needs."""

import os
import shutil
import subprocess
from pathlib import Path


def run(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, check=True, cwd=cwd, stdout=subprocess.PIPE, text=True).stdout


def put(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)


def copy(source: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, to, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, to)


def link(place: Path, target: str | Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(target)


def search_in(binary: Path, *folders: Path) -> None:
    """As DT_RPATH, so that it holds for the libraries that the binary loads, too."""
    places = [f"$ORIGIN/{os.path.relpath(each, binary.parent)}" for each in folders]
    run("strip", binary)
    run("patchelf", "--force-rpath", "--set-rpath", ":".join(places), binary)

"""Files that lowerdeck-cli reads or writes for one object."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path


def remove(folder: Path, owner: int) -> None:
    if owner == os.getpid():  # and not in a data loader's worker
        shutil.rmtree(folder, ignore_errors=True)


class Scratch:
    """A file in a private folder. It goes with this object, unless it is put `inside` another."""

    def __init__(self, name: str, inside: Path | None = None) -> None:
        folder = Path(tempfile.mkdtemp(prefix="lowerdeck-", dir=inside))
        self.path = folder / name
        if inside is None:
            weakref.finalize(self, remove, folder, os.getpid())

    def __fspath__(self) -> str:
        return str(self.path)

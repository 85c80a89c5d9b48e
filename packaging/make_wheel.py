"""Makes the Python package's wheel: make_wheel.py FOLDER."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "python"


def make(folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        # setuptools would leave its build folder among the sources.
        copy = shutil.copytree(SOURCE, Path(scratch, "python"))
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"]
        subprocess.run([*pip, "--wheel-dir", folder, copy], check=True)
    return max(folder.glob("lowerdeck-*.whl"), key=lambda each: each.stat().st_mtime)


if __name__ == "__main__":
    print(make(Path(sys.argv[1])))

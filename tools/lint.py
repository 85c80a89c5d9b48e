"""Checks the format and lint of every source file, or of those named. Run it as ./run lint."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import layers
import tidy
import translations

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lowerdeck" / "lint"
CLANG_FORMAT = shutil.which("clang-format-14") or "clang-format"


def files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        hidden = child.name.startswith(".") and child.name != ".ci"
        build_tree = path == ROOT and child.name.startswith("build")
        if not hidden and not build_tree and not child.is_symlink():
            yield from files_under(child)


def passes(command: Sequence[str | Path], files: Sequence[Path]) -> bool:
    names = [file.relative_to(ROOT) for file in files]
    return not files or subprocess.run([*command, *names], cwd=ROOT, check=False).returncode == 0


def types_check(files: Sequence[Path]) -> bool:
    """Scripts in different folders may share a name, so each folder has a run of its own."""
    clean = True
    for folder in sorted({file.parent for file in files}):
        cache = CACHE / "mypy" / folder.relative_to(ROOT)
        mypy = [sys.executable, "-m", "mypy", "--no-error-summary", f"--cache-dir={cache}"]
        clean &= passes(mypy, [file for file in files if file.parent == folder])
    return clean


def is_test(file: Path) -> bool:
    """Tests need no type annotations. The benchmarks are tools, and do."""
    return file.is_relative_to(ROOT / "tests") and not file.is_relative_to(
        ROOT / "tests/benchmarks"
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE_OR_FOLDER")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--clang-tidy", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--format", action="store_true", help="rewrite instead of checking")
    parser.add_argument("--fix", action="store_true", help="apply what clang-tidy suggests")
    options = parser.parse_args()
    paths = [path.resolve() for path in options.paths] or [ROOT]
    for path in paths:
        if not path.exists() or not path.is_relative_to(ROOT):
            parser.error(f"'{path}' is not a file or folder of this project")

    files = [file for path in paths for file in files_under(path)]
    cpp = [file for file in files if file.suffix in (".cpp", ".h")]
    python = [file for file in files if file.suffix == ".py"]
    shell = [file for file in files if file.suffix == ".sh" or file.name == "run"]
    ruff = Path(sys.executable).with_name("ruff")
    checks: dict[str, Callable[[], bool]] = {
        "clang-format": lambda: passes([CLANG_FORMAT, "--dry-run", "--Werror"], cpp),
        "layers": lambda: layers.check(ROOT, options.build),
        "translations": lambda: bool(options.paths) or translations.main("check") == 0,
        "shellcheck": lambda: passes(["shellcheck", "--external-sources"], shell),
        "ruff format": lambda: passes([ruff, "format", "--quiet", "--diff"], python),
        "ruff": lambda: passes([ruff, "check", "--quiet"], python),
        "mypy": lambda: types_check([file for file in python if not is_test(file)]),
        "clang-tidy": lambda: tidy.Tidy(options.clang_tidy, ROOT, options.build, CACHE).check(
            cpp, fix=options.fix
        ),
    }
    if options.format:
        checks = {
            "clang-format": lambda: passes([CLANG_FORMAT, "-i"], cpp),
            "import order": lambda: passes([ruff, "check", "-q", "--select=I", "--fix"], python),
            "ruff format": lambda: passes([ruff, "format", "--quiet"], python),
        }
    failed = [name for name, check in checks.items() if not check()]
    print(f"Failed: {', '.join(failed)}" if failed else f"Clean: {', '.join(checks)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    sys.exit(main())

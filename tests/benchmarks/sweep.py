"""Compiles and runs one model of every timm and torchvision family, against eager PyTorch.

    sweep.py export FOLDER [NAME...]    slow; keeps what is there already
    sweep.py check FOLDER [NAME...]     quick; exits with 1 if a model is wrong or crashes,
                                        or fewer than 95% are right

A NAME selects the models whose names contain it.
"""

import argparse
import collections
import importlib.util
import shlex
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import numpy as np

TOLERANCE = 1e-4  # of the output's range
REQUIRED_SHARE = 0.95
TIMEOUT_SECONDS = 600
RECURRENT = ("lstm", "gru")
FROM_TRANSFORMERS = ("all-MiniLM-L6-v2", "whisper-tiny-encoder")
DEFAULT_CLI = Path(__file__).resolve().parents[2] / "build/bin/lowerdeck-cli"


Command = list[str | Path]


def selected(name: str, filters: list[str]) -> bool:
    return not filters or any(part in name for part in filters)


def python_with_transformers(folder: Path) -> Path:
    """An environment on top of this one, so that the product's stays as it was installed."""
    python = folder / ".transformers/bin/python"
    if not python.exists():
        venv.create(python.parents[1], system_site_packages=True, symlinks=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "transformers>=5,<6"], check=True)
    return python


def export_one(name: str, folder: Path) -> None:
    import sweep_models  # importing PyTorch takes seconds, and checking does without it

    target = folder / name
    if (target / "expected.npz").exists():
        return
    if name in FROM_TRANSFORMERS and importlib.util.find_spec("transformers") is None:
        python = python_with_transformers(folder)
        subprocess.run([python, __file__, "export", folder, name], check=True)
        return
    target.mkdir(exist_ok=True)
    try:
        sweep_models.export(name, target)
    except Exception as error:  # whatever PyTorch cannot export is reported, and the rest goes on
        reason = f"{type(error).__name__}: {error}".splitlines()[0]
        (target / "not-exported.txt").write_text(reason)
        print(f"{name}: not exported: {reason}", flush=True)
    else:
        print(f"{name}: exported", flush=True)


def export_all(folder: Path, filters: list[str]) -> None:
    import sweep_models

    folder.mkdir(parents=True, exist_ok=True)
    others = (*RECURRENT, *FROM_TRANSFORMERS)
    for name in others:
        if selected(name, filters):
            export_one(name, folder)
    if filters and set(filters) <= set(others):
        return
    for name in sweep_models.smallest_members(folder / "families.json"):
        if selected(name, filters):
            export_one(name, folder)


def compare(expected_file: Path, actual_file: Path) -> tuple[str, str]:
    with np.load(expected_file) as expected, np.load(actual_file) as actual:
        wanted = {name: values.shape for name, values in expected.items()}
        given = {name: values.shape for name, values in actual.items()}
        if wanted != given:
            return "WRONG", f"outputs {given}, expected {wanted}"
        errors = [np.abs(actual[n] - expected[n]).max() / np.ptp(expected[n]) for n in wanted]
    worst = np.max(errors)  # NaN if any is, which then is not within the tolerance
    return "right" if worst <= TOLERANCE else "WRONG", f"off by {worst:.1e} of the range"


def check_one(model: Path, cli: Path, flags: list[str]) -> tuple[str, str]:
    """A verdict and its reason."""
    if not (model / "expected.npz").exists():
        note = model / "not-exported.txt"
        return "not exported", note.read_text() if note.exists() else "the export did not finish"
    with tempfile.TemporaryDirectory() as scratch:
        outputs = Path(scratch, "outputs.npz")
        command: Command = [cli, "evaluate", model / "model.pt2", "--data", model / "inputs.npz"]
        try:
            done = subprocess.run(
                [*command, "--save-outputs", outputs, *flags],
                capture_output=True,
                text=True,
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return "crashed", f"no answer in {TIMEOUT_SECONDS} s"
        if done.returncode == 0:
            return compare(model / "expected.npz", outputs)
        message = (done.stderr.strip().splitlines() or ["no message"])[-1]
        if done.returncode != 1:
            return "crashed", f"exit code {done.returncode}: {message}"
        # Only the compiler may refuse. A program that compiles must also run.
        compiling: Command = [
            cli,
            "compile",
            model / "model.pt2",
            "-o",
            Path(scratch, "model.pte"),
            *flags,
        ]
        compiled = subprocess.run(compiling, capture_output=True, check=False)
        return "crashed" if compiled.returncode == 0 else "refused", message


def check_all(folder: Path, filters: list[str], cli: Path, flags: list[str]) -> bool:
    verdicts: collections.Counter[str] = collections.Counter()
    for model in sorted(folder.glob("[!.]*")):
        if model.is_dir() and selected(model.name, filters):
            verdict, reason = check_one(model, cli, flags)
            verdicts[verdict] += 1
            print(f"{model.name:42} {verdict:12} {reason}", flush=True)
    tried = verdicts.total() - verdicts["not exported"]
    if tried == 0:
        print(f"no exported model in {folder} matches", file=sys.stderr)
        return False
    share = verdicts["right"] / tried
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    print(f"{counts}: {share:.1%} of the {tried} exported models are right")
    return share >= REQUIRED_SHARE and verdicts["WRONG"] + verdicts["crashed"] == 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("stage", choices=("export", "check"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--cli", type=Path, default=DEFAULT_CLI, help="the lowerdeck-cli to check")
    parser.add_argument("--flags", default="", help="recipe flags, as in --flags='--target cpu'")
    arguments = parser.parse_args()
    if arguments.stage == "export":
        export_all(arguments.folder, arguments.names)
        return 0
    flags = shlex.split(arguments.flags)
    return 0 if check_all(arguments.folder, arguments.names, arguments.cli, flags) else 1


if __name__ == "__main__":
    sys.exit(main())

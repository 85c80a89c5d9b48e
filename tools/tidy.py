"""Runs clang-tidy in parallel, and remembers by content which files passed."""

import hashlib
import json
import os
import platform
import re
import shlex
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.M)
FINDING = re.compile(r"^(?=\S.*: (?:error|warning): )", re.M)
# conda-forge's clang would otherwise look for conda's standard library, not the system's.
EXTRA_FLAGS = [f"--target={platform.machine()}-linux-gnu", "--sysroot=/", "-Wno-error"]
# A unit includes its sources.
UNIT_FLAGS = ["--checks=-bugprone-suspicious-include"]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Tidy:
    def __init__(self, program: Path, root: Path, build: Path, cache: Path) -> None:
        self.program = program
        self.root = root
        self.build = build
        self.passed = cache / "clang-tidy"
        self.version = output_of(program, "--version")
        entries = json.loads((build / "compile_commands.json").read_text())
        # A file that is compiled twice is checked once. Of generated code, only the units are.
        self.commands = {
            file: shlex.split(entry["command"]) + EXTRA_FLAGS
            for entry in reversed(entries)
            if not (file := Path(entry["file"]).resolve()).is_relative_to(build)
            or file.parent.name == "Unity"
        }
        self.include_folders = [root, *sorted(build.glob("**/generated"))]
        self.includes: dict[Path, list[Path]] = {}

    def check(self, files: Sequence[Path], fix: bool) -> bool:
        if not files:
            return True
        self.generate_headers()
        database = self.write_database()
        self.passed.mkdir(parents=True, exist_ok=True)
        units = self.units_for(files)
        marks = {unit: self.passed / self.key(unit) for unit in units}
        due = [unit for unit in units if not marks[unit].exists()]
        print(f"clang-tidy: {len(due)} to check, {len(units) - len(due)} passed before")

        def run(unit: Path) -> subprocess.CompletedProcess[str]:
            flags = ["--quiet", f"-p={database}", *UNIT_FLAGS, *(["--fix"] if fix else [])]
            result = subprocess.run(
                [self.program, *flags, unit], capture_output=True, text=True, check=False
            )
            if result.returncode == 0 and not fix:
                marks[unit].touch()
            return result

        clean = True
        shown: set[str] = set()  # a header's findings come up in every file that includes it
        with ThreadPoolExecutor(1 if fix else len(os.sched_getaffinity(0))) as pool:
            for result in pool.map(run, due):
                if result.returncode == 0:
                    continue
                clean = False
                for finding in FINDING.split(result.stdout or result.stderr):
                    if (headline := finding.partition("\n")[0]) not in shown:
                        shown.add(headline)
                        print(finding.replace(f"{self.root}/", ""), end="")
        return clean

    def generate_headers(self) -> None:
        listing = output_of("ninja", "-C", self.build, "-t", "targets", "all")
        if headers := re.findall(r"^([^/\n].*_generated\.h): CUSTOM_COMMAND", listing, re.M):
            output_of("ninja", "-C", self.build, *headers)

    def write_database(self) -> Path:
        folder = self.build / "lint"
        folder.mkdir(exist_ok=True)
        entries = [
            {"directory": str(self.build), "file": str(file), "arguments": arguments}
            for file, arguments in self.commands.items()
        ]
        (folder / "compile_commands.json").write_text(json.dumps(entries))
        return folder

    def units_for(self, files: Sequence[Path]) -> list[Path]:
        """A file is checked through the smallest unit that includes it, or alone if none does."""
        closures = {unit: self.closure(unit) for unit in self.commands}
        units: list[Path] = []
        covered: set[Path] = set()
        for file in sorted(files, key=lambda file: file.suffix != ".cpp"):
            if file not in covered:
                users = [unit for unit, closure in closures.items() if file in closure]
                units.append(min(users, key=lambda unit: len(closures[unit]), default=file))
                covered |= self.closure(units[-1])
        return units

    def closure(self, unit: Path) -> set[Path]:
        """The file, and all that it includes from the project and from generated code."""
        found, pending = {unit}, [unit]
        while pending:
            fresh = set(self.included_by(pending.pop())) - found
            found |= fresh
            pending += fresh
        return found

    def included_by(self, file: Path) -> list[Path]:
        if file not in self.includes:
            folders = [file.parent, *self.include_folders]
            paths = [
                folder / name for name in INCLUDE.findall(file.read_text()) for folder in folders
            ]
            self.includes[file] = [path.resolve() for path in paths if path.is_file()]
        return self.includes[file]

    def key(self, unit: Path) -> str:
        """The same in every checkout."""
        settings = [
            folder / ".clang-tidy" for folder in unit.parents if folder.is_relative_to(self.root)
        ]
        files = sorted(self.closure(unit)) + [file for file in settings if file.exists()]
        parts = [self.version, str(unit), *self.commands.get(unit, [])]
        parts += [file.read_text() for file in files]
        return hashlib.sha256("\0".join(parts).replace(str(self.root), "").encode()).hexdigest()

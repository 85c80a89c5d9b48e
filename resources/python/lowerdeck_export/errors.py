"""Turns an exception into one sentence."""

import difflib
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path

LONGEST_MESSAGE = 300


class ExportError(Exception):
    """Its message is a finished lower-case clause."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> ExportError:
    nearest = difflib.get_close_matches(name, list(known), n=1)
    hint = f"; did you mean '{nearest[0]}'?" if nearest else ""
    return ExportError(f"there is no {kind} named '{name}'{hint}")


def first_line(error: BaseException) -> str:
    line = next((line for line in str(error).splitlines() if line.strip()), "")
    line = line.strip().rstrip(".:")
    return line if len(line) <= LONGEST_MESSAGE else line[:LONGEST_MESSAGE] + "..."


def is_users_file(filename: str) -> bool:
    path = Path(filename)
    not_theirs = (Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1])
    return (
        path.is_file()
        and not {"site-packages", "dist-packages"} & set(path.parts)
        and not any(path.is_relative_to(folder) for folder in not_theirs)
    )


def users_line(error: BaseException | None) -> str:
    """The last place in the user's own code that the error, or else its cause, passed through."""
    if error is None:
        return ""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if is_users_file(frame.filename):
            return f"{frame.filename}:{frame.lineno}: "
    return users_line(error.__cause__)


def explain(error: BaseException) -> str:
    if isinstance(error, ExportError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno or 1}: {type(error).__name__}: {error.msg}"
    if isinstance(error, ModuleNotFoundError):
        problem = (
            f"'{sys.executable}' has no module '{error.name}'; "
            "name a Python that has it with --python"
        )
    elif isinstance(error, SystemExit):
        problem = f"it exits with {error.code!r} when imported"
    elif "DataDependent" in type(error).__name__:
        problem = "torch.export cannot follow code that branches on a tensor's values"
    else:
        problem = ": ".join(filter(None, (type(error).__name__, first_line(error))))
    return users_line(error) + problem

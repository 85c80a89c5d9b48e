"""The package's functions. Each takes what `Model` takes, or a `Model`."""

import dataclasses
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from . import connection
from .call import Call, option_of, options_of
from .model import Model
from .results import Program, Run, Search
from .scratch import Scratch


def call_of(command: str, model: Any, example_inputs: Any, given: dict[str, Any]) -> Call:
    dynamic_shapes = given.pop("dynamic_shapes", None)
    for name in given:
        option_of(command, name)  # before the export, which takes seconds
    if not isinstance(model, Model):
        model = Model(model, example_inputs, dynamic_shapes)
    return Call(model).changed(command, given)


def compile(model: Any, example_inputs: Any = None, **settings: Any) -> Program:
    """Builds a program. A quantized one is checked against float, and repaired."""
    return Program(call_of("compile", model, example_inputs, settings))


def evaluate(model: Any, example_inputs: Any = None, *, data: Any, **settings: Any) -> Run:
    """Builds a program, and runs it on this computer or on a `device`."""
    call = call_of("evaluate", model, example_inputs, {"data": data, **settings})
    return Run(call, call.ask("evaluate"))


def search(
    model: Any, example_inputs: Any = None, *, data: Any, max_loss: float, **settings: Any
) -> Search:
    """Finds the best recipe that loses at most `max_loss` points against float."""
    given = {"data": data, "max_loss": max_loss, "save_recipe": Scratch("recipe.json"), **settings}
    call = call_of("search", model, example_inputs, given)
    return Search(call, call.ask("search"))


def lasting(value: Any) -> Any:
    """A project that is saved from the window names these files, so they must outlive Python."""
    if not isinstance(value, Scratch):
        return value
    home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    folder = home / "lowerdeck/from-python"
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copy(value, Scratch(value.path.name, folder).path)


def open_window(model: Any, example_inputs: Any = None, **settings: Any) -> subprocess.Popen[bytes]:
    """Opens a model, or a `Program` with its settings. The window outlives Python."""
    screenshot = settings.pop("screenshot", None)
    if isinstance(model, Program):
        call = model._call.only(*options_of("report")).changed("report", settings)
    else:
        call = call_of("report", model, example_inputs, settings)
    call = dataclasses.replace(
        call, settings={name: lasting(each) for name, each in call.settings.items()}
    )
    words = [*call.flags("report"), *[f"--screenshot={screenshot}"] * bool(screenshot)]
    window = connection.cli_path().with_name("lowerdeck")
    command = [str(window), *words, "--", str(lasting(call.model.location))]
    return subprocess.Popen(
        command, cwd=call.folder, stdin=subprocess.DEVNULL, start_new_session=True
    )


def settings(command: str = "compile") -> dict[str, str]:
    """What "compile", "evaluate" or "search" takes, each with its help."""
    return {name: option["help"] for name, option in options_of(command).items()}

"""Settings as the flags of a command, by the table that lowerdeck-cli describes."""

import dataclasses
import difflib
import functools
import os
from collections.abc import Mapping
from typing import Any

from . import connection
from .errors import UsageError
from .model import Model
from .scratch import Scratch

CALIBRATION_SAMPLES = 1024  # of a loader, unless calibration_limit says otherwise
LONGEST_LIST = 8  # such as a mean or a shape
NOT_SETTINGS = ("--json", "--quiet", "--watch", "--early-placement", "--output")


@functools.cache
def options_of(command: str) -> dict[str, dict[str, Any]]:
    return {
        flag[2:].replace("-", "_"): option | {"flag": flag}
        for option in connection.ask({"describe": command}).result["options"]
        for flag in option["names"].split(",")
        if flag.startswith("--") and flag not in NOT_SETTINGS
    }


def option_of(command: str, name: str) -> dict[str, Any]:
    options = options_of(command)
    if name in options:
        return options[name]
    near = difflib.get_close_matches(name, options, 1)
    raise UsageError(
        f"{command} has no setting '{name}'" + "".join(f"; did you mean '{each}'?" for each in near)
    )


def text_of(value: Any) -> str:
    if getattr(value, "ndim", 0) > 0 and len(value) > LONGEST_LIST:
        raise UsageError("only data and calibration take tensors; give labels as (inputs, labels)")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple | list):
        return ",".join(map(text_of, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def words_of(option: dict[str, Any], value: Any) -> list[str]:
    flag = option["flag"]
    if option["switch"]:
        if not isinstance(value, bool):
            raise UsageError(f"{flag[2:].replace('-', '_')} takes True or False, not {value!r}")
        return [flag] if value else [f"{flag}=false"] * ("!" in option["names"])
    if isinstance(value, Mapping):
        values = [f"{key}={text_of(each)}" for key, each in value.items()]
    else:
        values = list(value) if option["repeats"] and isinstance(value, tuple | list) else [value]
    return [f"{flag}={text_of(each)}" for each in values]


@dataclasses.dataclass(frozen=True)
class Call:
    """A model and settings. It keeps the files alive that they need."""

    model: Model
    settings: dict[str, Any] = dataclasses.field(default_factory=dict)
    folder: str = dataclasses.field(default_factory=os.getcwd)  # of relative paths
    needs: object = None  # whatever else has files that it reads

    def input_names(self) -> list[str]:
        if self.model.input_names is None:
            plain = self.only("weights", "python", "op_library", "shape", "method")
            self.model.input_names = [
                each["name"] for each in plain.ask("inspect").result["inputs"]
            ]
        return self.model.input_names

    def only(self, *names: str) -> "Call":
        kept = {name: value for name, value in self.settings.items() if name in names}
        return dataclasses.replace(self, settings=kept)

    def changed(self, command: str, changes: dict[str, Any]) -> "Call":
        """None takes a setting back. Data in memory is written out here, and so only once."""
        settings = {
            name: each for name, each in (self.settings | changes).items() if each is not None
        }
        call = dataclasses.replace(self, settings=settings)
        for name, value in settings.items():
            if option_of(command, name)["data"] and not isinstance(value, str | os.PathLike):
                from . import data  # NumPy takes longer to import than an edit does

                limit = settings.get("calibration_limit", CALIBRATION_SAMPLES)
                settings[name] = data.saved(
                    value, call.input_names(), limit if name == "calibration" else None
                )
        return call

    def flags(self, command: str) -> list[str]:
        return [
            word
            for name, value in self.settings.items()
            for word in words_of(option_of(command, name), value)
        ]

    def ask(self, command: str, *more: str) -> connection.Reply:
        words = [command, *self.flags(command), *more, "--", os.fspath(self.model.location)]
        return connection.ask({"words": words, "folder": self.folder})


def output_flag(file: Scratch) -> str:
    return f"--output={file.path}"

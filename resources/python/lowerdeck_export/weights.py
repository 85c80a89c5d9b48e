"""State dicts from files, read without running pickled code."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import nn

from .errors import ExportError, first_line

CHECKPOINT_KEYS = ("state_dict", "model_state_dict", "model")
WRAPPER_PREFIXES = ("module.", "_orig_mod.")  # from DataParallel and torch.compile


def without_counters(state: Mapping[str, Any]) -> dict[str, Any]:
    """Batch norm's count of steps plays no part in inference, and older files lack it."""
    return {name: value for name, value in state.items() if "num_batches_tracked" not in name}


def read_file(path: Path) -> Any:
    try:
        if path.suffix.lower() == ".safetensors":
            from safetensors.torch import load_file  # optional in a Python of the user's

            return load_file(path)
        return torch.load(path, map_location="cpu", weights_only=True)
    except ModuleNotFoundError:
        raise
    except pickle.UnpicklingError as error:
        raise ExportError(
            f"'{path}' is not a plain state dict, and pickled objects are never loaded; "
            "save model.state_dict()"
        ) from error
    except Exception as error:
        reason = first_line(error).split(". ")[0] or "the file is empty or cut short"
        raise ExportError(f"cannot read the weights '{path}': {reason}") from error


@dataclass(frozen=True)
class Weights:
    origin: str
    tensors: dict[str, torch.Tensor]

    @staticmethod
    def read(path: Path) -> "Weights":
        state = read_file(path)
        for key in CHECKPOINT_KEYS:
            if isinstance(state, Mapping) and isinstance(state.get(key), Mapping):
                state = state[key]
        if not isinstance(state, Mapping) or not all(map(torch.is_tensor, state.values())):
            raise ExportError(f"'{path}' does not hold a state dict")
        return Weights(str(path), without_counters(state))

    def rows_of(self, name: str) -> int | None:
        """The first extent of a tensor, which for a classifier is its number of classes."""
        for prefix in ("", *WRAPPER_PREFIXES):
            if prefix + name in self.tensors:
                return len(self.tensors[prefix + name])
        return None

    def load_into(self, model: nn.Module, *, any_names: bool = False) -> None:
        """With `any_names`, tensors may be named otherwise if they come in the model's order."""
        wanted = without_counters(model.state_dict())
        given = self.tensors
        for prefix in WRAPPER_PREFIXES:
            if given.keys() != wanted.keys() and all(name.startswith(prefix) for name in given):
                given = {name.removeprefix(prefix): value for name, value in given.items()}
        if any_names and given.keys() != wanted.keys():
            given = self._renamed(given, wanted)
        for name in given:
            if name not in wanted:
                raise self._misfit(f"the model has no '{name}'")
        for name, value in wanted.items():
            if name not in given:
                raise self._misfit(f"they lack '{name}'")
            if torch.is_tensor(value) and given[name].shape != value.shape:
                shapes = f"{list(given[name].shape)}, but the model's has {list(value.shape)}"
                raise self._misfit(f"'{name}' has shape {shapes}")
        model.load_state_dict(given, strict=False)

    def _renamed(self, given: dict[str, Any], wanted: dict[str, Any]) -> dict[str, Any]:
        if len(given) != len(wanted):
            raise self._misfit(f"they are {len(given)} tensors, and the model has {len(wanted)}")
        for theirs, ours in zip(given, wanted, strict=True):
            if theirs.rpartition(".")[2] != ours.rpartition(".")[2]:
                raise self._misfit(f"they have '{theirs}' where the model has '{ours}'")
        return dict(zip(wanted, given.values(), strict=True))

    def _misfit(self, reason: str) -> ExportError:
        return ExportError(f"the weights '{self.origin}' do not fit: {reason}")

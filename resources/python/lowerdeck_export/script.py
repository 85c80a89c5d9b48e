"""A .py file that defines ModelUnderTest and ModelInputs, or a pickled module."""

import importlib.machinery
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

import torch
from torch import nn

from .errors import ExportError, first_line
from .loaded_model import LoadedModel
from .weights import Weights


def import_file(path: Path) -> ModuleType:
    """Imports it, so that its neighbours are found and its `__main__` block is not run."""
    name = path.stem.replace(".", "_")
    if name in sys.modules:
        name = f"model_{name}"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.machinery.ModuleSpec(name, loader, origin=str(path))
    spec.has_location = True
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    loader.exec_module(module)
    return module


def saved_inputs(path: Path) -> tuple[torch.Tensor, ...]:
    try:
        inputs = torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:  # each kind of damage has an error of its own
        raise ExportError(f"'{path}' is not a file of tensors: {first_line(error)}") from error
    return tuple(inputs) if isinstance(inputs, tuple | list) else (inputs,)


def pickled_model(path: Path, weights: Weights | None) -> LoadedModel:
    """Unpickling runs the file's code, as importing a script does."""
    sys.path.insert(0, str(path.absolute().parent))
    model = torch.load(path, map_location="cpu", weights_only=False)
    if not isinstance(model, nn.Module):
        raise ExportError(f"it must hold an nn.Module, but holds a {type(model).__name__}")
    if weights:
        weights.load_into(model)
    return LoadedModel(model, ())


def script_model(path: Path, weights: Weights | None, has_inputs: bool = False) -> LoadedModel:
    module = import_file(path.absolute())
    if has_inputs:
        vars(module)["ModelInputs"] = ()
    missing = [name for name in ("ModelUnderTest", "ModelInputs") if not hasattr(module, name)]
    if missing:
        raise ExportError(f"it does not define {' or '.join(missing)}")
    model, inputs = module.ModelUnderTest, module.ModelInputs
    if not isinstance(model, nn.Module):
        given = "a class" if isinstance(model, type) else f"of type {type(model).__name__}"
        raise ExportError(f"ModelUnderTest must be an instance of nn.Module, but is {given}")
    if weights:
        weights.load_into(model)
    if isinstance(inputs, dict):
        return LoadedModel(model, (), inputs)
    if isinstance(inputs, torch.Tensor):
        return LoadedModel(model, (inputs,))
    if isinstance(inputs, tuple | list):
        return LoadedModel(model, tuple(inputs))
    raise ExportError(f"ModelInputs must be a tuple, but is of type {type(inputs).__name__}")

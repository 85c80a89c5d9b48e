"""A .py file that defines ModelUnderTest and ModelInputs."""

import importlib.machinery
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

import torch
from torch import nn

from .errors import ExportError
from .subject import Subject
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


def script_model(path: Path, weights: Weights | None) -> Subject:
    module = import_file(path.absolute())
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
        return Subject(model, (), inputs)
    if isinstance(inputs, torch.Tensor):
        return Subject(model, (inputs,))
    if isinstance(inputs, tuple | list):
        return Subject(model, tuple(inputs))
    raise ExportError(f"ModelInputs must be a tuple, but is of type {type(inputs).__name__}")

"""What a test model is, and how it is written out with eager PyTorch's answers."""

import copy
import json
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import nn
from torch.utils import _pytree as pytree

CASES = {}


class Function(nn.Module):
    """A function of the inputs, which may use modules and tensors through its first argument."""

    def __init__(self, function, **members):
        super().__init__()
        self.function = function
        for name, member in members.items():
            if isinstance(member, nn.Module | nn.Parameter):
                setattr(self, name, member)
            else:
                self.register_buffer(name, member)

    def forward(self, *inputs):
        return self.function(self, *inputs)


@dataclass
class Case:
    model: nn.Module
    inputs: tuple  # a shape stands for signed random floats; a callable makes its own
    on_cpu: str = ""  # part of XNNPACK's reason for a node it refuses; "" if none, "*" if any
    float_error: float = 1e-4  # of the output's range
    int8_error: float | None = 0.04  # None where rounding flips the answer
    refused: str = ""  # part of the error, for a model that must not compile
    decomposed: bool = False  # also saved after run_decompositions
    disturbed: bool = True  # whether its norm layers get other parameters than their defaults
    samples: int = 4
    export: dict = field(default_factory=dict)


def case(name, model, *inputs, **options):
    if not isinstance(model, nn.Module):
        function = model
        model = Function(lambda _, *tensors: function(*tensors))
    assert name not in CASES, name
    CASES[name] = Case(model.eval() if "training" not in name else model, inputs, **options)


@torch.no_grad()
def disturb(model):
    """Default norm parameters are the identity, which would hide faults."""
    for module in model.modules():
        if "Norm" not in type(module).__name__:
            continue
        for name in ("weight", "bias", "running_mean", "running_var"):
            tensor = getattr(module, name, None)
            if tensor is not None:
                positive = name in ("weight", "running_var")
                tensor.uniform_(0.5, 1.5) if positive else tensor.normal_(0, 0.5)


def save_samples(path, samples):
    leaves = [[x for x in pytree.tree_leaves(sample) if torch.is_tensor(x)] for sample in samples]
    columns = zip(*leaves, strict=True)
    np.savez(path, **{f"x{i}": torch.stack(column).numpy() for i, column in enumerate(columns)})


def answer(model, sample):
    """The model's outputs, and then the inputs that it has written to."""
    given = copy.deepcopy(sample)
    inputs = [(each, each._version) for each in pytree.tree_leaves(given) if torch.is_tensor(each)]
    outputs = model(*given)
    return copy.deepcopy((outputs, [each for each, version in inputs if each._version > version]))


@torch.no_grad()
def write(folder, name, entry):
    samples = [
        tuple(made() if callable(made) else torch.randn(made) for made in entry.inputs)
        for _ in range(entry.samples)
    ]
    program = torch.export.export(entry.model, copy.deepcopy(samples[0]), **entry.export)
    programs = {name: program}
    if entry.decomposed:
        programs[name + "_decomposed"] = program.run_decompositions()
    for label, each in programs.items():
        (folder / label).mkdir(parents=True, exist_ok=True)
        torch.export.save(each, folder / label / "model.pt2")
    # A model with state changes its buffers, so it runs only after it was saved.
    answers = [answer(entry.model, sample) for sample in samples]
    for label in programs:
        save_samples(folder / label / "inputs.npz", samples)
        save_samples(folder / label / "expected.npz", answers)
        keys = ("on_cpu", "float_error", "int8_error", "refused")
        facts = {key: getattr(entry, key) for key in keys}
        (folder / label / "case.json").write_text(json.dumps(facts))

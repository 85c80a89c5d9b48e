"""The models of the sweep, and their export with inputs and eager PyTorch's outputs."""

import functools
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
import torchvision
from torch import nn
from torch.utils._pytree import tree_leaves

MAX_TIMM_PARAMETERS = 30_000_000
SAMPLES = 2
# Outputs that differ by less than this share of their range would hide a wrong layer.
LEAST_SENSITIVITY = 1e-3

Inputs = tuple[torch.Tensor, ...]
ModelAndInputs = tuple[nn.Module, list[Inputs]]


class TooLargeError(Exception):
    """Stops building a model that cannot be its family's smallest."""


def count_parameters(build: Callable[[], nn.Module], limit: float) -> int | None:
    """The model's size, found without allocating it, or None if that is not below the limit."""
    registered = 0

    def count(_module: nn.Module, _name: str, parameter: nn.Parameter) -> None:
        nonlocal registered
        registered += parameter.numel()
        if registered >= limit:
            raise TooLargeError

    with nn.modules.module.register_module_parameter_registration_hook(count):
        try:
            with torch.device("meta"):
                build()
        except TooLargeError:
            return None
        except (NotImplementedError, RuntimeError):  # the constructor computes with its tensors
            registered = 0
            try:
                build()
            except TooLargeError:
                return None
    return registered


def build_family_member(name: str) -> nn.Module:
    library, _, model = name.partition("-")
    built: nn.Module
    if library == "timm":
        built = timm.create_model(model)
    elif model in torchvision.models.list_models(torchvision.models.segmentation):
        built = torchvision.models.get_model(model, weights_backbone=None)
    elif model in ("googlenet", "inception_v3"):  # their own initialization is very slow
        built = torchvision.models.get_model(model, init_weights=False)
    else:
        built = torchvision.models.get_model(model)
    return built


def families() -> dict[str, list[str]]:
    """The members of each family, which is a source module of timm or torchvision."""
    found: dict[str, list[str]] = {}
    for group in (torchvision.models, torchvision.models.segmentation):
        for name in torchvision.models.list_models(group):
            family = torchvision.models.get_model_builder(name).__module__
            found.setdefault(family, []).append(f"torchvision-{name}")
    for family in timm.list_modules():
        # The models named test_* are toys for timm's own tests.
        members = timm.list_models(module=family, exclude_filters="test_*")
        found[f"timm.{family}"] = [f"timm-{name}" for name in members]
    return found


def smallest_members(cache: Path) -> Iterator[str]:
    """The smallest model of each family that has a small enough one."""
    known: dict[str, str | None] = json.loads(cache.read_text()) if cache.exists() else {}
    for family, members in families().items():
        if family not in known:
            limit = MAX_TIMM_PARAMETERS if family.startswith("timm.") else float("inf")
            known[family] = None
            for name in members:
                size = count_parameters(functools.partial(build_family_member, name), limit)
                if size is not None:
                    known[family], limit = name, size
            cache.write_text(json.dumps(known, indent=1))
        if smallest := known[family]:
            yield smallest


def root_mean_square(values: torch.Tensor) -> float:
    return float(values.square().mean().sqrt())


def vary_constant_parameters(model: nn.Module) -> None:
    """Fresh models hold zeros, ones and tiny layer scales, which would switch branches off."""
    for name, parameter in model.named_parameters():
        if parameter.numel() == 0 or parameter.min() != parameter.max():
            continue
        value = float(parameter.max())
        if name.endswith("weight") and parameter.dim() > 1:
            parameter.normal_(0, parameter[0].numel() ** -0.5)
        elif abs(value) > 0.1:
            parameter.uniform_(0.8, 1.2).mul_(value)
        elif name.endswith(("bias", "beta")) or (value == 0 and parameter.dim() > 1):
            parameter.normal_(0, 0.05)
        else:
            parameter.uniform_(0.1, 0.3)


def fit_statistics(norm: Any, inputs: Inputs) -> None:
    size = max(root_mean_square(inputs[0]), 1e-3)
    norm.running_mean.normal_(0, 0.2 * size)
    norm.running_var.uniform_(0.7, 1.4).mul_(size**2)


def keep_near_unit_size(layer: Any, inputs: Inputs, output: torch.Tensor) -> torch.Tensor:
    size = root_mean_square(output if layer.bias is None else output - output.mean())
    if size == 0 or 0.3 < size < 3:
        return output
    layer.weight.div_(size)
    rescaled: torch.Tensor = layer.forward(*inputs)
    return rescaled


def enliven(model: nn.Module, example: Inputs) -> None:
    """Gives an untrained model weights under which activations neither fade nor explode."""
    vary_constant_parameters(model)
    hooks = []
    for module in model.modules():
        if getattr(module, "running_var", None) is not None:
            hooks.append(module.register_forward_pre_hook(fit_statistics))
        elif isinstance(module, nn.Conv2d | nn.Linear):
            hooks.append(module.register_forward_hook(keep_near_unit_size))
    model(*example)
    for hook in hooks:
        hook.remove()


def random_image(shape: tuple[int, ...]) -> torch.Tensor:
    """Noise over broad patches: pooling would make any two images of pure noise look alike."""
    patches = nn.functional.interpolate(torch.randn(1, shape[0], 3, 3), size=shape[1:])
    return patches + 0.5 * torch.randn(1, *shape)


def vision_subject(name: str) -> ModelAndInputs:
    model = build_family_member(name).eval()
    side = 299 if name == "torchvision-inception_v3" else 224
    shape = getattr(model, "pretrained_cfg", {}).get("input_size", (3, side, side))
    samples: list[Inputs] = [(random_image(shape),) for _ in range(SAMPLES)]
    enliven(model, samples[0])
    return model, samples


def recurrent_subject(kind: type[nn.LSTM] | type[nn.GRU]) -> ModelAndInputs:
    model = kind(16, 32, num_layers=2, batch_first=True, bidirectional=True)
    return model.eval(), [(torch.randn(1, 12, 16),) for _ in range(SAMPLES)]


class LastHiddenState(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.encoder(*inputs).last_hidden_state


def transformers_subject(name: str) -> ModelAndInputs:
    from transformers import AutoModel  # only the environment that sweep.py makes has it

    samples: list[Inputs]
    if name == "whisper-tiny-encoder":
        encoder = AutoModel.from_pretrained("openai/whisper-tiny").encoder
        samples = [(0.5 * torch.randn(1, 80, 3000),) for _ in range(SAMPLES)]
    else:
        encoder = AutoModel.from_pretrained(f"sentence-transformers/{name}")
        masks = [(torch.arange(32) < 20 + 8 * i).long()[None] for i in range(SAMPLES)]
        samples = [(torch.randint(1000, 20000, (1, 32)), mask) for mask in masks]
    return LastHiddenState(encoder).eval(), samples


def subject(name: str) -> ModelAndInputs:
    if name.startswith(("timm-", "torchvision-")):
        return vision_subject(name)
    if name in ("lstm", "gru"):
        return recurrent_subject(nn.LSTM if name == "lstm" else nn.GRU)
    return transformers_subject(name)


def stacked(prefix: str, samples: list[Any]) -> dict[str, Any]:
    columns = zip(*map(tree_leaves, samples), strict=True)
    return {f"{prefix}{i}": torch.stack(column).numpy() for i, column in enumerate(columns)}


def export(name: str, folder: Path) -> None:
    """Writes model.pt2, inputs.npz and, last, expected.npz."""
    torch.manual_seed(0)
    with torch.no_grad():
        model, samples = subject(name)
        expected = stacked("out", [model(*inputs) for inputs in samples])
    for output in expected.values():
        if not np.abs(output[0] - output[1]).max() > LEAST_SENSITIVITY * np.ptp(output):
            raise ValueError("an output is not finite, or hardly depends on the input")
    torch.export.save(torch.export.export(model, samples[0]), folder / "model.pt2")
    np.savez(folder / "inputs.npz", **stacked("x", samples))
    np.savez(folder / "expected.npz", **expected)

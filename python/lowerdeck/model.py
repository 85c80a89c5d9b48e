"""A model as a file that lowerdeck-cli reads."""

import copy
import itertools
import os
import re
from collections.abc import Mapping
from typing import Any

from .errors import UsageError
from .scratch import Scratch


def export(module: Any, inputs: Any, dynamic_shapes: Any) -> Any:
    """On the CPU and as for inference. The caller's module stays as it is."""
    import torch
    from torch.utils._pytree import tree_map_only

    if any(not each.is_cpu for each in itertools.chain(module.parameters(), module.buffers())):
        module = copy.deepcopy(module).cpu()
    inputs = tree_map_only(torch.Tensor, lambda each: each.detach().cpu().contiguous(), inputs)
    if isinstance(inputs, Mapping):
        arguments, keywords = (), dict(inputs)
    else:
        arguments, keywords = tuple(inputs) if isinstance(inputs, tuple | list) else (inputs,), {}
    modes = [(each, each.training) for each in module.modules()]
    try:
        for each, _ in modes:
            each.training = False
        return torch.export.export(module, arguments, keywords, dynamic_shapes=dynamic_shapes)
    finally:
        for each, mode in modes:
            each.training = mode


class Model:
    """Exporting takes seconds. Make one of these to pay for that once.

    `source` is a module, an exported program, a file, or a name such as "timm:resnet18".
    """

    def __init__(self, source: Any, example_inputs: Any = None, dynamic_shapes: Any = None) -> None:
        self.input_names: list[str] | None = None
        self.location: str | Scratch
        is_module = hasattr(source, "named_modules")
        if is_module and example_inputs is None:
            raise UsageError("a module needs example_inputs")
        if not is_module and (example_inputs is not None or dynamic_shapes is not None):
            raise UsageError("only a module takes example_inputs and dynamic_shapes")
        if isinstance(source, str | os.PathLike):
            name = os.fspath(source)
            is_named = re.match("(example|hf|timm|torchvision):", name)
            self.location = name if is_named else os.path.abspath(name)
            return
        if not is_module and not hasattr(source, "graph_signature"):
            raise UsageError(f"a {type(source).__name__} is no module, exported program or file")
        import torch

        program = export(source, example_inputs, dynamic_shapes) if is_module else source
        self.location = Scratch(f"{type(source).__name__ if is_module else 'model'}.pt2")
        torch.export.save(program, self.location.path)
        self.input_names = [
            each for each in program.graph_signature.user_inputs if isinstance(each, str)
        ]

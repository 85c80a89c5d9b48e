"""A model that is ready to export, with what is known about its data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from torch import nn

UNTRAINED = "the model is untrained: its weights are random, so its accuracy means nothing"


@dataclass(frozen=True)
class Preprocessing:
    """Pixels from 0 to 255 become (x * scale - mean) / std."""

    scale: float = 1
    mean: Sequence[float] = ()
    std: Sequence[float] = ()
    resize: Sequence[int] = ()
    interpolation: str = "bilinear"


@dataclass
class Text:
    """How a model reads or writes text."""

    kind: str
    tokenizer: Any
    prompt: Sequence[int]
    ends: Sequence[int] = ()
    padding: int = 0


@dataclass
class LoadedModel:
    model: nn.Module
    inputs: tuple[Any, ...]
    keyword_inputs: dict[str, Any] = field(default_factory=dict)
    preprocessing: Preprocessing | None = None
    class_names: Sequence[str] = ()
    class_ids: Sequence[str] = ()
    notes: list[str] = field(default_factory=list)
    # False where another attempt could do better, as after a failed download.
    cacheable: bool = True
    dynamic_shapes: Any = None
    text: Text | None = None
    constant_methods: dict[str, int | bool] = field(default_factory=dict)
    method: str = "model"
    others: dict[str, "LoadedModel"] = field(default_factory=dict)

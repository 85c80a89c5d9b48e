"""Tensors and data loaders as an .npz."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .errors import UsageError
from .scratch import Scratch

LABEL_KEYS = ("y", "label", "labels", "target", "targets")


def is_array(value: Any) -> bool:
    return hasattr(value, "shape") and hasattr(value, "dtype")


def as_array(value: Any) -> Any:
    if hasattr(value, "detach"):
        value = value.detach().cpu()
        return (value.float() if str(value.dtype) == "torch.bfloat16" else value).numpy()
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise UsageError(f"the data holds a {type(value).__name__} where a tensor should be")
    return array


def columns_of(batch: Any, inputs: list[str]) -> list[Any]:
    """The model's inputs, and then the labels if there are any."""
    if is_array(batch):
        batch = [batch]
    elif isinstance(batch, Mapping):
        labels = [batch[key] for key in LABEL_KEYS if key in batch and key not in inputs]
        others = [value for key, value in batch.items() if key not in LABEL_KEYS]
        is_named = all(name in batch for name in inputs)
        if not is_named and not len(others) == len(inputs) == 1:
            raise UsageError(f"a batch has the keys {list(batch)}, but the inputs are {inputs}")
        batch = ([batch[name] for name in inputs] if is_named else others) + labels[:1]
    elif len(batch) == 2 and isinstance(batch[0], tuple | list):
        batch = [*batch[0], batch[1]]
    if len(batch) - len(inputs) not in (0, 1):
        raise UsageError(f"a batch has {len(batch)} parts, but the inputs are {inputs}")
    parts = [as_array(part) for part in batch]
    is_one_sample = any(part.ndim == 0 for part in parts)
    return [part[None] for part in parts] if is_one_sample else parts


def thinned(loader: Any, limit: int) -> Iterable[Any]:
    """Samples from all over a DataLoader's set, which may be sorted by class."""
    is_plain = getattr(loader, "batch_size", None) and hasattr(loader, "collate_fn")
    if not is_plain or not hasattr(loader.sampler, "__len__") or len(loader.sampler) <= limit:
        return loader
    from torch.utils.data import DataLoader

    order = list(loader.sampler)
    return DataLoader(
        loader.dataset,
        loader.batch_size,
        sampler=[order[i * len(order) // limit] for i in range(limit)],
        collate_fn=loader.collate_fn,
        num_workers=loader.num_workers,
    )


def saved(data: Any, inputs: list[str], limit: int | None = None) -> Scratch:
    """An array, a tuple and a dict are one batch each. Anything else yields batches."""
    if hasattr(data, "__getitem__") and any(
        each.__name__ == "Dataset" for each in type(data).__mro__
    ):
        from torch.utils.data import DataLoader

        data = DataLoader(data, batch_size=64)
    if is_array(data) or isinstance(data, tuple | Mapping):
        data = [data]
    # A loader may fill the same memory again.
    batches = [
        [part.copy() for part in columns_of(batch, inputs)]
        for batch in (thinned(data, limit) if limit else data)
    ]
    if not batches:
        raise UsageError("the data has no samples")
    try:
        columns = [np.concatenate(parts) for parts in zip(*batches, strict=True)]
    except ValueError:
        raise UsageError(
            "the batches differ in more than their first size; "
            "for inputs with labels, give a tuple and not a list"
        ) from None
    names = ["x"] if len(inputs) == 1 else [f"x{i}" for i in range(len(inputs))]
    file = Scratch("data.npz")
    np.savez(file.path, **dict(zip([*names, "y"], columns, strict=False)))
    return file

"""From a model's location to an archive and a report."""

import contextlib
import dataclasses
from pathlib import Path
from typing import Any

import torch

from .errors import ExportError, first_line
from .examples import example
from .hubs import timm_model, torchvision_model
from .loaded_model import LoadedModel, Text
from .script import pickled_model, saved_inputs, script_model
from .weights import Weights

NAMED_SOURCES = {"example": example, "timm": timm_model, "torchvision": torchvision_model}


def build(location: str, weights: Weights | None, has_inputs: bool = False) -> LoadedModel:
    torch.manual_seed(0)  # untrained models are the same every time
    scheme, colon, name = location.partition(":")
    if colon and scheme == "hf":
        from .hugging_face import hugging_face_model  # only these need transformers

        return hugging_face_model(name, weights)
    if colon and scheme in NAMED_SOURCES:
        return NAMED_SOURCES[scheme](name, weights)
    if has_inputs and not location.lower().endswith(".py"):
        return pickled_model(Path(location), weights)
    return script_model(Path(location), weights, has_inputs)


def exported(loaded: LoadedModel) -> torch.export.ExportedProgram:
    # A module that came out of torch.export has its mode built in, and refuses the call.
    with contextlib.suppress(NotImplementedError):
        loaded.model.eval()
    return torch.export.export(
        loaded.model,
        loaded.inputs,
        loaded.keyword_inputs,
        dynamic_shapes=loaded.dynamic_shapes,
        # Export cannot prove all that holds of our attention's strides.
        prefer_deferred_runtime_asserts_over_guards=loaded.dynamic_shapes is not None,
    )


def save(loaded: LoadedModel, archive: Path) -> None:
    if not loaded.others:
        torch.export.save(exported(loaded), archive)
        return
    from torch.export.pt2_archive._package import package_pt2

    methods = {loaded.method: loaded, **loaded.others}
    programs = {name: exported(each) for name, each in methods.items()}
    package_pt2(str(archive), exported_programs=programs)


def save_tokenizer(text: Text, folder: Path) -> dict[str, Any]:
    text.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    return {name: getattr(text, name) for name in ("kind", "prompt", "ends", "padding")}


def export(
    location: str,
    weights: Path | None,
    libraries: list[Path],
    archive: Path,
    inputs: Path | None = None,
) -> dict[str, Any]:
    for library in libraries:
        try:
            torch.ops.load_library(str(library))
        except OSError as error:
            reason = first_line(error.__cause__ or error)
            raise ExportError(f"cannot load the operator library '{library}': {reason}") from error
    loaded = build(location, Weights.read(weights) if weights else None, inputs is not None)
    if inputs:
        loaded.inputs, loaded.keyword_inputs = saved_inputs(inputs), {}
    save(loaded, archive)
    return {
        "notes": loaded.notes,
        "preprocessing": loaded.preprocessing and dataclasses.asdict(loaded.preprocessing),
        "class_names": list(loaded.class_names),
        "class_ids": list(loaded.class_ids),
        "text": loaded.text and save_tokenizer(loaded.text, archive.parent),
        "constant_methods": loaded.constant_methods,
        "cacheable": loaded.cacheable,
    }

"""Saves a sample model with nothing in it of the computer that trained it."""

import re
from pathlib import Path

import torch


def export(model: torch.nn.Module, shape: tuple[int, ...], path: Path) -> None:
    program = torch.export.export(model, (torch.zeros(shape),))
    for node in program.graph.nodes:
        # Stack traces hold absolute paths; keep only the frames of our own file, by its name.
        frames = re.findall(r'File "[^"]*network\.py"(.*\n.*)', node.meta.get("stack_trace") or "")
        node.meta["stack_trace"] = "\n".join(f'  File "network.py"{frame}' for frame in frames)
    torch.export.save(program, path)

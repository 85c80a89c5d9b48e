"""Write the trained models, with PyTorch's answers: export_zoo.py ZOO_DIR OUT_DIR."""

import importlib
import sys
from pathlib import Path

import cases
import timm
import torch

zoo_folder, folder = map(Path, sys.argv[1:])
sys.path.insert(0, str(zoo_folder))
zoo = importlib.import_module("zoo")
torch.manual_seed(0)

for name, (_, shape) in zoo.MODELS.items():
    span = 255 if name == "resnet8" else 1

    def sample(shape=shape, span=span):
        return torch.rand(1, *shape) * span

    cases.write(folder, name, cases.Case(zoo.load_model(name), (sample,), samples=2))

resnet18 = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
cases.write(folder, "resnet18", cases.Case(resnet18, ((1, 3, 224, 224),), samples=2))

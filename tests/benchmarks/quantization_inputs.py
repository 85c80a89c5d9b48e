"""Writes the models and data of the quantization benchmarks. Runs in a process of its own.

quantization_inputs.py model NAME OUT.pt2
quantization_inputs.py data NAME MODEL.pt2 PART OUT.npz ZOO PHOTOGRAPHS
quantization_inputs.py spread DATA.npz COUNT OUT.npz
quantization_inputs.py half DATA.npz even|odd OUT.npz
quantization_inputs.py eager MODEL.pt2 DATA.npz OUT.npz

PART is calibration or test; or even or odd, which are the halves of the first.
"""

import sys
from pathlib import Path

import numpy as np
import timm
import torch
from huggingface_hub import hf_hub_download
from PIL import Image
from safetensors.torch import load_file
from torch import nn
from torchvision.transforms import functional

from inputs import PIXEL_RANGES

VIT = "vit-base-patch16-224"
CIFAR_MODELS = ("resnet8", "cifarnet")
IMAGENET_MODELS = ("mobilenet_v1_025", "mobilenet_v2", VIT)
CALIBRATION_STRIDE = 5  # every fifth photograph calibrates, and the others are scored
SEGMENTED_PHOTOGRAPHS = 100  # each has an output of 5.5 MB

# From the names in Google's checkpoint to timm's, which defines the same network.
VIT_NAMES = (
    ("vit.embeddings.cls_token", "cls_token"),
    ("vit.embeddings.position_embeddings", "pos_embed"),
    ("vit.embeddings.patch_embeddings.projection", "patch_embed.proj"),
    ("vit.encoder.layer", "blocks"),
    ("vit.layernorm", "norm"),
    ("layernorm_before", "norm1"),
    ("layernorm_after", "norm2"),
    ("attention.output.dense", "attn.proj"),
    ("intermediate.dense", "mlp.fc1"),
    ("output.dense", "mlp.fc2"),
    ("classifier", "head"),
)


def googles_vit() -> nn.Module:
    weights = {}
    for key, tensor in load_file(hf_hub_download(f"google/{VIT}", "model.safetensors")).items():
        name = key
        for theirs, ours in VIT_NAMES:
            name = name.replace(theirs, ours)
        weights[name] = tensor
    for name in [name for name in weights if "attention.attention.query" in name]:
        parts = [weights.pop(name.replace("query", part)) for part in ("query", "key", "value")]
        weights[name.replace("attention.attention.query", "attn.qkv")] = torch.cat(parts)
    model = timm.create_model(
        "vit_base_patch16_224", norm_layer=lambda size, **_: nn.LayerNorm(size, eps=1e-12)
    )
    model.load_state_dict(weights)
    return model


def timm_name(name: str) -> str | None:
    return f"{name}.a1_in1k" if name in ("resnet18", "resnet50") else name if "." in name else None


def trained(name: str) -> nn.Module:
    model = googles_vit() if name == VIT else timm.create_model(timm_name(name), pretrained=True)
    return model.eval()


def write_model(name: str, to: Path) -> None:
    torch.export.save(torch.export.export(trained(name), (torch.zeros(1, 3, 224, 224),)), to)


def normalized(name: str, pixels: torch.Tensor) -> torch.Tensor:
    if timm_name(name):
        return functional.normalize(pixels / 255, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
    scale, offset = PIXEL_RANGES.get(name, (1 / 127.5, -1.0))
    return pixels * scale + offset


def photograph(path: Path, side: int) -> torch.Tensor:
    image = functional.resize(Image.open(path).convert("RGB"), round(side / 0.875))
    return functional.pil_to_tensor(functional.center_crop(image, side))


def write_data(name: str, model: Path, part: str, to: Path, zoo: Path, folder: Path) -> None:
    """Already preprocessed, so that both flows read the same numbers."""
    shape = torch.export.load(model).example_inputs[0][0].shape[1:]
    calibrates = part == "calibration"
    if name in CIFAR_MODELS:
        cifar = np.load(zoo / "data" / f"cifar10_{'calib' if calibrates else 'test'}.npz")
        np.savez(to, x=normalized(name, torch.from_numpy(cifar["x"]).float()), y=cifar["y"])
    elif len(shape) == 3 and shape[0] == 3:
        # Sorted by WordNet ID, the files are in the order of ImageNet's classes.
        files = sorted(folder.glob("n*.JPEG"))
        if len(files) != 1000:
            sys.exit(f"'{folder}' holds {len(files)} files like n01440764_tench.JPEG, not 1,000")
        chosen = [i for i in range(len(files)) if (i % CALIBRATION_STRIDE == 0) == calibrates]
        if name == "deeplabv3_mnv2":
            chosen = chosen[:: len(chosen) // SEGMENTED_PHOTOGRAPHS]
        pixels = torch.stack([photograph(files[i], shape[1]) for i in chosen]).float()
        labels = {"y": np.array(chosen)} if name in IMAGENET_MODELS or timm_name(name) else {}
        np.savez(to, x=normalized(name, pixels), **labels)
    else:
        torch.manual_seed(int(calibrates))
        np.savez(to, x=torch.randn(200 if calibrates else 800, *shape))


@torch.no_grad()
def write_eager_outputs(model: Path, data: Path, to: Path) -> None:
    module = torch.export.load(model).module()
    np.savez(to, out0=np.stack([module(x[None]) for x in torch.from_numpy(np.load(data)["x"])]))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["model", name, to]:
            write_model(name, Path(to))
        case ["data", name, model, "even" | "odd" as half, to, zoo, folder]:
            write_data(name, Path(model), "calibration", Path(to), Path(zoo), Path(folder))
            np.savez(to, x=np.load(to)["x"][int(half == "odd") :: 2])
        case ["data", name, model, part, to, zoo, folder]:
            write_data(name, Path(model), part, Path(to), Path(zoo), Path(folder))
        case ["spread", data, count, to]:
            whole = np.load(data)
            taken = np.unique(np.linspace(0, len(whole["y"]) - 1, int(count), dtype=int))
            np.savez(to, x=whole["x"][taken], y=whole["y"][taken])
        case ["half", data, half, to]:
            whole = np.load(data)
            np.savez(to, **{key: whole[key][int(half == "odd") :: 2] for key in "xy"})
        case ["eager", model, data, to]:
            write_eager_outputs(Path(model), Path(data), Path(to))
        case _:
            sys.exit(__doc__)

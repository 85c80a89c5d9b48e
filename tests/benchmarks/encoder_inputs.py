"""Writes a trained encoder, its data, and eager PyTorch's outputs for the test samples.

encoder_inputs.py NAME FOLDER SOURCE

SOURCE holds photographs for DINOv2, WAV files for Whisper, and Markdown files for the others.
"""

import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from scipy.io import wavfile
from scipy.signal import resample_poly
from torch import nn

from quantization_inputs import normalized, photograph

CALIBRATING = 32
SCORED = 32
TOKENS = 32
CLIPS_A_SAMPLE = 40  # spoken one after another, to fill most of Whisper's 30 seconds


class FirstOutput(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.model(*inputs, return_dict=False)[0]


def drawn(items: list[Any], count: int) -> list[Any]:
    return [items[i] for i in np.random.default_rng(0).choice(len(items), count, replace=False)]


def sentences(name: str, folder: Path, count: int) -> list[torch.Tensor]:
    text = " ".join(path.read_text().replace("\n", " ") for path in sorted(folder.rglob("*.md")))
    plain = sorted(set(re.findall(r"(?<=\. )[A-Z][a-z ,']{30,140}\.", text)))
    tokens = transformers.AutoTokenizer.from_pretrained(name)(
        drawn(plain, count), padding="max_length", max_length=TOKENS, truncation=True
    )
    return [torch.tensor(tokens[key]) for key in ("input_ids", "attention_mask")]


def speech(name: str, folder: Path, count: int) -> list[torch.Tensor]:
    files = drawn(sorted(folder.glob("*.wav")), count * CLIPS_A_SAMPLE)
    clips = [resample_poly(pcm / 32768, 16000, rate) for rate, pcm in map(wavfile.read, files)]
    sounds = [np.concatenate(clips[first::count]) for first in range(count)]
    extract = transformers.AutoFeatureExtractor.from_pretrained(name)
    return [extract(sounds, sampling_rate=16000, return_tensors="pt")["input_features"]]


def pictures(folder: Path, count: int) -> list[torch.Tensor]:
    files = drawn(sorted(folder.glob("n*.JPEG")), count)
    return [normalized("resnet18", torch.stack([photograph(path, 224) for path in files]).float())]


@torch.no_grad()
def main(name: str, folder: Path, source: Path) -> None:
    count = CALIBRATING + SCORED
    classifies = "sst-2" in name
    kind = transformers.AutoModelForSequenceClassification if classifies else transformers.AutoModel
    model = kind.from_pretrained(name).eval()
    if "whisper" in name:
        model, inputs = model.encoder, speech(name, source, count)
    else:
        inputs = pictures(source, count) if "dino" in name else sentences(name, source, count)
    model = FirstOutput(model)
    samples = list(zip(*(tensor.split(1) for tensor in inputs), strict=True))
    folder.mkdir()
    example = tuple(tensor.clone() for tensor in samples[0])
    torch.export.save(torch.export.export(model, example), folder / "model.pt2")
    for part, span in (("calibration", slice(CALIBRATING)), ("test", slice(CALIBRATING, None))):
        np.savez(folder / part, **{f"x{i}": tensor[span] for i, tensor in enumerate(inputs)})
    np.savez(folder / "eager", out0=np.stack([model(*each) for each in samples[CALIBRATING:]]))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))

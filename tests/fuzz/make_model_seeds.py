"""Writes the tests' own TFLite and ONNX models as seeds: make_model_seeds.py FOLDER"""

import sys
import warnings
from pathlib import Path

import torch
from torch import nn

import check_onnx
import check_tflite
from tflite_files import Writer

tflite, onnx = (Path(sys.argv[1], parser) for parser in ("tflite", "onnx"))
tflite.mkdir(parents=True, exist_ok=True)
onnx.mkdir(exist_ok=True)
for index, case in enumerate(check_tflite.CASES):
    writer = Writer()
    writer.save(tflite / str(index), case(writer, writer.input((1, 6, 10, 8))))
for dtype in ("int8", "uint8"):
    writer, result = check_tflite.classifier(dtype)
    writer.save(tflite / dtype, result)


class Indexed(nn.Module):
    def forward(self, x):
        picked = x[:, 1:, ::2].flip(1).gather(2, x.argmax(2, keepdim=True)[:, 1:] // 2)
        return picked.cumsum(1).repeat(1, 2, 1), x.topk(2), x.split(2, 2), x.tril().norm(dim=1)


IMAGE, SEQUENCE = (1, 3, 4, 4), (1, 3, 4)
MODELS = [
    (check_onnx.Network(), IMAGE),
    (nn.Sequential(nn.ConvTranspose2d(3, 4, 3, 2, 1, 1), nn.PReLU(), nn.PixelShuffle(2)), IMAGE),
    (
        nn.Sequential(nn.ReflectionPad2d(1), nn.MaxPool2d(3, 2, ceil_mode=True), nn.AvgPool2d(2)),
        IMAGE,
    ),
    (nn.Sequential(nn.Upsample(scale_factor=1.5, mode="bicubic"), nn.Upsample((7, 9))), IMAGE),
    (nn.Sequential(nn.InstanceNorm1d(3), nn.LayerNorm(4), nn.GELU(), nn.Softmax(1)), SEQUENCE),
    (nn.LSTM(4, 2, bidirectional=True), SEQUENCE),
    (nn.GRU(4, 2), SEQUENCE),
    (nn.Sequential(torch.ao.quantization.FakeQuantize(), nn.Linear(4, 2)), SEQUENCE),
    (Indexed(), SEQUENCE),
]
warnings.simplefilter("ignore")
for index, (model, shape) in enumerate(MODELS):
    model.apply(torch.ao.quantization.disable_observer)
    torch.onnx.export(model.eval(), (torch.ones(shape),), onnx / str(index), dynamo=False)

"""Write what the fuzzers start from, a folder a parser: make_seeds.py CLI OUT_DIR."""

import io
import json
import lzma
import pickle
import shutil
import subprocess
import sys
import tempfile
import wave
import zipfile
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import nn

TESTS = Path(__file__).resolve().parents[1]
cli, out = sys.argv[1], Path(sys.argv[2])
torch.manual_seed(0)


def seed(parser, name, content):
    (out / parser).mkdir(parents=True, exist_ok=True)
    (out / parser / name).write_bytes(content.encode() if isinstance(content, str) else content)


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


class Mixed(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function
        self.register_buffer("state", torch.ones(4))

    def forward(self, x):
        return self.function(self.state, x)


MODELS = {
    "layers": nn.Sequential(nn.Conv2d(3, 2, 3, 1, 1), nn.MaxPool2d(2), nn.Linear(2, 2)),
    "windows": nn.Sequential(nn.ConvTranspose2d(3, 2, 2, 2), nn.AvgPool2d(2), nn.BatchNorm2d(2)),
    "moves": Mixed(lambda _, x: torch.cat([x[:, 1:].permute(0, 1, 3, 2), x], 1).reshape(2, -1)),
    "sizes": Mixed(lambda _, x: F.interpolate(F.pad(x, (1, 1)), (6, 6), mode="bilinear").mean(2)),
    "state": Mixed(lambda state, x: (x + state.add_(1) + torch.arange(4)).softmax(1).cumsum(2)),
}


def described(archive):
    """As parsers.cpp takes it, without what only makes it long."""
    members = {}
    for path in archive.namelist():
        name, content = path.split("/", 1)[1], archive.read(path)
        if name.endswith(".json"):
            members[name] = json.loads(content)
        elif name.startswith("archive_"):
            members[name] = content.decode()
        elif name.startswith("data/") and "sample_inputs" not in name:
            members[name] = len(content)
    module = members["models/model.json"]["graph_module"]
    module["module_call_graph"] = []
    for node in module["graph"]["nodes"]:
        node["metadata"].pop("stack_trace", None)
    return json.dumps(members, separators=(",", ":"))


with tempfile.TemporaryDirectory() as scratch:
    model, program, trace = (Path(scratch, name) for name in ("m.pt2", "m.pte", "m.etdp"))
    for name, module in MODELS.items():
        torch.export.save(torch.export.export(module.eval(), (torch.ones(1, 3, 4, 4),)), model)
        seed("pt2", name, described(zipfile.ZipFile(model)))
        int8 = ["--quantize", "int8", "--calibration", "random", "--integer-io"]
        targets = {"xnnpack": []}
        if name == "layers":
            targets |= {"cpu": int8, "ethos-u55-128": int8, "tosa": int8}
            seed("data", "pt2", b"a.pt2\n" + model.read_bytes())
        for target, flags in targets.items():
            build = [cli, "compile", model, "--target", target, *flags, "-o", program]
            subprocess.run(build, check=True, capture_output=True)
            seed("pte", f"{name}-{target}", program.read_bytes())
        run = [cli, "evaluate", model, "--data", "random", "--save-trace", trace]
        subprocess.run(run, check=True, capture_output=True)
        seed("etdump", name, trace.read_bytes())

samples = np.random.default_rng(0).random((2, 3, 4, 4), np.float32)
pairs = [(torch.from_numpy(sample), label) for label, sample in enumerate(samples)]
image = Image.fromarray((samples[0].transpose(1, 2, 0) * 255).astype(np.uint8))
exif = Image.Exif()
exif[0x0112] = 6
deep = Image.fromarray((samples[0, 0] * 65535).astype(np.uint16))
files = [
    ("a.npy", written(lambda file: np.save(file, samples))),
    ("a.npy", written(lambda file: np.save(file, np.asfortranarray(samples.astype(">f8"))))),
    ("a.npz", written(lambda file: np.savez(file, x=samples, y=[0, 1]))),
    ("a.npz", written(lambda file: np.savez_compressed(file, x=samples))),
    ("a.pt", written(lambda file: torch.save(pairs, file))),
    ("a.pkl", pickle.dumps(pairs)),
    ("a.pkl", pickle.dumps([(sample, 1) for sample in samples])),
    ("a.xz", lzma.compress(pickle.dumps(pairs))),
    ("a.png", written(lambda file: image.save(file, "PNG"))),
    ("a.jpg", written(lambda file: image.save(file, "JPEG"))),
    ("a.jpg", written(lambda file: image.save(file, "JPEG", exif=exif))),
    ("a.png", written(lambda file: deep.save(file, "PNG", exif=exif))),
    ("a.bmp", written(lambda file: image.save(file, "BMP"))),
    ("a.bmp", written(lambda file: image.quantize(4).save(file, "BMP"))),
    ("a.tif", written(lambda file: image.save(file, "TIFF", compression="tiff_lzw"))),
    ("a.tif", written(lambda file: deep.save(file, "TIFF"))),
    ("a.webp", written(lambda file: image.save(file, "WEBP", exif=exif))),
    ("a.bin", samples.tobytes()),
    ("a.txt", b"x:=raw/0.bin\nraw/1.bin\n"),
    ("labels.csv", b'Title\r\n\r\nfile;label\r\n"0.bin";cat\r\n1.bin;dog\r\n'),
    ("labels.npy", written(lambda file: np.save(file, [0, 1]))),
]
for index, (name, content) in enumerate(files):
    seed("data", str(index), f"{name}\n".encode() + content)


def write_wave(file):
    with wave.open(file, "wb") as sound:
        sound.setparams((2, 2, 16000, 0, "NONE", ""))
        sound.writeframes(samples.tobytes())


seed("sound", "wav", written(write_wave))
seed("sound", "flac", (TESTS.parent / "resources/sample/keywords/test/go/00.flac").read_bytes())
thing = {"id": 1, "category_id": 2, "iscrowd": 0, "bbox": [0, 0, 1, 1.0]}
coco = {
    "images": [{"id": 7, "file_name": "0.bmp", "width": 1, "height": 1}],
    "categories": [{"id": 1, "name": "a"}, {"id": 2, "name": "b", "isthing": 1}],
    "annotations": [
        thing | {"image_id": 7},
        {"image_id": 7, "file_name": "a", "segments_info": [thing]},
    ],
}
seed("boxes", "coco", "a.json\n" + json.dumps(coco))
seed("boxes", "config", "a.yaml\npath: .\nval: [images]\nnames:\n  0: a\n  1: 'b'\n")
seed("boxes", "yolo", "labels/0.txt\n1 0.5 0.5 0.2 0.3\n0 0 0 1 0 1 1\n")
seed(
    "boxes",
    "voc",
    "Annotations/0.xml\n<annotation><size><width>1</width><height>1</height></size><object>"
    "<name>a</name><difficult>1</difficult><bndbox><xmin>0</xmin><ymin>0</ymin><xmax>1</xmax>"
    "<ymax>1</ymax></bndbox></object></annotation>",
)

seed("recipe", "v1", (TESTS / "fixtures/recipe_v1.json").read_bytes())
seed("project", "v1", (TESTS / "fixtures/project_v1.lowerdeck").read_bytes())
shutil.copytree(TESTS.parent / "resources/boards", out / "board", dirs_exist_ok=True)
seed(
    "console",
    "run",
    "\x1b[0mProcessor internal clock: 32000000Hz\r\nPTE @ 0x700\n"
    "Model PTE file loaded. Size: 1024 bytes\nInference runtime: 1200 CPU cycles total\n"
    "CPU ACTIVE: 90 cycles\nNPU ACTIVE: 80 cycles\nOutput[0][0]: (float) -1.5e-3\n"
    'Output[1][2]: inf\necho "AAECAw==" | base64 -d >etdump.bin\nProgram complete, exiting.\n',
)
one_run = np.array([2, 300, 7, 9], "<u4").tobytes() + bytes([0, 1] * 150)
seed("packed", "two-runs", (2400).to_bytes(2, "big") + 2 * one_run)
(out / "protocol").mkdir(exist_ok=True)  # the driver writes this one

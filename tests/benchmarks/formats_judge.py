"""Prints the figures of formats.py:

formats_judge.py tflite FILE... | timm FOLDER [NAME...] | chains FOLDER
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np

import lowerdeck
from running import error_over_range, outputs_of
from tflite_files import OpResolverType, Writer, interpreter_of, litert_outputs, with_float_weights

TIMM = (
    "convnext_atto",
    "deit_tiny_patch16_224",
    "densenet121",
    "edgenext_xx_small",
    "efficientnet_b0",
    "efficientvit_b0",
    "ghostnet_050",
    "lcnet_050",
    "levit_128s",
    "mixnet_s",
    "mnasnet_small",
    "mobilenetv2_100",
    "mobilenetv3_small_100",
    "mobilenetv4_conv_small",
    "mobilevit_xxs",
    "poolformer_s12",
    "regnety_002",
    "repvit_m0_9",
    "resnet18",
    "tf_efficientnet_lite0",
)
TRAINED = {
    "efficientnet_b0": "ra_in1k",
    "mobilenetv2_100": "ra_in1k",
    "mobilenetv3_small_100": "lamb_in1k",
    "resnet18": "a1_in1k",
}
U55 = "ethos-u55-128"


def tell(name: str, value: float, unit: str, basis: str, must: float | None) -> None:
    print(
        json.dumps(
            {"name": name, "value": float(value), "unit": unit, "basis": basis, "must": must}
        ),
        flush=True,
    )


def samples_for(port: dict[str, Any]) -> list[list[Any]]:
    """Smooth pictures of several contrasts, since noise would get the same answer each time."""
    random, shape, (scale, zero) = np.random.default_rng(0), port["shape"], port["quantization"]
    samples = []
    for contrast in np.linspace(0.1, 1, 16 if scale else 2):
        values = random.standard_normal(shape)
        for axis in range(1, len(shape) - 1):
            values = values.cumsum(axis)
        values = contrast * (values - values.min()) / np.ptp(values)
        if scale and port["dtype"] != np.float32:
            values = np.clip(zero + (values - contrast / 2 * (zero > -100)) * 255, -128, 127)
        samples.append([values.astype(port["dtype"])])
    return samples


def by_vela(file: Path) -> tuple[float, float]:
    """Cycles and SRAM, with the settings that Lowerdeck gives Vela."""
    home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    flags = [
        "--config=Arm/vela.ini",
        "--system-config=Ethos_U55_High_End_Embedded",
        "--memory-mode=Shared_Sram",
        f"--accelerator-config={U55}",
    ]
    with tempfile.TemporaryDirectory() as folder:
        vela = [sys.executable, "-m", "ethosu.vela", file, *flags, f"--output-dir={folder}"]
        subprocess.run(
            list(map(str, vela)),
            env=os.environ | {"PYTHONPATH": str(home / "lowerdeck/tools/vela")},
            check=True,
            capture_output=True,
        )
        with next(Path(folder).glob("*_summary_*.csv")).open() as summary:
            row = next(csv.DictReader(summary))
    return float(row["cycles_total"]), 1024 * float(row["sram_memory_used"])


def judge_integers(file: Path) -> None:
    interpreter = interpreter_of(file)
    samples = samples_for(interpreter.get_input_details()[0])
    step = interpreter.get_output_details()[0]["quantization"][0]
    expected = litert_outputs(interpreter, samples)[0]

    def steps(actual: Any) -> Any:
        return np.abs(actual.reshape(expected.shape) - expected) / step

    own = steps(litert_outputs(interpreter_of(file, OpResolverType.AUTO), samples)[0])
    for target in ("xnnpack", "cortex-m55", U55, "sm8650"):
        actual, run = outputs_of(file, samples, target=target)
        ours = steps(actual[0])
        basis = f"mean {ours.mean():.2f}; LiteRT's default kernels: "
        basis += f"worst {own.max():.0f}, mean {own.mean():.2f}"
        tell(f"{file.stem} on {target}: worst difference", ours.max().round(), "steps", basis, None)
        if target == U55:
            estimate = run["build"]["estimate"]
    for key, theirs in zip(("cycles", "sram_bytes"), by_vela(file), strict=True):
        tell(
            f"{file.stem}: {key} over Vela's own",
            estimate[key] / theirs,
            "",
            f"{estimate[key]:,} against {theirs:,.0f}, estimated",
            1,
        )


def judge_floats(file: Path, targets: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # LiteRT rounds the activations of a layer with int8 weights, and we do not.
        plain = with_float_weights(file, Path(folder))
        interpreter = interpreter_of(plain, OpResolverType.AUTO)
        samples = samples_for(interpreter.get_input_details()[0])
        expected = litert_outputs(interpreter, samples)
    for target in targets:
        actual, run = outputs_of(file, samples, target=target)
        error = max(map(error_over_range, actual, expected))
        basis = f"{run['build']['partitions']} partitions" + (
            "; its int8 weights as floats" if plain != file else ""
        )
        must = None if target == "sm8650" else 100  # which computes in fp16
        tell(f"{file.stem} on {target}: error over the range", 1e6 * error, "ppm", basis, must)


def judge_tflite(file: Path) -> None:
    try:
        build = lowerdeck.compile(file)
    except lowerdeck.Error as error:
        print(json.dumps({"name": file.stem, "refused": str(error)}), flush=True)
        return
    if build["outputs"][0]["dtype"] == "int8":
        judge_integers(file)
    elif all(each["precision"] != "int8" for each in build["nodes"]):
        is_tiny = np.prod(build["inputs"][0]["shape"]) <= 96 * 96 * 3
        judge_floats(file, ("xnnpack", "cortex-m55", U55, "sm8650") if is_tiny else ("xnnpack",))


def export_timm(name: str, stem: Path) -> None:
    import timm
    import torch

    torch.manual_seed(0)
    model = timm.create_model(
        f"{name}.{TRAINED[name]}" if name in TRAINED else name, name in TRAINED
    )
    shape = model.default_cfg["input_size"]
    with torch.no_grad():
        for module in model.modules() if name not in TRAINED else ():
            if isinstance(module, torch.nn.modules.batchnorm._BatchNorm):
                module.momentum = 1  # statistics that keep an untrained network alive
                module.weight.uniform_(0.5, 1)
        if name not in TRAINED:
            model(torch.randn(4, *shape))
    inputs = (torch.randn(1, *shape),)
    torch.export.save(torch.export.export(model.eval(), inputs), stem.with_suffix(".pt2"))
    torch.onnx.export(
        model, inputs, stem.with_suffix(".onnx"), dynamo=TIMM.index(name) % 4 == 0, verbose=False
    )


def judge_timm(name: str, folder: Path) -> None:
    import onnxruntime

    file = folder / f"{name}.onnx"
    if not file.exists():
        export_timm(name, folder / name)
    session = onnxruntime.InferenceSession(file)
    (port,) = session.get_inputs()
    image = np.random.default_rng(0).standard_normal(port.shape, np.float32)
    actual, run = outputs_of(file, [[image]])
    error = error_over_range(actual[0], session.run(None, {port.name: image})[0])
    tell(f"{name}: error over the range", 1e6 * error, "ppm", "", 100)
    ours, theirs = (
        run["build"]["partitions"],
        lowerdeck.compile(folder / f"{name}.pt2")["partitions"],
    )
    tell(f"{name}: partitions more than from .pt2", ours - theirs, "", f"{ours} and {theirs}", 0)


def write_chain(operators: int, stem: Path) -> None:
    """Residual blocks of a convolution, a function and a sum, in both formats."""
    import onnx

    random, writer, nodes, weights = np.random.default_rng(0), Writer(), [], []
    x = writer.input((1, 8, 8, 8))
    for i in range(operators // 3):
        taps = random.standard_normal((8, 8, 3, 3), np.float32) / 20
        y = writer.op(
            "CONV_2D",
            [x, taps.transpose(0, 2, 3, 1), taps[:, 0, 0, 0]],
            "Conv2D",
            strideH=1,
            strideW=1,
            result={"name": f"block{i}/conv"},
        )
        y = writer.op("TANH", [y], result={"name": f"block{i}/tanh"})
        x = writer.op("ADD", [x, y], "Add", result={"name": f"block{i}/add"})
        weights.append(onnx.numpy_helper.from_array(taps, f"w{i}"))
        nodes += [
            onnx.helper.make_node(
                "Conv", [f"x{i}", f"w{i}"], [f"c{i}"], f"/block{i}/Conv", pads=[1] * 4
            ),
            onnx.helper.make_node("Tanh", [f"c{i}"], [f"t{i}"], f"/block{i}/Tanh"),
            onnx.helper.make_node("Add", [f"x{i}", f"t{i}"], [f"x{i + 1}"], f"/block{i}/Add"),
        ]
    writer.save(stem.with_suffix(".tflite"), x)
    first, last = (
        onnx.helper.make_tensor_value_info(f"x{i}", 1, (1, 8, 8, 8)) for i in (0, len(weights))
    )
    graph = onnx.helper.make_graph(nodes, "chain", [first], [last], weights)
    opsets = [onnx.helper.make_opsetid("", 17)]
    onnx.save(
        onnx.helper.make_model(graph, ir_version=9, opset_imports=opsets), stem.with_suffix(".onnx")
    )


def time_peers(stem: Path) -> None:
    import onnxruntime

    for suffix, load in (
        (".tflite", lambda file: interpreter_of(file, OpResolverType.AUTO)),
        (".onnx", onnxruntime.InferenceSession),
    ):
        start = time.perf_counter()
        load(stem.with_suffix(suffix))
        print(json.dumps({"file": stem.name + suffix, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    lowerdeck.use(progress=lambda *_: None)
    if sys.argv[1] == "tflite":
        for each in sys.argv[2:]:
            judge_tflite(Path(each))
    elif sys.argv[1] == "chains":
        for size in (1000, 10_000):
            write_chain(size, Path(sys.argv[2], f"chain_{size}"))
            time_peers(Path(sys.argv[2], f"chain_{size}"))
    else:
        Path(sys.argv[2]).mkdir(exist_ok=True)
        for each in sys.argv[3:] or TIMM:
            judge_timm(each, Path(sys.argv[2]))

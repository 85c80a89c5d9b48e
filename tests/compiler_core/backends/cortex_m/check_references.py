"""Compares the cortex_m plug-in with the reference implementations in ExecuTorch's wheel.

Always: seeded calls of every kernel, written by ExecuTorch's exporter and run by the CLI.

With FOLDER, also the program in each subfolder, interpreted here call by call. A subfolder holds
program.pte, core.txt ("helium" or "dsp"), and input0.bin, ... and output0.bin, ... in memory order.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch
from executorch.backends.cortex_m.library import cmsis_nn
from executorch.backends.cortex_m.ops import operators
from executorch.backends.cortex_m.passes.scratch_buffer_sizes import required_cmsis_nn_buffer_sizes
from executorch.exir import EdgeCompileConfig, schema, to_edge
from executorch.exir._serialize._program import deserialize_pte_binary
from executorch.exir.dialects._ops import ops as edge_ops
from executorch.exir.tensor import get_scalar_type, stride_from_dim_order

CORES = {"helium": cmsis_nn.Backend.MVE, "dsp": cmsis_nn.Backend.DSP}
# The references of these compute in float or round ties to even, so may be one step from CMSIS-NN.
INEXACT = ("softmax", "quantized_avg_pool2d", "quantized_div")
# For the outputs of a program with such a kernel or a float one, since later layers amplify a step.
MAX_STEPS = 3
ROUNDS = 3
FLOATS = 1003  # Whole vectors and a tail.


def stored(data, spec, offset=0):
    """A view of `data` as the program's tensor `spec`."""
    dtype, count = get_scalar_type(spec.scalar_type), math.prod(spec.sizes)
    if count == 0:
        return torch.empty(spec.sizes, dtype=dtype)
    flat = torch.frombuffer(data, dtype=dtype, count=count, offset=offset)
    return flat.as_strided(spec.sizes, stride_from_dim_order(spec.sizes, spec.dim_order))


def load(path, spec):
    data = bytearray(path.read_bytes())
    if len(data) != math.prod(spec.sizes) * get_scalar_type(spec.scalar_type).itemsize:
        raise ValueError(f"{path.name} has {len(data)} bytes, for the shape {spec.sizes}")
    return stored(data, spec)


def distance(actual, expected):
    same = (actual == expected) | (actual.isnan() & expected.isnan())
    return (actual.double() - expected.double()).abs().nan_to_num(math.inf).masked_fill(same, 0)


def integer(low, high):
    return int(torch.randint(low, high + 1, ()))


def values(*shape, dtype=torch.int8):
    return torch.randint(torch.iinfo(dtype).min, torch.iinfo(dtype).max + 1, shape, dtype=dtype)


def image(*shape):
    return values(*shape).contiguous(memory_format=torch.channels_last)


def int32s(count, low, high):
    return torch.randint(low, high + 1, (count,), dtype=torch.int32)


def zero():
    return integer(-40, 40)


def rescale(shift):
    return integer(2**30, 2**31 - 1), shift


def clamp():
    return integer(-128, -90), integer(90, 127)


def window_calls(i):
    scratch = torch.zeros(1, dtype=torch.uint8)

    def requantization(channels):
        multipliers, shifts = int32s(channels, 2**30, 2**31 - 1), int32s(channels, -11, -9)
        return zero(), zero(), multipliers, shifts, *clamp(), scratch

    def bias(channels):
        return None if i == 0 else int32s(channels, -9000, 9000)

    x, single = image(2, 6, 8, 10), image(1, 6, 8, 10)
    stride, padding = [[1, 1], [2, 1], [2, 2]][i], [[1, 1], [0, 1], [0, 0, 1, 1]][i]
    window = stride, padding, [1, 1]
    yield "conv2d", (x, values(6, 3, 3, 6 // (i + 1)), bias(6), *window, *requantization(6))
    channels = 6 * (i + 1)
    weights = values(1, 3, 3, channels), bias(channels)
    yield "depthwise_conv2d", (single, *weights, *window, i + 1, *requantization(channels))
    window = stride, [i // 2, i // 2], [i // 2, 0], [1, 1]
    weights = values(5, 3, 2 + i, 6), bias(5)
    yield "transpose_conv2d", (x, *weights, *window, *requantization(5), scratch)
    window = [3, 2 + i], stride, [i // 2, i % 2]
    yield "avg_pool2d", (x, *window, i == 1, zero(), *rescale(-3), scratch)
    yield "max_pool2d", (x, *window, [1, 1], False, 3, 3, *clamp())


def seeded_calls(i):
    """Round `i` of (kernel, arguments). An ellipsis stands for the program's input."""
    dtype = torch.int16 if i == 2 else torch.int8
    limits = torch.iinfo(dtype).min, torch.iinfo(dtype).max, dtype
    yield "quantize_per_tensor", (..., [0.02, 0.1, 0.0001][i], zero(), *limits)
    yield "dequantize_per_tensor", (values(5, 21, dtype=dtype), 0.037, zero(), *limits)
    a, b = values(9, 31, dtype=dtype), values(9, 31, dtype=dtype)
    yield "quantized_div", (a, zero(), b, zero(), zero(), 17.3)

    full, channels = image(2, 5, 4, 3), image(1, 5, 1, 1)
    a, b = [(full, image(2, 5, 4, 3)), (full, channels), (channels, full)][i]
    operands = a, zero(), *rescale(0), b, zero(), *rescale(-i)
    yield "quantized_add", (*operands, zero(), *rescale(-20), *clamp())
    yield "quantized_mul", (a, zero(), b, zero(), zero(), *rescale(-7))
    yield "quantized_activation", (full, values(256))
    other = values(*[(2, 3, 4, 5), (3, 1, 5), (1,)][i])
    yield "minimum", (values(2, 3, 4, 5), other)
    yield "maximum", (values(2, 1, 4, 1), other)
    yield "transpose", (values(*(2, 3, 4, 5)[i:]), [[0, 3, 1, 2], [2, 0, 1], [1, 0]][i])
    padded = [full, values(2, 5, 4, 3), values(3, 4, 5)][i]
    yield "pad", (padded, [0, 1, 0, 2], [0, 2, 1, 0], zero())
    shift = 21 + i
    yield "softmax", (values(7, 10 + i), -1, zero(), -128, *rescale(shift), -(31 << 26 >> shift))

    sums = int32s(7, -9000, 9000)
    operands = values(2, 3, 37), values(7, 37), *[(sums, None), (None, sums), (None, None)][i]
    offsets = zero(), zero(), zero()
    yield "quantized_linear", (*operands, *offsets, [rescale(0)[0]], [-9], *reversed(clamp()))
    operands = values(2, 3 + i, 19), zero(), values(2, 6, 19), zero()
    scratch = torch.zeros(1, dtype=torch.uint8)
    yield "quantized_batch_matmul", (*operands, zero(), *rescale(-9), scratch)

    for name, (x, *rest) in window_calls(i):
        yield f"quantized_{name}", (x, *rest)
        yield f"quantized_{name}_nhwc", (x.permute(0, 2, 3, 1).contiguous(), *rest)


class Calls(torch.nn.Module):
    """An output for each call."""

    def __init__(self, calls):
        super().__init__()
        self.calls = [(name, [self.keep(a) for a in arguments]) for name, arguments in calls]

    def keep(self, argument):
        if not isinstance(argument, torch.Tensor):
            return argument
        name = f"constant{len(self._buffers)}"
        self.register_buffer(name, argument.clone())
        return name

    def forward(self, x):
        def fetch(argument):
            if argument is ...:
                return x
            return getattr(self, argument) if isinstance(argument, str) else argument

        return [getattr(torch.ops.cortex_m, name)(*map(fetch, rest)) for name, rest in self.calls]


def near_tie(x, scale):
    """Where float32's rounding of x / scale can decide the integer."""
    quotient = x.double() / scale
    return (quotient - quotient.floor() - 0.5).abs() <= quotient.abs() * 2**-22


def check_kernels(cli):
    torch.manual_seed(0)
    module = Calls(call for i in range(ROUNDS) for call in seeded_calls(i))
    x = torch.randn(1, FLOATS)
    x[0, ::10] = (x[0, ::10] * 10).round() / 10 + 0.05  # Ties, at the scales 0.1 and 0.02.
    config = EdgeCompileConfig(_check_ir_validity=False)
    exported = to_edge(torch.export.export(module, (x,)), compile_config=config).to_executorch()
    plan = exported.executorch_program.execution_plan[0]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "calls.pte").write_bytes(exported.buffer)
        np.savez(folder / "data.npz", x=x.numpy())
        command = [*cli, folder / "calls.pte", "--data", folder / "data.npz", "--runs", "1"]
        command += ["--save-outputs", folder / "out", "--output-format", "raw-folders", "--quiet"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        files = [folder / "out/0000" / f"{i:04}.bin" for i in range(len(plan.outputs))]
        outputs = [load(f, plan.values[i].val) for f, i in zip(files, plan.outputs, strict=True)]

    elements, different, failures = Counter(), Counter(), []
    for (name, arguments), actual, expected in zip(module.calls, outputs, module(x), strict=True):
        allowed = int(name.startswith(INEXACT))
        if name == "quantize_per_tensor":
            allowed = near_tie(x, arguments[1])
        errors = distance(actual, expected)
        elements[name] += errors.numel()
        different[name] += int(errors.count_nonzero())
        if (errors > allowed).any():
            failures.append(f"{name} differs from its reference by up to {errors.max():g}")
    for name, count in elements.items():
        print(f"{name}: {different[name]} of {count} elements differ")
    declared = Path(operators.__file__).with_suffix(".yaml").read_text().count("- func:")
    if len(elements) != declared:
        failures.append(f"ExecuTorch has {declared} kernels, and {len(elements)} were called")
    return failures


def reference_convolution(op, named, out):
    """The kernels take the bottom and right padding from `out`. The references cannot."""
    nhwc = "nhwc" in op.name()
    x, target = (t.permute(0, 3, 1, 2) if nhwc else t for t in (named["input"], out))
    amounts = []
    for axis in (1, 0):
        reach = (target.shape[2 + axis] - 1) * named["stride"][axis] + 1
        reach += (named["weight"].shape[1 + axis] - 1) * named["dilation"][axis]
        amounts += [named["padding"][axis], reach - x.shape[2 + axis] - named["padding"][axis]]
    x = torch.nn.functional.pad(x, amounts, value=-named["input_offset"])
    # PyTorch has no dilated convolution of int32.
    (dy, dx), (count, height, width, depth) = named["dilation"], named["weight"].shape
    weight = torch.zeros(count, (height - 1) * dy + 1, (width - 1) * dx + 1, depth).to(torch.int8)
    weight[:, ::dy, ::dx] = named["weight"]
    x = x.permute(0, 2, 3, 1) if nhwc else x
    return op(**{**named, "input": x, "weight": weight, "padding": [0, 0], "dilation": [1, 1]})


def by_name(arguments, given):
    def convert(argument, value):
        if value is not None and "ScalarType" in str(argument.real_type):
            return get_scalar_type(value)
        return value

    return {a.name: convert(a, value) for a, value in zip(arguments, given, strict=True)}


def with_ties_away(pooled, named):
    """A window of two ties at every other sum, and later layers amplify the reference's choice."""
    window = [named[key] for key in ("kernel_size", "stride", "padding", "ceil_mode")]
    mean = torch.nn.functional.avg_pool2d(named["input"].double(), *window, count_include_pad=False)
    return torch.where(mean.frac().abs() == 0.5, (mean + mean.frac()).to(pooled.dtype), pooled)


class Interpreter:
    """Runs a program on its own memory plan, so tensors alias as they do on the device."""

    def __init__(self, folder):
        self.file = deserialize_pte_binary((folder / "program.pte").read_bytes())
        self.plan = self.file.program.execution_plan[0]
        self.core = (folder / "core.txt").read_text().strip()
        self.arenas = [bytearray(b"\x55" * size) for size in self.plan.non_const_buffer_sizes]
        self.specs = [value.val for value in self.plan.values]
        self.tensors = {
            i: self.place(spec)
            for i, spec in enumerate(self.specs)
            if isinstance(spec, schema.Tensor)
        }
        self.calls = Counter()
        self.exact = True
        self.scales = {}  # Of dequantized tensors, by address.

    def place(self, spec):
        if where := spec.allocation_info:
            tensor = stored(self.arenas[where.memory_id], spec, where.memory_offset)
            if spec.data_buffer_idx:
                initial = self.file.mutable_data[spec.data_buffer_idx].storage
                tensor.copy_(stored(bytearray(initial), spec))
            return tensor
        if spec.data_buffer_idx:
            constant = self.file.program.constant_buffer[spec.data_buffer_idx]
            return stored(bytearray(constant.storage), spec)
        return stored(bytearray(8 * math.prod(spec.sizes)), spec)

    def value(self, index):
        match spec := self.specs[index]:
            case schema.Tensor():
                return self.tensors[index]
            case schema.IntList() | schema.TensorList() | schema.OptionalTensorList():
                return [None if i < 0 else self.value(i) for i in spec.items]
            case schema.DoubleList() | schema.BoolList():
                return spec.items
            case schema.Double():
                return float(spec.double_val)
        return next(iter(vars(spec).values()), None)

    def run(self):
        for instruction in self.plan.chains[0].instructions:
            call = instruction.instr_args
            if not isinstance(call, schema.KernelCall):
                raise ValueError(f"cannot interpret a {type(call).__name__}")
            operator = self.plan.operators[call.op_index]
            self.calls[operator.name] += 1
            space, name = operator.name.split("::")
            given = [self.value(i) for i in call.args]
            if name == "et_view":
                self.tensors[call.args[2]] = given[0].view(given[1])
            elif space == "cortex_m":
                self.call_cortex_m(name, given[:-2], given[-1])
            elif space == "quantized_decomposed":
                overload = "tensor" if operator.overload == "Tensor_out" else "default"
                op = getattr(getattr(torch.ops.quantized_decomposed, name), overload)
                named = by_name(op._schema.arguments, given[:-2])
                self.store(name, named, op(**named), given[-1])
            elif name in ("_to_dim_order_copy", "_clone_dim_order"):
                given[-1].copy_(given[0].clone())
            elif name != "_empty_dim_order":
                op = getattr(
                    getattr(getattr(torch.ops, space), name), operator.overload or "default"
                )
                self.call_out_variant(op, given)

    def call_out_variant(self, op, given):
        arguments = op._schema.arguments
        named = by_name(arguments, given[: len(arguments)])
        written = [a.name for a in arguments if a.alias_info and a.alias_info.is_write]
        # PyTorch refuses some overlaps of inputs and outputs that the memory plan allows.
        copies = {
            name: value.clone()
            for name, value in named.items()
            if isinstance(value, torch.Tensor) and name not in written
        }
        op(**{**named, **copies})
        self.exact &= not any(tensor.is_floating_point() for tensor in copies.values())

    def call_cortex_m(self, name, given, out):
        op = getattr(torch.ops.cortex_m, name).default
        arguments = op._schema.arguments
        if len(given) == len(arguments):
            self.check_scratch(name, given, out)
            named = by_name(arguments, given)
        else:  # ExecuTorch 1.1's signature
            later = {"scratch": torch.empty(0), "ceil_mode": False}
            if name == "quantized_add":
                later = {"activation_min": -128, "activation_max": 127}
            named = by_name([a for a in arguments if a.name not in later], given)
            named |= {a.name: later[a.name] for a in arguments if a.name in later}
            if "ceil_mode" in named:
                named["ceil_mode"] = op(**named).shape != out.shape
        for key in ("scratch", "output_scratch"):
            if key in named:
                named[key].fill_(0x55)  # Spoils whatever the memory plan wrongly keeps there.
        if name == "quantized_linear" and self.core == "dsp":
            named["kernel_sum"] = None
        elif name == "quantized_linear" and named["kernel_sum"] is None:
            raise ValueError("quantized_linear has no kernel_sum, which Helium needs")
        self.exact &= not name.startswith(INEXACT)
        if "conv2d" in name and "transpose" not in name:
            self.store(name, named, reference_convolution(op, named, out), out)
        elif name == "quantized_avg_pool2d":
            self.store(name, named, with_ties_away(op(**named), named), out)
        else:
            self.store(name, named, op(**named), out)

    def check_scratch(self, name, given, out):
        def node(value):
            return SimpleNamespace(meta={"val": value}) if torch.is_tensor(value) else value

        call = node(out)
        call.target = getattr(edge_ops.edge.cortex_m, name).default
        call.args = [node(value) for value in given]
        if needed := required_cmsis_nn_buffer_sizes(call, CORES[self.core]):
            sizes = [tensor.nbytes for tensor in given[-len(needed) :]]
            if sizes != needed:
                raise ValueError(f"{name} has {sizes} bytes of scratch, and needs {needed}")

    def store(self, name, named, result, out):
        if result.shape != out.shape or result.dtype != out.dtype:
            raise ValueError(f"{name} gives {result.dtype} {list(result.shape)}, unlike its `out`")
        if name == "quantize_per_tensor":
            self.exact &= not near_tie(named["input"], float(named["scale"])).any()
        elif name == "dequantize_per_tensor":
            self.scales[out.data_ptr()] = float(named["scale"])
        out.copy_(result.clone())

    def tolerance(self, output):
        if self.exact:
            return 0
        if not output.is_floating_point():
            return MAX_STEPS
        # A float that was never quantized gets the step that int8 would give it.
        step = float(output.nan_to_num(0, 0, 0).abs().max()) / 127
        return (MAX_STEPS + 0.01) * max(step, self.scales.get(output.data_ptr(), 0))


def check_program(folder):
    program = Interpreter(folder)
    for i, index in enumerate(program.plan.inputs):
        program.tensors[index].copy_(load(folder / f"input{i}.bin", program.specs[index]))
    program.run()
    for i, index in enumerate(program.plan.outputs):
        expected = program.tensors[index]
        errors = distance(load(folder / f"output{i}.bin", program.specs[index]), expected)
        if (errors > (tolerance := program.tolerance(expected))).any():
            raise ValueError(f"output {i} differs by {errors.max():g}; {tolerance:g} is allowed")
    return program


def check_programs(root):
    folders = sorted(path for path in root.iterdir() if path.is_dir())
    calls, exact, failures = Counter(), 0, []
    for folder in folders:
        try:
            program = check_program(folder)
        except Exception as error:  # The references refuse with all kinds of exception.
            failures.append(f"{folder.name}: {type(error).__name__}: {error}")
            continue
        calls += program.calls
        exact += program.exact
    passed = len(folders) - len(failures)
    print(f"{passed} of {len(folders)} programs agree: {exact} exactly, ", end="")
    print(f"{passed - exact} within {MAX_STEPS} steps")
    for name, count in sorted(calls.items()):
        print(f"{count:6} {name}")
    return failures if folders else [f"{root} holds no programs"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", type=Path, required=True)
    parser.add_argument("folder", type=Path, nargs="?")
    options = parser.parse_args()
    torch.set_num_threads(1)
    failures = check_kernels([options.cli, "run"])
    if options.folder:
        failures += check_programs(options.folder)
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

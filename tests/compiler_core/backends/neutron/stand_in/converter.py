"""Stands in for NXP's converter: as the module behind eiq_neutron_sdk, or run as its command line.

It reads and writes TFLite with LiteRT's own schema. Its "weights" are the file that it was given,
which backend.cpp executes. It reverses the order of inputs and outputs, as the real one may.
STAND_IN names a way to behave otherwise.
"""

import argparse
import os
import resource
import struct
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

BEHAVIOUR = os.environ.get("STAND_IN", "")
CODES = {number: name for name, number in vars(schema.BuiltinOperator).items() if name.isupper()}


class Options:
    """As in a C++ binding, an option that does not exist cannot be set."""

    __slots__ = (
        "dumpAfterGenerate",
        "dumpAfterImport",
        "dumpKernelSelectionCode",
        "dumpMicrocode",
        "excludeGraphPasses",
        "fetchConstantsToSRAM",
        "minNumOpsPerGraph",
        "useProfiling",
        "verbose",
    )

    def __init__(self):
        for name in self.__slots__:
            setattr(self, name, None)


def new_context():
    return SimpleNamespace(targetOpts=None, compilationOpts=Options())


def misbehave():
    if BEHAVIOUR == "abort":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.abort()
    if BEHAVIOUR == "hang":
        time.sleep(600)
    if BEHAVIOUR == "refuse":
        sys.exit("Importing the graph\nERROR: the model does not fit into SRAM")
    if BEHAVIOUR == "vanish":
        os._exit(0)


def describe(model, graph):
    """The console text. A reshape calls no kernel, and a copy comes before the others."""
    groups = [
        (f"subgraph_{index:03}", op, CODES[model.operatorCodes[op.opcodeIndex].builtinCode])
        for index, op in enumerate(graph.operators)
    ]
    groups = [group for group in groups if group[2] != "RESHAPE"]
    print("Graphs:\n===== Extract Graphs =====")
    for name, _, code in groups:
        print(
            f'NeutronOperator "{name}":\r\n  Operators:\r\n    {code}\r\n  Kernels:\r\n    K{code}'
        )
    print("===== Generate =====")
    for kernel in ["MemCpy", *(f"K{code}" for _, _, code in groups)]:
        print(f"  CALLARGS {kernel} @() {{ }}")
    print("Graphs:")
    for name, op, _ in groups:
        print(f"Name: {name}")
        for title, tensors in (("Inputs", op.inputs), ("Outputs", op.outputs)):
            print(f"  {title}:")
            for position, tensor in enumerate(tensors):
                print(f"    [{position}]: {graph.tensors[tensor].name.decode()}")
        print("  Tensors:")


def microcode_for(weights, inputs, outputs, options):
    size = 100  # not a multiple of 16
    prefetch = 2048 if options.fetchConstantsToSRAM else 0
    words = [0x64434D6E, 0, 0, 0, 0, 0, size, weights, 0, 4096]
    if BEHAVIOUR != "version 0":
        words += [0x80000000 | (320 if options.useProfiling else 0), 0]
    words += [prefetch, inputs, outputs + (BEHAVIOUR == "miscount")]
    return struct.pack(f"<{len(words)}I", *words).ljust(size, b"\0")


def convert(numbers, context):
    options = context.compilationOpts
    assert context.targetOpts == "imxrt700"
    assert options.minNumOpsPerGraph == 1
    assert options.excludeGraphPasses == "HoistSliceAboveTranspose,MergeTranspose"
    misbehave()
    if BEHAVIOUR == "garble":
        return numbers[: len(numbers) // 2]
    source = bytes(numbers)
    model = schema.ModelT.InitFromPackedBuf(source)
    (graph,) = model.subgraphs
    if options.verbose and options.dumpMicrocode and options.dumpAfterGenerate == "console":
        describe(model, graph)
    if options.dumpKernelSelectionCode:
        Path("_kernel_selection.c").write_text("// the kernels in use\n")

    def add_bytes(name, content=b""):
        model.buffers.append(schema.BufferT(data=np.frombuffer(content, np.uint8)))
        kind, buffer = schema.TensorType.UINT8, len(model.buffers) - 1
        graph.tensors.append(schema.TensorT([len(content)], kind, buffer, name))
        return len(graph.tensors) - 1

    inputs, outputs = graph.inputs.tolist()[::-1], graph.outputs.tolist()[::-1]
    places = [*reversed(range(len(inputs))), *reversed(range(len(outputs)))]
    constants = [
        add_bytes("microcode", microcode_for(len(source), len(inputs), len(outputs), options)),
        add_bytes("weights", source),
        add_bytes("kernels", bytes(places)),
    ]
    extras = ["scratch"] if BEHAVIOUR == "version 0" else ["scratch", "profile", "debug"]
    custom = schema.BuiltinOperator.CUSTOM
    model.operatorCodes.append(schema.OperatorCodeT(custom, "NeutronGraph", 1, custom))
    npu = schema.OperatorT(
        len(model.operatorCodes) - 1, inputs + constants, [*outputs, *map(add_bytes, extras)]
    )
    left = [
        op
        for op in graph.operators
        if "leave " + CODES[model.operatorCodes[op.opcodeIndex].builtinCode] == BEHAVIOUR
    ]
    graph.inputs, graph.outputs = inputs, outputs
    graph.operators = {"empty": [], "split": [npu, npu]}.get(BEHAVIOUR, [npu, *left])
    if BEHAVIOUR == "rename":
        graph.tensors[outputs[0]].name = "newOut"
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return list(builder.Output())


def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("--input", "--output", "--target"):
        parser.add_argument(flag, required=True)
    parser.add_argument("--min-num-ops-per-graph", dest="minNumOpsPerGraph", type=int)
    parser.add_argument("--exclude-graph-passes", dest="excludeGraphPasses")
    parser.add_argument("--dump-after-generate", dest="dumpAfterGenerate")
    switches = {"--fetch-constants-to-sram": "fetchConstantsToSRAM"}
    if BEHAVIOUR != "few flags":
        switches |= {
            "--dump-kernel-selection-code": "dumpKernelSelectionCode",
            "--use-profiling": "useProfiling",
            "--verbose": "verbose",
            "--dump-microcode": "dumpMicrocode",
        }
    for flag, name in switches.items():
        parser.add_argument(flag, dest=name, action="store_true")
    given = parser.parse_args()
    context = SimpleNamespace(targetOpts=given.target, compilationOpts=given)
    for name in Options.__slots__:
        vars(given).setdefault(name, None)
    Path(given.output).write_bytes(bytes(convert(Path(given.input).read_bytes(), context)))


if __name__ == "__main__":
    main()

"""Hands graphs of QNN operators to Qualcomm's SDK. It decides nothing and needs no PyTorch.

qnn_worker.py ADAPTOR_FOLDER SPEC, where SPEC is a QnnExecuTorchOptions FlatBuffer in hexadecimal.

A request is a line that names a folder, in hexadecimal too. The file `graph` in there holds the
length of a JSON text as 8 bytes, that text, and the constants that it points into. The worker adds
`log`, and `binary` or else `refused`: the index of the first operator that fails validation. Its
reply is 4 bytes: an exit code, or minus a signal.

Each graph gets a process of its own, since only the first that a process compiles is reproducible.
"""

import contextlib
import importlib
import json
import os
import resource
import sys
import traceback
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import numpy as np

METHOD = "forward"
LENGTH_BYTES = 8
PARAMETER_TYPES = {"UINT_32": np.uint32, "INT_32": np.int32, "FLOAT_32": np.float32, "BOOL_8": bool}


class Tensor(TypedDict):
    name: str
    kind: str
    type: str
    dims: list[int]
    data: NotRequired[list[int]]  # offset and size
    scale: NotRequired[float]
    offset: NotRequired[int]
    scales: NotRequired[list[int]]  # where the float32 scales along `axis` are
    axis: NotRequired[int]
    bitwidth: NotRequired[int]
    blocks: NotRequired[list[int]]  # where each block's multiple of its channel's scale is


class Parameter(TypedDict):
    name: str
    type: str
    dims: list[int]  # none for a scalar
    values: list[float]


class Operator(TypedDict):
    name: str
    type: str
    inputs: list[int]
    output: int
    parameters: list[Parameter]


class Graph:
    """The request as the SDK's wrappers, which point into this object's memory."""

    def __init__(self, qnn: Any, file: bytes) -> None:
        end = LENGTH_BYTES + int.from_bytes(file[:LENGTH_BYTES], "little")
        request = json.loads(file[LENGTH_BYTES:end])
        self.qnn = qnn
        self.constants = np.frombuffer(file, np.uint8, offset=end)
        self.tensors = [self.tensor(each) for each in request["tensors"]]
        self.operators = [self.operator(each) for each in request["operators"]]

    def data_type(self, name: str) -> Any:
        return getattr(self.qnn.Qnn_DataType_t, f"QNN_DATATYPE_{name}")

    def constant(self, extent: list[int]) -> Any:
        return self.constants[extent[0] : extent[0] + extent[1]]

    def encoding(self, tensor: Tensor) -> tuple[str, dict[str, Any]]:
        narrow = "BW_" if "bitwidth" in tensor else ""
        if "scales" in tensor:
            scales = self.constant(tensor["scales"]).view(np.float32)
            pairs = np.zeros(len(scales), [("scale", np.float32), ("offset", np.int32)])
            pairs["scale"] = scales
            if "blocks" in tensor:
                multiples = self.constant(tensor["blocks"])
                storage = self.qnn.Qnn_BlockwiseExpansionBlockScaleStorageType_t
                return "BLOCKWISE_EXPANSION", {
                    "axis": tensor["axis"],
                    "block_scale_offset": pairs,
                    "block_scales": multiples,
                    "num_blocks_per_axis": len(multiples) // len(scales),
                    "block_scale_bitwidth": 4,
                    "block_storage_type": storage.QNN_BLOCKWISE_EXPANSION_BITWIDTH_SCALE_STORAGE_8,
                }
            return f"{narrow}AXIS_SCALE_OFFSET", {**tensor, "scale_offset": pairs}
        return f"{narrow}SCALE_OFFSET" if "scale" in tensor else "UNDEFINED", {**tensor}

    def tensor(self, tensor: Tensor) -> Any:
        encoding, fields = self.encoding(tensor)
        return self.qnn.TensorWrapper(
            tensor["name"],
            getattr(self.qnn.Qnn_TensorType_t, f"QNN_TENSOR_TYPE_{tensor['kind']}"),
            self.data_type(tensor["type"]),
            getattr(self.qnn.Qnn_QuantizationEncoding_t, f"QNN_QUANTIZATION_ENCODING_{encoding}"),
            fields,
            len(tensor["dims"]),
            tensor["dims"],
            [],
            self.constant(tensor.get("data", [0, 0])),
            False,
        )

    def operator(self, operator: Operator) -> Any:
        wrapper = self.qnn.PyQnnOpWrapper(operator["name"], "qti.aisw", operator["type"])
        wrapper.AddInputTensors([self.tensors[index] for index in operator["inputs"]])
        wrapper.AddOutputTensors([self.tensors[operator["output"]]])
        for each in operator["parameters"]:
            kind, dims = self.data_type(each["type"]), each["dims"]
            values = np.array(each["values"], PARAMETER_TYPES[each["type"]])
            if dims:
                wrapper.AddTensorParam(each["name"], kind, len(dims), dims, values, True)
            else:
                wrapper.AddScalarParam(each["name"], kind, {"data": values[0]})
        return wrapper.GetOpWrapper()


def compile_graph(qnn: Any, manager: Any) -> None:
    graph = Graph(qnn, Path("graph").read_bytes())
    # Compile itself validates nothing: it makes a binary even of a graph that cannot run.
    for index, operator in enumerate(graph.operators):
        if not manager.IsNodeSupportedByBackend([operator]):
            Path("refused").write_text(str(index))
            return
    binary = manager.Compile([METHOD], [graph.operators])
    if len(binary) == 0:
        raise RuntimeError("the SDK could not prepare the graph")
    Path("binary").write_bytes(binary)


def await_graph(qnn: Any, manager: Any, requests: int) -> None:
    if manager.InitContext([METHOD]).value != 0:
        raise RuntimeError("the SDK could not make a context")
    with open(requests, "rb") as pipe:
        folder = pipe.read()
    if not folder:
        return
    os.chdir(folder)
    os.environb[b"TMPDIR"] = folder
    log = os.open("log", os.O_WRONLY | os.O_CREAT)
    os.dup2(log, sys.stdout.fileno())
    os.dup2(log, sys.stderr.fileno())
    compile_graph(qnn, manager)


def fork_compiler(qnn: Any, manager: Any, replies: int) -> tuple[int, int]:
    """A process that gets ready for one graph, and the pipe that tells it the folder."""
    theirs, ours = os.pipe()
    if process := os.fork():
        os.close(theirs)
        return process, ours
    os.close(ours)
    os.close(replies)
    try:
        await_graph(qnn, manager, theirs)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def serve(adaptor_folder: str, spec: str) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    replies = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # the SDK chatters there
    sys.path.append(adaptor_folder)
    qnn = importlib.import_module("PyQnnManagerAdaptor")
    manager = qnn.QnnManager(bytes.fromhex(spec))
    # This loads the libraries. The SDK's threads come only with a context, so forking is safe.
    if manager.InitBackend().value != 0:
        raise RuntimeError("the HTP back end did not start")
    while True:
        # It gets ready between requests, so that an edit does not wait for that.
        process, pipe = fork_compiler(qnn, manager, replies)
        if not (line := sys.stdin.readline()):
            return
        with contextlib.suppress(BrokenPipeError):  # its exit code says what became of it
            os.write(pipe, bytes.fromhex(line))
        os.close(pipe)
        code = os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        os.write(replies, code.to_bytes(4, "little", signed=True))


if __name__ == "__main__":
    serve(*sys.argv[1:])

"""Writes small TFLite files with LiteRT's schema, and runs files in LiteRT."""

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType


def filled(table, **fields):
    for name, value in fields.items():
        assert hasattr(table, name), name
        setattr(table, name, value)
    return table


class Writer:
    def __init__(self):
        self.graph = filled(schema.SubGraphT(), tensors=[], inputs=[], outputs=[], operators=[])
        self.model = filled(
            schema.ModelT(),
            version=3,
            subgraphs=[self.graph],
            operatorCodes=[],
            buffers=[schema.BufferT()],
        )

    def tensor(self, shape=(), dtype="float32", grid=None, name=None, buffer=0):
        """`grid` is the scales, the zero point and perhaps the axis."""
        index = len(self.graph.tensors)
        kind = getattr(schema.TensorType, np.dtype(dtype).name.upper())
        tensor = filled(
            schema.TensorT(), shape=list(shape), type=kind, buffer=buffer, name=name or f"t{index}"
        )
        if grid:
            scales = np.atleast_1d(grid[0]).tolist()
            tensor.quantization = filled(
                schema.QuantizationParametersT(),
                scale=scales,
                zeroPoint=[grid[1]] * len(scales),
                quantizedDimension=grid[2] if grid[2:] else 0,
            )
        self.graph.tensors.append(tensor)
        return index

    def input(self, shape, **facts):
        self.graph.inputs.append(self.tensor(shape, **facts))
        return self.graph.inputs[-1]

    def constant(self, values, grid=None):
        array = np.asarray(values, None if hasattr(values, "dtype") else np.int32)
        self.model.buffers.append(
            filled(schema.BufferT(), data=np.frombuffer(array.tobytes(), np.uint8))
        )
        return self.tensor(array.shape, array.dtype, grid, buffer=len(self.model.buffers) - 1)

    def op(self, code, inputs, options=None, count=1, result=None, **fields):
        """An input that is no tensor's index becomes a constant."""
        number = getattr(schema.BuiltinOperator, code, schema.BuiltinOperator.CUSTOM)
        self.model.operatorCodes.append(
            filled(
                schema.OperatorCodeT(),
                builtinCode=number,
                deprecatedBuiltinCode=min(number, 127),
                customCode=code,
            )
        )
        operator = filled(
            schema.OperatorT(),
            opcodeIndex=len(self.model.operatorCodes) - 1,
            inputs=[each if isinstance(each, int) else self.constant(each) for each in inputs],
            outputs=[self.tensor(**(result or {})) for _ in range(count)],
        )
        if options:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, f"{options}Options")
            operator.builtinOptions = filled(getattr(schema, f"{options}OptionsT")(), **fields)
        self.graph.operators.append(operator)
        return operator.outputs[0] if count == 1 else operator.outputs

    def save(self, file, outputs):
        self.graph.outputs = outputs if isinstance(outputs, list) else [outputs]
        return saved(self.model, file)


def saved(model, file):
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    file.write_bytes(builder.Output())
    return file


def interpreter_of(file, kernels=OpResolverType.BUILTIN_REF):
    interpreter = Interpreter(str(file), experimental_op_resolver_type=kernels)
    interpreter.allocate_tensors()
    return interpreter


def litert_outputs(interpreter, samples):
    """Each with the samples in front, and as Lowerdeck saves them: int8 as what it stands for."""
    results = []
    for sample in samples:
        for port, value in zip(interpreter.get_input_details(), sample, strict=True):
            interpreter.set_tensor(port["index"], value)
        interpreter.invoke()
        results.append([])
        for port in interpreter.get_output_details():
            value, (scale, zero) = interpreter.get_tensor(port["index"]), port["quantization"]
            results[-1].append(
                (value.astype(float) - zero) * scale if scale and value.dtype == np.int8 else value
            )
    return [np.stack(column) for column in zip(*results, strict=True)]


def with_float_weights(file, folder):
    """A float model whose weights are stored as int8, with them in float. Any other as it is."""
    model = schema.ModelT.InitFromPackedBuf(file.read_bytes(), 0)
    stored = [each for each in model.subgraphs[0].tensors if each.type == schema.TensorType.INT8]
    for tensor in stored:
        buffer, (scale,) = model.buffers[tensor.buffer], tensor.quantization.scale
        buffer.data = (buffer.data.view(np.int8) * np.float32(scale)).view(np.uint8)
        tensor.type, tensor.quantization = schema.TensorType.FLOAT32, None
    return saved(model, folder / file.name) if stored else file

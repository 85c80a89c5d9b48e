"""ONNX's own tests of its operators, with every input but the first made constant."""

import re
import warnings

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.backend.test.loader import load_model_tests

import lowerdeck
from running import outputs_of


def float_cases():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cases = load_model_tests(kind="node")
    return [
        case
        for case in cases
        if case.model.graph.input
        and case.model.graph.input[0].type.tensor_type.elem_type == onnx.TensorProto.FLOAT
    ]


def as_array(value):
    return numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def agrees(actual, expected):
    expected = np.asarray(as_array(expected))
    if actual.size != expected.size:
        return False
    tolerance = 1e-3 if expected.itemsize >= 4 or expected.dtype.kind in "biu" else 1e-2
    actual = actual.reshape(expected.shape).astype(float)
    return np.allclose(actual, expected.astype(float), tolerance, 1e-5, equal_nan=True)


def judge(case, folder):
    """ "right", "wrong" or "refused", and the reason."""
    model = onnx.ModelProto()
    model.CopyFrom(case.model)
    inputs, expected = case.data_sets[0]
    for info, value in list(zip(model.graph.input, inputs, strict=True))[1:]:
        if not isinstance(value, list):
            model.graph.initializer.append(
                numpy_helper.from_array(np.asarray(as_array(value)), info.name)
            )
    file = folder / f"{case.name}.onnx"
    onnx.save(model, file)
    first = np.asarray(as_array(inputs[0]))
    port = model.graph.input[0]
    is_open = [each.dim_value for each in port.type.tensor_type.shape.dim] != list(first.shape)
    try:
        actual, run = outputs_of(
            file, [[first]], shape={port.name: first.shape} if is_open else None
        )
    except lowerdeck.Error as error:
        return "refused", re.sub(r"^cannot import '[^']*': ", "", str(error))
    shapes = [tuple(each["shape"]) for each in run["build"]["outputs"]]
    if shapes != [np.shape(as_array(each)) for each in expected]:
        return "wrong", f"its outputs are {shapes}"
    return "right" if all(map(agrees, actual, expected)) else "wrong", ""

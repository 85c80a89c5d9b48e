"""TFLite files on the runtime and the vendors' simulators, against LiteRT."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import lowerdeck
from running import error_over_range, outputs_of
from tflite_files import Writer, interpreter_of, litert_outputs

RANDOM = np.random.default_rng(0)
SAME, VALID, RELU, RELU6 = 0, 1, 1, 3
INTEGERS, TRUTHS = {"dtype": "int32"}, {"dtype": "bool"}


def floats(*shape):
    return RANDOM.standard_normal(shape, np.float32)


def sliding(stride, padding=SAME, **more):
    return {"strideH": stride, "strideW": stride, "padding": padding, **more}


def resize(kind, size, corners=False, centres=False):
    code = "RESIZE_BILINEAR" if kind == "Bilinear" else "RESIZE_NEAREST_NEIGHBOR"
    return lambda w, x: w.op(
        code, [x, size], f"Resize{kind}", alignCorners=corners, halfPixelCenters=centres
    )


def positive(w, x):
    return w.op("ADD", [w.op("ABS", [x]), np.float32(0.1)], "Add")


def less(w, x):
    return w.op("LESS", [x, floats(8)], result=TRUTHS)


FUNCTIONS = (
    "ABS CEIL COS ELU EXP FLOOR HARD_SWISH LOGISTIC NEG RELU RELU6 RELU_0_TO_1 RELU_N1_TO_1 ROUND "
    "SIGN SIN SQUARE TANH LOG_SOFTMAX"
)
PADS = [[0, 0], [1, 2], [3, 0], [0, 2]]
# Each gets an image of [1, 6, 10, 8].
CASES = [
    lambda w, x: w.op(
        "CONV_2D",
        [x, floats(5, 3, 2, 8), floats(5)],
        "Conv2D",
        **sliding(2, fusedActivationFunction=RELU6),
    ),
    lambda w, x: w.op(
        "CONV_2D", [x, floats(6, 2, 3, 4), floats(6)], "Conv2D", **sliding(1, dilationWFactor=2)
    ),
    lambda w, x: w.op(
        "DEPTHWISE_CONV_2D",
        [x, floats(1, 3, 3, 16), floats(16)],
        "DepthwiseConv2D",
        **sliding(2, VALID, depthMultiplier=2),
    ),
    *(
        lambda w, x, size=size, padding=padding: w.op(
            "TRANSPOSE_CONV",
            [[1, *size, 3], floats(3, 3, 4, 8), x, floats(3)],
            "TransposeConv",
            **sliding(2, padding),
        )
        for size, padding in (
            ((12, 20), SAME),
            ((11, 19), SAME),
            ((13, 22), VALID),
            ((14, 23), VALID),
        )
    ),
    *(
        lambda w, x, code=code: w.op(
            code, [x], "Pool2D", **sliding(2, filterHeight=3, filterWidth=4)
        )
        for code in ("MAX_POOL_2D", "AVERAGE_POOL_2D")
    ),
    *(
        resize(kind, size, *rule)
        for kind in ("Bilinear", "NearestNeighbor")
        for size in ([12, 20], [4, 13])
        for rule in ((False, False), (True, False), (False, True))
    ),
    lambda w, x: w.op(
        "FULLY_CONNECTED",
        [x, floats(7, 480), floats(7)],
        "FullyConnected",
        fusedActivationFunction=RELU,
    ),
    lambda w, x: w.op("FULLY_CONNECTED", [x, floats(7, 8), -1], "FullyConnected", keepNumDims=True),
    lambda w, x: w.op("BATCH_MATMUL", [x, x], "BatchMatMul", adjY=True),
    *(lambda w, x, code=code: w.op(code, [x]) for code in FUNCTIONS.split()),
    *(lambda w, x, code=code: w.op(code, [positive(w, x)]) for code in ("LOG", "SQRT", "RSQRT")),
    *(
        lambda w, x, code=code: w.op(
            code.upper(), [x, floats(10, 1)], code, fusedActivationFunction=RELU
        )
        for code in ("Add", "Sub", "Mul", "Div")
    ),
    *(
        lambda w, x, code=code: w.op(code, [x, floats(8)])
        for code in ("MAXIMUM", "MINIMUM", "PRELU", "SQUARED_DIFFERENCE", "FLOOR_DIV", "FLOOR_MOD")
    ),
    lambda w, x: w.op("POW", [positive(w, x), floats(8)]),
    lambda w, x: w.op("ADD_N", [x, x, positive(w, x)]),
    lambda w, x: w.op(
        "SELECT_V2", [w.op("LOGICAL_NOT", [less(w, x)], result=TRUTHS), x, floats(8)]
    ),
    lambda w, x: w.op("CAST", [less(w, x)]),
    lambda w, x: w.op("LEAKY_RELU", [x], "LeakyRelu", alpha=0.3),
    lambda w, x: w.op("GELU", [x], "Gelu", approximate=True),
    lambda w, x: w.op("SOFTMAX", [x], "Softmax", beta=0.5),
    lambda w, x: w.op("L2_NORMALIZATION", [x], "L2Norm"),
    *(
        lambda w, x, code=code, dims=dims, keeps=keeps: w.op(
            code, [x, dims], "Reducer", keepDims=keeps
        )
        for code in ("MEAN", "SUM", "REDUCE_MAX", "REDUCE_MIN", "REDUCE_PROD")
        for dims, keeps in (([1, 2], False), ([-1], True))
    ),
    lambda w, x: w.op("ARG_MAX", [x, [2]], "ArgMax", result=INTEGERS, outputType=2),
    lambda w, x: w.op("CUMSUM", [x, np.int32(2)], "Cumsum", exclusive=True, reverse=True),
    lambda w, x: w.op("RESHAPE", [x, [-1, 16]]),
    lambda w, x: w.op("RESHAPE", [x], "Reshape", newShape=[4, 120]),
    lambda w, x: w.op("EXPAND_DIMS", [w.op("SQUEEZE", [x], "Squeeze"), [-1]]),
    lambda w, x: w.op("TRANSPOSE", [x, [0, 3, 2, 1]]),
    lambda w, x: w.op("TILE", [x, [1, 2, 1, 3]]),
    lambda w, x: w.op("REVERSE_V2", [x, [2]]),
    lambda w, x: w.op("CONCATENATION", [x, floats(1, 6, 10, 3)], "Concatenation", axis=-1),
    lambda w, x: w.op("PACK", [x, positive(w, x)], "Pack", valuesCount=2, axis=3),
    lambda w, x: w.op("UNPACK", [x], "Unpack", count=6, num=6, axis=1),
    lambda w, x: w.op("SPLIT", [np.int32(3), x], "Split", count=2, numSplits=2),
    lambda w, x: w.op("SPLIT_V", [x, [3, -1], np.int32(2)], "SplitV", count=2, numSplits=2),
    lambda w, x: w.op("PAD", [x, PADS]),
    lambda w, x: w.op("PADV2", [x, PADS, np.float32(2)]),
    *(
        lambda w, x, mode=mode: w.op("MIRROR_PAD", [x, PADS], "MirrorPad", mode=mode)
        for mode in (0, 1)
    ),
    lambda w, x: w.op("SLICE", [x, [0, 1, 2, 3], [1, -1, 4, 2]]),
    lambda w, x: w.op(
        "STRIDED_SLICE",
        [x, [0, -2, 8, 1], [1, 0, 0, -1], [1, 1, -3, 2]],
        "StridedSlice",
        endMask=4,
        shrinkAxisMask=2,
    ),
    lambda w, x: w.op("GATHER", [x, [[4, 0], [9, 1]]], "Gather", axis=2),
    lambda w, x: w.op("GATHER_ND", [x, [[0, 5], [0, 2]]]),
    lambda w, x: w.op("DEPTH_TO_SPACE", [x], "DepthToSpace", blockSize=2),
    lambda w, x: w.op("SPACE_TO_DEPTH", [x], "SpaceToDepth", blockSize=2),
    lambda w, x: w.op(
        "ADD",
        [x, w.op("FILL", [w.op("SHAPE", [x], "Shape", result=INTEGERS, outType=2), np.float32(3)])],
        "Add",
    ),
    lambda w, x: w.op("ADD", [x, w.op("DEQUANTIZE", [floats(8).astype(np.float16)])], "Add"),
]


def classifier(dtype):
    """As the converter quantizes one: int8 with a scale for each channel, or uint8 with one."""
    w, shift = Writer(), 128 if dtype == "uint8" else 0

    def activation(name, shape, scale, zero):
        return {"name": name, "shape": shape, "dtype": dtype, "grid": (scale, zero + shift)}

    def layer(x, shape, axis):
        by_channel = dtype == "int8" and len(shape) == 4
        scales = RANDOM.uniform(0.5, 1, shape[axis] if by_channel else 1) / 400
        levels = (RANDOM.integers(-127, 128, shape) + shift).astype(dtype)
        bias = RANDOM.integers(-500, 500, shape[axis], np.int32)
        before = w.graph.tensors[x].quantization.scale[0]
        return [
            x,
            w.constant(levels, (scales, shift, axis)),
            w.constant(bias, (before * scales, 0)),
        ]

    x = w.input(**activation("image", (1, 16, 16, 3), 0.02, -5))
    x = w.op(
        "CONV_2D",
        layer(x, (8, 3, 3, 3), 0),
        "Conv2D",
        **sliding(2, fusedActivationFunction=RELU),
        result=activation("net/stem/Relu;net/stem/Conv2D", (1, 8, 8, 8), 0.015, -128),
    )
    y = w.op(
        "DEPTHWISE_CONV_2D",
        layer(x, (1, 3, 3, 8), 3),
        "DepthwiseConv2D",
        **sliding(1, depthMultiplier=1),
        result=activation("net/block/depthwise", (1, 8, 8, 8), 0.015, 3),
    )
    x = w.op("ADD", [x, y], "Add", result=activation("net/block/add", (1, 8, 8, 8), 0.025, -40))
    x = w.op(
        "AVERAGE_POOL_2D",
        [x],
        "Pool2D",
        **sliding(4, VALID, filterHeight=4, filterWidth=4),
        result=activation("net/pool", (1, 2, 2, 8), 0.025, -40),
    )
    x = w.op("RESHAPE", [x, [1, 32]], result=activation("net/flatten", (1, 32), 0.025, -40))
    x = w.op(
        "FULLY_CONNECTED",
        layer(x, (10, 32), 0),
        "FullyConnected",
        result=activation("net/head/BiasAdd", (1, 10), 0.015, 0),
    )
    return w, x


class Tflite(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_each_operator_agrees_with_litert_in_either_order(self):
        for index, case in enumerate(CASES):
            for after_window in (False, True):
                w = Writer()
                x = w.input((1, 6, 10, 8))
                if after_window:
                    x = w.op(
                        "MAX_POOL_2D", [x], "Pool2D", **sliding(1, filterHeight=1, filterWidth=1)
                    )
                file = w.save(self.folder / f"{index}_{after_window}.tflite", case(w, x))
                samples = [[floats(1, 6, 10, 8)]]
                with self.subTest((file.name, w.model.operatorCodes[-1].customCode)):
                    expected = litert_outputs(interpreter_of(file), samples)
                    actual, run = outputs_of(file, samples)
                    shapes = [tuple(each["shape"]) for each in run["build"]["outputs"]]
                    self.assertEqual(shapes, [each.shape[1:] for each in expected])
                    self.assertLess(max(map(error_over_range, actual, expected)), 1e-5)

    def test_quantized_files_keep_their_parameters_and_their_interface(self):
        for dtype in ("int8", "uint8"):
            w, result = classifier(dtype)
            file = w.save(self.folder / f"{dtype}.tflite", result)
            samples = [[RANDOM.integers(0, 256, (1, 16, 16, 3)).astype(dtype)] for _ in range(8)]
            (expected,) = litert_outputs(interpreter_of(file), samples)
            step = 0.015 if dtype == "int8" else 1
            self.assertGreater(np.ptp(expected), 30 * step)
            for target in ("xnnpack", "cortex-m55", "ethos-u55-128", "imxrt700", "sm8650"):
                with self.subTest((dtype, target)):
                    (actual,), run = outputs_of(file, samples, target=target)
                    difference = actual.reshape(expected.shape).astype(float) - expected
                    self.assertLess(np.abs(difference).max(), 3.1 * step)
                    self.assertLess(np.abs(difference).mean(), step)
                    build = run["build"]
                    ports = [
                        (each["dtype"], each["shape"])
                        for each in (*build["inputs"], *build["outputs"])
                    ]
                    self.assertEqual(ports, [(dtype, [1, 16, 16, 3]), (dtype, [1, 10])])
                    stem = next(each for each in build["nodes"] if each["op"] == "conv_2d")
                    self.assertEqual(
                        (stem["name"], stem["module"], stem["precision"]),
                        ("net/stem/Relu", "net.stem", "int8"),
                    )

    def test_an_int8_input_takes_its_integers_or_what_they_stand_for(self):
        w, result = classifier("int8")
        file = w.save(self.folder / "m.tflite", result)
        stored = RANDOM.integers(-128, 128, (1, 16, 16, 3), np.int8)
        real = (stored.astype(np.float32) + 5) * np.float32(0.02)
        np.testing.assert_array_equal(
            outputs_of(file, [[stored]])[0], outputs_of(file, [[real]])[0]
        )

    def test_pixels_go_to_the_levels_of_an_int8_input(self):
        w, result = classifier("int8")
        file = w.save(self.folder / "m.tflite", result)
        pixels = RANDOM.integers(0, 256, (1, 16, 16, 3), np.uint8)
        actual, run = outputs_of(file, [[pixels]])
        np.testing.assert_array_equal(actual, outputs_of(file, [[(pixels ^ 128).view(np.int8)]])[0])
        self.assertIn("pixels were scaled", str(run["warnings"]))

    def test_a_float_file_can_be_quantized_for_an_npu(self):
        w = Writer()
        file = w.save(self.folder / "m.tflite", CASES[0](w, w.input((1, 6, 10, 8))))
        samples = [[floats(1, 6, 10, 8) / 4] for _ in range(16)]
        calibration = np.concatenate([x for (x,) in samples])
        (actual,), run = outputs_of(
            file, samples, target="ethos-u55-128", quantize="int8", calibration=calibration
        )
        self.assertLess(
            error_over_range(actual, litert_outputs(interpreter_of(file), samples)), 0.02
        )
        self.assertEqual({each["backend"] for each in run["build"]["nodes"]}, {"ethos-u"})

    def test_an_htp_build_is_verified_without_example_inputs(self):
        """The SDK miscomputes this convolution behind the reshapes of its one channel."""
        w = Writer()
        inputs = [w.input((1, 49, 10, 1)), floats(64, 10, 4, 1), floats(64)]
        file = w.save(self.folder / "m.tflite", w.op("CONV_2D", inputs, "Conv2D", **sliding(2)))
        samples = [[floats(1, 49, 10, 1)]]
        (actual,), _ = outputs_of(file, samples, target="sm8650")
        self.assertLess(
            error_over_range(actual, litert_outputs(interpreter_of(file), samples)), 0.005
        )

    def test_a_cast_of_stored_integers_is_refused(self):
        w = Writer()
        result = w.op("CAST", [w.input((1, 4), dtype="uint8", grid=(0.5, 3))])
        with self.assertRaisesRegex(lowerdeck.Error, "a cast of a quantized tensor"):
            lowerdeck.compile(w.save(self.folder / "m.tflite", result))

    def test_an_unsupported_operator_is_named(self):
        w = Writer()
        odd = w.op("Wiggle", [w.input((1, 4))], result={"shape": (1, 4), "name": "odd"})
        with self.assertRaisesRegex(
            lowerdeck.Error, "the operator Wiggle is not supported"
        ) as caught:
            lowerdeck.compile(w.save(self.folder / "m.tflite", w.op("TANH", [odd])))
        self.assertEqual(caught.exception.node, "odd")


if __name__ == "__main__":
    unittest.main()

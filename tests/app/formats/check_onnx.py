"""ONNX files on the runtime, against ONNX's own tests and ONNX Runtime."""

import collections
import tempfile
import unittest
import warnings
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnxruntime import quantization
from torch import nn

import lowerdeck
import node_tests
from running import error_over_range, outputs_of


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 3, 2, 1), nn.BatchNorm2d(16), nn.ReLU())
        self.block = nn.Sequential(nn.Conv2d(16, 16, 3, 1, 1, groups=16), nn.ReLU6())
        self.head = nn.Linear(16, 10)

    def forward(self, x):
        x = self.stem(x)
        return self.head(nn.functional.adaptive_avg_pool2d(x + self.block(x), 1).flatten(1))


class Onnx(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "net.onnx"
        self.samples = [[torch.randn(1, 3, 16, 16).numpy() + i / 4] for i in range(-4, 4)]
        self.export()

    def export(self, **options):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            inputs = (torch.zeros(1, 3, 16, 16),)
            torch.onnx.export(
                Network().eval(), inputs, self.file, dynamo=False, input_names=["image"], **options
            )

    def error_of(self, file, samples=None, **settings):
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(file, options)
        samples = samples or self.samples
        expected = [session.run(None, {"image": x})[0] for (x,) in samples]
        actual, run = outputs_of(file, samples, **settings)
        return error_over_range(actual[0], expected), run["build"]

    def test_node_tests_are_right_or_refused(self):
        cases = node_tests.float_cases()
        outcomes = collections.defaultdict(list)
        for case in cases:
            outcome, reason = node_tests.judge(case, self.folder)
            outcomes[outcome].append(f"{case.name}: {reason}")
        print({outcome: len(names) for outcome, names in outcomes.items()})
        self.assertEqual(outcomes["wrong"], [])
        self.assertGreater(len(outcomes["right"]), 0.78 * len(cases))
        self.assertEqual([each for each in outcomes["refused"] if "ended with" in each], [])

    def test_it_keeps_its_names_and_modules(self):
        error, build = self.error_of(self.file)
        self.assertLess(error, 1e-5)
        self.assertEqual((build["partitions"], build["inputs"][0]["name"]), (1, "image"))
        modules = {each["name"]: each["module"] for each in build["nodes"]}
        self.assertEqual(modules["/block/block.0/Conv"], "block.0")
        kept = lowerdeck.compile(self.file, keep_on_cpu="head")["nodes"]
        self.assertEqual(
            [each["name"] for each in kept if each["backend"] == "cpu"], ["/head/Gemm"]
        )

    def test_qdq_keeps_its_parameters_on_every_target(self):
        for activations in (quantization.QuantType.QInt8, quantization.QuantType.QUInt8):
            batches = iter([{"image": x} for (x,) in self.samples])
            reader = type("Reader", (), {"get_next": lambda _, b=batches: next(b, None)})()
            file = self.folder / f"{activations.name}.onnx"
            quantization.quantize_static(
                self.file, file, reader, per_channel=True, activation_type=activations
            )
            for target in ("xnnpack", "cortex-m55", "ethos-u55-128", "sm8650"):
                with self.subTest((activations, target)):
                    error, build = self.error_of(file, target=target)
                    self.assertLess(error, 2.1 / 255)
                    layers = [each for each in build["nodes"] if each["op"] in ("conv", "gemm")]
                    self.assertEqual([each["precision"] for each in layers], ["int8"] * 3)
                    self.assertLessEqual(build["partitions"], 1)

    def test_open_sizes_are_pinned(self):
        self.export(dynamic_axes={"image": {0: "batch", 3: "width"}})
        self.assertEqual(lowerdeck.compile(self.file)["inputs"][0]["shape"], [1, 3, 16, 1])
        wide = [[torch.randn(2, 3, 16, 40).numpy()]]
        self.assertLess(self.error_of(self.file, wide, shape={"image": (2, 3, 16, 40)})[0], 1e-5)
        with self.assertRaisesRegex(lowerdeck.Error, "fixed size 16"):
            lowerdeck.compile(self.file, shape={"image": (1, 3, 8, 8)})

    def test_external_weights_must_lie_beside_it(self):
        file = self.folder / "inner/outside.onnx"
        file.parent.mkdir()
        onnx.save(
            onnx.load(self.file),
            file,
            save_as_external_data=True,
            location="w.bin",
            size_threshold=0,
        )
        self.assertLess(self.error_of(file)[0], 1e-5)
        (file.parent / "w.bin").write_bytes(bytes((file.parent / "w.bin").stat().st_size))
        self.assertFalse(outputs_of(file, self.samples)[0][0].any())
        with self.assertRaisesRegex(lowerdeck.UsageError, "would be overwritten"):
            lowerdeck.compile(file, weights_file=file.parent / "w.bin")
        (file.parent / "w.bin").rename(self.folder / "w.bin")
        (file.parent / "link.bin").symlink_to(self.folder / "w.bin")
        for index, (location, message) in enumerate(
            [
                ("w.bin", "does not exist"),
                ("../w.bin", "outside its folder"),
                (str(self.folder / "w.bin"), "outside its folder"),
                ("link.bin", "outside its folder"),
            ]
        ):
            model = onnx.load(file, load_external_data=False)
            for tensor in model.graph.initializer:
                tensor.external_data[0].value = location
            file.with_name(f"{index}.onnx").write_bytes(model.SerializeToString())
            with self.assertRaisesRegex(lowerdeck.Error, message):
                lowerdeck.compile(file.with_name(f"{index}.onnx"))

    def test_nodes_may_come_in_any_order(self):
        model = onnx.load(self.file)
        model.graph.node.reverse()
        onnx.save(model, self.folder / "reversed.onnx")
        self.assertLess(self.error_of(self.folder / "reversed.onnx")[0], 1e-5)

    def test_every_unsupported_operator_is_named(self):
        model = onnx.shape_inference.infer_shapes(onnx.load(self.file))
        model.graph.node[1].op_type, model.graph.node[1].domain = "Wiggle", "com.example"
        model.graph.node[-1].attribute.append(onnx.helper.make_attribute("novel", 1))
        self.file.write_bytes(model.SerializeToString())
        with self.assertRaisesRegex(lowerdeck.Error, "com.example.Wiggle, Gemm") as caught:
            lowerdeck.compile(self.file)
        self.assertEqual(caught.exception.node, model.graph.node[1].name)

    def test_a_file_of_another_kind_is_told_what_it_is(self):
        whole = self.file.read_bytes()
        for name, content, message in [
            ("a.h5", b"\x89HDF\r\n\x1a\n", "Keras model"),
            ("b.onnx", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
            ("c.gguf", b"GGUF\x03\0\0\0", "GGUF"),
            ("d.bin", b"\xff" * 64, "no .pt2, .tflite or .onnx"),
            ("e.onnx", whole[: len(whole) // 2], "truncated or damaged"),
            ("f.tflite", whole[::-1], "truncated or damaged"),
        ]:
            (self.folder / name).write_bytes(content)
            with self.assertRaisesRegex(lowerdeck.Error, message):
                lowerdeck.compile(self.folder / name)
        self.file.rename(self.folder / "unnamed")
        self.assertEqual(lowerdeck.compile(self.folder / "unnamed")["partitions"], 1)


if __name__ == "__main__":
    unittest.main()

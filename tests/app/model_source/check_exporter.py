"""Checks of the exporter that need PyTorch as the reference, in one process as it loads slowly."""

import importlib
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

import timm
import torch
import torchvision
from torch import nn
from torch.utils._pytree import tree_leaves

ROOT = Path(__file__).resolve().parents[3]
ZOO = ROOT.parent / "shared/zoo"
sys.path[:0] = [str(ROOT / "resources/python"), str(ZOO)]

from lowerdeck_export import hubs  # noqa: E402
from lowerdeck_export.errors import ExportError, explain  # noqa: E402
from lowerdeck_export.export import build, export  # noqa: E402
from lowerdeck_export.weights import Weights, without_counters  # noqa: E402

SCRIPT = """import torch
class Net(torch.nn.Module):
    def forward(self, x):
        {}
ModelUnderTest = Net()
ModelInputs = (torch.ones(2),)
"""


class ExporterTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(torch.no_grad())
        # Neither the network nor an earlier download may decide a result.
        self.copies = dict(hubs.TIMM_COPIES)
        self.enterContext(mock.patch.dict(hubs.TIMM_COPIES, clear=True))
        torch.hub.set_dir(self.folder)

    def saved(self, state: Any) -> Weights:
        torch.save(state, self.folder / "weights.pt")
        return Weights.read(self.folder / "weights.pt")

    def assert_same_outputs(self, ours: nn.Module, theirs: nn.Module, x: torch.Tensor) -> None:
        torch.testing.assert_close(ours.eval()(x), theirs.eval()(x), rtol=1e-5, atol=1e-6)

    def test_script_errors_name_the_users_line(self) -> None:
        script = self.folder / "net.py"
        for text, message in (
            (SCRIPT.format("return x @ torch.ones(3)"), f"{script}:4: RuntimeError: "),
            (SCRIPT.format("return x if x.sum() > 0 else -x"), f"{script}:4: torch.export cannot"),
            ("\nx = (", f"{script}:2: SyntaxError: "),
            ("import absent_module", f"{script}:1: '{sys.executable}' has no module 'absent_"),
            ("raise SystemExit(3)", f"{script}:1: it exits with 3"),
            ("ModelUnderTest = 1", "it does not define ModelInputs"),
            ("ModelUnderTest = ModelInputs = int", "ModelUnderTest must be an instance"),
        ):
            script.write_text(text)
            sentence = "no error"
            try:
                export(str(script), None, [], self.folder / "model.pt2")
            except (Exception, SystemExit) as error:
                sentence = explain(error)
            self.assertTrue(sentence.startswith(message), sentence)
            self.assertNotIn("\n", sentence)

    def test_examples_run_and_say_when_they_are_untrained(self) -> None:
        for name, shape in (
            ("cifar10", (1, 10)),
            ("mobilenetv2", (1, 1000)),
            ("mlperf_tiny_image_classification", (1, 10)),
            ("mlperf_tiny_keyword_spotting", (1, 12)),
            ("mlperf_tiny_visual_wake_words", (1, 2)),
            ("mlperf_tiny_anomaly_detection", (1, 640)),
            ("add", (5,)),
            ("add2", (5,)),
            ("softmax", (2, 2)),
        ):
            with self.subTest(name):
                loaded = build(f"example:{name}", None)
                self.assertEqual(loaded.model.eval()(*loaded.inputs).shape, shape)
                self.assertIn(len(loaded.class_names), (0, shape[-1]))
                self.assertEqual("untrained" in "".join(loaded.notes), shape[0] == 1)

    @unittest.skipUnless(ZOO.is_dir(), "the zoo of trained models is not beside the repository")
    def test_examples_take_the_zoos_weights(self) -> None:
        zoo = importlib.import_module("zoo")
        for name, trained in (
            ("cifar10", "cifarnet"),
            ("mobilenetv2", "mobilenet_v2"),
            ("mlperf_tiny_image_classification", "resnet8"),
            ("mlperf_tiny_keyword_spotting", "ds_cnn"),
            ("mlperf_tiny_visual_wake_words", "vww_mobilenet"),
            ("mlperf_tiny_anomaly_detection", "autoencoder"),
        ):
            with self.subTest(name):
                loaded = build(f"example:{name}", Weights.read(ZOO / f"weights/{trained}.pt"))
                self.assertEqual(loaded.notes, [])
                x = torch.rand_like(loaded.inputs[0])
                self.assert_same_outputs(loaded.model, zoo.load_model(trained), x)

    def test_timms_copies_are_the_same_networks(self) -> None:
        for name in ("mobilenet_v2", "efficientnet_b0", "resnet18", "resnet50", "densenet121"):
            with self.subTest(name):
                copy = timm.create_model(self.copies[name][0])
                for norm in copy.modules():
                    if isinstance(norm, nn.BatchNorm2d):
                        norm.weight.uniform_(0.5, 1)
                        norm.momentum = 1.0
                x = torch.randn(2, 3, 64, 64)
                copy(x)  # fits the statistics, without which the activations would fade
                adopted = hubs.adopt(torchvision.models.get_model(name), copy)
                self.assert_same_outputs(adopted.model, copy, x)

    def test_fine_tuned_checkpoints_bring_their_number_of_classes(self) -> None:
        for location, tuned in (
            ("timm:resnet10t", timm.create_model("resnet10t", num_classes=3)),
            ("torchvision:mv3", torchvision.models.mobilenet_v3_small(num_classes=3)),
        ):
            with self.subTest(location):
                state = {f"module.{name}": value for name, value in tuned.state_dict().items()}
                loaded = build(location, self.saved({"epoch": 7, "state_dict": state}))
                self.assert_same_outputs(loaded.model, tuned, torch.randn(1, 3, 64, 64))
                self.assertEqual((list(loaded.class_names), loaded.notes), ([], []))

    def test_torchvision_heads_of_every_shape_are_found(self) -> None:
        for name, options in (
            ("maxvit_t", {}),
            ("squeezenet1_1", {}),
            ("googlenet", {"init_weights": False, "aux_logits": False}),
            ("lraspp_mobilenet_v3_large", {"weights_backbone": None}),
            ("deeplabv3_mobilenet_v3_large", {"weights_backbone": None, "aux_loss": True}),
        ):
            with self.subTest(name):
                tuned = torchvision.models.get_model(name, num_classes=3, **options)
                loaded = build(f"torchvision:{name}", self.saved(tuned.state_dict()))
                (scores,) = tree_leaves(loaded.model.eval()(torch.zeros(1, 3, 224, 224)))
                self.assertEqual(scores.shape[1], 3)

    def test_ssd_gives_the_boxes_that_torchvision_finds(self) -> None:
        from torchvision.models.detection import ssdlite320_mobilenet_v3_large

        model = ssdlite320_mobilenet_v3_large(weights_backbone=None, num_classes=5)
        image = torch.rand(2, 3, 320, 320)
        for layer in model.modules():
            if isinstance(layer, torch.nn.BatchNorm2d):
                layer.momentum = 1
        with torch.no_grad():
            model.head(list(model.backbone(2 * image - 1).values()))  # gives every layer a range
            name = "torchvision:ssdlite320_mobilenet_v3_large"
            loaded = build(name, Weights("ours", without_counters(model.state_dict())))
            boxes, logits = loaded.model(2 * image[:1] - 1)
            found = model.eval()(image[:1])[0]
        self.assertEqual(logits.shape, (1, 3234, 5))
        best = logits[0].softmax(1)[:, 1:].amax(1).argmax()
        torch.testing.assert_close(
            boxes[0, best].clamp(0, 320), found["boxes"][0], atol=1e-2, rtol=0
        )

    def test_timm_brings_its_preprocessing_and_labels(self) -> None:
        loaded = hubs.describe_timm(timm.create_model("resnet18.a1_in1k"))
        resize, _, _, normalize = timm.data.create_transform(
            **timm.data.resolve_model_data_config(loaded.model)
        ).transforms
        assert loaded.preprocessing is not None
        self.assertEqual(loaded.preprocessing.resize, [resize.size])
        self.assertEqual(loaded.preprocessing.interpolation, resize.interpolation.value)
        torch.testing.assert_close(torch.tensor(loaded.preprocessing.std), normalize.std)
        self.assertEqual(loaded.class_ids[1], "n01443537")
        self.assertIn("goldfish", loaded.class_names[1])

    def test_wrong_names_and_weights_are_refused(self) -> None:
        with self.assertRaisesRegex(ExportError, "did you mean 'cifar10'"):
            build("example:cifar", None)
        with self.assertRaisesRegex(ExportError, "no timm model named 'resnet81'"):
            build("timm:resnet81", None)
        with self.assertRaisesRegex(ExportError, "pickled objects are never loaded"):
            self.saved(nn.Linear(2, 2))
        with self.assertRaisesRegex(ExportError, "they are 2 tensors, and the model has 8"):
            build("example:cifar10", self.saved(nn.Linear(2, 2).state_dict()))
        state = build("example:cifar10", None).model.state_dict()
        with self.assertRaisesRegex(ExportError, r"'head.linear.bias' has shape \[3\]"):
            build("example:cifar10", self.saved(state | {"head.linear.bias": torch.ones(3)}))


if __name__ == "__main__":
    unittest.main()

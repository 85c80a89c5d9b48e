"""4-bit weights in groups, on the runtime, beside torchao's: check_four_bits.py CLI"""

import copy
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torchao import quantization as ao

from subjects import Subject, snr

CLI = sys.argv.pop(1)
FOUR_BITS = ("--quantize", "8da4w")


def perceptron(width=128):
    return nn.Sequential(nn.Linear(width, 256), nn.ReLU(), nn.Linear(256, 96))


def by_torchao(model, config):
    model = copy.deepcopy(model)
    ao.quantize_(model, config)
    return model


def in_groups(size):
    return ao.Int8DynamicActivationIntxWeightConfig(torch.int4, ao.PerGroup(size))


def precisions(report):
    return [node["precision"] for node in report["build"]["nodes"] if node["op"] == "linear"]


class FourBits(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def subject(self, model, width=128):
        """Real features depend on each other, which is what compensation needs."""
        mixing = torch.randn(16, width)

        def draw():
            return torch.randn(1, 24, 16) @ mixing + 0.3 * torch.randn(1, 24, width)

        return Subject(CLI, self.folder, model, draw, samples=64)

    def snr_of_torchao(self, subject, model):
        samples = torch.from_numpy(np.load(self.folder / "test.npz")["x"])
        with torch.no_grad():
            return snr(by_torchao(model, in_groups(32))(samples).numpy(), subject.expected)

    def test_plain_rounding_needs_no_data_and_is_as_good_as_torchaos(self):
        model = perceptron()
        subject = self.subject(model)
        report, score = subject.evaluate(*FOUR_BITS)
        self.assertEqual(precisions(report), ["8da4w", "8da4w"])
        self.assertGreater(score, self.snr_of_torchao(subject, model))
        weights, biases, graph = (128 + 96) * 256, 256 + 96, 4096
        self.assertLess(report["program_bytes"], weights * 4.5 / 8 + 4 * biases + graph)

    def test_with_data_the_error_is_under_half_of_torchaos(self):
        model = perceptron()
        subject = self.subject(model)
        report, score = subject.evaluate(*FOUR_BITS, "--calibration", "calibration.npz")
        self.assertEqual(precisions(report), ["8da4w", "8da4w"])
        self.assertGreater(score, self.snr_of_torchao(subject, model) + 3)
        self.assertAlmostEqual(report["build"]["verdict"]["score_db"], score, delta=1)

    def test_blocks_on_the_htp_beat_one_scale_a_channel_at_about_its_size(self):
        layers = nn.Conv1d(24, 64, 1), nn.Conv1d(64, 24, 1)
        model = nn.Sequential(*layers, *perceptron(512))
        for layer in (model[2], model[4]):
            layer.weight.data *= torch.logspace(-1, 0, layer.in_features)
        subject = self.subject(model, 512)
        htp = ("--target=sm8650", "--calibration=calibration.npz", "--no-repair", "--accept-loss")
        plain, before = subject.evaluate(*htp, "--quantize=16a4w", "--precision=conv1d=int16")
        wide, _ = subject.evaluate(*htp, "--quantize=int16")
        report, score = subject.evaluate(*htp, "--quantize=16a4w_block")
        self.assertEqual(precisions(report), ["16a4w-g32"] * 2)
        self.assertEqual(report["build"]["partitions"], 1)
        self.assertAlmostEqual(report["build"]["verdict"]["score_db"], score, delta=1)
        self.assertGreater(score, before + 2)
        self.assertLess(
            report["program_bytes"], (plain["program_bytes"] + wide["program_bytes"]) / 2
        )
        _, refined = subject.evaluate(*htp, "--quantize=16a4w_block", "--refine")
        self.assertGreater(refined, score + 3)

    def test_training_keeps_the_groups(self):
        subject = self.subject(perceptron())
        plain, before = subject.evaluate(*FOUR_BITS)
        data = ("--calibration", "calibration.npz", "--no-repair")
        training = ("--refine", "--qat", "--qat-steps", "20", "--save-recipe", "trained.json")
        subject.report("compile", *FOUR_BITS, *data, *training, "-o", "trained.pte")
        trained, after = subject.evaluate("--recipe", "trained.json")
        self.assertEqual(precisions(trained), precisions(plain))
        self.assertGreater(after, before + 3)

    def test_a_layer_that_fills_no_groups_gets_eight_bits(self):
        report, score = self.subject(perceptron(40), 40).evaluate(*FOUR_BITS)
        self.assertEqual(precisions(report), ["dynamic-int8", "8da4w"])
        self.assertGreater(score, 18)

    def test_a_layer_that_is_moved_to_the_cpu_stays_right(self):
        report, score = self.subject(perceptron()).evaluate(*FOUR_BITS, "--keep-on-cpu", "linear_1")
        self.assertEqual(precisions(report), ["8da4w", "int8-weights"])
        self.assertGreater(score, 18)

    def test_torchaos_models_keep_their_own_parameters(self):
        for size, precision in ((32, "8da4w"), (128, "8da4w"), (16, "dynamic-int8")):
            with self.subTest(size):
                subject = self.subject(by_torchao(perceptron(), in_groups(size)))
                report, score = subject.evaluate()
                self.assertEqual(precisions(report), [precision] * 2)
                self.assertEqual(report["build"]["partitions"], 1)
                self.assertGreater(score, 38)
                self.assertGreater(subject.evaluate("--target", "cpu")[1], 38)

    def test_torchaos_other_schemes_are_right(self):
        symmetric, asymmetric = ao.MappingType.SYMMETRIC, ao.MappingType.ASYMMETRIC
        for config in (
            ao.IntxWeightOnlyConfig(torch.int8, ao.PerAxis(0), symmetric),
            ao.IntxWeightOnlyConfig(torch.int4, ao.PerGroup(32), symmetric),
            ao.IntxWeightOnlyConfig(torch.int4, ao.PerGroup(64), asymmetric),
        ):
            with self.subTest(config):
                self.assertGreater(self.subject(by_torchao(perceptron(), config)).evaluate()[1], 80)


if __name__ == "__main__":
    unittest.main()

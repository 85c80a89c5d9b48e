"""The check and the repairs, against eager PyTorch on unseen samples: check_repairs.py CLI"""

import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
import torch.ao.quantization.fx._decomposed
import torch.nn.functional as F
from torch import nn

import mixed_graphs
from subjects import Function, Subject

CLI = sys.argv.pop(1)
TARGETS = ("xnnpack", "ethos-u55-128", "ethos-u85-256", "imxrt700", "sm8650")
HTP = ("--target", "sm8650")
RIGHT_DB = 20


def noise(*shape):
    return lambda: torch.randn(1, *shape)


class Case(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def subject(self, *arguments, **options):
        return Subject(CLI, self.folder, *arguments, **options)

    def evaluate(self, subject, *flags, **options):
        try:
            return subject.evaluate(*flags, **options)
        except RuntimeError as error:
            if "lowerdeck-cli install" in str(error) and "CI" not in os.environ:
                self.skipTest(str(error))
            raise

    def locator(self):
        """Positions in pixels and their probabilities, in one tensor."""

        def forward(m, x):
            features = m.body(x).relu()
            return torch.cat([m.place(features) * 900, (m.sure(features) * 4).sigmoid()], 1)

        layers = {"place": nn.Conv2d(8, 2, 1), "sure": nn.Conv2d(8, 3, 1)}
        model = Function(forward, body=nn.Conv2d(3, 8, 3), **layers)
        return self.subject(model, noise(3, 10, 10), lambda y: [y[:, :2], y[:, 2:]])


class Repairs(Case):
    def expect_repaired_everywhere(self, subject):
        self.assertLess(subject.evaluate(*subject.int8, "--no-repair")[1], 12)
        for target in TARGETS:
            with self.subTest(target):
                report, snr = self.evaluate(subject, *subject.int8, "--target", target)
                self.assertGreater(snr, RIGHT_DB)
                self.assertEqual(report["build"]["verdict"]["status"], "right")
                self.assertGreater(report["build"]["partitions"], 0)

    def test_each_part_of_a_joined_output_is_right(self):
        self.expect_repaired_everywhere(self.locator())

    def test_a_logarithm_of_a_wide_range_is_right(self):
        def forward(m, x):
            power = F.avg_pool2d(m.filters(x).square(), (1, 4))
            return m.head(torch.log(power + 1e-7) + 6)

        model = Function(
            forward, filters=nn.Conv2d(1, 6, (1, 5), bias=False), head=nn.Conv2d(6, 4, 1)
        )
        loudness = torch.logspace(-2, 0, 8).view(8, 1)
        self.expect_repaired_everywhere(self.subject(model, lambda: noise(1, 8, 36)() * loudness))

    def test_uneven_channels_are_equalized_and_stay_int8(self):
        model = nn.Sequential(nn.Conv2d(3, 8, 3), nn.ReLU(), nn.Conv2d(8, 4, 1))
        with torch.no_grad():
            model[0].weight[0] *= 500
            model[0].bias[0] *= 500
            model[2].weight[:, 0] /= 500
        subject = self.subject(model, noise(3, 10, 10))
        self.expect_repaired_everywhere(subject)
        repairs = subject.report("inspect", *subject.int8)["repairs"]
        self.assertEqual((repairs["equalized"], repairs["raised"]), (2, []))

    def test_a_good_build_is_left_alone(self):
        subject = self.subject(nn.Conv2d(3, 8, 3), noise(3, 10, 10))
        report = subject.report("inspect", *subject.int8)
        self.assertEqual((report["verdict"]["status"], report["repairs"]), ("right", None))

    def test_no_mixed_graph_is_ruined_in_silence(self):
        for seed in range(12):
            graph = mixed_graphs.subject(CLI, self.folder / str(seed), seed)
            self.assertEqual(mixed_graphs.outcome(graph, "xnnpack")["end"], "written", seed)

    def test_saved_repairs_replay_without_the_cache(self):
        subject = self.locator()
        subject.report("compile", *subject.int8, "-o", "a.pte", "--save-recipe", "r.json")
        recipe = json.loads((self.folder / "r.json").read_text())
        self.assertEqual(recipe["repairs"]["raised"][0]["node"], "cat")
        subject.report("compile", "--recipe", "r.json", "-o", "b.pte", cache="empty")
        self.assertEqual((self.folder / "a.pte").read_bytes(), (self.folder / "b.pte").read_bytes())
        self.assertEqual(list(self.folder.glob("empty/**/repairs*/*.json")), [])

    def test_repairs_are_found_anew_for_other_samples(self):
        subject = self.locator()
        subject.report("inspect", *subject.int8, "--save-recipe", "r.json")
        np.savez(self.folder / "calibration.npz", x=torch.randn(32, 3, 10, 10) * 3)
        subject.report("inspect", "--recipe", "r.json", "--save-recipe", "s.json")
        old, new = (json.loads((self.folder / f"{n}.json").read_text()) for n in "rs")
        self.assertNotEqual(old["repairs"]["basis"], new["repairs"]["basis"])

    def test_a_raised_node_says_why_and_the_users_rule_wins(self):
        subject = self.locator()

        def cat(*flags):
            nodes = subject.report("inspect", *subject.int8, *flags)["nodes"]
            return next(node for node in nodes if node["name"] == "cat")

        self.assertRegex(cat()["repair"], "of the error")
        own = cat("--precision", "cat=int8")
        self.assertEqual((own["precision"], own["repair"]), ("int8", None))


class Verdicts(Case):
    def test_a_ruined_program_is_written_only_on_request(self):
        subject = self.locator()
        plain = [*subject.int8, "--no-repair", "-o", "a.pte"]
        refused = subject.run("compile", *plain)
        self.assertEqual(refused.returncode, 1)
        self.assertRegex(refused.stderr, r"cat.*out0\[:, 2:5\].*--no-repair")
        self.assertFalse((self.folder / "a.pte").exists())
        report = subject.report("compile", *plain, "--accept-loss")
        self.assertEqual(report["verdict"]["status"], "ruined")
        self.assertTrue((self.folder / "a.pte").exists())

    def test_random_data_cannot_judge(self):
        flags = ["--quantize", "int8", "--calibration", "random", "-o", "a.pte"]
        verdict = self.locator().report("compile", *flags)["verdict"]
        self.assertEqual((verdict["status"], verdict["score_db"]), ("unknown", None))

    def test_every_command_sees_a_dead_part(self):
        subject = self.locator()
        flags = [*subject.int8, "--no-repair", "--data", "test.npz"]
        scored = subject.report("evaluate", *flags, "--against", "float", "--runs", "0")
        self.assertLess(scored["accuracy"]["snr_db"], 3)
        compared = subject.run("compare", *flags, "--reference", "float")
        self.assertEqual(compared.returncode, 1)
        self.assertIn("out0[:, 2:5]", compared.stdout)
        outputs = subject.report("layers", *flags)["outputs"]
        self.assertEqual([part["score_db"] > RIGHT_DB for part in outputs], [True, False])
        ranked = subject.report("sensitivity", *flags)["layers"]
        self.assertEqual({row["name"] for row in ranked if row["score_db"] < 3}, {"sigmoid", "cat"})


class WithoutRanges(Case):
    def test_int8_weights_and_dynamic_int8_keep_their_bias(self):
        model = nn.Sequential(nn.Conv2d(32, 64, 1), nn.ReLU(), nn.Flatten(), nn.Linear(256, 64))
        subject = self.subject(model, noise(32, 2, 2))
        floats = subject.evaluate()[0]["program_bytes"]
        for precision in ("int8-weights", "dynamic-int8"):
            report, snr = subject.evaluate("--quantize", precision)
            self.assertGreater(snr, 35, precision)
            self.assertLess(report["program_bytes"], 0.35 * floats, precision)

    def test_an_embedding_table_takes_a_quarter(self):
        subject = self.subject(nn.Embedding(3000, 96), lambda: torch.randint(3000, (1, 5)))
        report, snr = subject.evaluate(*subject.int8)
        self.assertGreater(snr, 35)
        self.assertLess(report["program_bytes"], 0.27 * 3000 * 96 * 4)

    def test_dynamic_quantization_is_imported(self):
        ops = torch.ops.quantized_decomposed

        def forward(m, x):
            parameters = (*ops.choose_qparams.tensor(x, -128, 127, 2**-12, torch.int8), -128, 127)
            stored = ops.quantize_per_tensor.tensor(x, *parameters, torch.int8)
            rounded = ops.dequantize_per_tensor.tensor(stored, *parameters, torch.int8)
            weights = ops.dequantize_per_channel(
                m.weights, m.scales, None, 0, -127, 127, torch.int8
            )
            return F.linear(rounded, weights)

        weights = torch.randint(-127, 128, (16, 32), dtype=torch.int8)
        subject = self.subject(Function(forward, weights=weights, scales=torch.rand(16)), noise(32))
        report, snr = subject.evaluate()
        self.assertGreater(snr, 35)
        self.assertIn("dynamic-int8", [node["precision"] for node in report["build"]["nodes"]])


class OnTheHtp(Case):
    def test_fp16_does_not_overflow_on_values_like_the_example(self):
        model = Function(lambda _, x: x / x.square().sum((2, 3), keepdim=True).sqrt())
        subject = self.subject(model, lambda: torch.rand(1, 2, 16, 16) * 200)
        self.assertGreater(self.evaluate(subject, *HTP)[1], 35)

    def test_a_faint_channel_stays_faint_in_16_bits(self):
        model = nn.Conv2d(16, 32, 1, bias=False)
        model.weight.data *= 2 ** -torch.arange(32.0).view(-1, 1, 1, 1)
        subject = self.subject(model, noise(16, 4, 4))
        flags = [*subject.int8, "--quantize", "int16", "--no-repair"]
        self.assertGreater(self.evaluate(subject, *HTP, *flags)[1], 35)

    def test_the_largest_16_bit_weight_is_not_clipped(self):
        model = nn.Conv2d(4, 8, 1, bias=False)
        model.weight.data.abs_()
        subject = self.subject(model, noise(4, 8, 8))
        np.savez(self.folder / "calibration.npz", x=2 * np.load(self.folder / "test.npz")["x"])
        flags = [*subject.int8, "--quantize", "16a16w", "--no-repair"]
        self.assertGreater(self.evaluate(subject, *HTP, *flags)[1], 62)

    def test_a_sum_in_the_state_does_not_drift(self):
        def forward(m, x):
            m.sums[:, :1] += x
            return m.sums * 3

        model = Function(forward, sums=torch.ones(1, 5, 8))
        subject = self.subject(model, noise(1, 8), lambda y: [y[:, :1]])
        self.assertGreater(self.evaluate(subject, *HTP, *subject.int8)[1], RIGHT_DB)


class Timing(Case):
    def test_a_cache_that_fills_up_is_timed_from_a_fresh_state(self):
        def forward(m, x):
            m.seen.index_copy_(1, m.next, x)
            m.next.add_(1)
            return m.seen.amax(1)

        model = Function(forward, seen=torch.zeros(1, 20, 3), next=torch.zeros(1, dtype=torch.long))
        report, snr = self.subject(model, noise(1, 3)).evaluate(runs=100)
        self.assertGreater(snr, 80)
        self.assertEqual(report["latency"]["runs"], 18)


if __name__ == "__main__":
    unittest.main()

"""Programs with several methods, on the runtime, against eager PyTorch:
check_methods.py CLI CALL_METHODS
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.export.pt2_archive._package import package_pt2

from subjects import Function, snr

CLI, CALL_METHODS = sys.argv.pop(1), sys.argv.pop(1)
WIDTHS = {"narrow": 16, "middle": 32, "wide": 64}
OWN_DATA = [f"--method-calibration={name}={name}.npz" for name in WIDTHS]


class Methods(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        layers = (nn.Conv2d(8, 64, 3, padding=1), nn.ReLU(), nn.Conv2d(64, 48, 3, padding=1))
        self.model = nn.Sequential(*layers).eval()
        self.samples = {name: torch.randn(16, 8, 6, width) for name, width in WIDTHS.items()}
        for name, samples in self.samples.items():
            np.savez(self.folder / f"{name}.npz", x=samples)
        self.save(**{name: self.exported(name) for name in WIDTHS})

    def exported(self, name, model=None, **options):
        return torch.export.export(model or self.model, (self.samples[name][:1],), **options)

    def save(self, **programs):
        package_pt2(str(self.folder / "m.pt2"), exported_programs=programs)

    def cli(self, *words, status=0):
        command = [CLI, *words, "--json"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else json.loads(done.stdout)

    def compile(self, *flags):
        self.cli("compile", "m.pt2", *flags, "-o", "m.pte")
        return (self.folder / "m.pte").read_bytes()

    def score(self, *command, data, model=None):
        self.cli(*command, "--data", f"{data}.npz", "--save-outputs", "out.npz", "--runs", "0")
        expected = (model or self.model)(self.samples[data]).detach().numpy()
        return snr(np.load(self.folder / "out.npz")["out0"].reshape(expected.shape), expected)

    def test_each_program_is_a_method_and_they_share_their_weights(self):
        weights = 4 * sum(each.numel() for each in self.model.parameters())
        for target in ("xnnpack", "cpu"):
            self.assertLess(len(self.compile("--target", target)), 1.15 * weights)
            for name in WIDTHS:
                self.assertGreater(self.score("run", "m.pte", "--method", name, data=name), 80)

    def test_the_shown_method_runs_and_does_not_change_the_program(self):
        self.assertGreater(self.score("evaluate", "m.pt2", "--method", "wide", data="wide"), 80)
        self.assertEqual(self.compile("--method", "wide"), self.compile("--method", "narrow"))
        self.assertIn("no method 'huge'", self.cli("inspect", "m.pt2", "--method=huge", status=1))

    def test_each_method_is_calibrated_on_its_own_data(self):
        for flags in (["--integer-io"], ["--target", "ethos-u55-128"]):
            with self.subTest(flags):
                program = self.compile("--quantize=int8", *OWN_DATA, *flags, "--save-recipe=r.json")
                for name in WIDTHS:
                    self.assertGreater(self.score("run", "m.pte", "--method", name, data=name), 28)
                self.assertEqual(self.compile("--recipe", "r.json"), program)

    def test_data_that_does_not_fit_another_method_names_that(self):
        flags = ("--quantize=int8", "--method=wide", "--calibration=wide.npz", "-o", "m.pte")
        self.assertIn("in the method '", self.cli("compile", "m.pt2", *flags, status=1))

    def test_every_method_must_fit_the_board(self):
        flags = ("--target=cortex-m55", "--quantize=int8", *OWN_DATA, "--method=narrow")
        error = self.cli("compile", "m.pt2", *flags, "--max-ram=70K", "-o", "m.pte", status=1)
        self.assertIn("in the method 'wide'", error)

    def test_a_rule_goes_to_the_methods_that_it_matches(self):
        other = Function(lambda _, x: x.sigmoid())
        self.save(model=self.exported("wide"), gate=self.exported("narrow", other))
        report = self.cli("inspect", "m.pt2", "--method=gate", "--keep-on-cpu=sigmoid")
        self.assertEqual(report["partitions"], 0)
        self.compile("--keep-on-cpu=sigmoid")
        self.assertGreater(self.score("run", "m.pte", "--method=forward", data="wide"), 80)
        self.assertGreater(
            self.score("run", "m.pte", "--method=gate", data="narrow", model=other), 80
        )
        self.assertIn("tanh", self.cli("inspect", "m.pt2", "--keep-on-cpu=tanh", status=1))

    def test_another_model_becomes_a_method(self):
        self.save(model=self.exported("wide"))
        other = nn.Sequential(self.model[0], nn.Sigmoid()).eval()
        torch.export.save(self.exported("narrow", other), self.folder / "o.pt2")
        alone = len(self.compile())
        program = self.compile("--method-model=gate=o.pt2", "--save-recipe=r.json")
        self.assertLess(len(program), 1.1 * alone)
        self.assertGreater(self.score("run", "m.pte", data="wide"), 80)
        self.assertGreater(
            self.score("run", "m.pte", "--method=gate", data="narrow", model=other), 80
        )
        self.assertEqual(self.compile("--recipe=r.json"), program)
        error = self.cli("inspect", "m.pt2", "--method-model=forward=o.pt2", status=1)
        self.assertIn("has a method 'forward' already", error)

    def test_methods_share_their_state_on_the_stock_runtime(self):
        def add(model, x):
            model.total.add_(model.layer(x).mean())
            return model.total * 1

        def read(model, x):
            return (x + model.total).sigmoid()

        steps = {"add": add, "read": read, "other": lambda _, x: x.exp().sin()}
        layer, total = self.model[0], torch.full((3, 1, 1, 1), 0.5)
        modules = {name: Function(step, layer=layer) for name, step in steps.items()}
        for module in modules.values():
            module.register_buffer("total", total)
        self.save(**{name: self.exported("wide", each) for name, each in modules.items()})
        calls = ["read", "add", "other", "add", "read", "added"]
        x = self.samples["wide"][:1]
        x.numpy().tofile(self.folder / "x.bin")
        torch.export.save(self.exported("wide", modules["read"]), self.folder / "read.pt2")
        added = ["--method-model=added=read.pt2"]
        modules["added"] = modules["read"]
        for flags in (["--target=cpu"], [], ["--quantize=int8", "--calibration=wide.npz"]):
            total.fill_(0.5)
            self.compile(*flags, *added)
            subprocess.run([CALL_METHODS, "m.pte", "x.bin", *calls], cwd=self.folder, check=True)
            for index, name in enumerate(calls):
                expected = modules[name](x).detach().numpy().ravel()
                found = np.fromfile(self.folder / f"{index}.bin", np.float32)
                least = 25 if "--quantize=int8" in flags else 80
                self.assertGreater(snr(found, expected), least, (flags, index))

    def test_the_branches_of_a_cond_are_modules(self):
        def either(model, x):
            return torch.cond(x.sum() > 0, lambda y: model.a(y) + 1, lambda y: y.tanh(), (x,))

        inner = Function(either, a=nn.Conv2d(8, 8, 1))
        self.save(model=self.exported("wide", Function(lambda m, x: m.block(x), block=inner)))
        report = self.cli("inspect", "m.pt2")
        modules = {each["name"]: each["module"] for each in report["nodes"]}
        self.assertEqual(modules["cond/false/tanh"], "block.cond.false")
        self.assertRegex(modules["cond/true/conv2d"], r"^block\.cond\.true(\.|$)")

    def test_weights_may_lie_in_a_file_of_their_own(self):
        weights = 4 * sum(each.numel() for each in self.model.parameters())
        for target in ("xnnpack", "cpu"):
            self.assertLess(
                len(self.compile("--target", target, "--weights-file=m.ptd")), weights / 8
            )
            self.assertLess((self.folder / "m.ptd").stat().st_size, 1.05 * weights)
            for name in WIDTHS:
                self.assertGreater(self.score("run", "m.pte", "--method", name, data=name), 80)
            (self.folder / "m.ptd").unlink()
            error = self.cli("run", "m.pte", "--method=wide", "--data=wide.npz", status=1)
            self.assertIn("are in a .ptd file", error)

    def test_fp16_halves_the_weights_and_stays_right(self):
        self.assertLess(len(self.compile("--target=xnnpack-fp16")), 0.6 * len(self.compile()))
        score = self.score(
            "evaluate", "m.pt2", "--target=xnnpack-fp16", "--method=wide", data="wide"
        )
        self.assertTrue(35 < score < 80, score)

    def test_a_write_to_an_input_reaches_the_caller(self):
        self.save(model=self.exported("wide", Function(lambda _, x: x.mul_(2).sum(1))))
        self.cli("evaluate", "m.pt2", "--data=wide.npz", "--save-outputs=out.npz", "--runs=0")
        given = np.load(self.folder / "wide.npz")["x"]
        np.testing.assert_array_equal(np.load(self.folder / "out.npz")["out1"][:, 0], 2 * given)

    def test_a_rule_gives_an_embedding_four_bits(self):
        table = nn.Embedding(512, 128)
        self.samples["ids"] = torch.randint(512, (8, 5))
        np.savez(self.folder / "ids.npz", x=self.samples["ids"])
        self.save(model=self.exported("ids", table))
        for flags, bits, least in (([], 8, 40), (["--precision=embedding=8da4w"], 4, 19)):
            size = len(self.compile("--quantize=8da4w", *flags))
            self.assertLess(size, 512 * 128 * (bits + 1.5) / 8)
            self.assertGreater(self.score("run", "m.pte", data="ids", model=table), least)

    def test_each_shape_of_a_dynamic_input_can_have_a_method(self):
        width = torch.export.Dim("width", min=8, max=64)
        self.save(model=self.exported("middle", dynamic_shapes=({3: width},)))
        self.compile("--method-shape=narrow:input=1,8,6,16", "--method-shape=wide:input=1,8,6,64")
        for method, data in (("forward", "middle"), ("narrow", "narrow"), ("wide", "wide")):
            self.assertGreater(self.score("run", "m.pte", "--method", method, data=data), 80)
        error = self.cli("inspect", "m.pt2", "--method-shape=huge:input=1,8,6,65", status=1)
        self.assertIn("at most 64", error)


if __name__ == "__main__":
    unittest.main()

"""The Python package, beside our PyTorch and, as a wheel, beside another."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

import lowerdeck
from lowerdeck import connection

ROOT = Path(__file__).resolve().parents[3]
CLI = Path(os.environ["LOWERDECK_CLI"])


class TwoInputs(nn.Module):
    def forward(self, left, right):
        return left - 2 * right


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        torch.manual_seed(0)
        cls.net = nn.Sequential(
            nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.Dropout(), nn.Flatten(), nn.Linear(288, 5)
        )
        cls.images = torch.randn(64, 3, 8, 8)
        cls.labels = cls.net.eval()(cls.images).argmax(1)
        cls.loader = DataLoader(TensorDataset(cls.images, cls.labels), batch_size=10)
        cls.model = lowerdeck.Model(cls.net.train(), cls.images[:1])

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_module_in_training_is_exported_for_inference_and_left_as_it_was(self):
        self.assertTrue(self.net.training and self.net[1].training)
        self.assertEqual(lowerdeck.evaluate(self.model, data=self.loader).accuracy["top1"], 100)

    def test_it_writes_what_the_command_line_does(self):
        program = lowerdeck.compile(
            self.model,
            quantize="int8",
            calibration=self.loader,
            keep_on_cpu=["linear"],
            integer_io=True,
        )
        np.savez(self.folder / "c.npz", x=self.images)
        flags = ["--quantize=int8", "--calibration=c.npz", "--keep-on-cpu=linear", "--integer-io"]
        subprocess.run(
            [CLI, "compile", self.model.location, *flags, "-o", "m.pte"],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        self.assertEqual(bytes(program), (self.folder / "m.pte").read_bytes())
        self.assertEqual(program.verdict["status"], "right")
        plain = program.edit(quantize=None, calibration=None, keep_on_cpu=None, integer_io=False)
        self.assertEqual(bytes(plain), bytes(lowerdeck.compile(self.model)))

    def test_data_may_come_in_many_forms(self):
        x, y = self.images, self.labels
        batches = [{"pixels": x[:40], "labels": y[:40]}, {"pixels": x[40:], "labels": y[40:]}]
        for data in (
            (x, y),
            (x.numpy(), y.numpy()),
            TensorDataset(x, y),
            batches,
            list(zip(x, y.tolist(), strict=True)),
            iter(self.loader),
        ):
            accuracy = lowerdeck.evaluate(self.model, data=data, runs=0).accuracy
            self.assertEqual((accuracy["samples"], accuracy["top1"]), (64, 100))
        left, right, saved = torch.randn(6, 4), torch.randn(6, 4), self.folder / "out.npz"
        exported = torch.export.export(TwoInputs(), (left[:1], right[:1]))
        lowerdeck.evaluate(exported, data={"right": right, "left": left}, save_outputs=saved)
        np.testing.assert_allclose(np.load(saved)["out0"].reshape(6, 4), left - 2 * right, 1e-5)

    def test_calibration_is_spread_over_a_sorted_loader(self):
        rising = self.images * torch.linspace(0.01, 1, 64).view(-1, 1, 1, 1)
        program = lowerdeck.compile(
            self.model,
            quantize="int8",
            calibration=DataLoader(rising, 4),
            calibration_limit=8,
            integer_io=True,
        )
        self.assertEqual(program["calibration_samples"], 8)
        self.assertGreater(255 * program["inputs"][0]["scale"], 3)

    def test_a_changed_file_is_read_again(self):
        file = self.folder / "m.pt2"
        for width in (3, 5):
            torch.export.save(torch.export.export(nn.Linear(2, width), (torch.zeros(1, 2),)), file)
            self.assertEqual(lowerdeck.compile(file)["outputs"][0]["shape"], [1, width])

    def test_failures_are_exceptions(self):
        with self.assertRaisesRegex(lowerdeck.UsageError, "did you mean 'quantize'"):
            lowerdeck.compile(self.model, quantise="int8")
        with self.assertRaisesRegex(lowerdeck.UsageError, "calibration"):
            lowerdeck.compile(self.model, quantize="int8")
        with self.assertRaisesRegex(lowerdeck.Error, "does not exist"):
            lowerdeck.compile(self.folder / "absent.onnx")
        with self.assertRaises(lowerdeck.Error) as caught:
            lowerdeck.compile(self.model, target="cortex-m55", max_ram="1K")
        self.assertFalse(caught.exception.result["memory"]["fits"])

    def test_saving_replaces_nothing_but_a_program(self):
        program = lowerdeck.compile(self.model).save(self.folder / "m.pte")
        program.save(self.folder / "m.pte")
        self.assertEqual((self.folder / "m.pte").read_bytes(), bytes(program))
        with self.assertRaisesRegex(lowerdeck.UsageError, "stays as it is"):
            program.save(self.model.location)

    def test_an_interrupt_cancels_the_work_and_keeps_the_process(self):
        lowerdeck.compile(self.model)
        process, steps = connection.session.connection.process, []

        def interrupt(step, _done, _total):
            steps.append(step)
            if len(steps) == 3:
                signal.raise_signal(signal.SIGINT)

        lowerdeck.use(progress=interrupt)
        self.addCleanup(lowerdeck.use)
        with self.assertRaises(KeyboardInterrupt):
            lowerdeck.evaluate(self.model, data="random", limit=1_000_000, runs=1_000_000)
        self.assertEqual(lowerdeck.compile(self.model)["partitions"], 1)
        self.assertIs(connection.session.connection.process, process)

    def test_a_process_that_died_is_started_again(self):
        lowerdeck.compile(self.model)
        connection.session.connection.process.kill()
        connection.session.connection.process.wait()
        self.assertEqual(lowerdeck.compile(self.model)["partitions"], 1)

    def test_names_stay_text_in_a_notebook(self):
        net = nn.Sequential()
        net.add_module("<script>", nn.Linear(2, 2))
        file = self.folder / "<script>.pt2"
        torch.export.save(torch.export.export(net, (torch.zeros(1, 2),)), file)
        page = lowerdeck.evaluate(file, data="random")._repr_html_()
        self.assertIn("&lt;script&gt;", page)
        self.assertNotIn("<script>", page)

    def test_the_window_opens_a_program_on_files_that_last(self):
        program = lowerdeck.compile(self.model, quantize="int8", calibration=self.loader)
        with mock.patch.dict(
            os.environ, XDG_DATA_HOME=str(self.folder), XDG_CONFIG_HOME=str(self.folder)
        ):
            window = lowerdeck.open_window(program, screenshot=self.folder / "window.png")
        self.assertEqual(window.wait(), 0)
        self.assertGreater((self.folder / "window.png").stat().st_size, 10_000)
        kept = sorted(each.name for each in self.folder.glob("lowerdeck/from-python/*/*"))
        self.assertEqual(kept, ["Sequential.pt2", "data.npz"])

    def test_the_wheel_runs_the_notebook_beside_another_pytorch(self):
        environment = os.environ | {
            "PYTHONPATH": "",
            "LOWERDECK_CLI": "",
            "PATH": f"{self.folder}/venv/bin:{CLI.parent}:{os.environ['PATH']}",
            "JUPYTER_DATA_DIR": str(self.folder),
            "IPYTHONDIR": str(self.folder),
        }

        def run(*command):
            return subprocess.run(
                command,
                cwd=self.folder,
                env=environment,
                check=True,
                stdout=subprocess.PIPE,
                text=True,
            ).stdout.strip()

        wheel = run(sys.executable, "-B", ROOT / "packaging/make_wheel.py", self.folder)
        self.assertEqual(
            Path(wheel).name, f"lowerdeck-{run(CLI, '--version').split()[-1]}-py3-none-any.whl"
        )
        run(
            Path(os.environ["OTHER_PYTORCH"], "bin/python"),
            "-m",
            "venv",
            "--system-site-packages",
            "venv",
        )
        run("python", "-m", "pip", "install", "--no-index", "--no-deps", wheel)
        self.assertNotEqual(
            run("python", "-c", "import torch; print(torch.__version__)"), torch.__version__
        )
        run(
            "python",
            "-c",
            "from nbclient.cli import main; main()",
            "--inplace",
            shutil.copy(ROOT / "docs/tour.ipynb", self.folder),
        )
        cells = json.loads((self.folder / "tour.ipynb").read_text())["cells"]
        shown = [
            each["data"]
            for cell in cells
            for each in cell.get("outputs", [])
            if each["output_type"] == "execute_result"
        ]
        program, evaluation, search = ("".join(each["text/html"]) for each in shown[:3])
        self.assertIn("data:image/svg+xml", program)
        self.assertIn("<rect", evaluation)
        self.assertIn("<circle", search)
        self.assertGreater(float("".join(shown[3]["text/plain"])), 60)
        self.assertEqual((self.folder / "net.pte").read_bytes()[4:6], b"ET")


if __name__ == "__main__":
    unittest.main()

"""Image files against Pillow, and labels and advice on the sample model."""

import numpy as np
import torch
from PIL import Image, ImageOps

from harness import SAMPLES, Case, export, save_image

ORIENTATION = 0x0112


class Formats(Case):
    def test_every_format_is_turned_as_its_exif_says(self):
        export(self.model, (1, 3, 12, 20))
        upright = self.rng.integers(256, size=(12, 20, 3), dtype=np.uint8)
        for ending in ("jpg", "png", "webp", "tif", "bmp"):
            expected = []
            for orientation in range(1, 2 if ending == "bmp" else 9):
                exif = Image.Exif()
                exif[ORIENTATION] = orientation
                file = self.folder / ending / f"{orientation}.{ending}"
                stored = upright.transpose(1, 0, 2) if orientation > 4 else upright
                save_image(file, stored, exif=exif, lossless=True)
                with file.open("rb") as opened:
                    expected.append(np.array(ImageOps.exif_transpose(Image.open(opened))))
            read = self.outputs(ending).reshape(-1, 3, 12, 20).transpose(0, 2, 3, 1)
            np.testing.assert_allclose(read, expected, atol=ending == "jpg", err_msg=ending)

    def test_a_file_that_is_cut_short_is_named(self):
        export(self.model, (1, 3, 32, 32))
        for ending in ("bmp", "tif", "webp"):
            file = self.folder / ending / f"a.{ending}"
            save_image(file, self.rng.integers(256, size=(32, 32, 3), dtype=np.uint8))
            file.write_bytes(file.read_bytes()[:300])
            self.refuses(f"a.{ending}.*cannot be decoded", ending)

    def test_sixteen_bits_are_kept(self):
        export(self.model, (1, 1, 8, 8))
        pixels = self.rng.integers(65536, size=(8, 8), dtype=np.uint16)
        for file in ("a.png", "a.tif"):
            save_image(self.folder / file, pixels)
            for flags, white in ([], 255), (["--scale=1/65535"], 1), (["--scale=1/255"], 1):
                read = self.outputs(file, *flags).reshape(8, 8)
                np.testing.assert_allclose(read, pixels / 65535 * white, rtol=1e-6)

    def test_twelve_bits_in_sixteen_need_a_setting(self):
        export(self.model, (1, 1, 8, 8))
        pixels = self.rng.integers(4096, size=(8, 8), dtype=np.uint16)
        save_image(self.folder / "a.png", pixels)
        save_image(self.folder / "0.png", np.uint8(pixels // 16))
        self.refuses("12 bits.*--white 4095", ".")
        for flag, divisor in ("--white=4095", 4095 / 255), ("--scale=1/16", 16):
            read = self.outputs("a.png", flag).reshape(8, 8)
            np.testing.assert_allclose(read, pixels / divisor, rtol=1e-6)

    def test_a_letterbox_is_grey_and_bgr_turns_the_channels(self):
        export(self.model, (1, 3, 8, 8))
        save_image(self.folder / "a.png", np.full((8, 16, 3), (1, 2, 3), np.uint8))
        read = self.outputs("a.png", "--fit=letterbox", "--channels=bgr").reshape(3, 8, 8)
        self.assertEqual(read[0, :, 0].tolist(), [114, 114, 3, 3, 3, 3, 114, 114])


class Labels(Case):
    def setUp(self):
        super().setUp()
        self.model = SAMPLES / "fashion.pt2"
        test = np.load(SAMPLES / "test.npz")
        self.x, self.y = test["x"][:200], test["y"][:200]
        self.names = (SAMPLES / "classes.txt").read_text().replace("/", " ").splitlines()
        self.right = self.scores(self.arrays(x=self.x, y=self.y))["top1"]
        self.assertGreater(self.right, 90)

    def class_folders(self, classes=range(10)):
        for i in np.flatnonzero(np.isin(self.y, classes)):
            save_image(self.folder / "data" / self.names[self.y[i]] / f"{i}.png", self.x[i, 0])
        return "data"

    def classes_file(self, names):
        return "--classes=" + self.write("classes.txt", "\n".join(names))

    def test_the_usual_array_names_are_taken(self):
        for x, y in ("images", "labels"), ("X_test", "y_test"), ("arr_0", "arr_1"):
            self.assertEqual(self.scores(self.arrays(**{x: self.x, y: self.y}))["top1"], self.right)
        self.refuses("'labels', 'targets'", self.arrays(x=self.x, labels=self.y, targets=self.y))
        self.assertIn("'truth'", self.evaluate(self.arrays(x=self.x, truth=self.y))["warnings"][0])

    def test_a_limit_meets_every_class_in_any_order(self):
        for y in np.arange(200) % 10, np.arange(200) // 20:
            data = self.arrays(x=self.x, y=y)
            seen = [c for c in self.scores(data, "--limit=20")["classes"] if c["labelled"]]
            self.assertGreaterEqual(len(seen), 8)
        first = self.scores(data, "--limit=20", "--pick=first")
        self.assertEqual(first["classes"][0]["labelled"], 20)

    def test_folders_for_some_classes_need_the_list_but_calibrate_without(self):
        data = self.class_folders([1, 5, 8])
        self.refuses("3 classes.*model has 10.*--classes", data)
        self.assertGreater(self.scores(data, self.classes_file(self.names))["top1"], 90)
        self.report("inspect", self.model, "--quantize=int8", "--calibration", data)

    def test_a_list_with_a_background_needs_the_first_label(self):
        data, listed = self.class_folders(), self.classes_file(["background", *self.names])
        self.refuses("lists 11 classes.*--first-label 1", data, listed)
        scores = self.scores(data, listed, "--first-label=1")
        self.assertEqual(scores["top1"], self.right)
        self.assertEqual(scores["classes"][0]["name"], self.names[0])

    def test_labels_from_one_are_found_out(self):
        data = self.arrays(x=self.x, y=self.y + 1)
        self.refuses(r"--first-label 1.*scores 9\d", data)
        self.assertEqual(self.scores(data, "--first-label=1")["top1"], self.right)
        data = self.arrays(x=self.x[self.y < 9], y=self.y[self.y < 9] + 1)
        self.assertEqual(self.scores(data)["advice"], ["--first-label=1"])

    def test_folders_in_another_order_get_a_map(self):
        data = self.class_folders()
        self.assertEqual(self.scores(data, *self.scores(data)["advice"])["top1"], self.right)

    def test_another_scale_is_found_out(self):
        data = self.arrays(x=self.x / np.float32(255), y=self.y)
        self.assertEqual(self.scores(data)["advice"], ["--scale=255"])

    def test_shuffled_labels_get_no_advice(self):
        report = self.evaluate(self.arrays(x=self.x, y=self.rng.permutation(self.y)))
        self.assertIsNone(report["accuracy"]["advice"])
        self.assertIn("near chance", report["warnings"][0])

    def test_bgr_is_found_out(self):
        self.model = self.folder / "colours.pt2"
        export(self.model, (1, 3, 4, 4), lambda _, x: x.mean((2, 3)))
        y = np.arange(30) % 3
        x = np.eye(3, dtype=np.uint8)[2 - y][:, :, None, None] * np.ones((4, 4), np.uint8)
        data = self.arrays(x=x, y=y)
        self.assertEqual(self.scores(data, "--label-map=0,1,2")["advice"], ["--channels=bgr"])

    def test_a_no_break_space_is_a_space_and_a_wrong_name_has_its_line(self):
        data = self.arrays(x=self.x)
        labels = [self.names[label].replace(" ", "\xa0") for label in self.y]
        flags = [
            "--labels",
            self.write("labels.txt", "\n".join(labels)),
            self.classes_file(self.names),
        ]
        self.assertEqual(self.scores(data, *flags)["top1"], self.right)
        self.write("labels.txt", "\n".join([*labels[:6], "Hat", *labels[7:]]))
        self.refuses("'Hat'.*line 7", data, *flags)


class Programs(Case):
    def test_a_dim_order_that_only_moves_a_one_is_contiguous(self):
        export(self.model, (1, 1, 49, 10), lambda _, x: x)
        self.report("compile", self.model, "--target=cpu", "-o", "a.pte")
        program = (self.folder / "a.pte").read_bytes()
        usual, other = (bytes([4, 0, 0, 0, *order]) for order in ([0, 1, 2, 3], [0, 2, 1, 3]))
        self.assertIn(usual, program)
        (self.folder / "a.pte").write_bytes(program.replace(usual, other))
        x = np.float32(self.rng.normal(size=(2, 1, 49, 10)))
        self.report("run", "a.pte", "--data", self.arrays(x=x), "--save-outputs=out.npz")
        np.testing.assert_array_equal(np.load(self.folder / "out.npz")["out0"][:, 0], x)

    def test_a_module_may_have_commas_and_semicolons_in_its_name(self):
        model = torch.nn.Sequential()
        model.add_module("x,y;z", torch.nn.Sequential(torch.nn.Linear(2, 2)))
        torch.export.save(torch.export.export(model, (torch.ones(1, 2),)), self.model)
        self.assertEqual(
            self.report("inspect", self.model, "--keep-on-cpu", "x,y;z")["partitions"], 0
        )

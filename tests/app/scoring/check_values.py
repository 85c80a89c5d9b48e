"""Pictures, embeddings, regression and masks, against scikit-image and scikit-learn."""

import json

import numpy as np
import torch
from skimage.metrics import peak_signal_noise_ratio, structural_similarity
from sklearn.neighbors import NearestNeighbors
from torch.nn.functional import interpolate

from harness import Case, export, save_image


class Values(Case):
    def test_pictures_get_psnr_and_ssim(self):
        clean = self.rng.integers(40, 200, (3, 20, 24, 3), np.uint8).cumsum(1, np.uint8)
        noisy = clean ^ self.rng.integers(32, size=clean.shape, dtype=np.uint8)
        window = {"gaussian_weights": True, "use_sample_covariance": False, "channel_axis": 2}
        expected = []
        for i, pair in enumerate(zip(clean, noisy, strict=True)):
            save_image(self.folder / f"pairs/target/{i}.png", pair[0])
            save_image(self.folder / f"pairs/input/{i}.png", pair[1])
            expected.append(
                [peak_signal_noise_ratio(*pair), structural_similarity(*pair, **window)]
            )
        export(self.model, (1, 3, 20, 24))
        x, y = (np.float32(each.transpose(0, 3, 1, 2) / 255) for each in (noisy, clean))
        for words in (
            ["pairs"],
            ["pairs", "--scale=1/255", "--mean=.2,.4,.6", "--std=.2,.3,.4"],
            [self.arrays(x=x, y=y)],
        ):
            scores = self.scores(*words)
            np.testing.assert_allclose(
                [scores["psnr_db"], scores["ssim"]], np.mean(expected, 0), 1e-5
            )
        scores = self.scores(self.arrays(x=x))
        self.assertEqual((scores["ssim_to_float"], scores["agreement"]), (1, None))

    def test_regression_gets_its_errors_and_less_is_better(self):
        x = np.float32(self.rng.normal(size=(40, 2)))
        y = x + np.float32(self.rng.normal(size=(40, 2)))
        y[0] = 1  # as a class number would be
        data = self.arrays(x=x, y=y)
        export(self.model, (1, 2))
        earlier = self.evaluate(data)
        self.assertAlmostEqual(earlier["accuracy"]["mae"], abs(x - y).mean(), 5)
        self.assertAlmostEqual(earlier["accuracy"]["rmse"], np.square(x - y).mean() ** 0.5, 5)
        export(self.model, (1, 2), lambda _, x: x + 3)
        against = ["--against", self.write("earlier.json", json.dumps(earlier))]
        change = self.scores(data, *against)["against_run"]["scores"]["rmse"]
        self.assertEqual((change["low"] > 0, change["verdict"]), (True, "worse"))

    def test_a_table_gives_images_their_numbers(self):
        export(self.model, (1, 1, 4, 4), lambda _, x: x.mean((2, 3)))
        for level in range(4):
            save_image(self.folder / f"ages/{level}.png", np.full((4, 4), 10 * level, np.uint8))
        for error in 2, 2.5:
            self.write("ages/labels.csv", "".join(f"{i}.png,{10 * i + error}\n" for i in range(4)))
            scores = self.scores("ages")
            self.assertEqual((scores["mae"], scores["psnr_db"]), (error, None))

    def test_one_score_tells_two_classes(self):
        export(self.model, (1, 1))
        for x in [0.2, 0.4, 0.6, 0.9], [-2, -0.1, 0.2, 0.4], [0.2, -3, 0.3, 0.4]:
            y = np.int64(np.array(x) > (0 if min(x) < 0 else 0.5))
            self.assertEqual(self.scores(self.arrays(x=np.float32(x)[:, None], y=y))["top1"], 100)

    def test_embeddings_get_neighbours_and_no_top_class(self):
        def nearest(rows):
            search = NearestNeighbors(n_neighbors=10, metric="cosine").fit(rows)
            return search.kneighbors(return_distance=False)

        x, y = np.float32(self.rng.normal(size=(80, 32))), np.arange(80) % 4
        x[:, :8] += y[:, None] - 1.5
        export(self.model, (1, 32), lambda _, x: x.repeat(1, 4) * 2)
        flags = ["--quantize=int8", "--calibration=data.npz", "--clip=mul=-2,2", "--no-repair"]
        rounded = self.outputs(self.arrays(x=x), *flags).squeeze()
        kept = [len(set(a) & set(b)) for a, b in zip(nearest(x), nearest(rounded), strict=True)]
        scores = self.scores("data.npz", *flags)
        self.assertIsNone(scores["agreement"])
        self.assertLess(scores["neighbour_recall"], 99)
        self.assertAlmostEqual(scores["neighbour_recall"], 10 * np.mean(kept))
        scores = self.scores(self.arrays(x=x, y=y), "--task=embedding")
        self.assertAlmostEqual(scores["recall_at_1"], 100 * np.mean(y[nearest(x)[:, 0]] == y))

    def test_a_large_picture_is_shrunk_inside_a_model(self):
        x = torch.rand(1, 1, 1080, 1920)
        export(self.model, x.shape, lambda _, x: interpolate(x, (34, 60)))
        np.testing.assert_array_equal(self.outputs(self.arrays(x=x))[0], interpolate(x, (34, 60)))

    def test_one_threshold_cuts_all_masks(self):
        logits = np.float32([np.full((1, 8, 8), value) for value in (0.2, -3, 0.3)])
        export(self.model, (1, 1, 8, 8))
        scores = self.scores(self.arrays(x=logits, y=np.int64(logits[:, 0] > 0)), "--against=float")
        self.assertEqual((scores["pixel_accuracy"], scores["agreement"]), (100, 100))

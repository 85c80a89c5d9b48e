"""mAP against pycocotools, each head and format, and NMS inside a model against torchvision."""

import json

import numpy as np
import torch
import torch.nn.functional as F
from torchvision.ops import nms

from box_cases import SIDE, by_pycocotools, export_playback, save_numbered, write_random_case
from harness import SAMPLES, Case, export

NAMES = ["ant", "bee", "cat", "dog", "eel"]
# Of pictures 128 wide and 64 high: the class, then left, top, right and bottom.
OBJECTS = [
    [(0, 8, 4, 48, 28), (2, 64, 16, 120, 60)],
    [],
    [(1, 20, 20, 60, 40), (3, 0, 0, 16, 16), (4, 80, 8, 100, 56)],
]
CELLS = 8 * 8 + 4 * 4 + 2 * 2


class AveragePrecision(Case):
    def test_it_is_that_of_pycocotools(self):
        for seed in range(8):
            folder = self.folder / str(seed)
            folder.mkdir()
            # With one class, an image has more detections than the hundred that count.
            write_random_case(folder, np.random.default_rng(seed), 40, 1 + seed, 120)
            self.model = folder / "model.pt2"
            ours = self.scores(folder / "boxes.json")
            theirs = by_pycocotools(folder / "boxes.json", folder / "found.json")
            np.testing.assert_allclose(
                [ours["map"], ours["map50"]], [theirs.mean(), theirs[0].mean()]
            )
            np.testing.assert_allclose([c["ap"] for c in ours["classes"]], theirs.mean((0, 1)))
            np.testing.assert_allclose(ours["precision_by_recall"], theirs[0].mean(1))


def anchors(count, letterboxed):
    """Corners in the input's pixels and a score a class. Each object has a weaker double."""
    boxes = np.tile(np.float32([30, 30, 34, 34]), (len(OBJECTS), count, 1))
    scores = np.zeros((len(OBJECTS), count, len(NAMES)), np.float32)
    scale, shift = (2, [0, 16, 0, 16]) if letterboxed else ([2, 1, 2, 1], 0)
    for image, objects in enumerate(OBJECTS):
        for i, (label, *box) in enumerate(objects):
            boxes[image, [i, -1 - i]] = np.array(box) / scale + shift
            scores[image, [i, -1 - i], label] = 0.9 - 0.2 * i, 0.85 - 0.2 * i
    return boxes, scores


def centred(boxes):
    starts, ends = boxes[..., :2], boxes[..., 2:]
    return np.concatenate([(starts + ends) / 2, ends - starts], -1)


def yolo_output(count=CELLS):
    boxes, scores = anchors(count, True)
    return np.dstack([centred(boxes), scores])


class Formats(Case):
    def setUp(self):
        super().setUp()
        for number in range(len(OBJECTS)):
            save_numbered(self.folder / f"images/val/{number}.png", number, (64, 128))
        export_playback(self.model, yolo_output().mT)

    def coco(self, more_categories=(), **second_annotation):
        images = [{"id": i, "file_name": f"{i}.png", "width": 128, "height": 64} for i in range(3)]
        categories = [
            {"id": 2 * i + 1, "name": n} for i, n in enumerate([*NAMES, *more_categories])
        ]
        boxes = [
            {"id": 1, "image_id": image, "category_id": 2 * label + 1, "bbox": [x, y, r - x, b - y]}
            for image, objects in enumerate(OBJECTS)
            for label, x, y, r, b in objects
        ]
        boxes[1] |= second_annotation
        text = json.dumps({"images": images, "categories": categories, "annotations": boxes})
        return self.write("annotations/instances_val.json", text.replace("{", "\n{").lstrip())

    def yolo(self):
        for image in 0, 2:
            rows = [[c, *centred(np.array(box)) / [128, 64, 128, 64]] for c, *box in OBJECTS[image]]
            self.write(
                f"labels/val/{image}.txt", "\n".join(" ".join(map(str, row)) for row in rows)
            )
        return self.write("data.yaml", f"path: /elsewhere\nval: images/val\nnames: {NAMES}\n")

    def voc(self):
        for image, objects in enumerate(OBJECTS):
            save_numbered(self.folder / f"voc/JPEGImages/{image}.png", image, (64, 128))
            body = "".join(
                f"\n<object><name>{NAMES[label]}</name><bndbox><xmin>{x}</xmin><ymin>{y}</ymin>"
                f"<xmax>{r}</xmax><ymax>{b}</ymax></bndbox></object>"
                for label, x, y, r, b in objects
            )
            self.write(f"voc/Annotations/{image}.xml", f"<annotation>{body}</annotation>")
        return "voc"

    def expect_perfect(self, data, *flags):
        self.assertAlmostEqual(self.scores(data, *flags)["map"], 100, msg=data)

    def test_each_format_is_read(self):
        self.expect_perfect(self.voc())
        self.expect_perfect(self.write("voc/ImageSets/Main/test.txt", "0\n2\n"))
        self.expect_perfect("images/val", "--labels", self.coco())
        self.expect_perfect(self.coco())
        self.expect_perfect(self.yolo())
        self.expect_perfect("images/val")

    def test_a_class_list_numbers_the_boxes(self):
        export_playback(self.model, yolo_output()[..., [0, 1, 2, 3, 8, 7, 6, 5, 4]])
        self.expect_perfect(self.coco(), "--classes", self.write("c.txt", "\n".join(NAMES[::-1])))

    def test_without_nms_the_doubles_count(self):
        boxes, scores = anchors(CELLS, True)
        export_playback(self.model, np.dstack([centred(boxes), scores.max(-1)]))
        words = [self.yolo(), "--label-map=0,0,0,0,0"]
        self.expect_perfect(*words)
        self.assertLess(self.scores(*words, "--nms-iou=1")["map"], 90)

    def test_each_head_is_decoded(self):
        data = self.yolo()
        boxes, scores = (each[:, :10] for each in anchors(20, True))
        best, labels = scores.max(-1), scores.argmax(-1)
        stretched, table = anchors(1200, False)
        nothing = 1 - table.sum(-1, keepdims=True)
        shares = stretched[:, :10] / SIDE
        heads = {
            "yolo, anchors first": [yolo_output()],
            "yolo, in shares": [(yolo_output() / np.float32([SIDE] * 4 + [1] * 5)).mT],
            "yolov5": [np.insert(yolo_output(3 * CELLS), 4, 0.8, -1)],
            "end-to-end": [np.float32(np.dstack([boxes, best, labels]))],
            "ssd": [stretched, np.dstack([nothing, table])],
            "ssd, logits": [np.log(np.dstack([nothing, table]) + 1e-9), stretched / SIDE],
            "detr": [np.log(np.dstack([table, nothing])[:, :10] + 1e-9), centred(shares)],
            "plain": [boxes, labels, best],
            "tflite": [shares[..., [1, 0, 3, 2]], np.float32(labels), best, np.float32([2, 0, 3])],
        }
        for name, tables in heads.items():
            with self.subTest(name):
                export_playback(self.model, *tables)
                self.expect_perfect(data)

    def test_class_numbers_may_count_from_0_or_1(self):
        boxes, scores = (each[:, :10] for each in anchors(20, True))
        for data, first in (self.coco(), 0), (self.yolo(), 1):
            export_playback(self.model, boxes, scores.max(-1), scores.argmax(-1) + first)
            report = self.evaluate(data)
            self.assertAlmostEqual(report["accuracy"]["map"], 100)
            self.assertIn(f"count from {first}", report["warnings"][0])

    def test_without_labels_the_boxes_are_held_against_float(self):
        scores = self.scores("images/val")
        self.assertEqual((scores["agreement"], scores["map"]), (100, None))

    def test_a_wrong_box_or_class_has_its_file_and_line(self):
        self.refuses("val.json', line 11.*outside", self.coco(bbox=[200, 0, 9, 9]))
        self.refuses("val.json', line 11.*category", self.coco(category_id=4))
        data = self.yolo()
        lines = {"1 64 32 9 9": "outside", "5 .5 .5 .1 .1": "class 5", "1 .5 x .1 .1": "'x'"}
        for line, problem in lines.items():
            self.write("labels/val/1.txt", f"0 .5 .5 .1 .1\n\n{line}")
            self.refuses(f"1.txt', line 3.*{problem}", data)
        self.refuses("data.yaml', line 2", self.write("data.yaml", "val: a\nnames: {a: b}"))
        file = self.folder / self.voc() / "Annotations/2.xml"
        file.write_text(file.read_text().replace(">80<", ">180<").replace(">100<", ">190<"))
        self.refuses("2.xml', line 4.*outside", "voc")

    def test_a_class_that_the_list_lacks_has_its_file_and_line(self):
        listed = self.write("c.txt", "ant\nbee\ncat\nfox\neel")
        self.refuses("2.xml', line 3.*'dog'", self.voc(), "--classes", listed)

    def test_a_parent_category_with_no_box_is_passed_over(self):
        document = json.loads((self.folder / self.coco()).read_text())
        document["categories"].append({"id": 0, "name": "animals"})
        self.expect_perfect(self.write("val.json", json.dumps(document)))

    def test_other_classes_than_the_models_are_not_guessed(self):
        self.refuses("6 classes.*yolo head has 5.*--classes", self.coco(["fox"]))

    def test_no_image_or_label_is_overwritten(self):
        data = self.yolo()
        for file in "labels/val/0.txt", "images/val/0.png":
            before = (self.folder / file).read_bytes()
            self.assertEqual(
                self.run_cli(*self.evaluation(data, ["--save-trace", file])).returncode, 2
            )
            self.assertEqual((self.folder / file).read_bytes(), before)


class InsideAModel(Case):
    def expect_as_eager(self, forward, fill=0):
        x = torch.rand(6, 1, 40, 5) * torch.tensor([20, 20, 30, 30, 1])
        x[..., 2:4] += x[..., :2]
        export(self.model, (1, 40, 5), forward)
        for ours, sample in zip(self.outputs(self.arrays(x=x)), x, strict=True):
            eager = forward(None, sample).numpy()
            np.testing.assert_allclose(ours[: len(eager)], eager, rtol=1e-6)
            np.testing.assert_array_equal(ours[len(eager) :], fill)

    def test_kept_indices_are_followed_by_minus_one(self):
        self.expect_as_eager(lambda _, x: nms(x[0, :, :4], x[0, :, 4], 0.2), -1)

    def test_picked_rows_are_followed_by_zeros(self):
        self.expect_as_eager(lambda _, x: x[0][nms(x[0, :, :4], x[0, :, 4], 0.1)[:25]])

    def test_padding_fills_the_empty_places(self):
        self.expect_as_eager(
            lambda _, x: F.pad(nms(x[0, :, :4], x[0, :, 4], 0.05), (0, 30), value=7)[:30]
        )


class TheSample(Case):
    def setUp(self):
        super().setUp()
        self.model, self.data = SAMPLES / "shapes/shapes.pt2", SAMPLES / "shapes/test"
        self.int8 = ["--quantize=int8", "--calibration", SAMPLES / "shapes/calibration"]

    def map_change(self, *flags):
        scores = self.scores(self.data, *self.int8, "--against=float", *flags)
        return scores["against_float"]["scores"]["map"]

    def test_the_check_sees_moved_boxes_and_the_repair_mends_them(self):
        parts = self.report("inspect", self.model, *self.int8, "--no-repair")["verdict"]["parts"]
        self.assertLess(parts[-1]["score_db"], 20)
        self.assertEqual(parts[-1]["name"], "boxes")
        self.assertEqual(self.map_change("--no-repair")["verdict"], "worse")
        repaired = self.map_change()
        self.assertGreater(repaired["baseline"], 70)
        self.assertGreater(repaired["change"], -1)

    def test_a_recipe_keeps_the_nms_threshold(self):
        self.report("inspect", self.model, *self.int8, "--nms-iou=1", "--save-recipe=r.json")
        self.assertLess(self.scores(self.data, "--recipe=r.json", "--limit=20")["map50"], 85)

    def test_compare_counts_boxes(self):
        flags = [*self.int8, "--data", self.data, "--reference=float", "--max-changed=1"]
        self.assertRegex(
            self.run_cli("compare", self.model, *flags).stdout, r"\d+ boxes came or went"
        )

    def test_search_goes_by_map(self):
        found = self.report(
            "search", self.model, *self.int8, "--data", self.data, "--limit=40", "--max-loss=2"
        )
        self.assertEqual(found["score"], "map")

    def test_the_firmware_export_states_the_preprocessing(self):
        self.report("firmware", self.model, "--target=cpu", *self.int8, "--mean=1,2,3", "-o", "out")
        header = (self.folder / "out/model_config.h").read_text()
        self.assertIn('MODEL_PREPROCESS_FIT "letterbox"', header)
        self.assertIn("MODEL_PREPROCESS_MEAN {1.0,2.0,3.0}", header)

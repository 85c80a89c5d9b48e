"""Writes cases into a folder, and prints what scikit-learn and SciPy make of them.

Each case is an .npz: x0 is the input, x1 a program's output, x2 the float model's, y the label.
"""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats
from sklearn import metrics

Array = NDArray[Any]
RANDOM = np.random.default_rng(0)


def noisy(values: Array, spread: float) -> Array:
    result: Array = (values + spread * RANDOM.normal(size=values.shape)).astype(np.float32)
    return result


def around(change: float, error: float, degrees: int) -> list[float]:
    return [float(end) for end in stats.t.interval(0.95, degrees, change, error)]


def jackknife(change: Callable[[Array], float], count: int) -> list[float]:
    everything = np.arange(count)
    without = [change(np.delete(everything, i)) for i in everything]
    return around(change(everything), float(np.sqrt((count - 1) * np.var(without))), count - 1)


def by_class(labels: Array, answers: Array, count: int) -> dict[str, Any]:
    options = {"labels": range(count), "average": None, "zero_division": 0}
    return {
        "confusion": metrics.confusion_matrix(labels, answers, labels=range(count)).tolist(),
        "recall": (100 * metrics.recall_score(labels, answers, **options)).tolist(),
        "precision": (100 * metrics.precision_score(labels, answers, **options)).tolist(),
        "iou": (100 * metrics.jaccard_score(labels, answers, **options)).tolist(),
    }


def classes() -> dict[str, Any]:
    y = RANDOM.integers(0, 7, 500)
    exact = noisy(2 * np.eye(8)[y], 1)
    rounded = noisy(exact, 0.4)
    np.savez("classes.npz", x0=exact, x1=rounded, x2=exact, y=y)
    flat = exact.ravel().astype(np.float64), rounded.ravel().astype(np.float64)
    scores = {
        f"top{k}": 100 * metrics.top_k_accuracy_score(y, rounded, k=k, labels=range(8))
        for k in (1, 2, 3, 5)
    }
    scores |= {
        "agreement": 100 * metrics.accuracy_score(exact.argmax(1), rounded.argmax(1)),
        "snr_db": 10 * np.log10(np.mean(flat[0] ** 2) / metrics.mean_squared_error(*flat)),
        "cosine": metrics.pairwise.cosine_similarity(flat)[0, 1],
        "max_absolute_error": metrics.max_error(*flat),
        "mean_absolute_error": metrics.mean_absolute_error(*flat),
    }
    return {"scores": scores, "intervals": {}} | by_class(y, rounded.argmax(1), 8)


def mask_scores(y: Array, answers: Array) -> dict[str, float]:
    counted = y < 5
    pair = y[counted], answers[counted]
    every = {"labels": range(5), "average": "macro", "zero_division": 0}
    foreground = [
        metrics.jaccard_score(label[keep] > 0, answer[keep] > 0, zero_division=0)
        for label, answer, keep in zip(y, answers, counted, strict=True)
    ]
    return {
        "pixel_accuracy": 100 * metrics.accuracy_score(*pair),
        "mean_pixel_accuracy": 100 * metrics.recall_score(*pair, **every),
        "mean_iou": 100 * metrics.jaccard_score(*pair, **every),
        "present_mean_iou": 100 * metrics.jaccard_score(*pair, average="macro"),
        "class_agnostic_mean_iou": 100 * float(np.mean(foreground)),
    }


def masks() -> dict[str, Any]:
    """Class 4 never occurs, and 255 does not count."""
    y = RANDOM.integers(0, 4, (8, 70, 90))
    exact = noisy(2 * np.eye(5)[y].transpose(0, 3, 1, 2), 1)
    exact[:, 4] = -100
    rounded = noisy(exact, 0.5)
    y[RANDOM.random(y.shape) < 0.1] = 255
    np.savez("masks.npz", x0=exact, x1=rounded, x2=exact, y=y)
    now, before = rounded.argmax(1), exact.argmax(1)
    known: dict[bytes, dict[str, float]] = {}

    def change_in(key: str) -> Callable[[Array], float]:
        def change(kept: Array) -> float:
            if kept.tobytes() not in known:
                first, second = mask_scores(y[kept], now[kept]), mask_scores(y[kept], before[kept])
                known[kept.tobytes()] = {name: first[name] - second[name] for name in first}
            return known[kept.tobytes()][key]

        return change

    scores = mask_scores(y, now)
    intervals = {key: jackknife(change_in(key), len(y)) for key in scores}
    scores["agreement"] = 100 * metrics.accuracy_score(before.ravel(), now.ravel())
    return {"scores": scores, "intervals": intervals} | by_class(y[y < 5], now[y < 5], 5)


def anomalies() -> dict[str, Any]:
    """Whole numbers, so that many errors tie."""
    y = (RANDOM.random(200) < 0.3).astype(np.int64)
    x = RANDOM.integers(0, 9, (200, 4)).astype(np.float32)
    exact = np.round(x + RANDOM.normal(size=x.shape) * (1 + y[:, None])).astype(np.float32)
    rounded = np.round(noisy(exact, 0.7))
    np.savez("anomalies.npz", x0=x, x1=rounded, x2=exact, y=y)
    now, before = (((output - x) ** 2).mean(1) for output in (rounded, exact))
    wins = [np.heaviside(e[y == 1, None] - e[None, y == 0], 0.5) for e in (now, before)]
    change = (wins[0] - wins[1]).astype(np.float64)
    error = np.hypot(stats.sem(change.mean(0)), stats.sem(change.mean(1)))
    difference = metrics.roc_auc_score(y, now) - metrics.roc_auc_score(y, before)
    alarms, found, _ = metrics.roc_curve(y, now, drop_intermediate=False)
    return {
        "scores": {"auc": metrics.roc_auc_score(y, now)},
        "intervals": {"auc": around(difference, error, min(change.shape) - 1)},
        "roc": np.stack([alarms, found], 1).tolist(),
    }


def main() -> None:
    os.chdir(sys.argv[1])
    quantiles = [[degrees, stats.t.ppf(0.975, degrees)] for degrees in (4, 5, 9, 30, 1000)]
    cases = {"classes": classes(), "masks": masks(), "anomalies": anomalies()}
    print(json.dumps(cases | {"quantiles": quantiles}))


if __name__ == "__main__":
    main()

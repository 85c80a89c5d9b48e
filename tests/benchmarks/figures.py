"""A measured figure, and how it stands against what the project asks of it."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    basis: str = ""  # the measurements behind the value
    must: float | None = None
    goal: float | None = None
    higher_is_better: bool = False

    def reaches(self, bound: float) -> bool:
        return self.value >= bound if self.higher_is_better else self.value <= bound

    def missed(self) -> bool:
        return self.must is not None and not self.reaches(self.must)

    def __str__(self) -> str:
        sign = ">=" if self.higher_is_better else "<="
        verdicts = [
            f"{kind} {sign} {number(bound)}: {'met' if self.reaches(bound) else failure}"
            for kind, bound, failure in (
                ("must", self.must, "MISSED"),
                ("goal", self.goal, "not yet"),
            )
            if bound is not None
        ]
        line = f"  {self.name:<56}{number(self.value):>7} {self.unit:<3} {', '.join(verdicts)}"
        return line.rstrip() + (f"\n      {self.basis}" if self.basis else "")


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.4g}" if value >= 10 else f"{value:.3g}"


def duration(seconds: Sequence[float]) -> str:
    """The median, with the range and the count."""
    median = statistics.median(seconds)
    scale, unit = (1, "s") if median >= 1 else (1e3, "ms")
    text = f"{number(median * scale)} {unit}"
    if len(seconds) == 1:
        return f"{text} (once)"
    low, high = number(min(seconds) * scale), number(max(seconds) * scale)
    return f"{text} ({low} to {high}, n={len(seconds)})"


def side_by_side(ours: Sequence[float], theirs: Sequence[float]) -> str:
    return f"Lowerdeck {duration(ours)}; ExecuTorch {duration(theirs)}"


def speed_up(
    name: str,
    ours: Sequence[float],
    theirs: Sequence[float],
    must: float | None,
    goal: float | None,
) -> Figure:
    ratio = statistics.median(theirs) / statistics.median(ours)
    return Figure(name, ratio, "x", side_by_side(ours, theirs), must, goal, higher_is_better=True)

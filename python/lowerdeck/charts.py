"""Small SVG charts for notebooks."""

from html import escape

WIDTH, LABELS, ROW = 720, 260, 20
INK = "#4c78a8"


def svg(title: str, height: int, shapes: list[str]) -> str:
    return (
        f"<h4>{escape(title)}</h4>"
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'font-family="sans-serif" font-size="12" fill="currentColor">{"".join(shapes)}</svg>'
    )


def label(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def bars(title: str, values: list[tuple[str, float]], most: int = 12) -> str:
    """The largest values."""
    shown = sorted((each for each in values if each[1]), key=lambda each: -each[1])[:most]
    shapes = []
    for index, (name, value) in enumerate(shown):
        top, length = index * ROW, (WIDTH - LABELS - 80) * value / shown[0][1]
        shapes += [
            label(LABELS - 6, top + 14, name[-38:], "end"),
            f'<rect x="{LABELS}" y="{top + 3}" width="{length:.1f}" height="14" fill="{INK}"/>',
            label(LABELS + length + 6, top + 14, f"{value:.4g}"),
        ]
    return svg(title, len(shown) * ROW, shapes) if shown else ""


def scatter(title: str, points: list[tuple[str, float, float]], across: str, up: str) -> str:
    if not points:
        return ""
    left, right, top, bottom = 70, WIDTH - 40, 30, 260
    _, xs, ys = zip(*points, strict=True)

    def place(value: float, among: tuple[float, ...], start: int, end: int) -> float:
        return start + (end - start) * (value - min(among)) / (max(among) - min(among) or 1)

    shapes = [
        f'<path d="M{left - 10} {top - 10}V{bottom + 10}H{right}" fill="none" stroke="grey"/>',
        label(left - 10, 12, up),
        label((left + right) / 2, bottom + 42, across, "middle"),
    ]
    for x, y in ((min(xs), min(ys)), (max(xs), max(ys))):
        shapes.append(label(place(x, xs, left, right), bottom + 26, f"{x:.4g}", "middle"))
        shapes.append(label(left - 16, place(y, ys, bottom, top) + 4, f"{y:.4g}", "end"))
    for name, x, y in points:
        at_x, at_y = place(x, xs, left, right), place(y, ys, bottom, top)
        shapes.append(f'<circle cx="{at_x:.1f}" cy="{at_y:.1f}" r="4" fill="{INK}"/>')
        shapes.append(label(at_x + 7, at_y - 4, name))
    return svg(title, bottom + 50, shapes)

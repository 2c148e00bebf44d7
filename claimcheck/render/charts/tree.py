"""A frequency tree, from the top down. Each branch has the width of the leaves under it."""

from claimcheck.model.figures import Branch, Tree
from claimcheck.render.charts.canvas import WIDTH, Canvas

_BOX = 28
_LEVEL = 46
_WIDEST = 150


def _leaves(branch: Branch) -> int:
    return sum(map(_leaves, branch.branches)) or 1


def _depth(branch: Branch) -> int:
    return 1 + max(map(_depth, branch.branches), default=0)


def tree(chart: Tree) -> Canvas:
    canvas = Canvas(_LEVEL * (_depth(chart.root) - 1) + _BOX + 2)
    _branch(canvas, chart.root, 0, WIDTH, 1)
    return canvas


def _branch(canvas: Canvas, branch: Branch, left: float, right: float, top: float) -> None:
    x, half = (left + right) / 2, min(right - left - 4, _WIDEST) / 2
    canvas.boxes(
        [(x - half, top, x + half, top + _BOX)], canvas.accent if branch.accent else canvas.rule
    )
    ink = "white" if branch.accent else canvas.ink
    canvas.text(x, top + 8.5, canvas.shortened(branch.text, 2 * half), "center", ink, bold=True)
    canvas.text(x, top + 19.5, canvas.shortened(branch.label, 2 * half), "center", ink)
    leaf = (right - left) / _leaves(branch)
    for child in branch.branches:
        right = left + leaf * _leaves(child)
        canvas.lines([(x, top + _BOX, (left + right) / 2, top + _LEVEL)], canvas.grey, 0.8)
        _branch(canvas, child, left, right, top + _LEVEL)
        left = right

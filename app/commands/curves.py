"""Learning curves as a picture: a panel for each method, since 18 lines in one would be a tangle."""

import io
import math
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from inkdigit.common.files import write_atomically
from inkdigit.training.compare import Run, summary
from inkdigit.training.tasks import TASKS

BASELINE = "backprop"
MAX_COLUMNS = 6


def draw_curves(task: str, results: dict[str, list[Run]]) -> Figure:
    columns = min(len(results), MAX_COLUMNS)
    rows = math.ceil(len(results) / columns)
    figure = Figure((max(6.5, 2.1 * columns + 0.6), 2.1 * rows + 1.2), dpi=100, layout="constrained")
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).ravel()
    for panel, (method, runs) in zip(panels, results.items(), strict=False):
        draw_runs(panel, results.get(BASELINE, []), "0.75")
        draw_runs(panel, runs, "tab:blue")
        row = summary(method, runs)
        score = f"{row['epochs']} epochs" if TASKS[task].is_puzzle else f"{row['accuracy']:.1%} right"
        panel.set_title(f"{method}\n{score}", fontsize=10)
        panel.grid(color="0.92")
    for panel in panels[len(results) :]:
        panel.remove()
    key = f"; grey is {BASELINE}" if BASELINE in results else ""
    figure.suptitle(f"Task: {TASKS[task].about}\nOne line for each seed{key}")
    figure.supxlabel("epoch")
    figure.supylabel("test error, ½Σ(t − x)²")
    return figure


def draw_runs(panel: Axes, runs: list[Run], colour: str) -> None:
    for run in runs:
        numbers, errors = [epoch.number for epoch in run.curve], [epoch.error for epoch in run.curve]
        # The dot marks where the run ended.
        panel.loglog(numbers, errors, ".-", color=colour, linewidth=0.9, markevery=slice(-1, None))


def save(figure: Figure, path: Path) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:])
    write_atomically(path, picture.getvalue())

"""`inkdigit evaluate`."""

import argparse
import io
import json
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageOps

from inkdigit.app.commands import add_model_option
from inkdigit.common.cores import use_one_thread
from inkdigit.common.files import check_writable, write_atomically
from inkdigit.data.samples import Sample
from inkdigit.reading import weights
from inkdigit.reading.digits import DigitReader
from inkdigit.training.evaluation import MAX_MISSES, evaluate
from inkdigit.training.examples import samples_of
from inkdigit.training.held_out import held_out_sources

NAMES = [*"0123456789", "none"]
HEADLINE = """Accuracy {accuracy:.2%} on {count:,} samples; {declined:.2%} declined, {wrong:.2%} wrong.
Confidence is off by {calibration_error:.2%} on average."""
CELL, CAPTION, COLUMNS = 72, 16, 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_option(parser)
    parser.add_argument(
        "--data",
        nargs="+",
        action="extend",
        metavar="SOURCE",
        help="digits or synthetic (their held-out part), or a path",
    )
    parser.add_argument(
        "--misses", type=Path, metavar="PNG", help=f"write a sheet of the first {MAX_MISSES} misses"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(arguments: argparse.Namespace) -> None:
    use_one_thread()
    if arguments.misses:
        check_writable(arguments.misses)
    model = weights.load(arguments.model)
    sources = arguments.data or held_out_sources(model)[:1]
    samples = (sample for source in sources for sample in samples_of(source, held_out=True))
    result = evaluate(DigitReader(model), samples)
    print(json.dumps(result.summary()) if arguments.json else tables(result.summary()))
    if arguments.misses:
        write_atomically(arguments.misses, sheet(result.misses))


def tables(summary: dict[str, Any]) -> str:
    lines = [HEADLINE.format(**summary), "\ndigit   count   recall  precision"]
    for row in summary["per_digit"]:
        lines.append(
            f"{str(row['digit']).lower():>5}{row['count']:8}{row['recall']:9.1%}{row['precision']:11.1%}"
        )
    lines.append("\nConfusion: a row for each label, a column for each guess")
    names = NAMES[: len(summary["confusion"])]
    for name, cells in zip(["", *names], [names, *summary["confusion"]], strict=True):
        lines.append(f"{name:>5}" + "".join(f"{cell or '.':>7}" for cell in cells))
    return "\n".join(lines)


def sheet(misses: list[tuple[Sample, int]]) -> bytes:
    rows = max(1, -(-len(misses) // COLUMNS))
    page = Image.new("L", (COLUMNS * CELL, rows * (CELL + CAPTION)), 255)
    pen = ImageDraw.Draw(page)
    for index, (sample, guess) in enumerate(sorted(misses, key=lambda miss: (miss[0].label, miss[1]))):
        left, top = index % COLUMNS * CELL + 6, index // COLUMNS * (CELL + CAPTION) + 2
        picture = Image.fromarray(255 - sample.ink.raster())
        page.paste(ImageOps.pad(picture, (CELL - 12,) * 2, color=255), (left, top + CAPTION))
        pen.text((left, top), f"{NAMES[sample.label]} as {NAMES[guess]}", 0, font_size=12)
    if not misses:
        pen.text((6, 6), "No misses", 0, font_size=12)
    png = io.BytesIO()
    page.save(png, "PNG")
    return png.getvalue()

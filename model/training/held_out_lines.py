"""A model's accuracy on synthesised lines that nothing is ever trained on."""

from functools import cache

from inkdigit.reading.weights import Model, reading_networks
from inkdigit.recognition.candidates import candidates_in
from inkdigit.recognition.n_best import spelled
from inkdigit.training.line_examples import LineExample, synthetic_examples

HELD_OUT_LINES = 600
SEED = (0,)  # the seeds of training are longer


@cache
def held_out_lines() -> list[LineExample]:
    return synthetic_examples(SEED, HELD_OUT_LINES)


def line_accuracy(model: Model) -> float:
    """The share of lines that its line network reads right, spaces aside. Some defeat people too."""
    network, _ = reading_networks(model)
    lines = held_out_lines()
    paths = (
        candidates_in(each).chances.argmax(axis=1) for each in network.outputs([line.strip for line in lines])
    )
    texts = [
        [spelled(each.tolist()).replace(" ", "") for each in (path, line.transcript.symbols)]
        for path, line in zip(paths, lines, strict=True)
    ]
    return sum(read == written for read, written in texts) / len(lines)

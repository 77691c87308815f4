"""Reading with the weights that a visitor's pile has learned. They come with each page, and are not kept."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Response

from inkdigit import Recogniser
from inkdigit.app.api.bodies import source_of, uploads_in
from inkdigit.app.api.forms import pile_reply
from inkdigit.app.api.messages import PileOptions, ReadOptions
from inkdigit.app.api.pdf_pictures import picture_of
from inkdigit.app.api.queues import Steps
from inkdigit.app.api.replies import read_reply
from inkdigit.common.errors import InputError, attempt, require
from inkdigit.reading import weights
from inkdigit.recognition.vote import SAY_AFTER_TUNING

NOT_OURS = "These weights were not tuned from this server's model. Go back to that, and learn again."


def with_tuned_lines(model: weights.Model, content: bytes) -> weights.Model:
    """Only a line network of the server's own shape is taken, so that a page costs what it always does."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "tuned.npz").write_bytes(content)
        tuned = attempt(weights.load, path)
    lines = None if isinstance(tuned, InputError) else tuned.line_network
    ours = weights.reading_networks(model)[0]
    require(lines and lines.network.plan[:-1] == ours.network.plan[:-1], NOT_OURS, "invalid_body")
    return replace(model, line_network=lines, digit_say=SAY_AFTER_TUNING)


def tuned_reply(
    model: weights.Model, content_type: str, body: bytes, options: ReadOptions
) -> Steps[Response]:
    """As /read answers, or /read/form if there is a form."""
    parts = {upload.field: upload.content for upload in uploads_in(content_type, body)}
    require("weights" in parts, "Send the weights, in a field called weights.", "no_input")
    recogniser = Recogniser(with_tuned_lines(model, parts["weights"]))
    if "form" in parts:
        return (yield from pile_reply(recogniser, content_type, body, PileOptions()))
    return (yield from read_reply(recogniser, partial(source_of, content_type, body, picture_of), options))

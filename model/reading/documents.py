"""A document's pages, of which one that cannot be read loses none of the others."""

from collections.abc import Callable, Iterator
from functools import partial

from inkdigit.common.errors import InputError, attempt
from inkdigit.imaging.page import Page
from inkdigit.imaging.picture import Picture
from inkdigit.reading.results import Block, Cell, Character, LineView, PageError, Reading


def read_document(picture: Picture, read: Callable[[Page], Reading], model: str) -> Iterator[Reading]:
    """A reading for each page. If no page can be read, the last step raises the first page's error."""
    errors = []
    # Unlike a loop, `map` lets go of one page before it decodes the next.
    for number, outcome in enumerate(map(partial(outcome_of, read), picture.pages_or_errors()), 1):
        if isinstance(outcome, InputError):
            errors.append(outcome)
            if len(errors) == picture.page_count:
                raise errors[0]
            outcome = gap(PageError(number, outcome.code, str(outcome)), model)
        yield outcome


def outcome_of(read: Callable[[Page], Reading], page: Page | InputError) -> Reading | InputError:
    return page if isinstance(page, InputError) else attempt(partial(in_input_pixels, read), page)


def in_input_pixels(read: Callable[[Page], Reading], page: Page) -> Reading:
    """A fax is read with square pixels, but its boxes are given in its own."""
    reading, stretch = read(page), 2 * page.stretch
    if max(stretch) > 1:
        cells = [cell for block in reading.blocks for row in block.rows for cell in row]
        boxed: list[Block | Cell | Character | LineView] = [*reading.blocks, *cells, *reading.digits]
        for each in boxed + list(reading.lines or []):
            each.box = [round(length / factor, 1) for length, factor in zip(each.box, stretch, strict=True)]
    return reading


def gap(error: PageError, model: str) -> Reading:
    """A lone `?` in the page's place, which a program sees even if it knows nothing of `errors`."""
    nowhere = [0.0] * 4
    block = Block("lines", error.page, 0, nowhere, [[Cell("?", 0.0, nowhere, doubtful=True)]])
    character = Character(None, 0.0, [0.0] * 10, "uncertain", model, "?", nowhere)
    return Reading("?", [block], [character], errors=[error])

"""What `read` says beside its output: the pages that it could not read, and the cells that are in doubt."""

from collections import Counter
from collections.abc import Iterator

from inkdigit.reading.results import Reading


def failed_pages(reading: Reading) -> Iterator[str]:
    return (f"page {error.page}: {error.detail}" for error in reading.errors)


def doubtful_cells(reading: Reading) -> Iterator[str]:
    """Tables and lines are counted on each page."""
    failed, counts = {error.page for error in reading.errors}, Counter[tuple[int, str]]()
    for block in reading.blocks:
        if block.page in failed:
            continue
        for top, row in enumerate(block.rows, 1):
            counts[block.page, block.kind] += block.kind == "lines" or top == 1
            count = counts[block.page, block.kind]
            place = f"table {count}, row {top}, column" if block.kind == "table" else f"line {count}, number"
            for left, cell in enumerate(row, 1):
                if cell.doubtful:
                    yield f'page {block.page}, {place} {left}: "{cell.text}" is doubtful.'

"""Finds the tables and rows of boxes on a page."""

from inkdigit.common.arrays import Raster
from inkdigit.reading.tables.table import Table


def find_tables(darkness: Raster) -> list[Table]:
    """Finds none yet: the tracing of rules follows."""
    return []

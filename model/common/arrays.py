"""Names for the kinds of array that the stages hand to each other."""

from typing import Any

from numpy.typing import NDArray

# NumPy's and OpenCV's stubs lose the element type in arithmetic, so these name it for the reader only.
type Floats = NDArray[Any]
type Integers = NDArray[Any]
type Mask = NDArray[Any]
type Raster = NDArray[Any]
"""(height, width) of uint8."""

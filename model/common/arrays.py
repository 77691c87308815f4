"""Names for the kinds of array that the stages hand to each other."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# NumPy's and OpenCV's stubs lose the element type in arithmetic, so these name it for the reader only.
Floats: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]
Raster: TypeAlias = NDArray[Any]
"""(height, width) of uint8."""

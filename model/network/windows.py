"""Windows: what each neuron of a convolutional layer sees of the layer before, and the way back."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats

type Pair = tuple[int, int]
"""A value for each of a picture's two axes. Pictures are (samples, first axis, second axis, channels)."""


@dataclass(frozen=True)
class Window:
    size: Pair = (3, 3)
    stride: Pair = (1, 1)  # from one window to the next
    dilation: Pair = (1, 1)  # from one of its places to the next
    padding: Pair = (1, 1)  # zeros on either side of the picture
    back: int = 1  # layers to its source: more than one is a link that skips layers
    enlarged: int = 1  # the source is first enlarged by this factor, to fit a finer layer

    @property
    def area(self) -> int:
        return self.size[0] * self.size[1]

    def grid_after(self, grid: Pair) -> Pair:
        """How many windows fit along each axis."""
        first, second = (
            (self.enlarged * length + 2 * padding - dilation * (size - 1) - 1) // stride + 1
            for length, size, stride, dilation, padding in zip(
                grid, self.size, self.stride, self.dilation, self.padding, strict=True
            )
        )
        return first, second

    def over(self, picture: Floats) -> Floats:
        """Every window, as a view: (samples, *grid, *size, channels)."""
        padded, inner = self.zeros_around(picture.shape, picture.dtype)
        inner[:] = picture[:, :, None, :, None]
        sample, first, second, channel = padded.strides
        (step, side_step), (gap, side_gap) = self.stride, self.dilation
        shape = (len(picture), *self.grid_after(picture.shape[1:3]), *self.size, picture.shape[3])
        strides = (sample, step * first, side_step * second, gap * first, side_gap * second, channel)
        return np.ndarray(shape, padded.dtype, padded, 0, strides)

    def summed_back(self, errors: Floats, shape: tuple[int, ...]) -> Floats:
        """The reverse of `over`: a value that lay in several windows gets the sum of their errors."""
        padded, inner = self.zeros_around(shape, errors.dtype)
        (height, width), (step, side_step) = self.grid_after((shape[1], shape[2])), self.stride
        errors = errors.reshape(shape[0], height, width, *self.size, shape[3])
        for first, second in np.ndindex(self.size):
            seen = padded[:, first * self.dilation[0] :: step, second * self.dilation[1] :: side_step]
            seen[:, :height, :width] += errors[:, :, :, first, second]
        copies = [inner[:, :, first, :, second] for first, second in np.ndindex(self.enlarged, self.enlarged)]
        return sum(copies[1:], copies[0])

    def zeros_around(self, shape: tuple[int, ...], kind: np.dtype) -> tuple[Floats, Floats]:
        """Zeros for a picture with its padding, and a view of the picture's place, with its enlargement."""
        (samples, height, width, channels), (top, left), times = shape, self.padding, self.enlarged
        padded = np.zeros((samples, times * height + 2 * top, times * width + 2 * left, channels), kind)
        inner = padded[:, top : top + times * height, left : left + times * width]
        return padded, inner.reshape(samples, height, times, width, times, channels, copy=False)


def single(back: int = 1, enlarged: int = 1) -> Window:
    """A window of one place."""
    return Window((1, 1), padding=(0, 0), back=back, enlarged=enlarged)

"""A 12-megapixel JPEG from bytes to answer, beside Pillow's full decoding of it."""

import io
import multiprocessing
import timeit

import numpy as np
from PIL import Image

import inkdigit
from bench import inputs
from bench.measuring import scaled
from inkdigit.common.cores import use_one_thread


def answering():
    use_one_thread()  # as in the service
    return inkdigit.predict


def decoding():
    return lambda jpeg: Image.open(io.BytesIO(jpeg)).load()


def decoding_into_kept_memory():
    Image.core.set_blocks_max(8)
    return decoding()


def seconds(side, jpeg):
    job = side()
    return min(timeit.repeat(lambda: job(jpeg), number=1, repeat=5))


def measure(scale):
    # Each side has a process of its own, because what else a process has allocated changes Pillow's time.
    spawn = multiprocessing.get_context("spawn")
    pools = {side: spawn.Pool(1) for side in (answering, decoding, decoding_into_kept_memory)}
    for kind, jpeg in inputs.large_photos(scale).items():
        turns = [
            [pool.apply(seconds, (side, jpeg)) for side, pool in pools.items()]
            for _ in range(scaled(7, scale))
        ]
        ours, usual, tuned = 1000 * np.median(turns, axis=0)
        yield (
            f"12 MP JPEG, {kind}, to answer",
            f"{ours:.1f} ms",
            f"Pillow's decoding {usual:.1f} ms (tuned: {tuned:.1f})",
            f"{usual / ours:.1f}× ({tuned / ours:.1f}×)",
        )
    for pool in pools.values():
        pool.terminate()

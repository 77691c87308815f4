"""Headers of the weights formats 1 and 2, as format 3 has them. The weights themselves lie alike in all."""

from typing import Any

from inkdigit.recognition.vote import SAY_AFTER_TUNING


def header_of_format_3(old: dict[str, Any]) -> dict[str, Any]:
    if not (lines := old.get("line_network")):
        return old
    layers = [{"neurons": each["neurons"], "windows": [window_of(each)]} for each in lines["windows"]]
    say = SAY_AFTER_TUNING if "lines" in old["training"] else 1
    return old | {"line_network": {"layers": layers, "alphabet": lines["classes"], "digit_say": say}}


def window_of(old: dict[str, int]) -> dict[str, tuple[int, int]]:
    """A window of format 2 dilated only along the line, and strode only down it."""
    return {
        "size": (old["columns"], old["rows"]),
        "stride": (1, old["stride"]),
        "dilation": (old["dilation"], 1),
        "padding": (old["columns"] // 2 * old["dilation"], old["padding"]),
    }

"""The service's settings. Workers are separate processes, so settings reach them as INKDIGIT_* variables."""

import os
from collections.abc import Mapping
from typing import Annotated

import msgspec

from inkdigit.common.errors import InputError
from inkdigit.reading.digits import MIN_CONFIDENCE

PREFIX = "INKDIGIT_"


class Settings(msgspec.Struct, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 8000
    workers: Annotated[int, msgspec.Meta(ge=1, le=256)] = 1
    model: str = "shipped"
    lab: bool | None = None  # None: for a browser on this machine only
    min_confidence: Annotated[float, msgspec.Meta(ge=0, le=1)] = MIN_CONFIDENCE
    cors_origins: str = ""
    root_path: str = ""

    @property
    def origins(self) -> list[str]:
        return [origin.rstrip("/") for origin in self.cors_origins.replace(",", " ").split()]


def from_environment(environment: Mapping[str, str] = os.environ) -> Settings:
    given = {
        name: value
        for name in Settings.__struct_fields__
        if (value := environment.get(PREFIX + name.upper()))
    }
    # Kubernetes sets INKDIGIT_PORT=tcp://... in every pod once a Service is called inkdigit.
    if given.get("port", "").startswith("tcp://"):
        del given["port"]
    try:
        return msgspec.convert(given, Settings, strict=False)
    except msgspec.ValidationError as error:
        problem, _, name = str(error).rstrip("`").partition(" - at `$.")
        raise InputError(f"The setting {name} ({PREFIX}{name.upper()}) is wrong: {problem}.") from None

"""How a request names a layer: `input`, `output`, or its indexes joined by dots, such as `2.1`."""

from typing import Annotated, TypeAlias

from pydantic import Field

from mlplab.spec.base import SpecPath

LayerPlace: TypeAlias = Annotated[
    str, Field(pattern=r"^(input|output|[0-9]{1,3}(\.[0-9]{1,3}){0,9})$")
]


def place_at(path: SpecPath) -> str:
    return ".".join(str(step) for step in path if step != "layers")


def path_of(place: str) -> SpecPath:
    if place in ("input", "output"):
        return (place,)
    return tuple(step for index in place.split(".") for step in ("layers", int(index)))

"""One example to look at: how it is named, and how an answer describes it."""

from typing import Annotated, Any, Literal, Self

from pydantic import Base64Bytes, Field, WithJsonSchema, model_validator

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.schemas.alterations import WithChanges
from mlplab.spec.base import Answer, FieldError
from mlplab.spec.problem import Label


class ExampleQuestion(WithChanges):
    """The example is a `row`, a `png`, or a `split` with an `index`."""

    row: dict[str, Any] | None = None
    """As for `predict`."""
    png: Base64Bytes | None = None
    split: Literal["train", "val"] | None = None
    index: int | None = Field(None, ge=0)
    """The row's place in its split."""
    target: Annotated[Any, WithJsonSchema({"type": ["number", "string", "null"]})] = None
    """A label, or a value in the target's units. A row of the data has its own."""
    epoch: int | None = Field(None, ge=0)
    """Use the weights after this epoch, or with 0 the first. Without it: the present ones."""

    @model_validator(mode="after")
    def _names_one_example(self) -> Self:
        if (self.split is None) != (self.index is None):
            raise FieldError(("index" if self.split else "split",), Message("field-missing"))
        if sum(each is not None for each in (self.row, self.png, self.split)) != 1:
            raise FieldError((), Message("example-one-way"))
        return self


class RowOutput(Answer):
    """What the network makes of one row."""

    output: list[float]
    """Of the output Linear: logits, or the value on the loss's scale."""
    probabilities: list[float] | None
    """One for each label. Null for regression."""
    prediction: Label
    """A label, or a value in the target's units."""


class ExampleAnswer(RowOutput, WithMessages):
    epoch: int
    """That the weights are from."""
    labels: tuple[Label, ...] | None
    target: Label | None
    """The example's label, or its value in the target's units."""
    cells: dict[str, Label | None] | None
    """Of a point or a table's row, by column, with null for a blank."""
    pixels: list[float] | None
    """Of a picture, row by row, from 0 to the problem's `picture.white`."""
    notes: list[Message]

"""The commands that look at one example inside a run's network."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from mlplab.cli.runs import JsonOption, RunArgument, open_client, say
from mlplab.cli.serving import DataDirOption, HomeOption

if TYPE_CHECKING:
    from mlplab.schemas.backprop import Backprop, Unit

_MOST_NUMBERS_SHOWN = 8

_EXAMPLE = "The example (a row, a PNG, or an index)"
Row = Annotated[str | None, Option(help='As JSON: {"x1": 1, "x2": -2}.', rich_help_panel=_EXAMPLE)]
Png = Annotated[Path | None, Option(help="A drawing.", rich_help_panel=_EXAMPLE)]
Index = Annotated[int | None, Option(help="A row of the data, from 0.", rich_help_panel=_EXAMPLE)]
Split = Annotated[
    Literal["train", "val"], Option(help="That --index counts in.", rich_help_panel=_EXAMPLE)
]
Epoch = Annotated[int | None, Option(help="Whose weights to use.", show_default="the present")]


def backprop(
    run: RunArgument,
    row: Row = None,
    png: Png = None,
    index: Index = None,
    split: Split = "val",
    target: Annotated[
        str | None, Option(help="Its label or value.", rich_help_panel=_EXAMPLE)
    ] = None,
    epoch: Epoch = None,
    layer: Annotated[str, Option(help="The Linear that --unit is in, such as 0.")] = "output",
    unit: Annotated[int | None, Option(help="Write out this unit's sum.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Print one example's way forward through the layers, and its gradients' way back."""
    with open_client(home, data_dir) as lab:
        answer = lab.backprop(
            run,
            **_example(row, png, index, split),
            target=target,
            epoch=epoch,
            unit=None if unit is None else (layer, unit),
            gradients=as_json,
        )
    say(*answer.notes)
    print(answer.model_dump_json() if as_json else "\n".join(_both_ways(answer)))


def saliency(
    run: RunArgument,
    row: Row = None,
    png: Png = None,
    index: Index = None,
    split: Split = "val",
    epoch: Epoch = None,
    nudge: Annotated[float | None, Option(help="Also try this size, from 0 to 1.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Print the least nudge of a picture's pixels that changes its prediction."""
    with open_client(home, data_dir) as lab:
        answer = lab.saliency(run, **_example(row, png, index, split), epoch=epoch, nudge=nudge)
    say(*answer.notes)
    if as_json:
        return print(answer.model_dump_json())
    print(f"prediction: {answer.prediction}")
    if answer.nudged:
        print(f"nudged by {answer.nudged.size:g}: {answer.nudged.prediction}")
    least = answer.fooling
    return print(f"fooled from {least.size:g}: {least.prediction}" if least else "never fooled")


def _example(row: str | None, png: Path | None, index: int | None, split: str) -> dict[str, Any]:
    from mlplab.spec.reading import read_json

    given = None if row is None else read_json(row.encode(errors="replace"))
    return {"row": given, "png": png, "index": index, "split": None if index is None else split}


def _both_ways(answer: "Backprop") -> Iterator[str]:
    yield f"Forward, with the weights of epoch {answer.epoch}"
    for each in answer.layers:
        yield f"  {each.place:8}{each.type:12}{each.shapes:26}{_numbers(each.output)}"
    yield f"Loss {answer.loss:.6g}: predicted {answer.prediction}, target {answer.target}"
    yield "Backward, the gradient by each layer's output"
    for each in reversed(answer.layers):
        yield f"  {each.place:8}{each.type:12}{_numbers(each.gradient)}"
    if answer.unit:
        yield from _sum(answer.unit)
    if step := answer.step:
        which = "step" if step.has_own_state else "first step"
        yield f"Loss {step.loss:.6g} after a {which} of {step.optimizer} at {step.settings['lr']:g}"


def _sum(unit: "Unit") -> Iterator[str]:
    yield f"Unit {unit.index} of {unit.layer}: sum {unit.sum:.6g}, gradient {unit.gradient:.6g}"
    headings = ("input", "weight", "product", "gradient", "after step")
    yield f"  {'source':8}" + "".join(f"{each:>13}" for each in headings)
    for term in filter(None, [*unit.terms, unit.bias]):
        after = [term.update.weight] if term.update else []
        numbers = (term.input, term.weight, term.product, term.gradient, *after)
        source = "bias" if term.source is None else str(term.source)
        yield f"  {source:8}" + "".join(f"{each:13.6g}" for each in numbers)
    if unit.rest:
        yield f"  {f'{unit.rest.count} more':34}{unit.rest.sum:13.6g}"


def _numbers(values: Sequence[float]) -> str:
    shown = " ".join(f"{each:.6g}" for each in values[:_MOST_NUMBERS_SHOWN])
    return shown + " …" * (len(values) > _MOST_NUMBERS_SHOWN)

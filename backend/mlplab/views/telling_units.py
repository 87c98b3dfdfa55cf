"""Which units of each layer are drawn: all of a narrow one, and the most telling of a wide one."""

from typing import NamedTuple

from torch import Tensor, nn

from mlplab.engine.model import Model
from mlplab.engine.network import PeriodicEmbedding
from mlplab.spec.base import SpecPath
from mlplab.spec.problem import Problem
from mlplab.views.probing import INPUT, listening, placed

# The page's `columns.ts` makes room for just these.
_MOST_DRAWN_WHOLE = 32
_DRAWN_OF_MORE = 16
_ROWS_JUDGED = 128


class Ranking(NamedTuple):
    paths: list[SpecPath]
    """A layer that makes units, and those after it that pass each on, such as an activation."""
    units: list[int]
    """The most telling first."""


def drawn_units(model: Model, raw: Tensor) -> dict[SpecPath, list[int]]:
    drawn: dict[SpecPath, list[int]] = {}
    for paths, units in rank_units(model, raw):
        is_table = paths[0] == INPUT and model.problem.layout
        chosen = _one_for_each_column(units, model.problem) if is_table else sorted(_few(units))
        drawn |= dict.fromkeys(paths, chosen)
    return drawn


def _few(units: list[int]) -> list[int]:
    return units if len(units) <= _MOST_DRAWN_WHOLE else units[:_DRAWN_OF_MORE]


def _one_for_each_column(units: list[int], problem: Problem) -> list[int]:
    """A table's column stands for all its inputs by the most telling one."""
    best: dict[str, int] = {}
    for unit in units:
        best.setdefault(problem.layout[unit].column, unit)
    chosen = _few(list(best.values()))
    return [best[column] for column in problem.columns if best.get(column) in chosen]


def rank_units(model: Model, raw: Tensor) -> list[Ranking]:
    """A unit is telling if its output varies over the rows and the next Linear weighs it much."""
    modules = placed(model)
    groups: list[list[SpecPath]] = []
    outputs: list[Tensor] = []

    def hear(path: SpecPath, output: Tensor) -> None:
        if path == INPUT or isinstance(modules[path], nn.Linear | PeriodicEmbedding):
            groups.append([])
            outputs.append(output)
        groups[-1].append(path)
        outputs[-1] = output

    step = -(-len(raw) // min(_ROWS_JUDGED, model.rows_at_once))
    with listening(model, hear):
        model.answer_at_once(raw[::step])

    readers = [*(modules[paths[0]] for paths in groups[1:]), None]
    rankings = []
    for paths, output, reader in zip(groups, outputs, readers, strict=True):
        score = (output - output.mean(dim=0)).square().sum(dim=0)
        if isinstance(reader, nn.Linear):
            score *= reader.weight.detach().square().sum(dim=0)
        order = score.nan_to_num().argsort(descending=True, stable=True)
        rankings.append(Ranking(paths, order.tolist()))
    return rankings

"""The training loop: whole epochs where there is time for them, and else batch by batch."""

import math
import time
from typing import Self

import torch
from torch import Tensor

from mlplab.data.dataset import Dataset
from mlplab.engine.batches import batch_sizes, in_batches
from mlplab.engine.checkpoint import State
from mlplab.engine.epoch import MOST_PLANNED, Epoch, Scores
from mlplab.engine.graphs import Graphs
from mlplab.engine.model import Model
from mlplab.engine.routine import Routine
from mlplab.engine.slicing import Sliced
from mlplab.engine.step import Step
from mlplab.messages import Message
from mlplab.schemas.results import Batch
from mlplab.spec.experiment import Spec
from mlplab.spec.training import Training

# Of held-out rows. On the CPU, so many stay in the cache.
_ROWS_AT_ONCE = 1024
_PRODUCTS_WORTH_RECORDING = 50_000_000
_MOST_ROWS_NAMED = 1000


class Loop:
    def __init__(self, spec: Spec, data: Dataset, model: Model, *, eager: bool) -> None:
        self._spec = spec
        self._rows_at_once = min(model.rows_at_once, _ROWS_AT_ONCE)
        self._step = Step(spec, model.network, data)
        self._epoch = Epoch(spec, self._step, data, self._rows_at_once)
        self._weights = list(model.network.state_dict().values())
        self.fault: Message | None = None
        """Why the work is done eagerly, if it is."""
        self.routine = Routine(self._epoch.parts())
        try:
            self.routine = self.routine if eager else _fast(self._epoch, data.raw.device)
        except (torch.OutOfMemoryError, torch.AcceleratorError, MemoryError):
            raise
        except Exception as error:
            coded = (each for each in error.args if isinstance(each, Message))
            self.fault = Message("no-fast-path", cause=next(coded, str(error)))
            model.zero_grad()
        self._calls = 0
        """Of the routine's functions, in the epoch under way."""
        self._seconds_a_call = [math.inf] * len(self.routine.times)
        self._seconds_an_epoch = math.inf
        self._weights_before: list[Tensor] = []
        self._last_scored = (0, 0.0, 0.0)

    def taken_over(self, model: Model) -> Self:
        """Starts anew from that model's weights, and gives it the network that was recorded."""
        model.network = self._step.start_over(model.network)
        self._calls, self._weights_before, self._last_scored = 0, [], (0, 0.0, 0.0)
        return self

    @property
    def share_of_epoch(self) -> float:
        """Above 0 as soon as an epoch has begun, and so has its rate."""
        return self._calls / sum(self.routine.times)

    def after_batches(self, epochs_done: float, batches: int) -> float:
        """The epochs done so many optimizer steps later. An epoch's last batch ends the epoch."""
        epochs, done = self._in_batches(epochs_done)
        more, done = divmod(done + batches, len(self._epoch.sizes))
        return epochs + more + (done and (1 + done) / sum(self.routine.times))

    def last_batch(self, epochs_done: float) -> Batch:
        """Right after training has come that far."""
        sizes, (epochs, done) = self._epoch.sizes, self._in_batches(epochs_done)
        epoch, number = (epochs + 1, done) if done else (epochs, len(sizes))
        rows = self._epoch.rows_of(number - 1)
        return Batch(
            epoch=epoch,
            number=number,
            batches=len(sizes),
            size=len(rows),
            rows=rows[:_MOST_ROWS_NAMED].tolist(),
            epochs_done=epochs_done,
        )

    def _in_batches(self, epochs_done: float) -> tuple[int, int]:
        """Whole epochs, and the batches of the next. An epoch's first call shuffles."""
        calls = round(epochs_done % 1 * sum(self.routine.times))
        return int(epochs_done), min(max(0, calls - 1), len(self._epoch.sizes))

    def advance(
        self, settings: Training, epochs_done: int, most: float, seconds: float, threads: int
    ) -> list[tuple[Scores, Scores]]:
        """Works for about that long at most. Gives the scores of up to `most` epochs.

        A `most` below 1 is the share of the epoch at which to halt.
        """
        fitting = _fitting(seconds, self._seconds_an_epoch, min(most, MOST_PLANNED))
        if not self._calls:
            epochs = range(epochs_done, epochs_done + max(1, fitting))
            self._epoch.plan([settings.rate_after(epoch) for epoch in epochs])
        if self._calls or not fitting:
            return self._advance_within_an_epoch(min(most, 1), seconds, threads)
        start = time.perf_counter()
        self.routine.cycle(fitting, threads)
        self._seconds_an_epoch = (time.perf_counter() - start) / fitting
        return self._epoch.scores(fitting)

    def _advance_within_an_epoch(
        self, share: float, seconds: float, threads: int
    ) -> list[tuple[Scores, Scores]]:
        if not self._calls:
            self._weights_before = [each.clone() for each in self._weights]
            self._last_scored = (0, 0.0, 0.0)
        times, part, done = self.routine.times, 0, self._calls
        while done >= times[part]:
            part, done = part + 1, done - times[part]
        most = min(times[part] - done, round(share * sum(times)) - self._calls)
        calls = max(1, _fitting(seconds, self._seconds_a_call[part], most))
        start = time.perf_counter()
        self.routine.repeat(part, calls, threads)
        self._seconds_a_call[part] = (time.perf_counter() - start) / calls
        self._calls += calls
        if self._calls < sum(times):
            return []
        self._calls, self._weights_before = 0, []
        self._seconds_an_epoch = sum(map(float.__mul__, self._seconds_a_call, times))
        return self._epoch.scores(1)

    def undo_unfinished_epoch(self) -> None:
        """The weights only, so training cannot go on."""
        for tensor, before in zip(self._weights, self._weights_before, strict=False):
            tensor.copy_(before)
        self._calls, self._weights_before = 0, []

    def validate(self, threads: int) -> Sliced[Scores]:
        """The weights as they are, with the very sums that the end of an epoch makes."""
        self._epoch.start_over()
        yield from self.routine.call_by_call(self._epoch.validating_parts, threads)
        return self._epoch.validation_scores()

    def outputs_for(self, rows: Tensor, threads: int) -> Sliced[Tensor]:
        outputs = rows.new_empty((len(rows), self._spec.data.problem.outputs), dtype=torch.float32)

        def infer(places: Tensor) -> None:
            outputs.index_copy_(0, places, self._step.outputs(rows.index_select(0, places)))

        places, sizes = torch.arange(len(rows)).to(rows), batch_sizes(len(rows), self._rows_at_once)
        parts = list(in_batches(infer, places, sizes, rows.new_zeros(1)))
        is_long = len(rows) * self._spec.parameters > _PRODUCTS_WORTH_RECORDING
        kind = type(self.routine) if is_long and rows.is_cpu else Routine
        yield from kind(parts).call_by_call(range(len(parts)), threads)
        return outputs

    def recent_scores(self) -> Scores | None:
        """How the batches went since this was last asked, in the midst of an epoch."""
        sizes, (first, loss_before, hits_before) = self._epoch.sizes, self._last_scored
        batches = sizes[first : max(0, self._calls - 1)]  # The first call shuffles.
        if not batches:
            return None
        loss, hits = self._epoch.training_totals()
        self._last_scored = (first + len(batches), loss, hits)
        return self._epoch.mean(loss - loss_before, len(batches), hits - hits_before, sum(batches))

    def state(self) -> State:
        if not self._calls:
            return self._step.state()
        within = [self._calls, self._weights_before, self._epoch.place()]
        return {**self._step.state(), "within_epoch": within}

    def restore(self, state: State) -> None:
        self._step.restore(state)
        if "within_epoch" in state:
            self._calls, self._weights_before, place = state["within_epoch"]
            for tensor, saved in zip(self._epoch.place(), place, strict=True):
                tensor.copy_(saved)


def _fitting(seconds: float, seconds_each: float, most: float) -> int:
    """0, where it is not yet known how long one takes."""
    if seconds_each == math.inf:
        return 0
    return int(most if seconds >= most * seconds_each else max(0, seconds) / seconds_each)


def _fast(epoch: Epoch, device: torch.device) -> Routine:
    if device.type == "cuda":
        return Graphs(epoch.parts(), epoch.written())
    from mlplab.engine.native.program import Program  # Here, so that a GPU needs no numba.

    return Program(epoch.parts())

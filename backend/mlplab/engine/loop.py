"""The training loop of one network or a stack, which can be left after any batch."""

from collections.abc import Callable, Generator

import torch
from torch import nn

from mlplab.data.dataset import Dataset
from mlplab.engine.capture import Captured
from mlplab.engine.checkpoint import State
from mlplab.engine.passes import Batches, Scores, Tally, batch_sizes
from mlplab.engine.randomness import OwnRandomness
from mlplab.engine.step import Step
from mlplab.spec.experiment import Spec

_ROWS_GLIMPSED = 2048


class Loop:
    def __init__(
        self,
        spec: Spec,
        data: Dataset,
        networks: list[nn.Sequential],
        randomness: list[OwnRandomness],
        rows_at_once: int,
    ) -> None:
        members = self.members = len(networks)
        self.seconds = 0.0
        self.settings = spec.train
        self.epoch = 0
        self.share_of_epoch = 0.0
        """How much of the next epoch is done."""
        self.is_between_epochs = True
        self.listeners: dict[int, Callable[[Scores, Scores], None]] = {}
        """For each member that is still training: takes its training and validation scores."""
        self.randomness = randomness[0]
        # A member of a stack shuffles as it would alone. Only its dropout is drawn otherwise.
        self._shufflers = [each.fork() if members > 1 else None for each in randomness]

        step = self._step = Step(spec, networks, data)
        self._train = data.train
        self._order = data.train.unsqueeze(1).repeat(1, members)
        sizes = batch_sizes(len(data.train), spec.train.batch_size, never_one=spec.has_batchnorm)
        self._learning = Batches(self._order, sizes, step.learn, step.learnt)
        self._train_tally = Tally(step, self._order, sizes)
        val = data.val.unsqueeze(1).repeat(1, members)
        sizes = batch_sizes(len(val), max(1, rows_at_once // members))
        self._validation = Batches(val, sizes, step.look, lambda: [step.outputs])
        self._val_tally = Tally(step, val, [len(val)])
        self.batches = self._epochs()
        """Yields after every batch, so that the caller decides when to pause."""

    @property
    def captures(self) -> list[Captured]:
        batches = [*self._learning.captures.values(), *self._validation.captures.values()]
        return [*batches, self._train_tally.capture, self._val_tally.capture]

    def leave(self, member: int) -> bool:
        """Tells whether it was still there."""
        was_there = self.listeners.pop(member, None) is not None
        if not self.listeners and not self.batches.gi_running:  # type: ignore[attr-defined]
            self.batches.close()  # It refers to the loop, which would keep all its memory alive.
        return was_there

    def recent_scores(self, member: int) -> Scores | None:
        """How the last few batches went, in the midst of an epoch."""
        done = round(self.share_of_epoch * len(self._order))
        rows = self._order[max(0, done - _ROWS_GLIMPSED) : done]
        return Tally(self._step, rows, [len(rows)]).read()[member] if done else None

    def state(self) -> State:
        assert self.is_between_epochs
        return {
            "epoch": self.epoch,
            "seconds": self.seconds,
            "step": self._step.state(),
            "randomness": self.randomness.states,
            "shufflers": [each.get_state() for each in self._shufflers if each],
        }

    def restore(self, state: State) -> None:
        self.epoch, self.seconds = state["epoch"], state["seconds"]
        self._step.restore(state["step"])
        # A run may go on on another kind of device, which has other generators.
        shared = min(len(self.randomness.states), len(state["randomness"]))
        self.randomness.states[:shared] = state["randomness"][:shared]
        for shuffler, saved in zip(filter(None, self._shufflers), state["shufflers"], strict=True):
            shuffler.set_state(saved)

    def _epochs(self) -> Generator[None, None, None]:
        rows = len(self._train)
        while True:
            self.is_between_epochs = False
            settings = self.settings  # Its rate may have been changed since the last epoch.
            if settings.schedule != "constant" or settings.lr_changes:
                self._step.rate.fill_(settings.rate_after(self.epoch))
            shuffles = torch.stack(
                [torch.randperm(rows, generator=each) for each in self._shufflers], 1
            )
            torch.take(self._train, shuffles.to(self._train.device), out=self._order)
            for done in self._learning:
                self.share_of_epoch = done / rows
                yield
            for _ in self._validation:
                yield

            train, val = self._train_tally.read(), self._val_tally.read()
            self.epoch += 1
            self.share_of_epoch, self.is_between_epochs = 0, True
            for member, listener in list(self.listeners.items()):
                listener(train[member], val[member])
            yield

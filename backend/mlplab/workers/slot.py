"""A run's trainer in a worker. One that is lost or unloaded is made anew from its checkpoint."""

from contextlib import suppress

from mlplab.schemas.run import Run
from mlplab.store.home import Home
from mlplab.workers import calls
from mlplab.workers.calls import Arguments, Reply, RunCall
from mlplab.workers.pool import Pool, Worker
from mlplab.workers.protocol import SLICE_SECONDS, Conclusion, SliceResult, WorkerEndedError
from mlplab.workers.sizing import keeps_snapshots, threads_for

# Of the run's own time, so that a busy class costs no model.
_SLICES_TO_CATCH_UP = round(60 / SLICE_SECONDS)


class WorkerSlot:
    def __init__(self, run: Run, pool: Pool, home: Home) -> None:
        # A sweep keeps every worker busy, and runs side by side do better than threads within one.
        self.threads = threads_for(run, pool.cores // pool.size if run.sweep else pool.cores)
        self.epochs_done = 0.0
        """In the worker. Behind the run's own count while lost work is being redone."""
        self._run = run
        self._pool = pool
        self._home = home
        self._worker: Worker | None = None

    @property
    def device(self) -> str | None:
        """`None` unless it is loaded."""
        return self._worker.device if self._worker and self._worker.is_alive else None

    async def load(self) -> Worker:
        if self._worker and self._worker.is_alive:
            return self._worker
        run, worker = self._run, await self._pool.least_busy(self._run.spec)
        worker.runs[run.id], checkpoint = run, self._home.checkpoint(run.id)
        try:
            done = await worker.ask(
                run, 1, calls.load, run.id, run.spec, checkpoint, run.epoch, keeps_snapshots(run)
            )
        except BaseException:
            del worker.runs[run.id]
            raise
        self._worker, self.epochs_done = worker, done
        return worker

    async def ask(
        self, call: RunCall[Arguments, Reply], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Reply:
        threads = self.threads if call in (calls.advance, calls.conclude) else 1
        worker = await self.load()
        return await worker.ask(self._run, threads, call, self._run.id, *args, **kwargs)

    async def advance(self, until_epoch: float | None, with_scores: bool = False) -> SliceResult:
        result = await self.ask(calls.advance, until_epoch, self.threads, with_scores)
        self.epochs_done = result.epochs_done
        return result

    async def catch_up(self) -> bool:
        """Redoes the epochs since the checkpoint, unless that takes too long."""
        await self.load()
        goal = self._run.epochs_done
        for _ in range(_SLICES_TO_CATCH_UP):
            if self.epochs_done >= goal or (await self.advance(goal)).is_over:
                return True
        return False

    async def conclude(self, with_snapshots: bool) -> Conclusion:
        if not self.device:
            raise WorkerEndedError  # Loading it anew would give a checkpoint's weights.
        files = self._home.model_files(self._run.id)
        return await self.ask(calls.conclude, files, self.threads, with_snapshots)

    async def unload(self, *, to_checkpoint: bool = False) -> None:
        if worker := self._worker:
            self._worker = None
            del worker.runs[self._run.id]
            with suppress(WorkerEndedError):
                await worker.ask(self._run, 1, calls.unload, self._run.id, to_checkpoint)

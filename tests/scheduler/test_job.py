"""Random commands and kills, against real jobs, trainers and files.

Only the pipe to the worker is a stand-in, so that a kill takes no seconds. `scripts/faults.py`
kills real processes.
"""

import asyncio
import json
import pickle
from contextlib import aclosing, closing, suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mlplab.errors import BusyError, DiskError, NotFoundError, WrongStateError
from mlplab.messages import Message
from mlplab.scheduler import job
from mlplab.scheduler.lab import open_lab
from mlplab.scheduler.states import TRANSITIONS
from mlplab.schemas.run import Run
from mlplab.settings import Settings
from mlplab.spec.experiment import Spec
from mlplab.store.home import Home
from mlplab.workers import calls, checkpoints, pool, trainers
from mlplab.workers.main import answer
from mlplab.workers.protocol import Ready
from tests.support.specs import layer, linear, small
from tests.support.training import trained

SPEC = Spec.model_validate(
    small(layers=[linear(6), layer("batchnorm"), layer("relu"), layer("dropout")], epochs=12)
)
ACTIONS = ["play", "epoch", "batch", "pause", "rate", "look", "unload", "kill", "full disk", "wait"]
COMMANDS = st.lists(
    st.tuples(
        st.sampled_from([*ACTIONS, *ACTIONS, "stop", "delete", "restart"]),
        st.integers(0, 2),
        st.integers(0, 40),
    ),
    min_size=5,
    max_size=30,
)
"""Each is an action, its run, and how often the others get to go on before the next."""


class ChildInThisProcess:
    pid = 0
    latest = None

    def __init__(self, *_):
        self.held, self.unfinished = trainers.Trainers(Path(), torch.device("cpu")), {}
        self.killed = asyncio.Event()
        ChildInThisProcess.latest = self

    async def receive(self):
        return Ready(gpus=0)

    async def ask(self, request):
        await asyncio.sleep(0)
        reply = answer(self.held, self.unfinished, pickle.loads(pickle.dumps(request)))
        await asyncio.sleep(0)
        if self.killed.is_set():
            raise EOFError
        return reply

    async def ended(self):
        await self.killed.wait()

    def kill(self):
        self.killed.set()


@pytest.fixture
def quick_workers(monkeypatch):
    monkeypatch.setattr(pool, "Child", ChildInThisProcess)
    # A slice is then one batch, so that most commands come within an epoch.
    monkeypatch.setattr(calls, "SLICE_SECONDS", 0)
    monkeypatch.setattr(checkpoints, "_LEAST_SECONDS_APART", 0.002)
    monkeypatch.setattr(checkpoints, "_TRAINING_PER_SECOND_OF_SAVING", 0)
    monkeypatch.setattr(job, "is_large", lambda _: True)
    monkeypatch.setattr(job, "_SECONDS_BETWEEN_LOOKS", 0.002)


async def command(lab, action, run_id):
    with suppress(WrongStateError, NotFoundError, BusyError):
        match action:
            case "play":
                await lab.play(run_id)
            case "epoch" | "batch":
                await lab.play(run_id, step=action)
            case "pause":
                await lab.job(run_id).pause()
            case "rate":
                await lab.job(run_id).change_rate(0.003)
            case "look":
                await lab.consult(run_id, calls.take_vitals)
            case "unload":
                await lab.job(run_id).unload()
            case "kill":
                ChildInThisProcess.latest.kill()
            case "full disk":
                await lab.job(run_id).interrupt(DiskError(Message.of("full")))
            case "stop":
                await lab.stop(run_id)
            case "delete":
                await lab.delete(run_id)


async def listen(lab, run_id):
    """Each status must follow from the last by the table, and each epoch must come once."""
    statuses, epochs = [], []
    with suppress(NotFoundError, asyncio.CancelledError):
        async with aclosing(lab.events.follow(lab.get(run_id), 0, thin=False)) as messages:
            async for message in messages:
                statuses += [message.run.status] if message.type == "status" else []
                epochs += [point["epoch"] for point in getattr(message, "points", ())]
    assert epochs == [*range(1, len(epochs) + 1)]
    for before, after in pairwise(statuses):
        assert after in {before, *TRANSITIONS[before].values()}


async def serve_until_a_restart(home, ids, commands):
    """Gives each run that is left with its curve, or `None` if the server was ended early."""
    async with open_lab(Settings(workers=1, device="cpu"), home) as lab:
        while len(ids) < 3:
            run = Run(spec=SPEC, parameters=SPEC.parameters)
            ids.append((await lab.submit(run, paused=False, pace=None)).id)
        tasks = [asyncio.create_task(listen(lab, run_id)) for run_id in ids]
        listeners = list(tasks)
        for action, number, turns in commands:
            if action == "restart":
                await asyncio.gather(*tasks[3:])
                for listener in listeners:
                    listener.cancel()
                await asyncio.wait(listeners)
                assert not any(each.cancelled() is False and each.exception() for each in listeners)
                return None
            tasks.append(asyncio.create_task(command(lab, action, ids[number])))
            for _ in range(turns * 5 if action == "wait" else turns):
                await asyncio.sleep(0)
        await asyncio.gather(*tasks[3:])
        await asyncio.gather(*(command(lab, "play", run_id) for run_id in ids))
        await asyncio.wait_for(asyncio.gather(*listeners), 60)
        for _ in range(100):  # The last run has yet to be unloaded.
            await asyncio.sleep(0)
        assert not lab.jobs and not ChildInThisProcess.latest.held.trainers
        return [
            (run, lab.events.points(run, range(1, run.epoch + 1))) for run in lab.store.some(ids)
        ]


@settings(max_examples=40)
@given(commands=COMMANDS)
def test_whatever_happens_to_a_run_it_gives_what_its_spec_gives(quick_workers, datasets, commands):
    with TemporaryDirectory() as folder:
        home, ids, to_come, ended = Home(Path(folder)), [], iter(commands), None
        while ended is None:
            ended = asyncio.run(serve_until_a_restart(home, ids, to_come))
        assert not list(Path(folder).glob("checkpoints/*"))
        assert {file.name[:12] for file in Path(folder).glob("[cw]*/*")} <= {r.id for r, _ in ended}
        home.close()
    for run, curve in ended:
        if run.status == "failed":
            assert run.error.coded.code == "worker-kept-ending"
        elif run.epoch:
            spec = json.loads(run.spec.model_dump_json())
            assert run.epoch == 12 or run.status == "stopped"
            _, expected, score = trained(
                spec | {"train": spec["train"] | {"epochs": run.epoch}}, datasets
            )
            assert (curve, run.test, run.weights_epoch) == (expected, score, run.epoch)


@pytest.mark.parametrize("mishap", ["unload", "kill"])
def test_a_step_by_a_batch_goes_on_from_the_last_one(quick_workers, tmp_path, mishap):
    async def places():
        async with open_lab(Settings(workers=1, device="cpu"), home) as lab:
            run = Run(spec=SPEC, parameters=SPEC.parameters)
            await lab.submit(run, paused=True, pace=None)
            seen = []
            for _ in range(10):
                await lab.play(run.id, step="batch")
                async with aclosing(lab.events.follow(run, 0, thin=False)) as messages:
                    async for message in messages:
                        if message.type == "status" and not message.run.is_active:
                            break
                assert run.error is None
                seen.append((run.batch.epoch, run.batch.number))
                await command(lab, mishap, run.id)
            return seen

    with closing(Home(tmp_path)) as home:
        assert asyncio.run(places()) == [*((1, number) for number in range(1, 9)), (2, 1), (2, 2)]

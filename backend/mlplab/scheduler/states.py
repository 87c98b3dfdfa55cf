"""The states of a run, and what each event makes of them. Any other event is refused."""

from typing import Literal, TypeAlias

from mlplab.errors import WrongStateError
from mlplab.messages import Message
from mlplab.schemas.run import Run, Status

Event: TypeAlias = Literal[
    "play", "pause", "begin", "interrupt", "stop", "finish", "diverge", "fail"
]
"""`begin`: a worker has taken it up. `interrupt`: the server ended, or the disk has no room."""

_FROM_ANY: dict[Event, Status] = {
    "interrupt": "interrupted",
    "stop": "stopped",
    "finish": "finished",
    "diverge": "diverged",
    "fail": "failed",
}
TRANSITIONS: dict[Status, dict[Event, Status]] = {
    "queued": {"play": "queued", "pause": "paused", "begin": "running", **_FROM_ANY},
    "running": {"play": "running", "pause": "paused", **_FROM_ANY},
    "paused": {"play": "queued", "pause": "paused", **_FROM_ANY},
    "interrupted": {"play": "queued", "pause": "interrupted", **_FROM_ANY},
    "finished": {},
    "stopped": {},
    "diverged": {},
    "failed": {},
}


def status_after(run: Run, event: Event) -> Status:
    if event not in TRANSITIONS[run.status]:
        raise WrongStateError(Message("run-has-ended", status=run.status))
    return TRANSITIONS[run.status][event]

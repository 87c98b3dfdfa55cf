"""Whether the server is ready to train."""

from fastapi import Request

from mlplab import __version__
from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.server.routing import TheLab, api_router
from mlplab.spec.base import Answer

router = api_router("health")


class WorkerState(Answer):
    pid: int
    device: str


class Readiness(Answer):
    ready: bool
    """True once all the workers are warm."""


class Health(Readiness, WithMessages):
    version: str
    workers: list[WorkerState]
    warning: Message | None
    """Why a GPU that PyTorch sees is not used."""


@router.get("/health")
async def health(request: Request, lab: TheLab) -> Health | Readiness:
    """Where a token is needed, a caller without it learns only `ready`."""
    if request.state.member is None:
        return Readiness(ready=lab.pool.is_ready)
    pool = lab.pool
    workers = [WorkerState(pid=worker.pid, device=worker.device) for worker in pool.workers]
    return Health(ready=pool.is_ready, version=__version__, workers=workers, warning=pool.warning)

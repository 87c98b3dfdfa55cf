"""A run's epochs and states, over a WebSocket."""

import asyncio
from contextlib import aclosing, suppress

from fastapi import WebSocket, WebSocketDisconnect

from mlplab.errors import NotFoundError, WrongStateError
from mlplab.scheduler.lab import Lab
from mlplab.server.ownership import require_own
from mlplab.server.routing import TheLab, api_router
from mlplab.server.runs import Count, Thin

router = api_router("runs")

NO_SUCH_RUN = 4404


@router.websocket("/runs/{run_id}/stream")
async def stream(
    socket: WebSocket, run_id: str, lab: TheLab, after: Count = 0, thin: Thin = False
) -> None:
    await socket.accept()
    # Only reading shows that the other side has left, so one task reads while the other sends.
    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(_send(socket, lab, run_id, after, thin))
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        sending.cancel()


async def _send(socket: WebSocket, lab: Lab, run_id: str, after: int, thin: bool) -> None:
    with suppress(WebSocketDisconnect):
        try:
            require_own(socket)
            async with aclosing(lab.events.follow(lab.get(run_id), after, thin)) as messages:
                async for message in messages:
                    await socket.send_text(message.model_dump_json())
                    await asyncio.sleep(0)  # A long backlog must not hold up other requests.
        except NotFoundError:
            await socket.close(NO_SUCH_RUN, "There is no such run.")
        except WrongStateError:
            await socket.close(NO_SUCH_RUN, "The run is damaged.")
        else:
            await socket.close()

"""The REST calls and the socket, as methods."""

import json
import time
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, Self, TypeAlias
from urllib.parse import quote

import httpx
from pydantic import ValidationError
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from mlplab.client import local
from mlplab.errors import STATUS_CODES, BadInputError, NotFoundError, PlainError
from mlplab.messages import Message
from mlplab.schemas import run as stored
from mlplab.schemas.backprop import Backprop
from mlplab.schemas.landscape import Landscape, Race
from mlplab.schemas.map import SweepMap
from mlplab.schemas.report import Report
from mlplab.schemas.results import ExportFormat, Point, Prediction
from mlplab.schemas.saliency import Saliency
from mlplab.schemas.space import Space
from mlplab.schemas.sweep import Band, CurveName, Sweep
from mlplab.settings import Settings
from mlplab.spec.plan import Measure
from mlplab.spec.problem import Label
from mlplab.spec.reading import Refusal
from mlplab.spec.shorthand import Document
from mlplab.spec.tables import Table

if TYPE_CHECKING:
    import polars as pl

_ERRORS = {status: error for error, status in STATUS_CODES.items()}


class Run(stored.Run):
    spec: Document  # type: ignore[assignment]  # Only the server knows the tables that it may name.


RunOrId: TypeAlias = Run | str
SweepOrId: TypeAlias = Sweep | str
FilePath: TypeAlias = str | Path


class Client:
    """With a link that a server printed, a client of that server.

    Without one, a client of the server on `home`, which is started for the while if need be, with
    `options` as for `mlplab serve`. Refusals are raised as the errors of `mlplab.errors`.
    """

    def __init__(
        self, link: str | None = None, *, home: FilePath | None = None, **options: object
    ) -> None:
        with ExitStack() as resources:
            if link is None:
                folder = Settings(home=Path(home)).home if home else Settings().home
                link = resources.enter_context(local.server_of(folder, options)).link
            self.link = link
            """Opens the page."""
            url = httpx.URL(link)
            origin = url.copy_with(path="/", query=None, fragment=None)
            self._http = httpx.Client(
                base_url=origin, timeout=httpx.Timeout(None, connect=10), trust_env=False
            )
            resources.enter_context(self._http)
            if token := url.params.get("token"):
                self._request("GET", "/", params={"token": token})  # Which sets the cookie.
            self._resources = resources.pop_all()

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def upload(self, file: FilePath, **reading: object) -> Table:
        """Its `id` is then a spec's `data.name`. `reading` may give a `sheet`, an `encoding`…"""
        return Table.model_validate(self._send("/api/datasets", file, reading).json())

    def suggest(self, data: Document) -> Document:
        return dict(self._call("POST", "/suggest", {"data": data}))

    def import_text(self, text: str, data: Document | None = None) -> tuple[Document, list[str]]:
        """The spec, and the notes on what was read and assumed."""
        answer = self._call("POST", "/import", {"text": text, "data": data})
        return answer["spec"], answer["notes"]

    def warnings(self, spec: Document) -> list[str]:
        """What would train, but is probably not what was meant."""
        return [each["message"] for each in self._warnings(spec)]

    def leaks(self, spec: Document) -> list[str]:
        """Those of the warnings that name a suspected leak among the inputs."""
        return [each["message"] for each in self._warnings(spec) if each["code"] == "leak"]

    def submit(self, spec: Document, *, paused: bool = False) -> Run:
        return Run.model_validate(self._call("POST", f"/runs?paused={paused}", spec))

    def get(self, run: RunOrId) -> Run:
        return Run.model_validate(self._call("GET", _path(run)))

    def stop(self, run: RunOrId) -> Run:
        return Run.model_validate(self._call("POST", f"{_path(run)}/stop"))

    def resume(self, run: RunOrId) -> Run:
        return Run.model_validate(self._call("POST", f"{_path(run)}/resume"))

    def step(self, run: RunOrId, by: stored.StepSize = "epoch") -> Run:
        """Waits for the pause. After a step by a batch, the run's `batch` says which it was."""
        self._call("POST", f"{_path(run)}/step?by={quote(by)}")
        for message in self.messages(run):
            if message["type"] == "status" and message["run"]["status"] == "paused":
                break
        return self.get(run)

    def set_threshold(self, run: RunOrId, threshold: float) -> Run:
        """For two classes: the probability from which the second label is predicted."""
        return Run.model_validate(self._call("PATCH", _path(run), {"threshold": threshold}))

    def report(self, run: RunOrId) -> Report:
        """An ended run's test score beside the baselines, with any suspected leak."""
        return Report.model_validate(self._call("GET", f"{_path(run)}/report"))

    def space(
        self, run: RunOrId, layer: str | int | None = None, epoch: int | None = None
    ) -> Space:
        """Validation rows as a layer sees them: `0`, `"2.1"`, `"input"` or `"output"`."""
        return Space.model_validate(self._view(run, "space", layer=layer, epoch=epoch))

    def landscape(
        self, run: RunOrId, x: str | None = None, y: str | None = None, side: int | None = None
    ) -> Landscape:
        """The loss over the plane of the run's path, or of two weights such as `0.weight[3,1]`."""
        return Landscape.model_validate(self._view(run, "landscape", x=x, y=y, side=side))

    def optimizer_paths(
        self, run: RunOrId, x: str | None = None, y: str | None = None, side: int | None = None
    ) -> Race:
        """A landscape with the paths of SGD, momentum and Adam from the run's first weights."""
        return Race.model_validate(self._view(run, "landscape/optimizers", x=x, y=y, side=side))

    def follow(self, run: RunOrId) -> Iterator[Point]:
        """Each epoch once, from the first, until the run ends or is interrupted."""
        for message in self.messages(run):
            yield from message.get("points", ())

    def messages(self, run: RunOrId) -> Iterator[Document]:
        """All that the run's socket says."""
        path = _path(self.get(run))
        url = str(self._http.base_url.join(f"/api{path}/stream")).replace("http", "ws", 1)
        cookies = {"Cookie": "; ".join(f"{k}={v}" for k, v in self._http.cookies.items())}
        try:
            # With no bound on the queue, pings are answered however slowly the caller reads.
            with connect(
                url, additional_headers=cookies, proxy=None, max_size=None, max_queue=None
            ) as socket:
                for message in map(json.loads, socket):
                    yield message
                    if message["type"] == "status" and message["run"]["status"] == "interrupted":
                        return
        except (OSError, WebSocketException):
            raise PlainError(
                Message.of(f"The connection was lost. The run is {self.get(run).status}.")
            ) from None

    def train(self, spec: Document) -> Run:
        """Waits for the run's end."""
        run = self.submit(spec)
        for _ in self.messages(run):
            pass
        return self.get(run)

    def metrics(self, run: RunOrId) -> "pl.DataFrame":
        import polars as pl

        schema = {key: pl.Int64 if key == "epoch" else pl.Float64 for key in Point.__annotations__}
        return pl.DataFrame(self._call("GET", f"{_path(run)}/metrics"), schema)

    def sweep(
        self,
        spec: Document,
        vary: Mapping[str, Sequence[Any]] | None = None,
        seeds: int = 5,
        *,
        by: Measure = "loss",
        name: str | None = None,
    ) -> Sweep:
        """Waits for the verdicts."""
        return self.wait_for_sweep(self.submit_sweep(spec, vary, seeds, by=by, name=name).id)

    def submit_sweep(
        self,
        spec: Document,
        vary: Mapping[str, Sequence[Any]] | None = None,
        seeds: int = 5,
        *,
        by: Measure = "loss",
        name: str | None = None,
    ) -> Sweep:
        plan = {"spec": spec, "vary": vary or {}, "seeds": seeds, "by": by, "name": name}
        return Sweep.model_validate(self._call("POST", "/sweeps", plan))

    def wait_for_sweep(self, sweep: SweepOrId) -> Sweep:
        while (answer := self._call("GET", _sweep_path(sweep)))["status"] == "running":
            time.sleep(0.1)
        return Sweep.model_validate(answer)

    def stop_sweep(self, sweep: SweepOrId) -> Sweep:
        return Sweep.model_validate(self._call("POST", f"{_sweep_path(sweep)}/stop"))

    def rename_sweep(self, sweep: SweepOrId, name: str | None) -> Sweep:
        return Sweep.model_validate(self._call("PATCH", _sweep_path(sweep), {"name": name}))

    def sweep_curves(self, sweep: SweepOrId, curve: CurveName = "val_loss") -> list[Band]:
        """For each group."""
        bands = self._call("GET", f"{_sweep_path(sweep)}/curves?curve={quote(curve)}")
        return [Band.model_validate(each) for each in bands]

    def sweep_map(self, sweep: SweepOrId) -> SweepMap:
        """Its axes, and a cell with the scores of each group."""
        return SweepMap.model_validate(self._call("GET", f"{_sweep_path(sweep)}/map"))

    def predict(
        self,
        run: RunOrId,
        rows: FilePath | Sequence[Mapping[str, Any]],
        *,
        explain: bool = False,
        **reading: object,
    ) -> Prediction:
        """`rows` is a file's path, or mappings from a column's name to its value.

        `explain` adds the `baseline` and `reasons`. `reading` is for a file, as for `upload`.
        """
        path = f"{_path(run)}/predict?explain={explain}"
        if isinstance(rows, str | Path):
            return Prediction.model_validate(self._send(f"/api{path}", rows, reading).json())
        if reading:
            raise BadInputError(Message.of(f"{', '.join(reading)}: only for a table's file."))
        return Prediction.model_validate(self._call("POST", path, {"rows": rows}))

    def predict_into(
        self,
        run: RunOrId,
        file: FilePath,
        *,
        intervals: bool = False,
        explain: bool = False,
        **reading: object,
    ) -> bytes:
        """The table as CSV, with the predictions added, and if asked their intervals or reasons."""
        query = f"format=csv&intervals={intervals}&explain={explain}"
        return self._send(f"/api{_path(run)}/predict?{query}", file, reading).content

    def backprop(
        self,
        run: RunOrId,
        row: Mapping[str, Any] | None = None,
        target: Label | None = None,
        epoch: int | None = None,
        *,
        split: Literal["train", "val"] | None = None,
        index: int | None = None,
        png: FilePath | None = None,
        unit: tuple[str, int] | None = None,
        gradients: bool = True,
        step: bool = True,
    ) -> Backprop:
        """One example forward and backward: a `row`, a `png`, or a `split` with an `index`.

        `unit` is a Linear's place and one of its units, whose sum is then written out.
        """
        question = _example(row, png, split, index) | {
            "target": target,
            "epoch": epoch,
            "unit": unit and dict(zip(("layer", "index"), unit, strict=True)),
            "gradients": gradients,
            "step": step,
        }
        return Backprop.model_validate(self._call("POST", f"{_path(run)}/backprop", question))

    def saliency(
        self,
        run: RunOrId,
        row: Mapping[str, Any] | None = None,
        *,
        split: Literal["train", "val"] | None = None,
        index: int | None = None,
        png: FilePath | None = None,
        epoch: int | None = None,
        nudge: float | None = None,
    ) -> Saliency:
        """Which pixels the answer for a picture depends on, and the nudges that change it."""
        question = _example(row, png, split, index) | {"epoch": epoch, "nudge": nudge}
        return Saliency.model_validate(self._call("POST", f"{_path(run)}/saliency", question))

    def weights(self, run: RunOrId, epoch: int | None = None) -> Document:
        """By the names of the tensors. They can be another spec's `weights`."""
        query = "" if epoch is None else f"?epoch={epoch}"
        return dict(self._call("GET", f"{_path(run)}/weights{query}")["weights"])

    def export(self, run: RunOrId, format: ExportFormat, *, rows: bool = False) -> bytes:
        """A zip, or for `csv` the metrics. `rows` puts an uploaded table's rows in PyTorch's."""
        path = f"/api{_path(run)}/export/{quote(format, safe='')}"
        return self._request("GET", path, params={"rows": rows}).content

    def _view(self, run: RunOrId, name: str, **query: object) -> Any:
        given = {key: value for key, value in query.items() if value is not None}
        return self._request("GET", f"/api{_path(run)}/{name}", params=given).json()

    def _warnings(self, spec: Document) -> list[Document]:
        return list(self._call("POST", "/inspect", spec)["warnings"])

    def _call(self, method: str, path: str, body: object = None) -> Any:
        # NaN passes, as a data frame's blanks do, and so do dates and NumPy's arrays.
        content = body and json.dumps(
            body, default=lambda x: x.tolist() if hasattr(x, "tolist") else str(x)
        )
        return self._request(method, f"/api{path}", content=content).json()

    def _send(self, path: str, file: FilePath, form: object = None) -> httpx.Response:
        with _opened(file) as content:
            return self._request("POST", path, files={"file": content}, data=form)

    def _request(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            response = self._http.request(method, path, **options)
        except httpx.TransportError as error:
            raise PlainError(
                Message.of(f"No mlplab answers at {self._http.base_url}: {error}")
            ) from None
        if response.is_error:
            raise _ERRORS.get(response.status_code, PlainError)(_reason(response))
        return response


@contextmanager
def _opened(file: FilePath) -> Iterator[BinaryIO]:
    try:
        with Path(file).expanduser().open("rb") as content:
            yield content
    except OSError as error:
        raise NotFoundError(Message.of(f"Cannot read {file}: {error.strerror}.")) from None


def _example(row: object, png: FilePath | None, split: str | None, index: int | None) -> Document:
    named = {"row": row, "split": split, "index": index}
    if png is not None:
        with _opened(png) as content:
            named["png"] = b64encode(content.read()).decode()
    return named


def _reason(response: httpx.Response) -> Message:
    try:
        return Refusal.model_validate_json(response.content).detail
    except ValidationError:  # A page, such as the one that asks for the token.
        return Message.of(response.text)


def _path(run: RunOrId) -> str:
    return f"/runs/{quote(run if isinstance(run, str) else run.id, safe='') or '-'}"


def _sweep_path(sweep: SweepOrId) -> str:
    return f"/sweeps/{quote(sweep if isinstance(sweep, str) else sweep.id, safe='') or '-'}"

"""The commands that run a server, and get one ready."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from mlplab.errors import PlainError
from mlplab.messages import Message

if TYPE_CHECKING:
    from mlplab.settings import Settings

HomeOption = Annotated[
    Path | None, Option(help="Where runs are kept.", show_default="your user data folder")
]
DataDirOption = Annotated[
    Path | None, Option(help="A torchvision root for the image sets.", show_default="HOME/data")
]
MirrorOption = Annotated[str | None, Option(help="A URL to download the image sets from.")]


def serve(
    port: Annotated[int | None, Option(help="0 picks a free one.", show_default="8000")] = None,
    host: Annotated[
        str | None, Option(help="Beyond loopback, a token is needed.", show_default="127.0.0.1")
    ] = None,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
    workers: Annotated[
        int | None, Option(help="Training processes.", show_default="by GPUs or cores")
    ] = None,
    device: Annotated[
        str | None, Option(help="auto, cpu, cuda or cuda:N.", show_default="auto")
    ] = None,
    no_browser: Annotated[
        bool | None, Option("--no-browser", help="Only print the link.", show_default=False)
    ] = None,
    token: Annotated[str | None, Option(help="Ask for this token, on loopback too.")] = None,
    allow_host: Annotated[
        list[str] | None, Option(help="Another name that the server goes by. May be repeated.")
    ] = None,
    mirror: MirrorOption = None,
    member_quota: Annotated[
        int | None, Option(help="MB of disk for each member of a class.", show_default="2048")
    ] = None,
    cluster: Annotated[
        str | None, Option(help="The address of a Dask scheduler to send sweeps to.")
    ] = None,
) -> None:
    """Start the playground. Each option is also an MLPLAB_* environment variable."""
    settings = read_settings(**locals())
    from mlplab.server import serving

    asyncio.run(serving.serve(settings))


def download(
    names: Annotated[
        list[str] | None, typer.Argument(help="mnist, fashion_mnist.", show_default="both")
    ] = None,
    mirror: MirrorOption = None,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Fetch MNIST and Fashion-MNIST ahead of a lesson."""
    asyncio.run(_download(names, read_settings(mirror=mirror, home=home, data_dir=data_dir)))


async def _download(names: list[str] | None, settings: "Settings") -> None:
    from rich.progress import Progress

    from mlplab.data.image_files import IMAGE_SETS, raw_folder
    from mlplab.spec.base import offer
    from mlplab.workers.downloads import Downloads

    for unknown in set(names or ()) - set(IMAGE_SETS):
        reason = f'There is no image set "{unknown}". {offer(unknown, IMAGE_SETS)}'
        raise PlainError(Message.of(reason))
    downloads = Downloads(settings.image_root, settings.mirror)
    for name in IMAGE_SETS:
        if name in (names or IMAGE_SETS):
            with Progress(transient=True) as bars:
                bar = bars.add_task(name, total=1)
                await downloads.ensure(name, lambda done: bars.update(bar, completed=done))  # noqa: B023
            print(f"{name} is in {raw_folder(name, settings.image_root)}")


def read_settings(**options: Any) -> "Settings":
    """The options that were given, over the environment, over the defaults."""
    from pydantic import ValidationError

    from mlplab.settings import Settings

    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        hint = f"--{name.replace('_', '-')} (MLPLAB_{name.upper()})"
        raise typer.BadParameter(f"{first['input']!r}. {first['msg']}.", param_hint=hint) from None

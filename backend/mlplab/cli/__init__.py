"""The `mlplab` command. Workers import it too as they start, so it imports little at the top."""

import sys
from io import TextIOWrapper
from typing import Annotated, cast

import typer

from mlplab import __version__
from mlplab.cli import examples, runs, serving, sweeps
from mlplab.errors import BadInputError, NotFoundError, PlainError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (
    serving.serve,
    serving.download,
    runs.train,
    sweeps.sweep,
    runs.predict,
    runs.threshold,
    runs.export,
    examples.backprop,
    examples.saliency,
):
    app.command()(command)


def main() -> None:
    # On Windows a file or a pipe gets the local code page, which cannot spell every name.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    is_command = arguments and (arguments[0] in ("--help", "--version") or arguments[0][:1] != "-")
    try:
        app(arguments if is_command else ["serve", *arguments], prog_name="mlplab")
    except PlainError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInputError | NotFoundError) else 1)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"mlplab {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A visual MLP playground on real PyTorch. With no command, it serves the playground."""

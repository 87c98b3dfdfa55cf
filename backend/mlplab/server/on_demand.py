"""The server that a client starts where none is running. Its settings come in the environment."""

import asyncio
import sys

if __name__ == "__main__":
    from mlplab.errors import PlainError
    from mlplab.server.serving import serve
    from mlplab.settings import Settings

    try:
        asyncio.run(serve(Settings(), on_demand=True))
    except PlainError as error:
        sys.exit(str(error))

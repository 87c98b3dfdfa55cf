"""Sets mlplab up in .venv and opens the playground. Arguments go to the `mlplab` command."""

import signal
import subprocess
import sys
from contextlib import suppress

from scripts.environment import install, program

if __name__ == "__main__":
    install()
    server = subprocess.Popen([program("mlplab"), *sys.argv[1:]])
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    while server.returncode is None:
        with suppress(KeyboardInterrupt):  # The server got it too, and is shutting down.
            server.wait()
    sys.exit(server.returncode)

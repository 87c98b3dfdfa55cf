import os
import subprocess
import sys

LOAD = """
from mlplab.engine.native.kernels.compiling import telling_of_compiling
with telling_of_compiling(lambda: print("compiling")):
    import mlplab.engine.native.kernels.copying
"""


def test_kernels_are_compiled_once_and_again_if_their_file_is_damaged(tmp_path):
    def load():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", LOAD], env=environment).split()

    assert (load(), load()) == ([b"compiling"], [])
    (file,) = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:100])
    assert (load(), load()) == ([b"compiling"], [])

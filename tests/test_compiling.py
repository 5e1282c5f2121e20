import os
import shutil
import subprocess
import sys

from pirnascope.code_hash import PACKAGE

PROGRAM = """
from pirnascope.compiling import compiled
from pirnascope.constants import FACTOR

@compiled
def scaled(number):
    return FACTOR * number

print(scaled(2), sum(scaled.stats.cache_hits.values()))
"""


def test_the_cache_is_used_follows_imported_constants_and_can_be_done_without(tmp_path):
    (package := tmp_path / "pirnascope").mkdir()
    for name in ("__init__.py", "code_hash.py", "compiling.py"):
        shutil.copy(PACKAGE / name, package)
    (tmp_path / "program.py").write_text(PROGRAM)

    def result_and_cache_hits(factor, **variables):
        (package / "constants.py").write_text(f"FACTOR = {factor}")
        environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"} | variables
        command = [sys.executable, "-B", tmp_path / "program.py"]
        return subprocess.check_output(command, env=environment, text=True).split()

    assert result_and_cache_hits(3) == ["6", "0"]
    assert result_and_cache_hits(3) == ["6", "1"]
    assert result_and_cache_hits(4) == ["8", "0"]

    # Permissions do not hold root back, but a file in a folder's place does.
    shutil.rmtree(blocked := tmp_path / "__pycache__")
    blocked.touch()
    assert result_and_cache_hits(5, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == ["10", "0"]


def test_no_function_is_cached_in_another_way():
    caching = [path.name for path in PACKAGE.rglob("*.py") if "cache=True" in path.read_text()]
    assert caching == ["compiling.py"]

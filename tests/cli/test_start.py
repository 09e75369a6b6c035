import subprocess
import sys

import pytest

_LOADED = """
import sys
from driftline.cli.main import main
try:
    main(sys.argv[1:])
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize("arguments", ["--help", "play --help", "route --help", "roll 2D", "calc distance 0,0 3,4"])
def test_help_and_small_commands_import_neither_the_server_nor_numpy(arguments):
    done = subprocess.run([sys.executable, "-c", _LOADED, *arguments.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "typer" in done.stderr.split()
    assert not {"numpy", "litestar", "uvicorn", "driftline.web.app"} & set(done.stderr.split())


@pytest.mark.parametrize("command", ["", "micro task", "roll"])
def test_help_shows_no_value_for_a_flag(cli, command):
    assert "<bool>" not in cli.text(f"{command} --help")

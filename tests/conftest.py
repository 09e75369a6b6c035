import json
import shlex
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from driftline.cli.main import main

settings.register_profile(
    "driftline",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("driftline")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class CommandLine:
    """Runs `driftline` in this process. A command is one string, split as a shell would."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, command):
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(command))
        return Ran(stopped.value.code or 0, *self._capsys.readouterr())

    def text(self, command):
        ran = self.run(command)
        assert ran.status == 0, ran.err
        return ran.out

    def json(self, command):
        return json.loads(self.text(f"{command} --json"))

    def refusal(self, command):
        ran = self.run(command)
        assert (ran.status, ran.out) == (2, "")
        return ran.err


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("DRIFTLINE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "160")
    return CommandLine(capsys)

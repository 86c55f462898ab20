import json

import click

from pos.cli.main import run
from pos.cli.parser import moko


def test_a_group_with_no_command_is_refused_in_one_line(tmp_path, capfd):
    groups = [name for name in moko.list_commands(None) if isinstance(moko.get_command(None, name), click.Group)]
    assert "backups" in groups
    for name in groups:
        assert run(["--home", str(tmp_path), name, "--json"]) == 2
        answer = json.loads(capfd.readouterr().out)
        assert answer == {"error": "usage", "message": f"Missing command. See `moko {name} --help`."}

"""commands FOLDER TEMPORARY

Runs the `pvpp` commands of FOLDER/commands.json in one process, and writes answers.json.
"""

import contextlib
import io
import json
import os
import sys
from pathlib import Path

from pvpp_addon.cli.main import leave, run


def answer(argv):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = run([*argv, "--json"])
    return {"status": status, "lines": [*map(json.loads, output.getvalue().splitlines())]}


if __name__ == "__main__":
    os.chdir(Path(sys.argv[1]).resolve())
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(Path(sys.argv[2]).resolve())))
    commands = json.loads(Path("commands.json").read_bytes())
    Path("answers.json").write_text(json.dumps({k: answer(argv) for k, argv in commands.items()}))
    leave(0)

"""CI runs this with the Python of a fresh install: each game starts, with its art and cards."""

import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

TABLEPOP = Path(sys.executable).with_name("tablepop")

for game in ("butt-hurt", "crappy-birthday", "new-butt"):
    with tempfile.TemporaryDirectory() as folder:
        flags = f"--no-browser --data-dir . --game {game} --mode full --players 1,2,3".split()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([TABLEPOP, "sim", *flags], cwd=folder, text=True, **pipes) as sim:
            try:
                address = re.search(r"http://\S+", sim.stdout.readline())[0]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                assert b"Tablepop" in direct.open(address, timeout=30).read()
            finally:
                sim.terminate()
            complaints = sim.stderr.read()
        assert (sim.returncode, complaints) == (0, ""), complaints
        record = subprocess.check_output([TABLEPOP, "export", "--data-dir", "."], cwd=folder)
        assert re.search(b'"do": "(draw|deal)"', record), record
        print(f"{game} runs from {TABLEPOP}")

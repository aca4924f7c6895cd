"""The script that answers phones' connectivity probes, through its stdin and stdout."""

import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "systemd/probes.sh"


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/generate_204", 204, ""),
        ("/gen_204?x=1", 204, ""),
        ("/hotspot-detect.html", 200, "<BODY>Success</BODY>"),
        ("/connecttest.txt", 200, "Microsoft Connect Test"),
        ("/%s*", 404, "Scan the code"),
    ],
)
def test_each_phone_hears_what_it_expects(path, status, words):
    request = f"GET {path} HTTP/1.1\r\nHost: probe\r\n\r\n".encode()
    said = subprocess.run(["bash", SCRIPT], input=request, capture_output=True, check=True).stdout
    head, _, body = said.decode().partition("\r\n\r\n")
    assert head.startswith(f"HTTP/1.1 {status} ") and f"Content-Length: {len(body)}\r" in head
    assert words in body and bool(words) == bool(body)

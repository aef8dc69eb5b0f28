"""Gives a peer a virtual environment of its own."""

import os
import subprocess
import sys
import venv
from pathlib import Path

PEERS = Path(__file__).parent.parent / ".peers"


def peer_python(home: Path, modules: str, *requirements: str) -> Path:
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    probe: list[str | Path] = [python, "-c", f"import {modules}"]
    if not python.exists() or subprocess.run(probe, capture_output=True).returncode:
        print(f"Installing {requirements[0]} into {home}; this takes a while.", file=sys.stderr)
        venv.create(home, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
    return python

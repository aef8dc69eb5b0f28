"""Makes docs/bodies.png from a page's own frames. Run it with `tests` on PYTHONPATH."""

import importlib
import io
import math
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import sync_playwright

import afford

PICTURE = Path(__file__).parent.parent / "docs" / "bodies.png"
WORLD = """
afford: 1
world: strips
kinds:
  shelf:
    is: [surface]
    physical:
      parts:
        board: {box: [0.5, 0.03, 0.2], position: [0, 1.7, 0], color: "#b9855a"}
        post: {box: [0.04, 1.7, 0.04], position: [0, 0, -0.08], color: "#56606b"}
items:
  ada: {kind: human, position: [0, 0, 0], knows: everything}
  cup: {kind: cup, position: [0, 0, 6], parameters: {color: "#d8452e"}}
  shelf: {kind: shelf, position: [0, 0, 9], turn: 180}
  bottle: {kind: bottle, on: shelf}
  far: {kind: bottle, position: [20, 0, 29]}
"""
SIZE, COLUMNS, SKY = (340, 600), 10, "#dfe6ea"


def strips(film: Any) -> list[bytes]:
    shots = []

    def shoot(bearing: float, distance: float, height: float) -> None:
        ((x, _, z),) = film.spots("ada", "hips")
        across, along = (distance * wave(math.radians(bearing)) for wave in (math.sin, math.cos))
        eye = [x + across, height + 0.05 * distance, z + 0.2 + along]
        shots.append(film.shot(eye, [x, height, z + 0.2 * (distance > 2)]))

    def play(call: str, frames: int = 0, after: int = 0, every: int = 0) -> None:
        doing = film.start("ada", *(int(w) if w.isdigit() else w for w in call.split()))
        film.run(after)
        for _ in range(frames):
            film.run(every)
            shoot(-85, 5.8, 1.0)
        while not doing.done:
            film.run(1)

    play("ada walk_to 0 5", 10, after=30, every=3)
    play("cup take", 10, after=10, every=5)
    play("cup drop")
    play("ada walk_to 0 8")
    play("bottle take", 7, after=14, every=3)
    play("ada walk_to 3 9")
    play("ada walk_to 3 12")
    for priority, sort in enumerate(("glance", "look", "stare"), 1):
        film.ask("ada", "gaze", "far", sort, dwell=9, priority=priority)
        film.run(30)
        shoot(0, 1.9, 1.52)
    return shots


def main() -> None:
    browsing, filming, serving = map(importlib.import_module, ("browsing", "filming", "serving"))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (path := Path(folder) / "strips.yaml").write_text(WORLD)
        served = serving.Served(afford.load(path), paused=True)
        browser = playwright.chromium.launch(
            executable_path=browsing.chromium(), args=browsing.FLAGS
        )
        film = filming.Film(served, lambda *link: browsing.Tab(browser, *link), SIZE)
        frames = [Image.open(io.BytesIO(shot)) for shot in strips(film)]
        served.close()
    width, height = frames[0].size
    sheet = Image.new("RGB", (COLUMNS * width, len(frames) // COLUMNS * height), SKY)
    for number, frame in enumerate(frames):
        sheet.paste(frame, (number % COLUMNS * width, number // COLUMNS * height), frame)
    sheet.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()

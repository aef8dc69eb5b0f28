"""Makes docs/kitchen.png, the picture in the README. It needs the test extra and Chromium."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

import afford

PICTURE = Path(__file__).parent.parent / "docs" / "kitchen.png"
FLAGS = ["--disable-background-networking", "--disable-quic", "--enable-unsafe-swiftshader"]
AFFORD = [sys.executable, "-m", "afford"]
# Where the coffee machine is on the page.
MACHINE = 570, 240


def main() -> None:
    """In lockstep, time passes only while the script's own body acts, so each run is alike."""
    command = [*AFFORD, "serve", "kitchen", "--port", "0", "--no-browser", "--lockstep"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            _, play, edit = (server.stdout.readline().split()[1] for _ in range(3))
            with sync_playwright() as playwright:
                path = shutil.which("chromium") or shutil.which("chromium-browser")
                browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
                page = browser.new_page(viewport={"width": 1440, "height": 810})
                stage(page, play, edit)
        finally:
            server.terminate()


def stage(page: Page, play: str, edit: str) -> None:
    page.goto(f"{edit}&name=You")
    people = page.get_by_label("Who is here")
    expect(people).to_contain_text("You")
    with afford.connect(play, name="my_agent.py") as visitor:
        mind = subprocess.Popen(
            [*AFFORD, "join", edit, "--mind", "planner", "--body", "ada"], stdout=subprocess.DEVNULL
        )
        expect(people).to_contain_text("ada")
        for call in (("wait", 7), ("walk_to", 4.3, 0.6), ("turn", -140), ("wait", 1.75)):
            visitor.act(visitor.name, *call)
        visitor.say("Any cups left?")

        page.get_by_role("button", name="Pause").click()
        page.mouse.click(*MACHINE)
        people.get_by_role("button", name="ada").click()
        expect(page.get_by_label("Inspector")).to_contain_text("machine.brew(mug)")
        expect(page.get_by_label("Menu")).to_contain_text("not plugged in")
        page.mouse.move(700, 740)
        page.wait_for_timeout(1000)
        page.screenshot(path=PICTURE)
        mind.terminate()


if __name__ == "__main__":
    main()

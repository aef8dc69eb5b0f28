import subprocess
import sys

import pytest
from playwright.sync_api import expect

from serving import eventually
from support import where

pytestmark = pytest.mark.unpainted

HALL = """
items:
  hall: {kind: room, parameters: {size: [6, 5]}}
  mug: {kind: glass, position: [0, 0, 0], physical: {scale: 3}}
  ada: {kind: human, position: [-0.7, 0, 0], turn: 90}
  bob: {kind: human, position: [0.7, 0, 0], turn: -90}
"""


def test_two_pages_and_a_remote_mind_share_the_kitchen(serve, visit):
    served = serve("kitchen", paused=True, speed=4)
    cook, onlooker = (visit(f"{served.links['play']}&name={name}") for name in ("Cook", "Onlooker"))
    goal = "(and (holding ada spare_mug) (at ada pantry))"
    join = ["join", served.links["edit"], "--mind", "planner", "--body", "ada"]
    editor = served.wire("edit", body="plant")
    editor.ask("set_goal", body="ada", goal="")
    mind = subprocess.Popen([sys.executable, "-m", "afford", *join], stdout=subprocess.DEVNULL)
    try:
        for tab in (cook, onlooker):
            expect(tab.people).to_contain_text("planner")
        eventually(lambda: editor.ask("inspect", item="ada")["agent"]["account"])
        editor.ask("set_goal", body="ada", goal=goal)
        editor.ask("set_clock", paused=False)
        eventually(lambda: served.holds(goal))
        me = next(seat for seat in served.hub.seats if seat.name == "Cook").control.actor.name

        def do(entry, call):
            cook.entry(entry).click()
            expect(cook.log).to_contain_text(call)

        cook.button("Nameplates").click()
        cook.click("machine")
        expect(cook.entry("switch on")).to_be_disabled()
        expect(cook.entry("switch on")).to_contain_text("The machine is not plugged in.")
        do("plug in", "machine.plug_in()")
        cook.pick("machine")
        do("switch on", "machine.switch_on()")
        cook.click("pantry", below_top=0, right=-20)
        eventually(lambda: served.holds(f"(at {me} pantry)"))
        cook.pick("mug")
        do("take", "mug.take()")
        cook.click("kitchen", below_top=-45, right=-20)
        eventually(lambda: served.holds(f"(at {me} kitchen)"))
        cook.pick("mug")
        do("put on machine", "mug.put_on(machine)")
        cook.pick("machine")
        do("brew mug", "machine.brew(mug)")

        expect(onlooker.log).to_contain_text("machine.brew(mug)")
        onlooker.pick("mug")
        expect(onlooker.inspector).to_contain_text("(filled mug coffee)")
        assert served.holds(f"(and (filled mug coffee) {goal})")
    finally:
        mind.terminate()
        mind.wait()


def test_of_two_pages_that_grab_one_cup_one_is_told_why_not(serve, visit):
    served = serve(HALL, paused=True)
    tabs = {name: visit(f"{served.links['play']}&body={name}") for name in ("ada", "bob")}
    for tab in tabs.values():
        tab.pick("mug")
        tab.entry("take").click()
        expect(tab.page.locator(".own")).to_contain_text("mug.take()walkgrasp")
    while served.inside(lambda: all(a.activity for a in served.hub.stage.actors.values())):
        served.ticks(1)
    assert not served.inside(lambda: any(a.activity for a in served.hub.stage.actors.values()))
    ((winner,),) = (row.values() for row in served.inside(served.world.query, "(holding ?x mug)"))
    (loser,) = tabs.keys() - {winner}
    expect(tabs[loser].log).to_contain_text(f"mug.take(): {winner} is holding the mug")
    expect(tabs[loser].page.get_by_role("alert")).to_contain_text(f"{winner} is holding the mug")


def test_keys_walk_and_the_camera_follows(serve, visit):
    served = serve(HALL)
    tab = visit(served.links["play"])
    start, hall = tab.top_of("ada"), served.inside(where, served.world, "ada")
    tab.page.keyboard.down("a")
    eventually(lambda: served.inside(where, served.world, "ada")[0] < hall[0] - 1.5)
    tab.page.keyboard.up("a")
    eventually(lambda: not served.hub.pilots.directions)
    eventually(lambda: tab.top_of("ada")[0] < start[0] - 80)
    expect(tab.log).not_to_contain_text("move")
    tab.button("Follow").click()
    eventually(lambda: tab.top_of("ada")[0] == pytest.approx(640, abs=3))


def test_a_menu_asks_for_numbers_and_text(serve, visit):
    served = serve(HALL, speed=4)
    tab, bob = visit(f"{served.links['play']}&body=ada"), served.body(body="bob")
    tab.pick("ada")
    tab.menu.get_by_label("degrees").fill("-90")
    tab.entry("turn").click()
    expect(tab.log).to_contain_text("turn(-90)")
    tab.pick("ada")
    tab.menu.get_by_label("text").fill("Wasd 12")
    tab.entry("say").click()
    assert eventually(lambda: bob.perceive().heard)[0].text == "Wasd 12"


def test_many_choices_become_one_row_in_their_declared_order(serve, visit):
    dial = "{args: {heat: [low, mid, high], time: [2, 10]}, effect: (set ?self ?heat ?time)}"
    served = serve(
        HALL.replace("physical:", f"access: {{top: {{functions: {{dial: {dial}}}}}}}, physical:")
    )
    tab = visit(served.links["play"])
    tab.pick("mug")
    expect(tab.menu.locator("option").first).to_have_text("low, 2")
    tab.menu.get_by_label("heat, time").select_option("mid, 10")
    tab.entry("dial").click()
    eventually(lambda: served.holds("(set mug mid 10)"))


def test_a_page_shows_a_reconnect_and_keeps_its_body(serve, visit):
    served = serve(HALL + "facts: [(holding ada mug)]")
    tab = visit(served.links["play"])
    expect(tab.people).to_contain_text("ada")
    tab.page.evaluate("""() => {
        window.banners = [];
        const banner = document.querySelector(".banner");
        const observer = new MutationObserver(() => banners.push(banner.textContent));
        observer.observe(banner, {childList: true});
    }""")
    served.cut("ada")
    eventually(lambda: len(tab.page.evaluate("banners")) == 2)
    assert tab.page.evaluate("banners") == [
        "Connection lost. Reconnecting, attempt 1…Retry now",
        "",
    ]
    tab.page.reload()
    tab.pick("mug")
    expect(tab.entry("drop")).to_be_enabled()
    assert [seat.control.actor.name for seat in served.hub.seats] == ["ada"]


def test_a_wrong_link_says_so(serve, visit):
    link = serve(HALL).links["play"]
    expect(visit(link + "0").page.get_by_role("status")).to_contain_text("The token is wrong")
    expect(visit(link.split("#")[0]).page.locator("body")).to_contain_text("with its token")


def test_users_text_stays_text(serve, visit):
    markup = "<img src=x onerror=alert(1)>"
    text = HALL.replace("physical:", f'about: "{markup}", values: {{tag: "{markup}"}}, physical:')
    served = serve(text)
    tab, bob = visit(f"{served.links['edit']}&body=ada"), served.wire(name=markup, body="bob")
    expect(tab.people).to_contain_text(markup)
    expect(tab.label("bob")).to_have_text(markup)
    bob.ask("say", text=f"{markup}!")
    expect(tab.log).to_contain_text(f"{markup}!")
    bob.ask("explain", account={"plan": [markup], markup: {"a": markup}, "learned": 3})
    tab.pick("bob")
    expect(tab.inspector.locator(".plan")).to_have_text(markup)
    tab.pick("mug")
    expect(tab.inspector).to_contain_text(f"(= (tag mug) {markup})")
    assert tab.page.locator("img").count() == 0

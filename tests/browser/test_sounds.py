"""The page's own WebAudio graph is watched: which oscillators start, and which stop."""

import pytest
from playwright.sync_api import expect

from serving import eventually

SOUNDS = """
kinds:
  horn:
    physical:
      parts: {bell: {sphere: 0.1}, motor: {sphere: 0.05}, pipe: {sphere: 0.05}}
      looks:
        hooting:
          when: (hooting ?self)
          parts: {bell: {sound: {pitch: [440, 550], wave: square, seconds: 0.2}}}
        humming: {when: (humming ?self), parts: {motor: {sound: {pitch: [60, 70], wave: triangle}}}}
        hissing: {when: (hissing ?self), parts: {pipe: {sound: {wave: noise}}}}
items:
  hall: {kind: room}
  horn: {kind: horn, facts: [(hooting ?self), (humming ?self)]}
"""
LISTEN = """{
    window.voices = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...times) {
        const voice = { wave: this.type, isPlaying: true };
        voices.push(voice);
        this.addEventListener("ended", () => { voice.isPlaying = false; });
        start.apply(this, times);
    };
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) {
            window.meter = connect.call(this, new AnalyserNode(this.context));
        }
        return connect.call(this, to);
    };
}"""
PEAK = """() => {
    const samples = new Float32Array(meter.fftSize);
    meter.getFloatTimeDomainData(samples);
    return Math.max(...samples);
}"""


def listening(served, visit):
    tab = visit(served.links["watch"], LISTEN)
    expect(tab.log).to_contain_text("joined")
    return tab


def started(tab):
    return [voice["wave"] for voice in tab.page.evaluate("voices")]


def playing(tab):
    return [voice["wave"] for voice in tab.page.evaluate("voices") if voice["isPlaying"]]


@pytest.mark.unpainted
def test_sounds_wait_for_a_key_and_start_and_stop_with_their_looks(serve, visit):
    served = serve(SOUNDS)
    tab = listening(served, visit)
    assert started(tab) == []
    tab.page.keyboard.press("x")
    eventually(lambda: tab.page.evaluate(PEAK) > 0.02)
    assert started(tab) == ["triangle"]

    served.apply("(and (not (hooting horn)) (not (humming horn)))")
    eventually(lambda: not playing(tab) and tab.page.evaluate(PEAK) < 0.001)
    served.apply("(hooting horn)")
    eventually(lambda: started(tab) == ["triangle", "square"] and not playing(tab))
    served.apply("(hissing horn)")
    eventually(lambda: tab.page.evaluate(PEAK) > 0.005)
    assert started(tab) == ["triangle", "square"]


@pytest.mark.unpainted
def test_voices_are_bounded_and_muting_is_remembered(serve, visit):
    served = serve(SOUNDS)
    for _ in range(20):
        served.inside(served.world.spawn, "horn", at="hall", facts=["(humming ?self)"])
    tab = listening(served, visit)
    tab.page.keyboard.press("x")
    assert len(playing(tab)) == 6
    tab.button("Mute").click()
    eventually(lambda: not playing(tab))
    tab.page.reload()
    expect(tab.button("Mute")).to_have_attribute("aria-pressed", "true")
    expect(tab.people).to_contain_text("watcher")
    tab.page.keyboard.press("x")
    assert started(tab) == []
    tab.button("Mute").click()
    eventually(lambda: len(playing(tab)) == 6)

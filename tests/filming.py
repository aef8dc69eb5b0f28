"""A page whose clock moves only with the server's ticks, so that each frame can be examined."""

import base64

from serving import eventually

_CLOCK = """{
    let [now, waiting, frames, woken] = [0, [], 0, () => {}];
    performance.now = () => now;
    window.smooth = true;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.WebSocket = class extends WebSocket {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => {
                if (typeof data !== "string" || JSON.parse(data).type === "update") frames++;
                setTimeout(woken);
            });
        }
    };
    window.view = () => document.querySelector("canvas").viewport;
    window.nextFrame = async ([tick, sent]) => {
        while (frames < sent) await new Promise((done) => { woken = done; });
        const { mirror, renderer } = view();
        window.render ??= renderer.render.bind(renderer);
        [mirror.tick, renderer.render] = [() => tick, () => {}];
        now += 1000 / 30;
        for (const callback of waiting.splice(0)) callback(now);
    };
}"""
_SPOTS = """([item, spots]) => {
    const { model, pieces, world, position } = view().figures.get(item);
    const rest = model.style([]).pieces;
    return spots.map(([part, at]) => {
        const n = model.scene.parts.findIndex(({ name }) => name === part);
        const point = position.clone().set(0, 0, 0);
        if (at) point.fromArray(at).applyMatrix4(rest[n].frame.clone().invert());
        return point.applyMatrix4(pieces[n].frame).applyMatrix4(world).toArray();
    });
}"""
_SHOT = """([eye, target]) => {
    const { rig, scene, canvas, lights, batches } = view();
    const camera = rig.camera.clone();
    camera.position.fromArray(eye);
    camera.lookAt(...target);
    lights.cover(rig.target.clone().fromArray(target), 12);
    batches.prepare();
    render(scene, camera);
    return canvas.toDataURL().split(",")[1];
}"""


class Film:
    def __init__(self, served, visit, size=(320, 240)):
        self.served, self._bodies = served, {}
        served.hub.pace.seconds_to_tick = lambda now: None
        served.hub.pace.paused = False
        self.tab = visit(served.links["edit"], _CLOCK)
        self.page = self.tab.page
        self.page.emulate_media(reduced_motion="no-preference")
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        eventually(lambda: self.page.evaluate("window.view?.()?.mirror.items.size"))
        self.run(1)

    def run(self, ticks):
        hub = self.served.hub
        (line,) = (seat.line for seat in hub.seats if seat.line and not seat.is_mind)
        for _ in range(ticks):
            start = hub.round
            self.served.ticks(1)
            eventually(lambda start=start: self.served.inside(lambda: line.round_served > start))
            self.page.evaluate("nextFrame", [round(30 * self.served.world.time), line.frames_sent])

    def ask(self, body, method, *args, **keys):
        """Calls a method of the body, on the server's thread."""
        if body not in self._bodies:
            self._bodies[body] = self.served.inside(self.served.world.join, body)
        return self.served.inside(getattr(self._bodies[body], method), *args, **keys)

    def start(self, body, *call):
        return self.ask(body, "start", *call)

    def spots(self, item, *spots):
        """Where each is drawn: a part's origin, or (part, where the point rests in the item)."""
        pairs = [(spot, None) if isinstance(spot, str) else spot for spot in spots]
        return self.page.evaluate(_SPOTS, [item, pairs])

    def shot(self, eye, target):
        return base64.b64decode(self.page.evaluate(_SHOT, [eye, target]))

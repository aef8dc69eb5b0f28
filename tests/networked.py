"""A World whose minds and joined bodies are all across the network, for tests to use as one."""

import contextlib
import threading
from types import SimpleNamespace

from afford import Body
from afford.net.client.connection import Disconnected
from afford.net.client.driver import drive
from afford.net.client.link import RemoteLink
from afford.net.protocol.requests import Hold
from afford.world import clock
from afford.world.actor import build_mind
from afford.world.calls import ticks_for

from serving import Served, eventually


class Networked:
    """The server is in lockstep and paused. Time passes by this class's ticks, or during `act`."""

    def __init__(self, world):
        self._world = world
        self._served = Served(world, lockstep=True, paused=True)
        self._hub, self._stage = self._served.hub, self._served.hub.stage
        self._minds, self._unstarted, self._links, self._failures = {}, [], [], []
        self._served.inside(self._take_minds_out)

    def close(self):
        for link in self._links:
            link.close()
        self._served.close()

    def __getattr__(self, name):
        def inside(*args, **keys):
            result = self._served.inside(getattr(self._world, name), *args, **keys)
            self._served.inside(self._take_minds_out)
            return result

        self._settle()
        is_method = callable(getattr(type(self._world), name))
        return inside if is_method else self._served.inside(getattr, self._world, name)

    def explain(self, body):
        self._settle()
        return self._minds[body].explain()

    def join(self, name):
        link = self._link(name)
        link.connection.ask(Hold(False))

        def act(*call):
            doing = Body(link).start(*call)
            while self._served.inside(lambda: self._stage.actors[name].activity):
                self.step()
            return eventually(lambda: doing.outcome)

        return SimpleNamespace(act=act)

    def step(self):
        self._start_minds()
        self._served.inside(self._hub.tick)

    def run(self, seconds=None):
        deadline = self._stage.tick + ticks_for(seconds or clock.LONGEST_RUN)
        self._start_minds()
        while self._served.inside(self._run_until_a_mind_must_decide, deadline):
            self._settle()
        return self.goals_met

    def _run_until_a_mind_must_decide(self, deadline):
        pace, stage = self._hub.pace, self._stage
        while not pace.is_held():
            is_met = clock.goals_met(stage) and not clock._is_mid_travel(stage)
            if is_met or stage.tick >= deadline or not pace.may_go_on():
                return False
            self._hub.tick()
        return True

    def _take_minds_out(self):
        for name, actor in self._stage.actors.items():
            if actor.mind_spec:
                self._minds[name] = build_mind(actor.mind_spec)
                actor.mind_spec = actor.mind = None
                self._unstarted.append(name)

    def _start_minds(self):
        while self._unstarted:
            name = self._unstarted.pop(0)
            if name in self._stage.actors:
                arguments = self._link(name), self._minds[name]
                threading.Thread(target=self._think, args=arguments, daemon=True).start()
        self._settle()

    def _link(self, name):
        self._links.append(RemoteLink(self._served.links["play"], None, name, None))
        return self._links[-1]

    def _think(self, link, mind):
        try:
            with contextlib.suppress(Disconnected):
                for _ in drive(link, mind):
                    pass
        except Exception as error:
            self._failures.append(error)

    def _settle(self):
        def is_held():
            self._hub.end_waits()
            return self._hub.pace.is_held()

        eventually(lambda: self._failures or not self._served.inside(is_held))
        if self._failures:
            raise self._failures[0]

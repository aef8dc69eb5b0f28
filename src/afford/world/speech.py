"""Who hears what is said."""

from __future__ import annotations

import math

from afford.body.calls import Speech
from afford.model.builtins import CONNECTED
from afford.model.whereabouts import place_of
from afford.world.legs import seconds_to_say
from afford.world.noticing import distract
from afford.world.perception import sensors_of
from afford.world.poses import world_pose
from afford.world.stage import Stage, ticks_for

MOST_UNREAD = 100
_SHORTEST_TALK, _LONGEST_TALK = 1.0, 10.0


def speak(stage: Stage, speaker: str, text: str) -> None:
    speech = Speech(speaker, text, stage.time)
    if speaker in stage.actors:
        seconds = min(_LONGEST_TALK, max(_SHORTEST_TALK, seconds_to_say(text)))
        stage.actors[speaker].talks_until = stage.tick + ticks_for(seconds)
    for name, actor in stage.actors.items():
        if name != speaker and _in_earshot(stage, speaker, name):
            actor.heard = (*actor.heard, speech)[-MOST_UNREAD:]
            actor.untold = (*actor.untold, speech)[-MOST_UNREAD:]
            actor.waits_since = None
            if stage.setting.walker:
                distract(actor.attention)
    stage.announce(speech)


def _in_earshot(stage: Stage, speaker: str, listener: str) -> bool:
    """Speech carries within a place and through its open doorways."""
    places = place_of(stage.net, speaker), place_of(stage.net, listener)
    if places[0] != places[1] and places not in stage.net[CONNECTED].rows:
        return False
    distance = math.dist(world_pose(stage, speaker).point, world_pose(stage, listener).point)
    return distance <= sensors_of(stage, listener).hearing

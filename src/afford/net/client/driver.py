"""Runs a mind against a server, as a world runs one in its own process."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from afford.body.calls import Call, Outcome
from afford.body.percept import Percept
from afford.errors import AffordError
from afford.net.client.connection import Disconnected
from afford.net.client.link import RemoteLink
from afford.net.protocol.requests import Explain, Wait


class Decision(NamedTuple):
    """`account` is what the mind says of itself after deciding."""

    percept: Percept
    call: Call | None
    account: Any


def drive(link: RemoteLink, mind: Any) -> Iterator[Decision]:
    """Gives each decision before it is carried out. It ends only by raising Disconnected."""
    nonsense: Outcome | None = None
    while True:
        percept = link.perceive()
        percept.last = nonsense or percept.last
        call = mind.decide(percept)
        if call is not None and not isinstance(call, Call):
            raise AffordError(
                f"the mind of {link.name} must decide on a Call or None, not {call!r}"
            )
        account = mind.explain() if hasattr(mind, "explain") else None
        if account is not None:
            # The inspector does without an account that is too large.
            with contextlib.suppress(AffordError):
                link.connection.ask(Explain(account))
        yield Decision(percept, call, account)
        if call is None:
            link.connection.ask(Wait("change"))
        else:
            nonsense = _carry_out(link, call)


def _carry_out(link: RemoteLink, call: Call) -> Outcome | None:
    """Gives the outcome of a call that made no sense, which the server does not keep."""
    nonsense = None
    try:
        doing = link.start(call)
    except Disconnected:
        raise
    except AffordError as error:
        nonsense = Outcome(call, False, [], error.message)
    else:
        link.connection.wait_for(lambda: doing.done)
        if not link.was_refused:
            return None
    # A refusal takes a tick, as in the world's process, or a stubborn mind would stop the clock.
    link.connection.ask(Wait("tick"))
    return nonsense

"""Groups of nodes that depend on each other."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def components(needs: Mapping[Node, Iterable[Node]]) -> list[list[Node]]:
    """Strongly connected components, each after those it needs. Edges that leave are ignored."""
    order: dict[Node, int] = {}
    low: dict[Node, int] = {}
    pending: list[Node] = []
    found: list[list[Node]] = []
    for root in needs:
        if root in order:
            continue
        path = [(root, iter(needs[root]), len(pending))]
        order[root] = low[root] = len(order)
        pending.append(root)
        while path:
            node, edges, start = path[-1]
            for other in edges:
                if other in needs and other not in order:
                    path.append((other, iter(needs[other]), len(pending)))
                    order[other] = low[other] = len(order)
                    pending.append(other)
                    break
                if other in low:
                    low[node] = min(low[node], order[other])
            else:
                path.pop()
                if low[node] == order[node]:
                    found.append(pending[start:])
                    for member in found[-1]:
                        del low[member]
                    del pending[start:]
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
    return found

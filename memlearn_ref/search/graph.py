"""Approximate search: walk from neighbor to neighbor, toward the query."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable

from .._support.checks import check_count, check_k
from .._support.inputs import shuffled
from .._support.types import Input, Metric
from ..metrics import euclidean
from ..neighbors import Neighbor, k_smallest
from .index import Index

LINKS = 8  # made by each new example
MOST_LINKS = 48  # or a pile of copies would all link to one, and every walk would read them all
BUILD_BEAM = 24


class NeighborGraph(Index):
    """Each example is linked to a few near ones. A walk along the links may miss a true neighbor.

    `beam` is how many of the best examples so far the walk keeps exploring from (at least k).
    A wider beam misses less and takes longer.

    >>> NeighborGraph([[x] for x in range(1000)]).nearest([41.75], k=1)
    [Neighbor(distance=0.25, row=42)]
    """

    def __init__(
        self, xs: Iterable[Input], metric: Metric = euclidean, *, beam: int = 10, seed: int = 0
    ) -> None:
        check_count("beam", beam)
        super().__init__(xs, metric)
        self.beam = beam
        self.links: list[list[int]] = [[] for _ in self.xs]
        # In a random order, the first examples are far apart, and their links become shortcuts.
        order = shuffled(len(self.xs), seed)
        self.entry = order[0]
        for previous, row in zip(order, order[1:]):
            near = [other for _, other in self.walk(self.xs[row], LINKS, BUILD_BEAM)]
            self.links[row] = near
            for other in [o for o in near if len(self.links[o]) < MOST_LINKS] or [previous]:
                self.links[other].append(row)
        self.calls = 0

    def nearest(self, query: Input, k: int) -> list[Neighbor]:
        check_k(k, len(self.xs))
        return self.walk(self.xs.as_query(query), k, max(k, self.beam))

    def walk(self, query: Input, k: int, beam: int) -> list[Neighbor]:
        """Follow the links of the nearest unexplored example, until it is not among the best."""
        best = [(-math.inf, -1)] * beam  # a heap of (−distance, −row): the worst is on top
        unexplored: list[tuple[float, int]] = []
        seen, rows = {self.entry}, [self.entry]
        while True:
            for distance, row in zip(self.measure([self.xs[row] for row in rows], query), rows):
                if distance < -best[0][0]:
                    heapq.heapreplace(best, (-distance, -row))
                    heapq.heappush(unexplored, (distance, row))
            if not unexplored or unexplored[0][0] > -best[0][0]:
                found = {-row: -distance for distance, row in best if distance > -math.inf}
                return k_smallest(list(found.values()), k, found)
            rows = [row for row in self.links[heapq.heappop(unexplored)[1]] if row not in seen]
            seen.update(rows)

"""Indexes: faster ways to find the neighbors that `nearest` finds (slide 25).

Each is built once from the examples, answers `.nearest(query, k)`, and counts in `.calls` the
distances that its queries have computed. Read `index` first, then any of the others.
"""

from .graph import NeighborGraph
from .index import Index
from .kd_tree import KDTree
from .scan import Scan
from .vp_tree import VPTree

__all__ = ["Index", "KDTree", "NeighborGraph", "Scan", "VPTree"]

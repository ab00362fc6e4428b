"""A map of spaces and roads, for packs."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from tableside_server.kit.packs import Count, PackPart, check_name


class Space(PackPart, frozen=True):
    name: str
    x: Count
    y: Count


class Map(PackPart, frozen=True, dict=True):
    spaces: Annotated[list[Space], Meta(min_length=1, max_length=300)]
    roads: list[str]
    """Each lists, with blanks between, the spaces that it passes in order."""

    def __post_init__(self) -> None:
        names = [space.name for space in self.spaces]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"`spaces` lists {twice[0]!r} twice")
        places: dict[tuple[int, int], str] = {}
        for space in self.spaces:
            if " " in space.name:
                raise ValueError(f"blanks part a road's spaces, so join {space.name!r} with _")
            if (other := places.setdefault((space.x, space.y), space.name)) != space.name:
                raise ValueError(f"`spaces` gives {other} and {space.name} the same x and y")
        for name in " ".join(self.roads).split():
            check_name("roads", name, names, "a space")
        joined = self._distances_from(names[0])
        if cut_off := [name for name in names if name not in joined]:
            raise ValueError(f"the `roads` do not join {cut_off[0]} to {names[0]}")

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        near: dict[str, set[str]] = {space.name: set() for space in self.spaces}
        for road in self.roads:
            for one, other in pairwise(road.split()):
                near[one].add(other)
                near[other].add(one)
        return {name: sorted(others) for name, others in near.items()}

    @cached_property
    def distances(self) -> dict[str, dict[str, int]]:
        """Count the steps from each space to each other. The nearest come first."""
        return {name: self._distances_from(name) for name in self.neighbours}

    def _distances_from(self, start: str) -> dict[str, int]:
        found, frontier = {start: 0}, [start]
        for space in frontier:
            for near in self.neighbours[space]:
                if near not in found:
                    found[near] = found[space] + 1
                    frontier.append(near)
        return found

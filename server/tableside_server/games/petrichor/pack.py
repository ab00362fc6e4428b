"""The shape of `pack.toml`."""

from typing import Annotated, Literal

from msgspec import Meta

from tableside_server.kit import Count, PackPart, check_name


class Crop(PackPart, frozen=True):
    tiles: Count
    needs: Annotated[int, Meta(ge=1)]
    points: Annotated[list[int], Meta(min_length=1)]
    token: bool = False
    ripens_in: Literal["sun", "rain"] | None = None
    sprout_points: list[int] = []

    def __post_init__(self) -> None:
        if self.ripens_in and not self.sprout_points:
            raise ValueError("a crop with `ripens_in` needs `sprout_points`, even if only [0]")

    def __hash__(self) -> int:
        return hash((self.needs, *self.points))


class Pack(PackPart, frozen=True):
    die: Annotated[list[Count], Meta(min_length=1)]
    voting_track: Annotated[list[int], Meta(min_length=1)]
    left_out_with_two: list[str]
    first_game: list[str]
    crops: dict[str, Crop]
    long_voting_track: list[int] = []
    """Without one, the long game uses `voting_track` too."""

    def __post_init__(self) -> None:
        for key in ("first_game", "left_out_with_two"):
            for crop in getattr(self, key):
                check_name(key, crop, self.crops, "a crop")
        if len(self.tiles) < 16:
            raise ValueError(f"`crops` has {len(self.tiles)} tiles, but five players need 16")
        for name, crop in self.crops.items():
            if (listed := self.first_game.count(name)) != crop.tiles:
                raise ValueError(f"`first_game` lists {listed} {name}, not its {crop.tiles} tiles")
        if sum(crop not in self.left_out_with_two for crop in self.tiles) < 7:
            raise ValueError("`left_out_with_two` must leave 7 tiles")

    @property
    def tiles(self) -> list[str]:
        return [name for name, crop in self.crops.items() for _ in range(crop.tiles)]

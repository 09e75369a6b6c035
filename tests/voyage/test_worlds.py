import pytest

from driftline.core.errors import MalformedError
from driftline.voyage.worlds import Starmap, World, parsecs


def world(hex, name="", sector=None):
    return World(hex=hex, name=name, uwp="B562732-B", sector=sector)


FULL = Starmap(world(f"{column:02}{row:02}") for column in range(1, 17) for row in range(1, 17))


@pytest.mark.parametrize(
    ("hex", "around"),
    [("0303", "0202 0203 0302 0304 0402 0403"), ("0403", "0303 0304 0402 0404 0503 0504")],
)
def test_even_columns_sit_half_a_hex_lower(hex, around):
    assert [other.hex for other, _ in FULL.neighbours(FULL.find(hex), 1)] == around.split()


@pytest.mark.parametrize("hex", ["0808", "0908"])
def test_each_ring_has_six_more_hexes(hex):
    found = FULL.neighbours(FULL.find(hex), 6)
    assert [distance for _, distance in found] == [ring for ring in range(1, 7) for _ in range(6 * ring)]
    assert all(parsecs(FULL.cell_of(other), FULL.cell_of(FULL.find(hex))) == far for other, far in found)


def test_the_same_hex_of_another_sector_is_no_neighbour():
    here = world("0101", sector="One")
    assert Starmap([here, world("0102", sector="Two")]).neighbours(here, 1) == []


def test_a_world_is_found_by_name_or_hex_and_never_guessed():
    starmap = Starmap([world("0101", "Amber Gate"), world("0202", "Twin"), world("0303", "Twin")])
    assert starmap.find("amber gate") == starmap.find("0101") == starmap.worlds[0]
    with pytest.raises(MalformedError, match="Twin at 0202, Twin at 0303"):
        starmap.find("twin")
    with pytest.raises(MalformedError, match="Did you mean 'Amber Gate'"):
        starmap.find("Ambergate")

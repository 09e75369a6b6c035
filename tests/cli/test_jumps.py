import pytest

# A short way south by a poor port in a red zone, a long one by gas giants, and a good port off to the side.
HOME = """Hex\tName\tUWP\tPBG\tZone
0301\tTop\tA400700-B\t100\t
0303\tKeep\tD400200-6\t100\tR
0202\tTwin\tX400000-0\t001\t
0204\tTwin\tX400000-0\t001\t
0305\tBottom\tE400200-6\t100\t
3205\tEdge\tE400200-6\t100\t
"""


@pytest.fixture
def jumps(tmp_path):
    (tmp_path / "home.tab").write_text(HOME)
    return f"jumps {tmp_path}/home.tab --from top --to 0305 --jump 2"


@pytest.mark.parametrize(
    ("options", "parsecs", "path"),
    [
        ("--fuel port", 4, "0301 0303 0305"),
        ("--avoid red", 5, "0301 0202 0204 0305"),
        ("--avoid amber,Keep", 5, "0301 0202 0204 0305"),
        ("--fuel Refined --tank 4", 4, "0301 0303 0305"),
        ("--to 301", 0, "0301"),
    ],
)
def test_the_best_route_has_the_fewest_jumps_and_then_parsecs(cli, jumps, options, parsecs, path):
    answer = cli.json(f"{jumps} {options}")
    assert (answer["jumps"], answer["parsecs"], answer["path"]) == (path.count(" "), parsecs, path.split())


def test_the_cheapest_and_safest_are_given_beside_the_best(cli, jumps):
    answer = cli.json(f"{jumps} --tons 200")
    assert (answer["days"], answer["cost"], answer["stops"][1]["fuel"]) == (14.5, 4_000, "unpurified")
    assert (answer["cheapest"]["cost"], answer["safest"]["jumps"]) == (0, 3)
    text = cli.text(jumps)
    assert "Best: 2 jumps, 4 parsecs, 14.5 days, Cr2,000, 1 red zone, 1 risky jump." in text
    assert "Skim the gas giant" in text
    assert "The best route is also the cheapest." in cli.text(f"{jumps} --avoid red")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--fuel refined", "fuel is the cause"),
        ("--tank 1", "fuel is the cause"),
        ("--jump 1", "range is the cause"),
        ("--to Twin", "--to: 'Twin' could be Twin at 0202, Twin at 0204"),
        ("--from Tpo", "--from: Unknown world 'Tpo'"),
        ("--avoid green", "--avoid: Unknown world"),
        ("--fuel free", "--fuel"),
        ("--jump 7", "--jump"),
        ("--tank 0", "--tank"),
    ],
)
def test_a_refusal_names_its_cause(cli, jumps, options, cause):
    assert cause in cli.refusal(f"{jumps} {options}")


def test_a_route_crosses_into_the_next_sector_once_both_are_placed(cli, jumps, tmp_path):
    (tmp_path / "east.sec").write_text("# East\n# 1,0\nTop 0205 A400700-B 100\n")
    (tmp_path / "home.xml").write_text("<Sector><Name>Home</Name><X>0</X><Y>0</Y></Sector>")
    across = f"{jumps} {tmp_path}/east.sec --from Edge --to east/0205"
    assert "another sector" in cli.refusal(across)
    assert cli.json(f"{across} {tmp_path}/home.xml")["path"] == ["3205", "0205"]
    assert "Ask for 'Home 0301' or 'East 0205'" in cli.refusal(f"{across} {tmp_path}/home.xml --to Top")

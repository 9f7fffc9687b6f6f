"""Messages suggest keywords, and following the suggestion works."""

import pytest

import cairnway
from cairnway import InputError, xy

RASTER = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n"


def refusal(call, *arguments, **options):
    with pytest.raises(InputError) as raised:
        call(*arguments, **options)
    assert "--" not in str(raised.value) and "cairnway info" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("table", "suggestion"),
    [
        ("from,to,km,minutes\na,b,1,2\n", "weight='km'"),
        ("from,to,km,minutes\na,b,1,2\n", "weight='none'"),
        ("from,to,Bob's km,minutes\na,b,1,2\n", 'weight="Bob\'s km"'),
        ("from,to,cost\na,b,1\nb,c,\n", "skip_missing=True"),
        ("0,1,2\n5,6,7\n", "header=True"),
        ('from,to,cost\na,b,"1,234"\n', "decimal='comma'"),
    ],
)
def test_a_suggested_option_reads_the_table(table, suggestion):
    assert suggestion in refusal(cairnway.parse, table, "roads.csv")
    assert cairnway.parse(table, "roads.csv", **eval(f"dict({suggestion})")).edge_count == 1


def test_terrain_is_suggested_as_a_dict(examples):
    keep = cairnway.load(examples / "formats/keep.tmx")
    assert "as in terrain={'Walls': 'wall'};" in refusal(keep.find_path, "Hero", "Chest")
    bits = cairnway.parse(RASTER + "0 1\n", "bits.asc", cells=True)
    assert "terrain={'0': 1, '1': 'wall'}" in refusal(bits.find_path, xy(0, 0), xy(1, 0))


def test_notes_and_options_without_a_value(examples):
    notes = dict(cairnway.load(examples / "formats/office.yaml").notes)
    assert notes["walls"].endswith("terrain={'unknown': 1} opens it")
    flights = cairnway.load(examples / "flights.csv")
    assert refusal(flights.find_path, xy(0, 0), "JFK").endswith("add `node_table`")


def test_a_name_that_looks_like_an_option_is_left_alone():
    with pytest.raises(InputError, match="unknown node 'a --weight none'"):
        cairnway.Graph.from_edges([("a", "b")]).index("a --weight none")


def test_none_is_refused_by_the_name_of_its_argument():
    grid = cairnway.Grid.from_rows([".."])
    for ask in (grid.find_path, grid.find_paths, grid.line, grid.to_mesh().find_path):
        with pytest.raises(TypeError, match=r"starts? must be .*, not None"):
            ask(None, xy(1, 0))
    with pytest.raises(TypeError, match="goals must be .*, not None"):
        grid.flow_field(None)
    with pytest.raises((TypeError, cairnway.InvalidNodeError), match="None"):
        cairnway.Graph.from_edges([(0, 1)]).find_path(None, 1)

import json
import xml.etree.ElementTree as ElementTree

import numpy as np
import pandas as pd
import pytest

import cairnway
from cairnway import Crowd, Graph, Grid, InputError, Mesh, OutputError, rc, xy

PNG = b"\x89PNG"


def test_load_opens_each_kind_and_names_what_is_wrong(examples, tmp_path):
    kinds = {
        "ruins.map": Grid,
        "formats/town.gr": Graph,
        "gallery.wkt": Mesh,
        "mezzanine.obj": Mesh,
    }
    for name, kind in kinds.items():
        loaded = cairnway.load(examples / name)
        loaded.save(tmp_path / "saved.cairn")
        assert type(loaded) is kind and repr(cairnway.load(tmp_path / "saved.cairn")) == repr(
            loaded
        )
    with pytest.raises(FileNotFoundError):
        cairnway.load(tmp_path / "absent.map")
    with pytest.raises(TypeError, match="did you mean 'weight'"):
        cairnway.load(examples / "flights.csv", wieght="minutes")
    with pytest.raises(InputError, match="'undirected' does not apply"):
        cairnway.load(examples / "ruins.map", undirected=True)
    with pytest.raises(InputError, match="roads.csv:3"):
        cairnway.parse("from,to,cost\na,b,1\nb,c,far\n", "roads.csv")
    assert cairnway.load(examples / "flights.csv", weight=4).cost("JFK", "LAX") == 375


def test_a_level_has_named_places(examples):
    keep = cairnway.load(examples / "formats/keep.tmx")
    name, places = next(iter(keep.places.items()))
    assert keep.locate(name).rc.tolist() == [list(place.index) for place in places]
    with pytest.raises(InputError, match="unknown place"):
        keep.locate("nowhere")


def test_a_raster_has_coordinates_and_cells(examples, tmp_path):
    marsh = cairnway.load(examples / "formats/marsh.asc")
    path = marsh.find_path(xy(500015, 4100015), xy(500135, 4100015))
    assert (path[0].x, path[0].y, path[0].col) == (500015, 4100015, 0)
    assert marsh.find_path(rc(path.rc[0]), path[-1]).cost == path.cost
    cells = cairnway.load(examples / "formats/marsh.asc", cells=True)
    assert 30 * cells.find_path(rc(path.rc[0]), rc(path.rc[-1])).cost == pytest.approx(path.cost)
    path.save(tmp_path / "route.geojson")
    (feature,) = json.loads((tmp_path / "route.geojson").read_text())["features"]
    assert feature["geometry"]["coordinates"] == path.xy.tolist()
    assert feature["properties"]["cost"] == path.cost
    field = marsh.distances(path[0])
    assert field.costs[path[-1].index] == pytest.approx(path.cost)
    field.save(tmp_path / "costs.asc")
    assert np.loadtxt(tmp_path / "costs.asc", skiprows=6)[path[-1].index] == field.cost(path[-1])


def test_routes_on_a_network_are_geojson(examples):
    flights = cairnway.load(examples / "flights.csv", node_table=examples / "airports.csv")
    routes = flights.k_shortest("JFK", "SYD", 5)
    features = routes.__geo_interface__["features"]
    assert [feature["properties"]["nodes"] for feature in features] == [r.nodes for r in routes]
    assert features[0]["geometry"]["coordinates"][0] == [-73.8, 40.6]
    with pytest.raises(InputError, match="needs coordinates"):
        Graph.from_edges([(0, 1)]).find_path(0, 1).to_geojson()


def test_everything_draws_itself(examples, tmp_path):
    grid = cairnway.load(examples / "valley.txt")
    graph = Graph.from_edges([("<a>", "b", 1), ("b", "c", 1), ("c", "d", 1), ("d", "c", -2)])
    mesh = grid.to_mesh()
    ends = xy(3, 36), xy(75, 4)
    drawn = [
        *(grid, graph, mesh, cairnway.load(examples / "formats/keep.tmx")),
        *(grid.find_path(*ends, **options) for options in ({"trace": True}, {"smooth": "curve"})),
        grid.find_path(*ends, method="astar", budget=1),
        grid.flow_field(ends[1]),
        grid.flow_field(xy(0, 0), terrain={"other": "wall"}),
        *(graph.find_path("<a>", goal) for goal in "bd"),
        graph.find_path("b", "<a>"),
        graph.k_shortest("<a>", "b"),
        graph.distances("<a>"),
        mesh.find_path(*ends),
    ]
    for item in drawn:
        assert item._repr_png_().startswith(PNG), item
        assert ElementTree.fromstring(item.to_svg()).tag.endswith("svg")
    assert Graph.from_arrays(range(1000), range(1, 1001))._repr_png_() is None
    crowd = Crowd(grid)
    crowd.add(*ends)
    crowd.film(tmp_path / "crowd.svg", 0.1, 3)
    assert "animate" in (tmp_path / "crowd.svg").read_text()


def test_matrices_are_written(tmp_path):
    graph = Graph.from_edges([("=a", "b", 2)])
    graph.write_matrix(tmp_path / "graph.csv")
    assert pd.read_csv(tmp_path / "graph.csv")["start"][0] == "'=a"
    graph.write_matrix(tmp_path / "graph.npy")
    assert np.load(tmp_path / "graph.npy").tolist() == [[0, 2], [np.inf, 0]]
    Grid.from_rows(["..#."]).write_matrix(tmp_path / "grid.csv", xy(0, 0), xy([1, 3], 0))
    assert (tmp_path / "grid.csv").read_text() == 'start,"1,0","3,0"\n"0,0",1.0,\n'


def test_a_file_that_cannot_be_written(tmp_path):
    graph = Graph.from_edges([(0, 1)])
    with pytest.raises(InputError, match=r"\.cairn, \.png, \.svg"):
        graph.save(tmp_path / "graph.doc")
    with pytest.raises(OutputError, match="absent"):
        graph.save(tmp_path / "absent/graph.cairn")
    with pytest.raises(OSError, match="absent"):
        graph.write_matrix(tmp_path / "absent/matrix.csv")


def test_a_place_from_one_raster_is_the_same_spot_on_another():
    def raster(side, cell_size):
        header = f"ncols {side}\nnrows {side}\nxllcorner 900\nyllcorner 900\ncellsize {cell_size}\n"
        return cairnway.parse(header + ("1 " * side + "\n") * side, "cover.asc")

    coarse, fine = raster(4, 30), raster(12, 10)
    route = coarse.find_path(xy(915, 915), xy(1005, 1005))
    again = fine.find_path(route[0], route[-1])
    assert (again[0], again[-1], again[0].index) == (xy(915, 915), xy(1005, 1005), (10, 1))
    assert fine.locate(route).xy.tolist() == route.xy.tolist()
    assert fine.line(route[0], route[-1]).cost == pytest.approx(route.cost)
    assert fine.locate(rc(3, 0)).rc.tolist() == [[3, 0]]


def test_a_table_has_the_same_weights_from_a_file_and_from_pandas():
    frame = pd.DataFrame({"from": ["a"], "to": ["b"], "lanes": [2], "time": [7]})
    for make in (Graph.from_pandas, lambda rows: cairnway.parse(rows.to_csv(), "roads.csv")):
        assert make(frame).cost("a", "b") == 7
        with pytest.raises(InputError, match="'time', 'cost'"):
            make(frame.assign(cost=3))

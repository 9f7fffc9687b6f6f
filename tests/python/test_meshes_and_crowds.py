import math
import pickle

import numpy as np
import pytest

import cairnway
from cairnway import Crowd, Graph, Grid, InputError, Link, Mesh, Shape, rc, xy

ROOM = [(0, 0), (10, 0), (10, 10), (0, 10)]
PILLAR = [(4, 4), (6, 4), (6, 6), (4, 6)]
ROUND_THE_PILLAR = 2 + 2 * math.sqrt(10)


@pytest.fixture
def room():
    return Mesh.from_shapes([Shape(ROOM, holes=[np.array(PILLAR, np.int8)])])


def test_paths_on_a_mesh(room):
    path = room.find_path((1, 5), xy(9, 5))
    assert path.cost == pytest.approx(ROUND_THE_PILLAR) and np.asarray(path).shape == (4, 2)
    assert room.find_path((1, 5), (9, 5), radius=0.5).cost > path.cost
    assert room.find_path((1, 5), (5, 5)).status == "goal-blocked"
    assert room.find_path_to_nearest((1, 5), [(9, 5), (1, 8)]).cost == 3
    ends = np.array([(1, 5), (9, 5)])
    assert room.matrix(ends)[0, 1] == room.find_paths(ends, ends[::-1])[1].cost == path.cost
    assert (room.area, room.bounds) == (96, ((0, 0), (10, 10)))
    for wrong in (rc(1, 5), (1, 5, 0)):
        with pytest.raises(TypeError, match=r"a point \(x, y\)"):
            room.find_path(wrong, (9, 5))


def test_questions_about_points(room):
    line = room.line((1, 5), (9, 5))
    assert (bool(line), line.hit, line.normal) == (False, (4, 5), (-1, 0))
    assert room.nearest((4.5, 5)).point == pytest.approx((4, 5))
    assert room.slide((3, 5), (4.5, 5.5)).point == pytest.approx((4, 5.5))
    assert math.dist(room.random_point((1, 1), 7, range=2).point, (1, 1)) <= 2


def test_terrain_obstacles_links_and_an_index():
    mesh = Mesh.from_shapes(
        [ROOM, Shape([(4, 0), (6, 0), (6, 10), (4, 10)], terrain="mud", cost=3)]
    )
    ends = (1, 5), (9, 5)
    assert mesh.find_path(*ends).cost == pytest.approx(12)
    assert not mesh.find_path(*ends, terrain={"mud": "wall"})
    mesh = Mesh.from_geometry({"type": "Polygon", "coordinates": [ROOM]}, coordinates="planar")
    pillar = mesh.add_obstacle(PILLAR)
    mesh.prepare()
    path = pickle.loads(pickle.dumps(mesh)).find_path(*ends)
    assert (path.method, path.cost) == ("indexed", pytest.approx(ROUND_THE_PILLAR))
    mesh.edit(remove_obstacles=[pillar], links=[Link((2, 5), (8, 5), cost=1, kind="jump")])
    path = mesh.find_path(*ends)
    assert (path.cost, path.links, mesh.obstacles) == (pytest.approx(3), [(1, 0)], [])


def test_baking():
    floor = [(0, 1, 0), (0, 1, 10), (10, 1, 10), (10, 1, 0)]
    level = Mesh.bake(floor, [(0, 1, 2), (0, 2, 3)], agent_radius=0.5)
    assert level.find_path((2, 1, 2), (8, 1, 2)).cost == pytest.approx(6, abs=0.05)
    assert level.height((5, 9, 5)).point[1] == pytest.approx(1, abs=0.2)
    with pytest.raises(InputError, match="uses point 4"):
        Mesh.bake(floor, [(0, 1, 4)])
    assert Grid.from_rows(["....."]).to_mesh().find_path((0, 0), (4, 0)).cost == 4


def test_a_crowd_arrives_and_a_pickled_one_goes_on_the_same():
    crowd = Crowd(Grid.from_costs(np.ones((12, 20))))
    rows = np.arange(2, 10)
    ids = crowd.add_many(rc(rows, 1), rc(rows[::-1], 18), speed=2)
    crowd.step(0.1, 20)
    twin = pickle.loads(pickle.dumps(crowd))
    tracks = crowd.tracks(0.1, 400, until_arrived=True)
    assert twin.step(0.1, 400, until_arrived=True, threads=1) == len(tracks) - 1 < 400
    agents = crowd.agents()
    assert (agents.ids == ids).all() and set(agents.states) == {"arrived"}
    assert (agents.positions.xy == tracks[-1]).all() and (
        twin.agents().positions.xy == tracks[-1]
    ).all()
    np.testing.assert_allclose(agents.positions.rc[:, 1], 18, atol=1)


def test_orders(room):
    crowd = Crowd(room)
    with pytest.raises(InputError, match="start 1"):
        crowd.add_many([(1, 1), (5, 5)])
    assert crowd.summary().agents == 0
    walker, runner = crowd.add((1, 1)), crowd.add((1, 8), (9, 8))
    ball = crowd.add_obstacle((5, 3), 0.2, (0, -0.1))
    crowd.follow(walker, [(3, 1)])
    crowd.set_speed([runner], 3)
    crowd.step(0.1, 60)
    np.testing.assert_allclose(crowd.agents().positions, [(3, 1), (9, 8), (5, 2.4)], atol=0.2)
    crowd.remove([runner, ball])
    crowd.place(walker, (8, 2))
    crowd.set_velocity(walker, (0, 1))
    crowd.step(0.1, 10)
    np.testing.assert_allclose(crowd.agents().velocities, [(0, 1)], atol=0.01)
    with pytest.raises(InputError):
        crowd.stop(runner)
    with pytest.raises(TypeError):
        Crowd(Graph.from_edges([(0, 1)]))


def test_a_crowd_on_a_raster_is_in_its_units(examples):
    crowd = Crowd(cairnway.load(examples / "formats/marsh.asc"))
    agent = crowd.add(xy(500015, 4100015), radius=9, speed=10)
    crowd.set_velocity(agent, xy(0, 5))
    crowd.step(0.1, 10)
    agents = crowd.agents()
    np.testing.assert_allclose([*agents.velocities[0], agents.radii[0]], [0, 5, 9], atol=0.01)
    assert agents.positions.y[0] == pytest.approx(4100020, abs=1)

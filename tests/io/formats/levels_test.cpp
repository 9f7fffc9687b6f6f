#include <gtest/gtest.h>

#include "cairnway/engine/grid_map.hpp"
#include "reading.hpp"

namespace cairnway::testing {
namespace {

Result<MapFile> tmx(std::string_view attributes, std::string_view body) {
  return parse("m.tmx", "<map " + std::string(attributes) + ">" + std::string(body) + "</map>");
}

Result<MapFile> square_tmx(int width, int height, std::string_view body) {
  return tmx("orientation='orthogonal' tilewidth='16' tileheight='16' width='" +
                 std::to_string(width) + "' height='" + std::to_string(height) + "'",
             body);
}

std::string layer_of(std::string_view data) {
  return cells_of(square_tmx(3, 2,
                             "<layer name='L' width='3' height='2'><data " + std::string(data) +
                                 "</data></layer>"),
                  "1=wall,2=2");
}

TEST(Tiled, DecodesEveryEncodingWithoutFlipBits) {
  for (const std::string_view data : {
           "encoding='csv'>\n1,0,2147483650,\r\n268435457,2,0\n",
           "><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='1'/><tile gid='2'/><tile/>",
           "encoding='base64'>\n AQAAAAAAAAACAACAAQAAEAIAAAAAAAAA\n",
           "encoding='base64' compression='zlib'>eJxjZIAAJgaGBkYGBgEmKB8AB3wAlw==",
           "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAmBoYGRgYGASYoHwAQpm5wGAAAAA==",
           ("encoding='base64' "
            "compression='zstd'>KLUv/QRYwQAAAQAAAAAAAAACAACAAQAAEAIAAAAAAAAAp1nmwQ=="),
       }) {
    EXPECT_EQ(layer_of(data), "#.2/#2.") << data;
  }
  for (const std::string_view data :
       {R"("data":[1,0,2147483650,268435457,2,0])",
        R"("encoding":"base64","compression":"zlib","data":"eJxjZIAAJgaGBkYGBgEmKB8AB3wAlw==")"}) {
    const std::string map =
        R"({"orientation":"isometric","tilewidth":8,"width":3,"height":2,"tilesets":[{"firstgid":1,"source":"keep.tsx"}],)"
        R"("layers":[{"type":"tilelayer","name":"L","width":3,"height":2,)" +
        std::string(data) + "}]}";
    EXPECT_EQ(cells_of(parse("m.json", map), "Grass=wall,Water=2"), "#.2/#2.");
  }
}

TEST(Tiled, RefusesWhatDoesNotFit) {
  EXPECT_HOLDS(layer_of("encoding='csv'>1,2"), "layer 'L': its size needs 6 tiles, but it has 2");
  EXPECT_HOLDS(layer_of("encoding='csv'>1,x"), "'x' is not a tile's number");
  EXPECT_HOLDS(
      layer_of("encoding='base64' compression='zlib'>eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"),
      "holds more tiles than the layer's size");
  EXPECT_HOLDS(layer_of("encoding='base64' compression='zstd'>KLUv/QRYTQAAEAAAAQCb9wEWGPorsw=="),
               "holds more tiles than the layer's size");
  EXPECT_HOLDS(layer_of("encoding='base64' compression='zlib'>eJxjZIAAJg"), "damaged or cut short");
  EXPECT_HOLDS(cells_of(square_tmx(10000, 10000, "")), "too large");
  EXPECT_HOLDS(cells_of(square_tmx(1, 1, "<tileset source='gone.tsx'/>")),
               "gone.tsx, which is not there");
}

TEST(Tiled, NamesTilesInEveryWay) {
  const auto keep = example("keep.tmx");
  constexpr std::string_view walls = "...#..../...#..../......../...#..../...#....";
  for (const std::string_view terrain :
       {"3=wall", "Walls/3=wall", "Walls=wall,door=1", "layer:Walls=wall,door:true=1",
        "Walls=wall,door=true=1", "3=wall,6=wall"}) {
    EXPECT_EQ(cells_of(keep, terrain), walls) << terrain;
  }
  EXPECT_EQ(cells_of(keep, "Water=3,Loot=5,other=wall"),
            "########/#####33#/#####335/#####33#/########");
  EXPECT_HOLDS(cells_of(keep, "Watr=3"), "did you mean 'Water'?");
  EXPECT_HOLDS(keep->grid().find_path({0, 0}, {1, 1}).message, "as in --terrain Walls=wall");
  EXPECT_EQ(place_of(keep, "Hero"), "0,2");
  EXPECT_EQ(place_of(keep, "Loot"), "7,2");
  EXPECT_EQ(place_of(keep, "door"), "3,2");
  EXPECT_HOLDS(place_of(keep, "Water"), "from 'Water#1' to 'Water#6'");
  EXPECT_EQ(place_of(keep, "Water#3"), "5,2");
}

TEST(Tiled, ReadsWangColoursTerrainsAndGroups) {
  const auto file = square_tmx(
      4, 1,
      "<tileset firstgid='5'><terraintypes><terrain name='Mud'/></terraintypes>"
      "<tile id='1' terrain=',0,,'/><tile id='2'><objectgroup><object/></objectgroup></tile>"
      "<wangsets><wangset><wangcolor name='Sand'/><wangcolor name='Brick'/>"
      "<wangtile tileid='0' wangid='0,1,0,2,0,1,0,1'/></wangset></wangsets></tileset>"
      "<group name='Upper'><properties><property name='solid' value='true'/></properties><group>"
      "<layer name='L' width='4' height='1'><data "
      "encoding='csv'>5,6,7,0</data></layer></group></group>");
  EXPECT_EQ(cells_of(file, "Brick=2,Mud=3,collision=4,empty=5"), "2345");
  EXPECT_EQ(cells_of(file, "Upper=wall"), "###.");
  EXPECT_EQ(cells_of(file, "solid:true=wall"), "###.");
  EXPECT_EQ(
      cells_of(parse("old.json", R"({"orientation":"orthogonal","tilewidth":8,"width":2,"height":1,
      "tilesets":[{"firstgid":1,"tileproperties":{"1":{"collides":true},"0":{"collides":false}}}],
      "layers":[{"type":"tilelayer","width":2,"height":1,"data":[1,2]}]})"),
               "collides=wall"),
      ".#");
}

TEST(Tiled, KeepsTheCoordinatesAndParityOfInfiniteMaps) {
  const auto file =
      tmx("orientation='hexagonal' staggeraxis='y' staggerindex='odd' infinite='1' width='9' "
          "height='9'",
          "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>1,0</chunk>"
          "<chunk x='0' y='0' width='2' height='1'>0,2</chunk></data></layer>");
  ASSERT_EQ(cells_of(file, "painted=wall"), "#.../...#");
  EXPECT_EQ(place_of(file, "painted#1"), "-2,-1");
  EXPECT_EQ(file->grid().grid().shape().topology, Topology::hex_even_rows);
}

TEST(Tiled, ObjectsCoverCells) {
  const auto covered = [](std::string_view object) {
    return cells_of(square_tmx(4, 3,
                               "<objectgroup name='O'><object " + std::string(object) +
                                   "</object></objectgroup>"),
                    "O=wall");
  };
  EXPECT_EQ(covered("x='16' y='0' width='32' height='32'>"), ".##./.##./....");
  EXPECT_EQ(covered("x='17' y='0' width='2' height='48'>"), ".#../.#../.#..");
  EXPECT_EQ(covered("x='32' y='0' width='48' height='16' rotation='90'>"), ".#../.#../.#..");
  EXPECT_EQ(covered("x='0' y='0' width='64' height='48'><ellipse/>"), ".##./####/.##.");
  EXPECT_EQ(covered("x='0' y='0'><polygon points='0,0 50,0 0,50'/>"), "###./##../#...");
  EXPECT_EQ(covered("x='8' y='8'><polyline points='0,0 32,0 32,32'/>"), "###./..#./..#.");
  EXPECT_EQ(covered("gid='1' x='16' y='32' width='16' height='16'>"), "..../.#../....");
  const auto gate = square_tmx(2, 1,
                               "<objectgroup offsetx='16'><object x='0' y='16' "
                               "template='../../tests/io/formats/data/gate.tx'/></objectgroup>");
  EXPECT_EQ(cells_of(gate, "door=wall"), ".#");
  EXPECT_EQ(place_of(gate, "Gate"), "1,0");
}

TEST(Tiled, FindsTheCellOfAnObjectInEachLayout) {
  const auto cell = [](std::string_view layout, std::string_view position) {
    return place_of(
        tmx("width='5' height='5' tilewidth='64' tileheight='32' " + std::string(layout),
            "<objectgroup><object name='A' " + std::string(position) + "/></objectgroup>"),
        "A");
  };
  EXPECT_EQ(cell("orientation='isometric'", "x='70' y='40'"), "2,1");
  EXPECT_EQ(cell("orientation='staggered'", "x='64' y='32'"), "0,1");
  EXPECT_EQ(cell("orientation='staggered'", "x='96' y='20'"), "1,0");
  EXPECT_EQ(cell("orientation='staggered' staggerindex='even'", "x='96' y='32'"), "1,1");
  EXPECT_EQ(cell("orientation='hexagonal' staggeraxis='x' hexsidelength='32'", "x='80' y='64'"),
            "1,1");
}

TEST(Ldtk, JoinsLevelsAsTheyLieInTheWorld) {
  const auto cave = example("cave.ldtk");
  EXPECT_EQ(cells_of(cave, "walls=wall,ladder=2"), "...#/2###/2.../2##./..#.");
  EXPECT_EQ(cells_of(cave, "1=wall,Attic=3"), "333#/333#/..../.##./..#.");
  EXPECT_EQ(place_of(cave, "Player"), "0,2");
  EXPECT_EQ(place_of(cave, "Gem#2"), "2,-2");
  EXPECT_EQ(cells_of(example("cave.ldtk", {.level = "Attic"}), "rock=wall,Player=2"), ".../.##");
  EXPECT_HOLDS(cells_of(example("cave.ldtk", {.level = "Atic"})), "did you mean 'Attic'?");
}

TEST(Ldtk, ReadsLevelsBesideTheProject) {
  const auto file = parse("p.ldtk", R"({"worldLayout":"LinearHorizontal","levels":[
      {"identifier":"Room","layerInstances":null,"externalRelPath":"../../tests/io/formats/data/room.ldtkl"},
      {"identifier":"Next","layerInstances":null,"externalRelPath":"gone.ldtkl"}]})");
  EXPECT_EQ(cells_of(file, "Coarse/2=wall,Fine=3"), ".3##/..##");
  EXPECT_HOLDS(notes_of(file), "the first of 2; --level picks one of 'Room', 'Next'");
}

TEST(TextLevels, AreChosenByTitle) {
  EXPECT_EQ(cells_of(example("puzzles.txt", {.level = "2"}), "$=wall,other=1"),
            "#####/#.#.#/#...#/#####");
  EXPECT_EQ(place_of(example("puzzles.txt"), "@"), "1,1");
  EXPECT_EQ(cells_of(parse("p.txt", "My levels\n\n; 1\nAuthor: Ann\n###\n#.#\nTitle: One\n")),
            "###/#.#");
  EXPECT_HOLDS(cells_of(example("puzzles.txt", {.level = "0"})), "they run from '1' to '2'");
}

}  // namespace
}  // namespace cairnway::testing

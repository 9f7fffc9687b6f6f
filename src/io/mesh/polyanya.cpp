#include "io/mesh/readers.hpp"
#include "io/mesh/tokens.hpp"

namespace cairnway {
namespace {

/// Version 2 counts from 0 and lists walkable polygons. Version 3 counts from 1 and lists them all.
class PolyanyaReader {
 public:
  explicit PolyanyaReader(const Source& source)
      : tokens_(source), most_items_(static_cast<std::int64_t>(source.bytes.size())) {}

  Result<> read() {
    if (!tokens_.accept("mesh")) {
      return tokens_.unexpected("the word 'mesh'");
    }
    const auto version = tokens_.integer("a version", 2, 3);
    CAIRNWAY_TRY(version);
    first_ = *version - 2;
    const auto point_count = tokens_.integer("a count of vertices", 0, most_items_);
    CAIRNWAY_TRY(point_count);
    const auto polygon_count = tokens_.integer("a count of polygons", 0, most_items_);
    CAIRNWAY_TRY(polygon_count);
    polygon_count_ = *polygon_count;
    for (std::int64_t index = 0; index < *point_count; ++index) {
      CAIRNWAY_TRY(read_point());
    }
    for (std::int64_t index = 0; index < polygon_count_; ++index) {
      CAIRNWAY_TRY(read_polygon());
    }
    return tokens_.word().empty() ? Result<>()
                                  : tokens_.unexpected("the end after the last polygon");
  }

  Result<Mesh> mesh(const Job& job) const { return mesh_from_polygons(points_, polygons_, job); }

 private:
  Result<std::int64_t> neighbour() {
    return tokens_.integer("a neighbour", first_ == 0 ? -1 : -polygon_count_,
                           polygon_count_ - 1 + first_);
  }

  Result<> read_point() {
    const auto x = tokens_.coordinate();
    CAIRNWAY_TRY(x);
    const auto y = tokens_.coordinate();
    CAIRNWAY_TRY(y);
    points_.push_back({*x, *y});
    const auto around = first_ == 0 ? tokens_.integer("a count of neighbours", 0, most_items_) : 0;
    CAIRNWAY_TRY(around);
    for (std::int64_t index = 0; index < *around; ++index) {
      CAIRNWAY_TRY(neighbour());
    }
    return {};
  }

  Result<> read_polygon() {
    const auto walkable = first_ == 1 ? tokens_.integer("a walkable flag", 0, 1) : 1;
    CAIRNWAY_TRY(walkable);
    const auto count = tokens_.integer("a count of corners", 3, most_items_);
    CAIRNWAY_TRY(count);
    std::vector<PolygonVertex> polygon;
    for (std::int64_t index = 0; index < *count; ++index) {
      const auto point = tokens_.integer("a vertex", first_, std::ssize(points_) - 1 + first_);
      CAIRNWAY_TRY(point);
      polygon.push_back({static_cast<std::uint32_t>(*point - first_)});
    }
    // A neighbour lies across the side that ends at its vertex.
    for (std::int64_t index = 0; index < *count; ++index) {
      const auto beyond = neighbour();
      CAIRNWAY_TRY(beyond);
      polygon[(index + *count - 1) % *count].wall_follows = *beyond < first_;
    }
    if (*walkable == 1) {
      polygons_.push_back(std::move(polygon));
    }
    return {};
  }

  MeshTokens tokens_;
  std::int64_t most_items_;
  /// The number of the first vertex and of the first polygon.
  std::int64_t first_ = 0;
  std::int64_t polygon_count_ = 0;
  std::vector<Point> points_;
  std::vector<std::vector<PolygonVertex>> polygons_;
};

}  // namespace

Result<MapFile> read_polyanya_mesh(const Source& source) {
  PolyanyaReader reader(source);
  CAIRNWAY_TRY(reader.read());
  return mesh_file(source, reader.mesh(source.job));
}

}  // namespace cairnway

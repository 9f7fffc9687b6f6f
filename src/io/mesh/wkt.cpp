#include <tuple>

#include "io/mesh/readers.hpp"
#include "io/mesh/tokens.hpp"
#include "io/network/attributed_graph.hpp"

namespace cairnway {
namespace {

constexpr int most_nesting = 64;

/// Reads well-known text (OGC Simple Features), with PostGIS's SRID prefix.
class WktReader {
 public:
  explicit WktReader(const Source& source) : source_(source), tokens_(source, "(),;=\"") {}

  Result<MapFile> read() {
    while (!tokens_.word().empty()) {
      // Geometries that are copied from a table come quoted and separated.
      if (tokens_.accept("\"") || tokens_.accept(",") || tokens_.accept(";") ||
          tokens_.accept("wkt")) {
        continue;
      }
      if (tokens_.accept("srid")) {
        CAIRNWAY_TRY(expect("="));
        const auto code = tokens_.integer("an SRID", -1, 999'999);
        CAIRNWAY_TRY(code);
        implied_ = io::is_geographic_crs("EPSG:" + std::to_string(*code))
                       ? MeshCoordinates::geographic
                       : MeshCoordinates::planar;
        continue;
      }
      CAIRNWAY_TRY(read_geometry(0));
    }
    return shapes_file(source_, shapes_, implied_, skipped_);
  }

 private:
  Result<> expect(std::string_view mark) {
    return tokens_.accept(mark) ? Result<>() : tokens_.unexpected(quote(mark));
  }

  /// EMPTY, or items between brackets.
  Result<> read_list(FunctionRef<Result<>()> read_item) {
    if (tokens_.accept("empty")) {
      return {};
    }
    CAIRNWAY_TRY(expect("("));
    do {
      CAIRNWAY_TRY(read_item());
    } while (tokens_.accept(","));
    return expect(")");
  }

  bool accept_type(const std::string& type) {
    for (const char* const dimensions : {"z", "m", "zm"}) {
      if (tokens_.accept(type + dimensions)) {
        return true;
      }
    }
    if (!tokens_.accept(type)) {
      return false;
    }
    std::ignore = tokens_.accept("z") || tokens_.accept("m") || tokens_.accept("zm");
    return true;
  }

  Result<> read_geometry(int depth) {
    if (depth > most_nesting) {
      return tokens_.unexpected("collections nested at most " + std::to_string(most_nesting) +
                                " deep");
    }
    if (accept_type("polygon") || accept_type("triangle")) {
      return read_polygon();
    }
    if (accept_type("multipolygon") || accept_type("tin")) {
      return read_list([this] { return read_polygon(); });
    }
    if (accept_type("geometrycollection")) {
      return read_list([&] { return read_geometry(depth + 1); });
    }
    for (const char* const type : {"point", "multipoint", "linestring", "multilinestring"}) {
      if (accept_type(type)) {
        ++skipped_;
        return skip_points(depth);
      }
    }
    return tokens_.unexpected("POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION");
  }

  Result<> skip_points(int depth) {
    Ring points;
    return read_list([&] {
      return tokens_.word() == "(" && depth < most_nesting ? skip_points(depth + 1)
                                                           : read_point(points);
    });
  }

  Result<> read_polygon() {
    std::vector<Ring> rings;
    CAIRNWAY_TRY(read_list([&] {
      Ring& ring = rings.emplace_back();
      return read_list([&] { return read_point(ring); });
    }));
    if (!rings.empty()) {
      shapes_.push_back({rings.front(), {rings.begin() + 1, rings.end()}});
    }
    return {};
  }

  Result<> read_point(Ring& ring) {
    const auto x = tokens_.coordinate();
    CAIRNWAY_TRY(x);
    const auto y = tokens_.coordinate();
    CAIRNWAY_TRY(y);
    ring.push_back({*x, *y});
    for (int extra = 0; extra < 2 && parse_number(tokens_.word()); ++extra) {
      tokens_.advance();
    }
    return {};
  }

  const Source& source_;
  MeshTokens tokens_;
  std::vector<Shape> shapes_;
  MeshCoordinates implied_ = MeshCoordinates::planar;
  std::size_t skipped_ = 0;
};

}  // namespace

Result<MapFile> read_wkt(const Source& source) {
  return WktReader(source).read();
}

}  // namespace cairnway

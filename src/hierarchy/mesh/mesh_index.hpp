#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/core/large_vector.hpp"
#include "hierarchy/labels/hub_labels.hpp"
#include "mesh/search/route.hpp"
#include "mesh/search/sight.hpp"

namespace cairnway {

/// Hub labels on the corners of a flat mesh, for exact shortest paths. A query finds the corners
/// that each end sees and joins their labels (Du, Shen and Cheema, 2023, join stored ones).
///
/// A corner has one label for turning left and one for turning right. Each is sorted by how sharply
/// the way to the hub turns, so a query reads only the entries that keep its path taut.
class MeshIndex {
 public:
  /// The reusable state of one thread's queries.
  class Search;

  /// Fails with `out_of_budget` if so many corners see each other that the labels would be huge.
  static Result<MeshIndex> build(const Mesh& mesh, const Job& job);
  static Result<MeshIndex> load(ByteReader& reader, const Mesh& mesh);
  void save(ByteWriter& writer) const;
  std::size_t bytes() const;

 private:
  class Builder;

  /// The entries of a label whose ways begin in one direction.
  struct Fan {
    float x;
    float y;
  };

  /// Numbers the corners in an order that saving and loading the mesh keeps.
  explicit MeshIndex(const Mesh& mesh);
  std::uint64_t hub_mask() const { return (std::uint64_t{1} << hub_bits_) - 1; }

  std::vector<std::uint32_t> vertex_of_corner_;
  std::vector<Point> place_of_vertex_;
  std::uint32_t hub_bits_ = 0;
  double units_per_length_ = 1;

  /// Label `2 * vertex + turn` has these fans, and each fan these entries.
  std::vector<std::uint32_t> first_fan_;
  std::vector<Fan> fans_;
  std::vector<std::uint32_t> first_entry_;
  /// A distance in units, above the number of a hub.
  LargeVector<std::uint64_t> entries_;
  /// Where the way of each entry begins in `steps_`.
  LargeVector<std::uint32_t> first_step_;
  std::vector<HubStep> steps_;
};

/// A sum of four distances takes this many bits, counting those of the hub. Those above them say
/// which query a value in the table of hubs is from.
inline constexpr int index_sum_bits = 58;
/// The sine of the angle by which a way may fail to be taut and still be read. Rounding can favour
/// such a way over the taut one.
inline constexpr double index_taut_slack = 1e-4;

class MeshIndex::Search {
 public:
  /// `expanded` counts the corners whose labels were read.
  Status find(const MeshIndex& index, const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal,
              std::uint64_t& expanded, MeshRoute& route);

 private:
  class Viewer;

  /// The entries that a corner in sight of an end offers, and its distance from that end.
  struct Offer {
    std::uint64_t lead;
    std::uint32_t first;
    std::uint32_t end;
  };

  void start_query(const MeshIndex& index);
  void append_way(const MeshIndex& index, const Offer& offer, std::uint64_t hub,
                  MeshRoute& route) const;

  std::vector<Offer> from_start_;
  std::vector<Offer> from_goal_;
  /// For each hub: the age of the query, the least distance from the start, and the offer.
  std::vector<std::uint64_t> table_;
  std::uint64_t age_ = 0;
  SightLists lists_;
  Marks offered_;
  UsefulPolygons useful_;
};

}  // namespace cairnway

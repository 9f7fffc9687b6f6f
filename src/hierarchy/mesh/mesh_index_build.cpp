#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include "hierarchy/mesh/mesh_index.hpp"

namespace cairnway {
namespace {

using Graph = WeightedGraph<std::uint64_t>;

constexpr std::size_t most_corners = std::size_t{1} << 21;
constexpr std::size_t most_arcs = 50'000'000;
constexpr LabelBudget label_budget{.entries = 60'000'000, .work = 60'000'000'000};

struct ViewerOfEverything {
  static bool wants(const MeshEdge& edge) { return edge.across != Across::shut; }
  static bool wants(PolygonId /*polygon*/) { return true; }
  static bool needs_every_edge(PolygonId /*polygon*/) { return true; }
  static void see_polygon(PolygonId /*polygon*/, const Cone* /*cone*/) {}
};

/// The corners that a tangent from `corner` touches as a tangent.
std::vector<CornerId> tangent_corners(const Mesh& mesh, const MeshCorner& corner,
                                      SightLists& lists) {
  ViewerOfEverything viewer;
  MeshSight sight(mesh, corner.at, viewer, lists);
  sight.look_into_shadow<Turn::left>(corner, corner.ahead * -1);
  sight.look_into_shadow<Turn::right>(corner, corner.behind * -1);
  sight.advance();
  std::vector<CornerId> found;
  for (const CornerId number : sight.corners()) {
    const MeshCorner& seen = mesh.corners()[number];
    const bool is_repeat = !found.empty() && found.back() == number;
    if (!is_repeat && is_tangent(seen.ahead, seen.behind, seen.at - corner.at, mesh.tolerance())) {
      found.push_back(number);
    }
  }
  return found;
}

}  // namespace

MeshIndex::MeshIndex(const Mesh& mesh) : vertex_of_corner_(mesh.corners().size(), no_id) {
  for (const MeshPolygon& polygon : mesh.polygons()) {
    for (EdgeId edge = polygon.first; edge < polygon.end(); ++edge) {
      const CornerId corner = mesh.edges()[edge].corner;
      if (corner != no_id && mesh.corners()[corner].leaving == edge) {
        vertex_of_corner_[corner] = static_cast<std::uint32_t>(place_of_vertex_.size());
        place_of_vertex_.push_back(mesh.corners()[corner].at);
      }
    }
  }
  // The same bits number the offers of a query, with room to spare.
  hub_bits_ = std::bit_width(4 * place_of_vertex_.size());
}

class MeshIndex::Builder {
 public:
  Builder(const Mesh& mesh, const Job& job)
      : mesh_(mesh), job_(job), index_(mesh), corners_(index_.place_of_vertex_.size()) {
    for (CornerId corner = 0; corner < mesh.corners().size(); ++corner) {
      if (index_.vertex_of_corner_[corner] != no_id) {
        corners_[index_.vertex_of_corner_[corner]] = &mesh.corners()[corner];
      }
    }
    diagonal_ = mesh.bounds().empty() ? 1 : length(mesh.bounds().size());
  }

  Result<MeshIndex> build() && {
    const auto graph = tangent_graph();
    CAIRNWAY_TRY(graph);
    auto labels = build_hub_labels(*graph, label_budget, job_);
    CAIRNWAY_TRY(labels);
    labels_ = *std::move(labels);
    choose_units();
    const std::vector<bool> taut = taut_steps();
    index_.first_fan_.push_back(0);
    index_.first_entry_.push_back(0);
    for (std::uint32_t vertex = 0; vertex < corners_.size(); ++vertex) {
      add_label(vertex, Turn::right, taut);
      add_label(vertex, Turn::left, taut);
    }
    index_.steps_ = std::move(labels_.steps);
    return std::move(index_);
  }

 private:
  /// The units of the graph's lengths.
  double graph_units() const { return 0x1p44 / diagonal_; }
  Point place(std::uint32_t vertex) const { return index_.place_of_vertex_[vertex]; }

  /// Joins the corners whose common tangent is clear: the only edges that shortest paths use.
  Result<Graph> tangent_graph() const {
    const Error too_large{"too many of the mesh's corners see each other for an index",
                          Status::out_of_budget};
    if (corners_.size() > most_corners) {
      return too_large;
    }
    std::vector<std::vector<CornerId>> seen(corners_.size());
    std::vector<SightLists> lists(job_.worker_count());
    std::atomic<std::size_t> arc_count = 0;
    if (!job_.for_each("looking", corners_.size(), [&](std::size_t vertex, unsigned worker) {
          if (arc_count <= most_arcs) {
            seen[vertex] = tangent_corners(mesh_, *corners_[vertex], lists[worker]);
            arc_count += seen[vertex].size();
          }
        })) {
      return Error{"the index was cancelled", Status::cancelled};
    }
    if (arc_count > most_arcs) {
      return too_large;
    }
    // Rounding can let only one of two corners see the other.
    std::vector<std::vector<std::uint32_t>> heads(corners_.size());
    for (std::uint32_t tail = 0; tail < seen.size(); ++tail) {
      for (const CornerId corner : std::exchange(seen[tail], {})) {
        heads[tail].push_back(index_.vertex_of_corner_[corner]);
        heads[index_.vertex_of_corner_[corner]].push_back(tail);
      }
    }
    Graph graph;
    for (std::uint32_t tail = 0; tail < heads.size(); ++tail) {
      std::ranges::sort(heads[tail]);
      heads[tail].erase(std::unique(heads[tail].begin(), heads[tail].end()), heads[tail].end());
      for (const std::uint32_t head : heads[tail]) {
        // The extra units make a straight line shorter than the same line in two steps.
        const double units = distance(place(tail), place(head)) * graph_units() + 4;
        graph.arcs.push_back({head, static_cast<std::uint64_t>(units)});
      }
      graph.first_arc.push_back(static_cast<std::uint32_t>(graph.arcs.size()));
    }
    return graph;
  }

  void choose_units() {
    double longest = diagonal_;
    for (const auto& entry : labels_.entries) {
      longest = std::max(longest, static_cast<double>(entry.distance) / graph_units());
    }
    index_.units_per_length_ =
        std::ldexp(0.99, index_sum_bits - 2 - static_cast<int>(index_.hub_bits_)) / longest;
  }

  /// Whether a way that arrives along `in` and leaves along `out` is pulled tight round `corner`.
  bool bends_round(const MeshCorner& corner, Point in, Point out) const {
    const double bend = cross(in, out);
    if (bend * bend <= index_taut_slack * index_taut_slack * dot(in, in) * dot(out, out)) {
      return dot(in, out) > 0 || dot(corner.ahead, corner.behind) > 1 - index_taut_slack;
    }
    return can_turn(corner, in, bend > 0 ? Turn::left : Turn::right, mesh_.tolerance());
  }

  /// The graph has ways that no shortest path takes, because they are slack at some corner.
  std::vector<bool> taut_steps() const {
    const auto& steps = labels_.steps;
    std::vector<bool> taut(steps.size(), true);
    for (std::size_t index = steps.size(); index-- > 0;) {
      const HubStep step = steps[index];
      const HubStep next = steps[step.next];
      if (next.next != step.next) {
        const Point bend = place(next.vertex);
        taut[index] =
            taut[step.next] && bends_round(*corners_[next.vertex], bend - place(step.vertex),
                                           place(steps[next.next].vertex) - bend);
      }
    }
    return taut;
  }

  /// Lists the entries for arrivals that turn one way, starting with those that run along the wall.
  void add_label(std::uint32_t vertex, Turn turn, const std::vector<bool>& taut) {
    const MeshCorner& corner = *corners_[vertex];
    const Point wall = turn == Turn::left ? corner.behind : corner.ahead;
    const Turn turn_back = turn == Turn::left ? Turn::right : Turn::left;
    sorted_.clear();
    for (auto entry = labels_.first_entry[vertex]; entry < labels_.first_entry[vertex + 1];
         ++entry) {
      const std::uint32_t step = labels_.first_step[entry];
      const std::uint32_t next = labels_.steps[labels_.steps[step].next].vertex;
      const Point way = place(next) - corner.at;
      if (next == vertex) {
        sorted_.emplace_back(-endless, next, entry);
      } else if (taut[step] && can_turn(corner, way * -1, turn_back, mesh_.tolerance())) {
        sorted_.emplace_back(-dot(unit(way), wall), next, entry);
      }
    }
    std::ranges::sort(sorted_);
    std::uint32_t last = no_id;
    for (const auto& [angle, next, entry] : sorted_) {
      if (std::exchange(last, next) != next) {
        const Point way = next == vertex ? Point{} : unit(place(next) - corner.at);
        index_.fans_.push_back({static_cast<float>(way.x), static_cast<float>(way.y)});
        index_.first_entry_.push_back(index_.first_entry_.back());
      }
      const double units = static_cast<double>(labels_.entries[entry].distance) *
                           (index_.units_per_length_ / graph_units());
      index_.entries_.push_back(static_cast<std::uint64_t>(units) << index_.hub_bits_ |
                                labels_.entries[entry].hub);
      index_.first_step_.push_back(labels_.first_step[entry]);
      ++index_.first_entry_.back();
    }
    index_.first_fan_.push_back(static_cast<std::uint32_t>(index_.fans_.size()));
  }

  const Mesh& mesh_;
  const Job& job_;
  MeshIndex index_;
  std::vector<const MeshCorner*> corners_;
  double diagonal_ = 1;
  HubLabels<std::uint64_t> labels_;
  std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> sorted_;
};

Result<MeshIndex> MeshIndex::build(const Mesh& mesh, const Job& job) {
  return Builder(mesh, job).build();
}

void MeshIndex::save(ByteWriter& writer) const {
  writer.write(units_per_length_);
  writer.write_array(first_fan_);
  writer.write_records<float>(fans_);
  writer.write_array(first_entry_);
  writer.write_array(entries_);
  writer.write_array(first_step_);
  writer.write_records<std::uint32_t>(steps_);
}

Result<MeshIndex> MeshIndex::load(ByteReader& reader, const Mesh& mesh) {
  MeshIndex index(mesh);
  index.units_per_length_ = reader.read<double>();
  reader.read_array(index.first_fan_);
  reader.read_records<float>(index.fans_);
  reader.read_array(index.first_entry_);
  reader.read_array(index.entries_);
  reader.read_array(index.first_step_);
  reader.read_records<std::uint32_t>(index.steps_);
  CAIRNWAY_TRY(reader.status());

  const std::size_t vertices = index.place_of_vertex_.size();
  const double longest_lead = vertices == 0 ? 0 : length(mesh.bounds().size());
  reader.require(index.units_per_length_ > 0 && index.units_per_length_ * longest_lead < 0x1p56,
                 "units of the mesh index");
  reader.require(are_offsets(index.first_fan_, 2 * vertices, index.fans_.size()) &&
                     are_offsets(index.first_entry_, index.fans_.size(), index.entries_.size()) &&
                     index.first_step_.size() == index.entries_.size() &&
                     all_below(index.first_step_, index.steps_.size()),
                 "labels of the mesh index");
  bool is_sound = steps_stay_inside(index.steps_);
  for (const std::uint64_t entry : index.entries_) {
    is_sound &= (entry & index.hub_mask()) < vertices && entry >> (index_sum_bits - 2) == 0;
  }
  for (const HubStep step : index.steps_) {
    is_sound &= step.vertex < vertices;
  }
  reader.require(is_sound, "hubs of the mesh index");
  CAIRNWAY_TRY(reader.status());
  return index;
}

std::size_t MeshIndex::bytes() const {
  return bytes_of(vertex_of_corner_, place_of_vertex_, first_fan_, fans_, first_entry_, entries_,
                  first_step_, steps_);
}

}  // namespace cairnway

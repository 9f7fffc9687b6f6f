// What requests and the program add to the library's time, on generated grids.
#include <cstdio>
#include <cstdlib>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"
#include "cairnway/protocol/session.hpp"
#include "support/bench.hpp"
#include "support/random_grid.hpp"

namespace cairnway::bench {
namespace {

namespace fs = std::filesystem;

constexpr int passes = 3;
/// Each map has about this many cells' worth of path queries.
constexpr int cells_searched = 1 << 20;

std::string cell_json(Cell cell) {
  JsonWriter out;
  return std::string(out.value(cell).text());
}

/// One map, open in each interface.
class Interfaces {
 public:
  Interfaces(const testing::Rows& rows, const fs::path& folder)
      : map_file_(folder / "map.txt"), requests_file_(folder / "requests.jsonl") {
    std::string text;
    for (const std::string& row : rows) {
      text += row + '\n';
    }
    require(static_cast<bool>(write_file(map_file_, text)));
    file_ = *load_map(map_file_);
    session_.add_map("map", file_);
  }

  const GridMap& map() const { return file_.grid(); }

  /// Prints a row: the time of one request in the library, in a session and through `query`.
  void compare(const char* what, const std::vector<std::string>& requests,
               FunctionRef<void()> call_library) {
    JsonWriter answer;
    std::size_t bytes = 0;
    const double library = best_seconds(passes, call_library);
    const double session = best_seconds(passes, [&] {
      bytes = 0;
      for (const std::string& request : requests) {
        answer.clear();
        session_.answer(request, answer);
        bytes += answer.text().size();
      }
    });
    const double program = query_seconds(requests) - query_seconds({R"({"type":"info"})"});
    const double scale = 1e6 / static_cast<double>(requests.size());
    std::printf("| %d x %d | %s | %.1f | %.1f | %.1f | %zu |\n", map().grid().width(),
                map().grid().height(), what, library * scale, session * scale, program * scale,
                bytes / requests.size());
  }

  /// Prints a row: reading the file in the library, and a whole run of the program for one path.
  void compare_start_up(const std::string& path_request) {
    const double reading =
        best_seconds(passes, [&] { require(static_cast<bool>(load_map(map_file_))); });
    std::printf("| %d x %d | read the file; run the program for one path | %.1f | | %.1f | |\n",
                map().grid().width(), map().grid().height(), reading * 1e6,
                query_seconds({path_request}) * 1e6);
  }

 private:
  static void require(bool succeeded) {
    if (!succeeded) {
      std::fputs("a file could not be written or read, or the program failed\n", stderr);
      std::exit(1);
    }
  }

  double query_seconds(const std::vector<std::string>& requests) const {
    std::string lines;
    for (const std::string& request : requests) {
      lines += request + '\n';
    }
    require(static_cast<bool>(write_file(requests_file_, lines)));
    const std::string command = shell_word(CAIRNWAY_PROGRAM) + " query " +
                                shell_word(map_file_.string()) + " < " +
                                shell_word(requests_file_.string()) + " > /dev/null";
    // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
    return best_seconds(passes, [&] { require(std::system(command.c_str()) == 0); });
  }

  fs::path map_file_;
  fs::path requests_file_;
  MapFile file_;
  Session session_;
};

void time_map(int side, const fs::path& folder) {
  Random random(static_cast<std::uint64_t>(side));
  const testing::Rows rows = testing::block_rows(random, side, side, side / 2, side / 16);
  Interfaces interfaces(rows, folder);
  const GridMap& map = interfaces.map();
  std::vector<Trip> trips(cells_searched / side);
  std::vector<std::string> paths;
  std::vector<std::string> turns;
  std::vector<std::string> ranges;
  for (Trip& trip : trips) {
    trip = {testing::random_open_cell(random, rows), testing::random_open_cell(random, rows)};
    const std::string start = R"("start":)" + cell_json(trip.start);
    const std::string ends = start + R"(,"goal":)" + cell_json(trip.goal);
    paths.push_back(R"({"type":"path",)" + ends + "}");
    turns.push_back(R"({"type":"path","turns_only":true,)" + ends + "}");
    ranges.push_back(R"({"type":"distances","max_cost":10,)" + start + "}");
  }
  const auto find_paths = [&](const PathOptions& options) {
    for (const Trip& trip : trips) {
      map.find_path(trip.start, trip.goal, options);
    }
  };
  interfaces.compare("path", paths, [&] { find_paths({}); });
  interfaces.compare("path, turns only", turns, [&] { find_paths({.turns_only = true}); });
  interfaces.compare("movement range of 10", ranges, [&] {
    for (const Trip& trip : trips) {
      map.distances({&trip.start, 1}, {.max_cost = 10});
    }
  });

  const Cell goal = trips.front().goal;
  const std::size_t field_count = std::max(1, cells_searched / (side * side));
  const auto flow_fields = [&] {
    for (std::size_t count = 0; count < field_count; ++count) {
      map.flow_field({&goal, 1});
    }
  };
  const std::string field = R"({"type":"flow-field","goal":)" + cell_json(goal);
  interfaces.compare("flow field", {field_count, field + "}"}, flow_fields);
  interfaces.compare("flow field, summary", {field_count, field + R"(,"summary":true})"},
                     flow_fields);
  interfaces.compare_start_up(paths.front());
}

}  // namespace
}  // namespace cairnway::bench

int main(int count, char** words) {
  namespace fs = std::filesystem;
  const auto arguments = cairnway::bench::parse_arguments(count, words);
  const fs::path folder = fs::path(CAIRNWAY_PROGRAM).parent_path() / "bench" / "interfaces-files";
  fs::create_directories(folder);
  std::puts("| map | request | library, us | Session, us | cairnway query, us | answer, bytes |");
  std::puts("| --- | --- | --- | --- | --- | --- |");
  for (const int side : {64, 1024}) {
    if (arguments.wants(std::to_string(side))) {
      cairnway::bench::time_map(side, folder);
    }
  }
  fs::remove_all(folder);
}

// bench_interfaces c|cpp|cpp-128 CASE: the drivers of C and C++, which main.py describes. cpp-128
// keeps to vectors as wide as WebAssembly's.
#include <hwy/targets.h>

#include <algorithm>
#include <cstdio>

#include "cairnway/core/stopwatch.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/json.hpp"
#include "interfaces/case.hpp"
#include "support/bench.hpp"

namespace cairnway::bench {
namespace {

constexpr int least_passes = 3;

std::int32_t whole_of(Json number) {
  return static_cast<std::int32_t>(number.integer().value_or(0));
}

Cell cell_of(Json place) {
  return place.is_list() ? Cell{whole_of(place.at(0)), whole_of(place.at(1))}
                         : Cell{whole_of(place), 0};
}

Query read_query(Json given) {
  Query query{.edited = cell_of(given["edit"]),
              .tile = std::string(given["edit"].at(2).text().value_or("")),
              .weight = whole_of(given["edit"].at(2))};
  for (const Json start : given["starts"].items()) {
    query.starts.push_back(cell_of(start));
  }
  for (const Json goal : given["goals"].items()) {
    query.goals.push_back(cell_of(goal));
  }
  for (const Json point : given["outline"].items()) {
    query.outline.push_back({*point.at(0).number(), *point.at(1).number()});
  }
  for (const Json row : given["walls"].items()) {
    for (const Json cell : row.items()) {
      query.walls.push_back(static_cast<std::uint8_t>(whole_of(cell)));
    }
  }
  return query;
}

Case read_case(const char* file) {
  JsonParser parser;
  const std::string text = *read_file(file);
  const Json given = *parser.parse(text);
  Case asked{.call = std::string(*given["call"].text()),
             .map = std::string(*given["map"].text()),
             .seconds = *given["seconds"].number()};
  const Json options = given["options"];
  asked.options.method = *parse_name<Method>(options["method"].text().value_or("auto"));
  asked.options.closest = options["closest"].boolean().value_or(false);
  if (const auto diagonal = options["diagonal"].text()) {
    asked.options.movement.diagonal = *parse_name<Diagonal>(*diagonal);
  }
  for (const Json query : given["queries"].items()) {
    asked.queries.push_back(read_query(query));
  }
  return asked;
}

}  // namespace

void time_case(const Case& asked, FunctionRef<double(const Query&)> answer) {
  double sum = 0;
  const auto pass = [&] {
    for (const Query& query : asked.queries) {
      sum += answer(query);
    }
  };
  pass();
  const double checksum = sum;
  const Stopwatch watch;
  double best = best_seconds(least_passes, pass);
  while (watch.seconds() < asked.seconds) {
    best = std::min(best, best_seconds(1, pass));
  }
  std::printf("%.9g %.17g\n", best, checksum);
}

}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway::bench;
  if (count != 3) {
    std::fputs("usage: bench_interfaces c|cpp|cpp-128 CASE\n", stderr);
    return 2;
  }
  const std::string_view driver = words[1];
#if HWY_ARCH_X86
  if (driver == "cpp-128") {
    // The targets with wider vectors have the lower bits.
    hwy::DisableTargets(HWY_SSE4 - 1);
  }
#endif
  const auto time = driver == "c" ? time_c : time_cpp;
  time(read_case(words[2]));
}

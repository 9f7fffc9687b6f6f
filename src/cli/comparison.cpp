#include "cli/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "cairnway/io/text.hpp"
#include "cli/format.hpp"

namespace cairnway::cli {
namespace {

constexpr int most_timed_runs = 9;
constexpr double seconds_for_timing = 0.1;

bool ran(const ComparedMethod& row) {
  return row.status != Status::error;
}

std::string comparison_table(std::span<const ComparedMethod> rows) {
  std::vector<std::vector<std::string>> table = {{"method", "optimal", "cost", "expanded", "time"}};
  std::string refusals;
  for (const ComparedMethod& row : rows) {
    if (ran(row)) {
      table.push_back({std::string(name_of(row.method)), row.optimal ? "yes" : "no",
                       row.cost ? cost_text(*row.cost) : std::string(name_of(row.status)),
                       count_text(row.expanded), time_text(row.microseconds)});
    } else {
      refusals += "left out: " + printable(row.message) + "\n";
    }
  }
  return table_text(table, 2) + (refusals.empty() ? "" : "\n") + refusals;
}

std::string comparison_csv(std::span<const ComparedMethod> rows) {
  std::string text = "method,status,optimal,cost,expanded,elapsed_us\n";
  for (const ComparedMethod& row : rows) {
    if (ran(row)) {
      text +=
          fmt::format("{},{},{},{},{},{}\n", name_of(row.method), name_of(row.status), row.optimal,
                      row.cost ? number_text(*row.cost) : "", row.expanded, row.microseconds);
    }
  }
  return text;
}

void write_row(const ComparedMethod& row, JsonWriter& out) {
  out.begin_object().field("method", name_of(row.method)).field("status", name_of(row.status));
  if (row.cost) {
    out.field("cost", *row.cost);
  }
  if (ran(row)) {
    out.field("optimal", row.optimal).field("expanded", row.expanded);
    out.field("elapsed_us", row.microseconds);
  } else {
    out.field("message", row.message);
  }
  out.end_object();
}

}  // namespace

Result<std::vector<Method>> chosen_methods(const Invocation& invocation,
                                           std::span<const Method> offered) {
  const auto names = invocation.options()["methods"].text();
  if (!names) {
    return std::vector<Method>(offered.begin(), offered.end());
  }
  std::vector<Method> methods;
  for (const std::string_view name : split(*names, ',')) {
    const auto method = parse_name<Method>(name);
    CAIRNWAY_TRY(method);
    methods.push_back(*method);
  }
  return methods;
}

double best_microseconds(FunctionRef<void()> query) {
  const Stopwatch all_runs;
  double best = std::numeric_limits<double>::infinity();
  int runs = 0;
  do {
    const Stopwatch one_run;
    query();
    best = std::min(best, one_run.microseconds());
  } while (++runs < most_timed_runs && all_runs.seconds() < seconds_for_timing);
  return best;
}

Result<Status> give_comparison(Invocation& invocation, std::span<const ComparedMethod> rows) {
  const auto first = std::find_if(rows.begin(), rows.end(), ran);
  if (first == rows.end()) {
    return Error{rows.front().message};
  }
  invocation.print(comparison_table(rows));
  JsonWriter json;
  json.begin_object().field("status", name_of(first->status)).key("methods").begin_list();
  for (const ComparedMethod& row : rows) {
    write_row(row, json);
  }
  if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(invocation.save(comparison_csv(rows)));
  }
  CAIRNWAY_TRY(invocation.give_json(json.end_list().end_object().text()));
  return first->status;
}

}  // namespace cairnway::cli

#include "io/network/weights.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "graph/model/logarithm.hpp"
#include "io/text/table.hpp"

namespace cairnway::io {
namespace {

WeightChoice column_choice(std::span<const std::string> columns,
                           std::span<const std::size_t> candidates, std::size_t column,
                           std::string_view noun) {
  constexpr std::size_t most_listed = 12;
  std::vector<std::string> others;
  for (const std::size_t other : candidates) {
    if (other != column) {
      others.push_back(columns[other]);
    }
  }
  const std::string& name = columns[column];
  const bool is_number = name == std::to_string(column + 1);
  return {column, false, std::string(noun) + " " + (is_number ? name : quote(name)),
          others.empty() ? "" : "--weight could also name " + quoted_list(others, most_listed)};
}

Result<WeightChoice> checked(WeightChoice choice, const NetworkOptions& options) {
  if (!choice.column && (options.transform || options.zeros)) {
    return Error{std::string(options.transform ? "--transform" : "--zeros") +
                 " needs a column of weights"};
  }
  return choice;
}

}  // namespace

std::optional<WeightChoice> weight_without_column(const NetworkOptions& options) {
  if (options.weight == "none") {
    return WeightChoice{};
  }
  if (options.weight == "straight-line" || options.weight == "great-circle") {
    return WeightChoice{std::nullopt, true};
  }
  return std::nullopt;
}

Result<WeightChoice> choose_weight(std::span<const std::string> columns,
                                   std::span<const std::size_t> candidates,
                                   const NetworkOptions& options, std::string_view noun) {
  if (const auto choice = weight_without_column(options)) {
    return checked(*choice, options);
  }
  if (!options.weight.empty()) {
    const auto column = find_column(columns, options.weight, noun);
    CAIRNWAY_TRY(column);
    return column_choice(columns, candidates, *column, noun);
  }
  if (candidates.empty()) {
    return checked({}, options);
  }
  std::vector<std::string> names;
  std::vector<std::size_t> likely;
  for (const std::size_t column : candidates) {
    names.push_back(columns[column]);
    if (is_weight_name(columns[column])) {
      likely.push_back(column);
    }
  }
  if (likely.size() == 1) {
    return column_choice(columns, candidates, likely[0], noun);
  }
  const std::string& example = likely.empty() ? names.front() : columns[likely[0]];
  return Error{std::string(weight_in_doubt) + " from the names " + quoted_list(names) +
               "; name one, as in --weight " + shell_word(example) +
               ", or count edges with --weight none"};
}

Result<WeightChoice> choose_weight(std::span<const std::string> attributes,
                                   const NetworkOptions& options) {
  std::vector<std::size_t> all(attributes.size());
  std::iota(all.begin(), all.end(), 0);
  return choose_weight(attributes, all, options, "attribute");
}

Result<WeightChoice> choose_only_weight(std::string_view description,
                                        const NetworkOptions& options) {
  if (const auto choice = weight_without_column(options)) {
    return checked(*choice, options);
  }
  if (!options.weight.empty()) {
    return Error{"this format has no columns, so --weight can only be none or straight-line"};
  }
  if (description.empty()) {
    return checked({}, options);
  }
  return WeightChoice{0, false, std::string(description)};
}

EdgeWriter::EdgeWriter(Network& network, WeightChoice choice, const NetworkOptions& options)
    : network_(network),
      choice_(std::move(choice)),
      options_(options),
      is_plain_(choice_.column && !options.transform && options.zeros != Zeros::no_edge) {
  network.needs_lengths = choice_.is_measured;
  if (!choice_.others.empty() && options.weight.empty()) {
    network.notes.push_back(choice_.others);
  }
  std::string& source = network.header.weight_source;
  if (!choice_.column) {
    source = "1 for every edge";
  } else if (options.transform) {
    const bool is_reciprocal = options.transform == WeightTransform::reciprocal;
    source = (is_reciprocal ? "1 over " : "minus the logarithm of ") + choice_.description;
  } else {
    source = choice_.description;
  }
}

Result<> EdgeWriter::add(NodeId from, NodeId to, std::string_view field) {
  if (Number number; is_plain_ && read_plain_decimal(field, number)) {
    append(from, to, number);
    return {};
  }
  field = trimmed(field);
  return add(from, to, choice_.column ? parse_exact(field) : std::nullopt, field);
}

void EdgeWriter::append_wider(NodeId from, NodeId to, Number weight) {
  EdgeList& edges = network_.edges;
  const std::size_t type = edges.weights.index();
  edges.add(from, to, weight.is_integer ? GraphCost(weight.integer) : weight.real);
  if (edges.weights.index() != type) {
    edges.reserve(edges.from.capacity());
  }
}

Result<> EdgeWriter::add_with_care(NodeId from, NodeId to, const std::optional<Number>& weight,
                                   std::string_view field) {
  if (!choice_.column) {
    append(from, to);
    return {};
  }
  if (weight ? std::isnan(weight->real) : is_missing_value(field)) {
    return skip("the weight (" + choice_.description + ") is " +
                (field.empty() ? "missing" : quote(field)));
  }
  if (!weight || std::isinf(weight->real)) {
    return Error{"the weight " + quote(field) + " (" + choice_.description + ") is not a " +
                 (weight ? "finite number" : "number")};
  }
  // Either transform makes 0 an infinite cost.
  if (weight->real == 0 && (options_.transform || options_.zeros == Zeros::no_edge)) {
    ++absent_;
    return {};
  }
  if (options_.transform == WeightTransform::negative_log) {
    if (weight->real < 0) {
      return Error{"the weight " + quote(field) + " is negative, so it has no logarithm"};
    }
    append(from, to, Number::of(0 - natural_log(weight->real)));
  } else {
    append(from, to, options_.transform ? Number::of(1 / weight->real) : *weight);
  }
  return {};
}

Result<> EdgeWriter::skip(std::string_view what) {
  if (!options_.skip_missing) {
    return Error{std::string(what) + "; --skip-missing leaves such edges out"};
  }
  ++incomplete_;
  return {};
}

void EdgeWriter::finish() {
  if (incomplete_ > 0) {
    network_.notes.push_back("left out " + counted(incomplete_, "incomplete edge"));
  }
  if (absent_ > 0) {
    network_.notes.push_back("left out " + counted(absent_, "edge") + " whose value is 0");
  }
}

}  // namespace cairnway::io

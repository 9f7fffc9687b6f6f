#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/network/network.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {

/// How the error begins when the rule for weights does not pick a column.
inline constexpr std::string_view weight_in_doubt = "cannot tell the weight";

/// Where the weights of a file's edges come from.
struct WeightChoice {
  /// Without a column, every edge weighs 1 unless it is measured.
  std::optional<std::size_t> column;
  bool is_measured = false;
  /// The column as users are told of it.
  std::string description;
  /// A note that lists the columns that were not taken, if there are any.
  std::string others;
};

/// The choice that the options make by themselves: no weights, or measured ones.
std::optional<WeightChoice> weight_without_column(const NetworkOptions& options);

/// Applies the rule for weights to the `columns`, of which only the `candidates` can be one: the
/// user's choice, or else the only one with a weight's name, or 1 if there is no candidate.
/// `noun` is what the format calls a column.
Result<WeightChoice> choose_weight(std::span<const std::string> columns,
                                   std::span<const std::size_t> candidates,
                                   const NetworkOptions& options, std::string_view noun);
/// The same for a format whose edges have named attributes.
Result<WeightChoice> choose_weight(std::span<const std::string> attributes,
                                   const NetworkOptions& options);
/// The same for a format with one value for each edge, or with none if `description` is empty.
Result<WeightChoice> choose_only_weight(std::string_view description,
                                        const NetworkOptions& options);

/// Appends edges to a network, with their weights checked, transformed or left out as the options
/// ask. Its errors lack the line, which the caller adds.
class EdgeWriter {
 public:
  EdgeWriter(Network& network, WeightChoice choice, const NetworkOptions& options);

  const std::optional<std::size_t>& column() const { return choice_.column; }
  /// Whether a whole weight needs no more than to be stored.
  bool is_plain() const { return is_plain_; }

  /// `weight` is the number in `field`, if it holds one. Both are ignored without a column.
  Result<> add(NodeId from, NodeId to, const std::optional<Number>& weight,
               std::string_view field) {
    if (is_plain_ && weight && std::isfinite(weight->real)) {
      append(from, to, *weight);
      return {};
    }
    return add_with_care(from, to, weight, field);
  }
  /// The same for a field that is written with a decimal point.
  Result<> add(NodeId from, NodeId to, std::string_view field);
  /// The same for the next of a line's words.
  [[gnu::always_inline]] Result<> add(NodeId from, NodeId to, Words& words) {
    if (Number weight; is_plain_ && words.take_short(weight)) {
      append(from, to, weight);
      return {};
    }
    return add(from, to, words.take());
  }
  /// Stores an edge whose weight is finite and needs nothing done to it.
  [[gnu::always_inline]] void append(NodeId from, NodeId to, const Number& weight) {
    EdgeList& edges = network_.edges;
    auto* const narrow = std::get_if<LargeVector<std::int32_t>>(&edges.weights);
    if (narrow != nullptr && weight.is_integer &&
        weight.integer == static_cast<std::int32_t>(weight.integer)) {
      push(from, to, *narrow, static_cast<std::int32_t>(weight.integer));
    } else if (auto* const reals = std::get_if<LargeVector<double>>(&edges.weights)) {
      push(from, to, *reals, weight.real + 0.0);
    } else {
      append_wider(from, to, weight);
    }
  }
  /// The same without a column of weights.
  void append(NodeId from, NodeId to) {
    network_.edges.from.push_back(from);
    network_.edges.to.push_back(to);
  }
  /// Counts an edge that lacks `what` as left out, or fails if that is not allowed.
  Result<> skip(std::string_view what);
  /// Notes what was left out.
  void finish();

 private:
  /// In a unit as large as the readers', the compiler would otherwise call each `push_back`.
  template <class Weight>
  [[gnu::flatten]] void push(NodeId from, NodeId to, LargeVector<Weight>& weights, Weight weight) {
    network_.edges.from.push_back(from);
    network_.edges.to.push_back(to);
    weights.push_back(weight);
  }
  void append_wider(NodeId from, NodeId to, Number weight);
  Result<> add_with_care(NodeId from, NodeId to, const std::optional<Number>& weight,
                         std::string_view field);

  Network& network_;
  WeightChoice choice_;
  const NetworkOptions& options_;
  bool is_plain_;
  std::size_t incomplete_ = 0;
  std::size_t absent_ = 0;
};

}  // namespace cairnway::io

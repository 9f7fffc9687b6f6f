#include "cairnway/io/matrix_file.hpp"

#include <fmt/compile.h>

#include <array>
#include <bit>
#include <cstring>

#include "cairnway/io/text.hpp"

namespace cairnway {
namespace {

constexpr std::size_t longest_cost = 32;

char* put_cost(GraphCost cost, char* out) {
  if (cost.is_whole()) {
    return fmt::format_to(out, FMT_COMPILE("{}"), cost.whole());
  }
  return cost.is_unreachable() ? out : fmt::format_to(out, FMT_COMPILE("{}"), cost.value());
}

/// Version 1.0 of NumPy's format: the header's length, then a dictionary padded to 64 bytes.
std::string npy_header(std::size_t rows, std::size_t columns) {
  constexpr std::string_view magic{"\x93NUMPY\x01\x00", 8};
  constexpr std::size_t length = 128 - magic.size() - 2;
  const std::string fields =
      fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', rows, columns);
  return fmt::format("{}{}{}{:<{}}\n", magic, static_cast<char>(length), '\0', fields, length - 1);
}

std::string csv_header(const Graph& graph, std::span<const NodeId> goals) {
  std::string header = "start";
  for (const NodeId goal : goals) {
    header += ',' + csv_node(graph, goal);
  }
  return header + '\n';
}

template <class Number>
void append_csv_row(std::span<const Number> entries, std::string& text) {
  const std::size_t begin = text.size();
  text.resize(begin + entries.size() * (longest_cost + 1) + 1);
  char* out = text.data() + begin;
  for (const Number entry : entries) {
    *out++ = ',';
    out = put_cost(cost_of(entry), out);
  }
  *out++ = '\n';
  text.resize(static_cast<std::size_t>(out - text.data()));
}

/// False if a cost would be rounded.
template <class Number>
bool make_npy_row(std::span<const Number> entries, std::string& bytes) {
  bytes.resize(entries.size() * sizeof(double));
  bool exact = true;
  for (std::size_t column = 0; column < entries.size(); ++column) {
    const GraphCost cost = cost_of(entries[column]);
    const double value = cost.value();
    exact &=
        !cost.is_whole() || (value < 0x1p63 && static_cast<std::int64_t>(value) == cost.whole());
    std::memcpy(bytes.data() + column * sizeof(double), &value, sizeof(double));
  }
  return exact;
}

}  // namespace

MatrixFile::MatrixFile(OutputFile file, bool npy, const Graph& graph,
                       std::span<const NodeId> starts)
    : file_(std::move(file)), npy_(npy), graph_(&graph), starts_(starts) {}

Result<MatrixFile> MatrixFile::create(const std::filesystem::path& path, const Graph& graph,
                                      std::span<const NodeId> starts,
                                      std::span<const NodeId> goals) {
  Result<OutputFile> file = OutputFile::create(path);
  CAIRNWAY_TRY(file);
  const bool npy = extension_of(path) == ".npy";
  CAIRNWAY_TRY(
      file->write(npy ? npy_header(starts.size(), goals.size()) : csv_header(graph, goals)));
  return MatrixFile(std::move(*file), npy, graph, starts);
}

Result<> MatrixFile::write(const GraphMatrix& block) {
  const auto write_rows = [&]<class Number>(const LargeVector<Number>& costs) -> Result<> {
    for (std::size_t row = 0; row < block.rows; ++row) {
      const auto entries = std::span(costs).subspan(row * block.goals.size(), block.goals.size());
      if (!npy_) {
        row_ = csv_node(*graph_, starts_[block.first_row + row]);
        append_csv_row(entries, row_);
      } else if (!make_npy_row(entries, row_)) {
        return Error{
            "a cost is too large for the doubles of a .npy file to hold exactly; write .csv",
            Status::overflow};
      }
      CAIRNWAY_TRY(file_.write(row_));
    }
    return {};
  };
  return std::visit(write_rows, block.costs.storage());
}

Result<> MatrixFile::commit() {
  return file_.commit();
}

std::string csv_node(const Graph& graph, NodeId node) {
  const NodeNames& names = graph.header().names;
  return names.kind() == NodeNames::Kind::texts ? csv_field(names.text(node)) : names.name(node);
}

void append_csv_cost(GraphCost cost, std::string& text) {
  std::array<char, longest_cost> digits{};
  text.append(digits.data(), put_cost(cost, digits.data()));
}

}  // namespace cairnway

// Single values on their way between Python and the engine, and the engine's errors as exceptions.
#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/graph/cost.hpp"
#include "cairnway/grid/movement.hpp"
#include "python/module.hpp"

namespace cairnway::python {

/// Raises the package's exception for the error's status. It may be called without the GIL.
[[noreturn]] void refuse(const Error& error);
/// The same for a file that could not be written.
[[noreturn]] void refuse_output(const Error& error);
/// The same for a map that has run out of memory.
[[noreturn]] void refuse_for_memory(std::string message);
/// Raises a TypeError that says what `given` should have been.
[[noreturn]] void mismatch(std::string_view what, std::string_view wanted, nb::handle given);
void translate_refusals();

/// The value of a result that must not be an error.
template <class Value>
Value checked(Result<Value> result) {
  if (!result) {
    refuse(result.error());
  }
  return *std::move(result);
}

inline void checked(const Result<>& result) {
  if (!result) {
    refuse(result.error());
  }
}

/// The same for the result of writing a file, whose plain errors are also OSErrors.
template <class Outcome>
auto checked_output(Outcome&& result) {
  if (!result && result.error().status == Status::error) {
    refuse_output(result.error());
  }
  return checked(std::forward<Outcome>(result));
}

/// Whether the status means that the question was wrong, rather than that it has no route.
bool is_refusal(Status status);

template <class Answer>
void check_answer(const Answer& answer) {
  if (is_refusal(answer.status)) {
    refuse({answer.message, answer.status});
  }
}

/// The same for a batch, naming the first trip that is wrong.
template <class Answer>
void check_answers(const std::vector<Answer>& answers) {
  for (std::size_t trip = 0; trip < answers.size(); ++trip) {
    if (const Answer& answer = answers[trip]; is_refusal(answer.status)) {
      refuse({"trip " + std::to_string(trip) + ": " + answer.message, answer.status});
    }
  }
}

/// Refuses a batch whose starts and goals do not pair up.
void check_trip_counts(std::size_t starts, std::size_t goals);

/// Takes over a new reference, or raises the error that a null one stands for.
nb::object own(PyObject* object);

/// Bytes that are not UTF-8 survive the round trip, as they do in Python's file names.
nb::object text_object(std::string_view text);
nb::object bytes_object(std::string_view bytes);
std::string_view view_of(const nb::bytes& bytes);
/// An exact int for a whole cost, and otherwise a float.
nb::object cost_object(GraphCost cost);

template <class Enum>
nb::object name_object(Enum value) {
  // Each name is made once, and kept until the process ends.
  static std::array<nb::handle, EnumNames<Enum>::values.size()> made;
  nb::handle& name = made[static_cast<std::size_t>(value)];
  if (!name.is_valid()) {
    name = text_object(name_of(value)).release();
  }
  return nb::borrow(name);
}

/// Each of these reads a value that is called `what` in messages.
void convert(nb::handle given, std::string_view what, bool& value);
void convert(nb::handle given, std::string_view what, double& value);
void convert(nb::handle given, std::string_view what, std::int64_t& value);
void convert(nb::handle given, std::string_view what, std::uint64_t& value);
void convert(nb::handle given, std::string_view what, std::int32_t& value);
void convert(nb::handle given, std::string_view what, std::uint32_t& value);
void convert(nb::handle given, std::string_view what, GraphCost& value);
void convert(nb::handle given, std::string_view what, std::string& value);
void convert(nb::handle given, std::string_view what, std::filesystem::path& value);
void convert(nb::handle given, std::string_view what, std::vector<std::string>& values);
void convert(nb::handle given, std::string_view what, std::vector<TerrainCost>& terrain);

template <class Enum>
  requires std::is_enum_v<Enum>
void convert(nb::handle given, std::string_view what, Enum& value) {
  std::string name;
  convert(given, what, name);
  value = checked(parse_name<Enum>(name));
}

template <class Value>
void convert(nb::handle given, std::string_view what, std::optional<Value>& value) {
  if (!given.is_none()) {
    convert(given, what, value.emplace());
  }
}

template <class Value>
Value read(nb::handle given, std::string_view what) {
  Value value{};
  convert(given, what, value);
  return value;
}

/// Python's or NumPy's. As a cost True would be 1, where whoever wrote it meant a wall.
bool is_boolean(nb::handle given);

/// A number, or `wall` for "wall".
double read_multiplier(nb::handle given, std::string_view what);

/// The keyword arguments of one call. One that is None or absent keeps the engine's default.
class Options {
 public:
  explicit Options(const nb::dict& given);

  /// The argument's value, or a null handle. Each name is taken only once.
  nb::handle take(std::string_view name) { return untaken_ == 0 ? nb::handle() : find(name); }

  template <class Value>
  void read(std::string_view name, Value& value) {
    if (const nb::handle given = take(name); given.is_valid()) {
      convert(given, name, value);
    }
  }

  /// Raises a TypeError for an argument that nothing has asked for.
  void finish() const;

 private:
  nb::handle find(std::string_view name);

  std::vector<std::pair<std::string_view, nb::handle>> given_;
  std::size_t untaken_ = 0;
  /// What has been asked for, to suggest in place of an unknown name.
  std::array<std::string_view, 48> known_;
  std::size_t known_count_ = 0;
};

}  // namespace cairnway::python

#include "python/values.hpp"

#include <algorithm>
#include <utility>

namespace cairnway::python {
namespace {

struct Refusal : std::exception {
  Refusal(std::string_view name, std::string cause) : kind(name), message(std::move(cause)) {}
  const char* what() const noexcept override { return message.c_str(); }

  /// The name of a status, "output" or "memory".
  std::string_view kind;
  std::string message;
};

void raise_refusal(const std::exception_ptr& thrown, void* /*unused*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Refusal& refusal) {
    const nb::object error_for = nb::module_::import_("cairnway._errors").attr("error_for");
    const nb::object error = error_for(text_object(refusal.kind), text_object(refusal.message));
    PyErr_SetObject(error.type().ptr(), error.ptr());
  }
}

template <class Integer>
Integer read_integer(nb::handle given, std::string_view what) {
  const auto number = read<std::int64_t>(given, what);
  if (!std::in_range<Integer>(number)) {
    refuse({std::string(what) + " cannot be " + std::to_string(number)});
  }
  return static_cast<Integer>(number);
}

std::string tile_name(nb::handle key) {
  if (PyUnicode_Check(key.ptr())) {
    return read<std::string>(key, "a tile");
  }
  return PyIndex_Check(key.ptr()) ? std::to_string(read<std::int64_t>(key, "a tile"))
                                  : number_text(read<double>(key, "a tile that is not a name"));
}

}  // namespace

void refuse(const Error& error) {
  throw Refusal(name_of(error.status), error.message);
}

void refuse_output(const Error& error) {
  throw Refusal("output", error.message);
}

void refuse_for_memory(std::string message) {
  throw Refusal("memory", std::move(message));
}

void mismatch(std::string_view what, std::string_view wanted, nb::handle given) {
  PyErr_Clear();
  const nb::str shown(nb::module_::import_("reprlib").attr("repr")(given));
  const std::string message =
      std::string(what) + " must be " + std::string(wanted) + ", not " + shown.c_str();
  throw nb::type_error(message.c_str());
}

void translate_refusals() {
  nb::register_exception_translator(raise_refusal);
}

bool is_refusal(Status status) {
  return status == Status::error || status == Status::out_of_bounds ||
         status == Status::invalid_node || status == Status::overflow;
}

void check_trip_counts(std::size_t starts, std::size_t goals) {
  if (starts != goals) {
    refuse({"there are " + std::to_string(starts) + " starts for " + std::to_string(goals) +
            " goals; each trip needs one of each"});
  }
}

nb::object own(PyObject* object) {
  if (object == nullptr) {
    throw nb::python_error();
  }
  return nb::steal(object);
}

nb::object text_object(std::string_view text) {
  return own(PyUnicode_DecodeUTF8(text.data(), text.size(), "surrogateescape"));
}

nb::object bytes_object(std::string_view bytes) {
  return own(PyBytes_FromStringAndSize(bytes.data(), bytes.size()));
}

std::string_view view_of(const nb::bytes& bytes) {
  return {bytes.c_str(), bytes.size()};
}

nb::object cost_object(GraphCost cost) {
  return own(cost.is_whole() ? PyLong_FromLongLong(cost.whole())
                             : PyFloat_FromDouble(cost.value()));
}

void convert(nb::handle given, std::string_view what, bool& value) {
  const int truth = PyNumber_Check(given.ptr()) != 0 ? PyObject_IsTrue(given.ptr()) : -1;
  if (truth < 0) {
    mismatch(what, "True or False", given);
  }
  value = truth != 0;
}

void convert(nb::handle given, std::string_view what, double& value) {
  value = PyFloat_AsDouble(given.ptr());
  if (value == -1 && PyErr_Occurred() != nullptr) {
    mismatch(what, "a number", given);
  }
}

void convert(nb::handle given, std::string_view what, std::int64_t& value) {
  int overflow = 0;
  value = PyLong_AsLongLongAndOverflow(given.ptr(), &overflow);
  if (overflow != 0) {
    refuse({std::string(what) + " does not fit 64 bits", Status::overflow});
  }
  if (value == -1 && PyErr_Occurred() != nullptr) {
    mismatch(what, "an integer", given);
  }
}

void convert(nb::handle given, std::string_view what, std::uint64_t& value) {
  value = read_integer<std::uint64_t>(given, what);
}

void convert(nb::handle given, std::string_view what, std::int32_t& value) {
  value = read_integer<std::int32_t>(given, what);
}

void convert(nb::handle given, std::string_view what, std::uint32_t& value) {
  value = read_integer<std::uint32_t>(given, what);
}

void convert(nb::handle given, std::string_view what, GraphCost& value) {
  value = PyIndex_Check(given.ptr()) ? GraphCost(read<std::int64_t>(given, what))
                                     : GraphCost(read<double>(given, what));
}

void convert(nb::handle given, std::string_view what, std::string& value) {
  if (!PyUnicode_Check(given.ptr())) {
    mismatch(what, "a str", given);
  }
  if (PyUnicode_IS_ASCII(given.ptr())) {
    value.assign(static_cast<const char*>(PyUnicode_DATA(given.ptr())),
                 PyUnicode_GET_LENGTH(given.ptr()));
    return;
  }
  const nb::object bytes = own(PyUnicode_AsEncodedString(given.ptr(), "utf-8", "surrogateescape"));
  value = view_of(nb::borrow<nb::bytes>(bytes));
}

void convert(nb::handle given, std::string_view /*what*/, std::filesystem::path& value) {
  PyObject* encoded = nullptr;
  PyUnicode_FSConverter(given.ptr(), static_cast<void*>(&encoded));
  const nb::object bytes = own(encoded);
  value = view_of(nb::borrow<nb::bytes>(bytes));
}

void convert(nb::handle given, std::string_view what, std::vector<std::string>& values) {
  if (PyUnicode_Check(given.ptr())) {
    values.push_back(read<std::string>(given, what));
    return;
  }
  for (const nb::handle item : given) {
    values.push_back(read<std::string>(item, what));
  }
}

void convert(nb::handle given, std::string_view what, std::vector<TerrainCost>& terrain) {
  if (!nb::hasattr(given, "items")) {
    mismatch(what, "a dict that gives tiles their costs", given);
  }
  const nb::object items = given.attr("items")();
  for (const nb::handle item : items) {
    terrain.push_back({tile_name(item[0]), read_multiplier(item[1], "the cost of a tile")});
  }
}

bool is_boolean(nb::handle given) {
  return PyBool_Check(given.ptr()) ||
         std::string_view(Py_TYPE(given.ptr())->tp_name).starts_with("numpy.bool");
}

double read_multiplier(nb::handle given, std::string_view what) {
  const bool is_text = PyUnicode_Check(given.ptr());
  if (!is_text && !is_boolean(given)) {
    return read<double>(given, what);
  }
  if (!is_text || PyUnicode_CompareWithASCIIString(given.ptr(), "wall") != 0) {
    mismatch(what, "a number above 0 or \"wall\"", given);
  }
  return wall;
}

Options::Options(const nb::dict& given) {
  if (given.empty()) {
    return;
  }
  untaken_ = given.size();
  given_.reserve(given.size());
  for (const auto [name, value] : given) {
    given_.emplace_back(nb::borrow<nb::str>(name).c_str(), value);
  }
}

nb::handle Options::find(std::string_view name) {
  known_.at(known_count_++) = name;
  for (const auto& [given_name, value] : given_) {
    if (given_name == name) {
      --untaken_;
      return value.is_none() ? nb::handle() : value;
    }
  }
  return {};
}

void Options::finish() const {
  const auto known = std::span(known_).first(known_count_);
  for (const auto& [name, value] : given_) {
    if (untaken_ > 0 && std::ranges::find(known, name) == known.end()) {
      throw nb::type_error(unknown_name_message("keyword argument", name, known).c_str());
    }
  }
}

}  // namespace cairnway::python

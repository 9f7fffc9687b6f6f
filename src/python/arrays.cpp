#include "python/arrays.hpp"

#include <numpy/arrayobject.h>

#include <array>
#include <cstring>

#include "python/work.hpp"

namespace cairnway::python {
namespace {

constexpr std::array numpy_types = {NPY_INT32, NPY_UINT32, NPY_INT64, NPY_FLOAT64};

PyArrayObject* as_array(nb::handle object) {
  return reinterpret_cast<PyArrayObject*>(object.ptr());
}

nb::object array_of_type(int type, Extents extents, void* data) {
  std::array<npy_intp, 3> sizes{};
  std::copy(extents.begin(), extents.end(), sizes.begin());
  return own(PyArray_New(&PyArray_Type, static_cast<int>(extents.size()), sizes.data(), type,
                         nullptr, data, 0, data != nullptr ? NPY_ARRAY_CARRAY : 0, nullptr));
}

template <class Item>
Numbers span_of(PyArrayObject* array) {
  return std::span(static_cast<const Item*>(PyArray_DATA(array)),
                   static_cast<std::size_t>(PyArray_SIZE(array)));
}

}  // namespace

void import_numpy() {
  if (PyArray_ImportNumPyAPI() < 0) {
    throw nb::python_error();
  }
}

nb::object make_array(ItemType type, Extents extents, void* data, nb::object owner) {
  nb::object array = array_of_type(numpy_types[static_cast<std::size_t>(type)], extents, data);
  if (data != nullptr && PyArray_SetBaseObject(as_array(array), owner.release().ptr()) < 0) {
    throw nb::python_error();
  }
  return array;
}

void* data_of(nb::handle array) {
  return PyArray_DATA(as_array(array));
}

nb::object copy_array(ItemType type, Extents extents, const void* data) {
  nb::object array = make_array(type, extents);
  if (const auto bytes = static_cast<std::size_t>(PyArray_NBYTES(as_array(array))); bytes > 0) {
    std::memcpy(data_of(array), data, bytes);
  }
  return array;
}

Numbers numbers_of(nb::handle array) {
  PyArrayObject* const given = as_array(array);
  if (PyArray_Check(array.ptr()) && PyArray_ISCARRAY_RO(given)) {
    const npy_intp size = PyArray_ITEMSIZE(given);
    if (PyArray_ISFLOAT(given) && (size == sizeof(float) || size == sizeof(double))) {
      return size == sizeof(float) ? span_of<float>(given) : span_of<double>(given);
    }
    if (PyArray_ISSIGNED(given) && size >= 4) {
      return size == 4 ? span_of<std::int32_t>(given) : span_of<std::int64_t>(given);
    }
    if (PyArray_TYPE(given) == NPY_UINT8) {
      return span_of<std::uint8_t>(given);
    }
  }
  mismatch("the array", "in C order and of uint8, int32, int64, float32 or float64", array);
}

nb::object cost_array(CostArray costs, Extents extents) {
  if (auto* const doubles = std::get_if<LargeVector<double>>(&costs.storage())) {
    return adopt_array<double>(std::move(*doubles), extents);
  }
  const NewArray<double> floats(extents);
  if (without_gil([&] { return copy_as_doubles(costs, {floats.items, costs.size()}); })) {
    return floats.object;
  }
  nb::object exact = array_of_type(NPY_OBJECT, extents, nullptr);
  auto* const slots = static_cast<PyObject**>(data_of(exact));
  for (std::size_t index = 0; index < costs.size(); ++index) {
    Py_XSETREF(slots[index], cost_object(costs[index]).release().ptr());
  }
  return exact;
}

}  // namespace cairnway::python

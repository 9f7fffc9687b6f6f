#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "cairnway/cairnway.h"

inline bool operator==(cairnway_cell a, cairnway_cell b) {
  return a.x == b.x && a.y == b.y;
}

/// What a C++ host would wrap round the C interface.
namespace cairnway::testing {

/// A handle that frees itself. `out()` is the argument that receives it.
template <class Handle, void (*Free)(Handle*)>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Owned() { Free(handle_); }

  operator Handle*() const { return handle_; }
  Handle** out() {
    Free(std::exchange(handle_, nullptr));
    return &handle_;
  }

 private:
  Handle* handle_ = nullptr;
};

using CMap = Owned<cairnway_map, cairnway_map_free>;
using CJob = Owned<cairnway_job, cairnway_job_free>;
using CSearch = Owned<cairnway_search, cairnway_search_free>;
using CField = Owned<cairnway_field, cairnway_field_free>;
using CWalk = Owned<cairnway_walk, cairnway_walk_free>;
using CCrowd = Owned<cairnway_crowd, cairnway_crowd_free>;
using CSession = Owned<cairnway_session, cairnway_session_free>;

/// A buffer that grows, and frees itself.
template <class Buffer>
struct Grown : Buffer {
  Grown() : Buffer{} {}
  Grown(const Grown&) = delete;
  ~Grown() { cairnway_release(static_cast<Buffer*>(this)); }

  auto list() const { return std::vector(this->items, this->items + this->count); }
};

using Ids = std::vector<std::uint32_t>;
using Doubles = std::vector<double>;
using Cells = std::vector<cairnway_cell>;

inline ::testing::AssertionResult is_ok(cairnway_status status) {
  return ::testing::AssertionResult(status == CAIRNWAY_OK) << cairnway_last_error();
}

/// Whether a call ended with `wanted`, and a message that holds `words`.
inline ::testing::AssertionResult is_refused(cairnway_status status, std::string_view words,
                                             cairnway_status wanted = CAIRNWAY_ERROR) {
  const std::string message = cairnway_last_error();
  return ::testing::AssertionResult(status == wanted && message.find(words) != std::string::npos)
         << "status " << status << ": " << message;
}

inline CMap c_grid(const std::vector<const char*>& rows) {
  CMap map;
  EXPECT_TRUE(is_ok(cairnway_grid_from_rows(rows.data(), rows.size(), 0, map.out())));
  return map;
}

/// 0 -> 1 -> 3 costs 3 and 0 -> 2 -> 3 costs 5; 4 is apart. They are called "a" to "e".
inline CMap c_diamond() {
  const std::uint32_t from[] = {0, 1, 0, 2};
  const std::uint32_t to[] = {1, 3, 2, 3};
  const std::uint8_t weights[] = {1, 2, 2, 3};
  const char* const names[] = {"a", "b", "c", "d", "e"};
  const cairnway_graph_data data{from, to, weights, 4, 5, names, nullptr, CAIRNWAY_UINT8};
  CMap map;
  EXPECT_TRUE(is_ok(cairnway_graph_create(&data, map.out())));
  return map;
}

/// A square of side 10 with a hole from 4 to 6.
inline CMap c_courtyard() {
  const cairnway_point points[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10},
                                   {4, 4}, {6, 4},  {6, 6},   {4, 6}};
  const std::uint32_t sizes[] = {4, 4};
  const cairnway_shape shape{1, "lawn", points, sizes, 2};
  CMap map;
  EXPECT_TRUE(is_ok(cairnway_mesh_from_shapes(&shape, 1, CAIRNWAY_COORDINATES_PLANAR, map.out())));
  return map;
}

inline cairnway_info c_info(const cairnway_map* map) {
  cairnway_info info;
  EXPECT_TRUE(is_ok(cairnway_map_info(map, &info)));
  return info;
}

}  // namespace cairnway::testing

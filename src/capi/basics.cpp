#include <array>

#include "cairnway/engine/crowd.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "capi/convert.hpp"

namespace cairnway::capi {
namespace {

// The header repeats the engine's enumerations in their order. tests/capi checks every name.
template <class Enum>
constexpr bool ends_with(std::size_t last) {
  return EnumNames<Enum>::values.size() == last + 1;
}
static_assert(ends_with<Status>(CAIRNWAY_ERROR) && ends_with<Method>(CAIRNWAY_METHOD_CORRIDOR) &&
              ends_with<Topology>(CAIRNWAY_TOPOLOGY_STAGGERED_EVEN_COLUMNS) &&
              ends_with<Diagonal>(CAIRNWAY_DIAGONAL_ALWAYS) &&
              ends_with<Metric>(CAIRNWAY_METRIC_UNIFORM) &&
              ends_with<Smooth>(CAIRNWAY_SMOOTH_CURVE) &&
              ends_with<MeshCoordinates>(CAIRNWAY_COORDINATES_LEVEL) &&
              ends_with<AgentState>(CAIRNWAY_AGENT_OBSTACLE));

constexpr auto status_names = [] {
  std::array<std::string_view, CAIRNWAY_OUT_OF_MEMORY + 1> names;
  std::ranges::copy(EnumNames<Status>::values, names.begin());
  names[CAIRNWAY_BUFFER_TOO_SMALL] = "buffer-too-small";
  names[CAIRNWAY_OUT_OF_MEMORY] = "out-of-memory";
  return names;
}();
constexpr std::array<std::string_view, 3> map_kind_names = {"grid", "graph", "mesh"};

struct Enumeration {
  std::string_view what;
  std::span<const std::string_view> names;
};

template <class Enum>
constexpr Enumeration enumeration_of = {EnumNames<Enum>::what, EnumNames<Enum>::values};

constexpr std::array<Enumeration, CAIRNWAY_ENUM_AGENT_STATE + 1> enumerations = {
    Enumeration{"status", status_names},
    enumeration_of<Method>,
    Enumeration{"kind of map", map_kind_names},
    enumeration_of<Topology>,
    enumeration_of<Diagonal>,
    enumeration_of<Metric>,
    enumeration_of<Smooth>,
    enumeration_of<GridIndexKind>,
    enumeration_of<MeshCoordinates>,
    enumeration_of<AgentState>};

/// Of a fixed size, so that it can report a lack of memory and needs no destructor.
thread_local std::array<char, 2048> last_error;

bool continues_a_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

void cairnway_release(void* buffer) {
  if (buffer == nullptr) {
    return;
  }
  cairnway_bytes members;
  std::memcpy(&members, buffer, sizeof(members));
  if (members.grows != 0) {
    std::free(members.items);
  }
  std::memset(buffer, 0, sizeof(members));
}

const char* cairnway_version() {
  return CAIRNWAY_VERSION;
}

const char* cairnway_last_error() {
  return last_error.data();
}

void cairnway_set_last_error(const char* message) {
  const std::string_view text = message != nullptr ? message : "";
  std::size_t size = std::min(text.size(), last_error.size() - 1);
  while (size > 0 && size < text.size() && continues_a_character(text[size])) {
    --size;
  }
  std::memmove(last_error.data(), text.data(), size);
  last_error[size] = '\0';
}

const char* cairnway_name_of(std::int32_t enumeration, std::int32_t value) {
  if (static_cast<std::size_t>(enumeration) >= enumerations.size()) {
    return nullptr;
  }
  const auto names = enumerations[enumeration].names;
  return static_cast<std::size_t>(value) < names.size() ? names[value].data() : nullptr;
}

cairnway_status cairnway_parse_name(std::int32_t enumeration, const char* name,
                                    std::int32_t* value) {
  return guard([&](Call& call) {
    if (static_cast<std::size_t>(enumeration) >= enumerations.size()) {
      call.fail_unknown("enumeration", enumeration);
    } else if (call.require(name, "name")) {
      const auto& [what, names] = enumerations[enumeration];
      if (const auto found = std::ranges::find(names, std::string_view(name));
          found != names.end()) {
        put(value, static_cast<std::int32_t>(found - names.begin()));
      } else {
        call.fail(unknown_name_message(what, name, names));
      }
    }
  });
}

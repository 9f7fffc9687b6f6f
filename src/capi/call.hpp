#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <limits>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/core/result.hpp"
#include "capi/handles.hpp"

namespace cairnway::capi {

/// One call from C: it checks arguments, fills outputs and keeps the first thing that went wrong.
/// After a fault the readers give harmless values, so read all arguments and then test `ok()` once.
class Call {
 public:
  bool ok() const { return status_ == CAIRNWAY_OK; }
  cairnway_status status() const { return status_; }

  void fail(const char* message, cairnway_status status = CAIRNWAY_ERROR) {
    if (ok()) {
      status_ = status;
      cairnway_set_last_error(message);
    }
  }
  void fail(const std::string& message) { fail(message.c_str()); }
  /// Ends with the engine's verdict, unless an output did not fit.
  void end(Status status, const std::string& message = {}) {
    if (status != Status::ok) {
      fail(message.empty() ? name_of(status).data() : message.c_str(),
           static_cast<cairnway_status>(status));
    }
  }
  /// Whether there is a value; otherwise its error is the call's.
  template <class Value>
  bool check(const Result<Value>& result) {
    if (!result) {
      end(result.error().status, result.error().message);
    }
    return static_cast<bool>(result);
  }

  /// Whether an argument that may not be null is there.
  bool require(const void* argument, const char* name) {
    if (argument == nullptr) {
      fail(quote(name) + " is null");
    }
    return argument != nullptr;
  }
  template <class Handle>
  bool require(Handle** output, const char* name) {
    return require(static_cast<const void*>(output), name);
  }
  /// Refuses an option that is set, but that this call has no use for.
  void refuse(bool is_set, const char* name) {
    if (is_set) {
      fail("the option " + quote(name) + " is of no use to this call");
    }
  }
  std::string_view text(const char* argument, const char* name) {
    return require(argument, name) ? argument : "";
  }
  template <class Enum>
  Enum enumerator(std::int32_t value) {
    const bool is_known = static_cast<std::size_t>(value) < EnumNames<Enum>::values.size();
    if (!is_known) {
      fail_unknown(EnumNames<Enum>::what, value);
    }
    return static_cast<Enum>(is_known ? value : 0);
  }
  void fail_unknown(std::string_view what, std::int64_t value) {
    fail("there is no " + std::string(what) + " " + std::to_string(value));
  }

  /// An array of the caller's, which may be null only if it is empty.
  template <class Item>
  std::span<const Item> list(const Item* items, std::uint64_t count, const char* name) {
    return is_array(static_cast<const void*>(items), count, sizeof(Item), name)
               ? std::span(items, static_cast<std::size_t>(count))
               : std::span<const Item>();
  }
  /// The same as a list of the engine's type, which has the same members.
  template <class To, class From>
  std::vector<To> copy(const From* items, std::uint64_t count, const char* name) {
    std::vector<To> copies(list(items, count, name).size());
    copy_alike(items, std::span(copies));
    return copies;
  }

  /// Gives a buffer `count` items, and returns them. They are none if it is null or too small.
  template <class Buffer>
  auto room(Buffer* buffer, std::size_t count, const char* name) {
    using Item = std::remove_pointer_t<decltype(buffer->items)>;
    if (buffer == nullptr) {
      return std::span<Item>();
    }
    buffer->count = count;
    if (count > buffer->capacity || buffer->items == nullptr) {
      buffer->items = static_cast<Item*>(
          grown({buffer->items, buffer->capacity, buffer->grows}, count, sizeof(Item), name));
    }
    return std::span<Item>(buffer->items, count <= buffer->capacity ? count : 0);
  }
  /// Fills a buffer from a list of the engine's, whose items have the same members.
  template <class Buffer, class Items>
  void write(Buffer* buffer, const Items& items, const char* name) {
    copy_alike(std::data(items), room(buffer, std::size(items), name));
  }
  void write_text(cairnway_text* buffer, std::string_view text, const char* name) {
    if (const std::span<char> letters = room(buffer, text.size() + 1, name); !letters.empty()) {
      letters[text.copy(letters.data(), text.size())] = '\0';
    }
  }

  template <class From, class To>
  static void copy_alike(const From* from, std::span<To> to) {
    static_assert(sizeof(From) == sizeof(To) && std::is_trivially_copyable_v<From> &&
                  std::is_trivially_copyable_v<To>);
    if (!to.empty()) {
      std::memcpy(static_cast<void*>(to.data()), from, to.size_bytes());
    }
  }

 private:
  /// The members of a buffer of any type.
  struct Memory {
    void* items;
    std::size_t& capacity;
    std::int32_t& grows;
  };

  static constexpr std::uint64_t most_bytes = std::numeric_limits<std::ptrdiff_t>::max();

  bool is_array(const void* items, std::uint64_t count, std::size_t item_bytes, const char* name) {
    if (count > most_bytes / item_bytes) {
      fail(quote(name) + " cannot have " + std::to_string(count) + " items");
      return false;
    }
    return count == 0 || require(items, name);
  }

  void* grown(Memory memory, std::size_t count, std::size_t item_bytes, const char* name) {
    if (memory.items != nullptr && memory.grows == 0) {
      const std::string message = quote(name) + " has room for " + std::to_string(memory.capacity) +
                                  " items, and needs " + std::to_string(count);
      fail(message.c_str(), CAIRNWAY_BUFFER_TOO_SMALL);
      return memory.items;
    }
    const std::size_t held = memory.items != nullptr ? memory.capacity : 0;
    const std::size_t capacity = std::max(count, held + held / 2);
    const bool is_possible = capacity > 0 && capacity <= most_bytes / item_bytes;
    std::free(memory.items);
    void* const items = is_possible ? std::malloc(capacity * item_bytes) : nullptr;
    memory.capacity = items != nullptr ? capacity : 0;
    memory.grows = items != nullptr ? 1 : 0;
    if (memory.capacity < count) {
      fail("there is not enough memory for the answer", CAIRNWAY_OUT_OF_MEMORY);
    }
    return items;
  }

  cairnway_status status_ = CAIRNWAY_OK;
};

/// Runs the body of a C function, and lets no exception out.
inline cairnway_status guard(FunctionRef<void(Call&)> body,
                             [[maybe_unused]] std::atomic<bool>* is_spoilt = nullptr) {
  Call call;
#ifdef __cpp_exceptions
  if (is_spoilt != nullptr && is_spoilt->load(std::memory_order_relaxed)) {
    call.fail("an earlier call on this map ran out of memory: free it, and make it again",
              CAIRNWAY_OUT_OF_MEMORY);
    return call.status();
  }
  try {
    body(call);
    return call.status();
  } catch (const std::bad_alloc&) {
    call = {};
    call.fail("there is not enough memory", CAIRNWAY_OUT_OF_MEMORY);
  } catch (const std::exception& exception) {
    call = {};
    call.fail(exception.what());
  } catch (...) {
    call = {};
    call.fail("a callback threw an exception");
  }
  if (is_spoilt != nullptr && call.status() == CAIRNWAY_OUT_OF_MEMORY) {
    *is_spoilt = true;
  }
#else
  body(call);
#endif
  return call.status();
}

/// The same for a function whose first argument is a map.
inline cairnway_status on_map(const cairnway_map* map, FunctionRef<void(Call&)> body) {
  return map != nullptr ? guard(body, map->is_spoilt.get())
                        : guard([](Call& call) { call.require(nullptr, "map"); });
}

/// The same for a handle that keeps a `map`.
template <class Handle>
cairnway_status on_map_of(const Handle* handle, const char* name, FunctionRef<void(Call&)> body) {
  return handle != nullptr ? on_map(&handle->map, body)
                           : guard([name](Call& call) { call.require(nullptr, name); });
}

/// The same where the map must be of one kind.
template <class Map>
cairnway_status on_kind(const cairnway_map* map, FunctionRef<void(Call&, Map&)> body) {
  return on_map(map, [&](Call& call) {
    if (const auto* const held = std::get_if<std::shared_ptr<Map>>(&map->map)) {
      body(call, **held);
    } else {
      const auto kind = static_cast<std::int32_t>(map->map.index());
      call.fail(std::string("this call is not for a ") +
                cairnway_name_of(CAIRNWAY_ENUM_MAP_KIND, kind));
    }
  });
}

/// Sets an output that may be null.
template <class Value>
void put(Value* output, const std::type_identity_t<Value>& value) {
  if (output != nullptr) {
    *output = value;
  }
}

/// Empties outputs before a call, so that one that fails leaves nothing stale in them.
template <class... Outputs>
void clear(Outputs*... outputs) {
  const auto clear_one = []<class Output>(Output* output) {
    if (output == nullptr) {
      return;
    }
    if constexpr (requires { output->grows; }) {
      output->count = 0;
    } else if constexpr (std::is_same_v<Output, cairnway_path>) {
      *output = {.cost = {std::numeric_limits<double>::infinity()}, .status = CAIRNWAY_ERROR};
    } else {
      *output = {};
    }
  };
  (clear_one(outputs), ...);
}

/// A number that is NaN where the engine's default is meant.
inline std::optional<double> unless_nan(double value) {
  return std::isnan(value) ? std::nullopt : std::optional(value);
}
inline constexpr double by_default = std::numeric_limits<double>::quiet_NaN();

/// Hands a new map, made from a grid, a graph, a mesh or a whole map, to the caller.
template <class Map, class Content>
void give_map(Call& call, Result<Content> content, cairnway_map** map) {
  if (call.check(content)) {
    *map = new cairnway_map{std::make_shared<Map>(std::move(*content))};
  }
}

}  // namespace cairnway::capi

// The C library that goes with small code copies a byte at a time, and WebAssembly's own
// instructions are slow to start. These take short blocks as vectors, and leave long ones to those.
#include <wasm_simd128.h>

#include <cstddef>
#include <cstdint>

namespace {

constexpr std::size_t vector_bytes = 16;
constexpr std::size_t short_block = 256;

}  // namespace

extern "C" {

void* memmove(void* to, const void* from, std::size_t count) {
  const auto gap = reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from);
  if (count > short_block || gap < count) {
    return __builtin_memmove(to, from, count);
  }
  auto* const target = static_cast<char*>(to);
  const auto* const source = static_cast<const char*>(from);
  std::size_t done = 0;
  for (; done + vector_bytes <= count; done += vector_bytes) {
    wasm_v128_store(target + done, wasm_v128_load(source + done));
  }
  for (; done < count; ++done) {
    target[done] = source[done];
  }
  return to;
}

void* memcpy(void* to, const void* from, std::size_t count) {
  return memmove(to, from, count);
}

void* memset(void* to, int byte, std::size_t count) {
  if (count > short_block) {
    return __builtin_memset(to, byte, count);
  }
  auto* const target = static_cast<char*>(to);
  std::size_t done = 0;
  for (; done + vector_bytes <= count; done += vector_bytes) {
    wasm_v128_store(target + done, wasm_i8x16_splat(static_cast<std::int8_t>(byte)));
  }
  for (; done < count; ++done) {
    target[done] = static_cast<char>(byte);
  }
  return to;
}
}

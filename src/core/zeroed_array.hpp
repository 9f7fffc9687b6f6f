#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <type_traits>
#include <utility>

namespace cairnway {

/// A fixed array that starts as zeros. The system supplies its pages on first use, so a search
/// that stays in one corner of a vast map pays for that corner alone.
template <class Item>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  ZeroedArray() = default;
  explicit ZeroedArray(std::size_t size)
      : items_(static_cast<Item*>(std::calloc(size + 1, sizeof(Item)))), size_(size) {
    if (!items_) {
      // Out of memory: fail in the way that the standard containers do on this platform.
      ::operator delete(::operator new(static_cast<std::size_t>(-1) / 2));
      std::abort();
    }
  }
  ZeroedArray(ZeroedArray&& other) noexcept
      : items_(std::move(other.items_)), size_(std::exchange(other.size_, 0)) {}
  ZeroedArray& operator=(ZeroedArray&& other) noexcept {
    items_ = std::move(other.items_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(Item); }
  Item* data() { return items_.get(); }
  const Item* data() const { return items_.get(); }
  Item& operator[](std::size_t index) { return items_.get()[index]; }
  const Item& operator[](std::size_t index) const { return items_.get()[index]; }

 private:
  struct Free {
    void operator()(Item* items) const { std::free(items); }
  };
  std::unique_ptr<Item, Free> items_;
  std::size_t size_ = 0;
};

}  // namespace cairnway

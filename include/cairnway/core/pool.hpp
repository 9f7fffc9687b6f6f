#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace cairnway {

/// Lends reusable objects, such as search workspaces, to any number of threads.
template <class Item>
class Pool {
 public:
  /// An item on loan, which goes back when this is destroyed.
  class Loan {
   public:
    Loan(Pool& pool, std::unique_ptr<Item> item) : pool_(&pool), item_(std::move(item)) {}
    Loan(Loan&&) noexcept = default;
    ~Loan() {
      if (item_) {
        const std::lock_guard lock(pool_->mutex_);
        pool_->idle_.push_back(std::move(item_));
      }
    }

    Item& operator*() const { return *item_; }
    Item* operator->() const { return item_.get(); }

   private:
    Pool* pool_;
    std::unique_ptr<Item> item_;
  };

  /// The item that came back last, or a new one.
  Loan borrow() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      return {*this, std::make_unique<Item>()};
    }
    auto item = std::move(idle_.back());
    idle_.pop_back();
    return {*this, std::move(item)};
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Item>> idle_;
};

}  // namespace cairnway

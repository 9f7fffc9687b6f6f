#pragma once

#include <cstddef>
#include <exception>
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
    ///@{
    /// It comes from `borrow`, and can be moved. The pool must outlive it.
    Loan(Pool& pool, std::unique_ptr<Item> item) : pool_(&pool), item_(std::move(item)) {}
    Loan(Loan&&) noexcept = default;
    ///@}
    ~Loan() {
      // An item whose user ran out of memory may be half made.
      if (item_ && std::uncaught_exceptions() == 0) {
        const std::lock_guard lock(pool_->mutex_);
        pool_->idle_.push_back(std::move(item_));
      }
    }

    ///@{
    /// The item, as its last borrower left it.
    Item& operator*() const { return *item_; }
    Item* operator->() const { return item_.get(); }
    ///@}

   private:
    Pool* pool_;
    std::unique_ptr<Item> item_;
  };

  /// The item that came back last, or a new one.
  Loan borrow() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      // With room for all, giving one back cannot fail.
      idle_.reserve(++made_);
      return {*this, std::make_unique<Item>()};
    }
    auto item = std::move(idle_.back());
    idle_.pop_back();
    return {*this, std::move(item)};
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Item>> idle_;
  std::size_t made_ = 0;
};

}  // namespace cairnway

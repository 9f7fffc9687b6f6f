#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace cairnway {

/// Defined for function types only, as in `FunctionRef<void(int)>`.
template <class Signature>
class FunctionRef;

/// A borrowed callable, for parameters: it allocates nothing and must not outlive its argument.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  /// Keeps the address of `callable`, and copies nothing.
  template <class Callable>
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
             std::is_invocable_r_v<Return, Callable&, Arguments...>)
  FunctionRef(Callable&& callable)
      : callable_(const_cast<void*>(static_cast<const void*>(std::addressof(callable)))),
        call_([](void* target, Arguments... arguments) -> Return {
          return (*static_cast<std::remove_reference_t<Callable>*>(target))(
              std::forward<Arguments>(arguments)...);
        }) {}

  /// Calls what it has borrowed.
  Return operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  void* callable_;
  Return (*call_)(void*, Arguments...);
};

}  // namespace cairnway

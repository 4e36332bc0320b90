#pragma once

#include <forward_list>
#include <functional>
#include <iterator>
#include <utility>

namespace motevp {

// Calls its listeners directly, in the order that they connected: no delta cycle and no allocation.
// Listeners connect while the platform is built, and live as long as the signal is emitted.
template <typename... Args>
class Signal {
 public:
  void connect(std::function<void(Args...)> listener) {
    if (!listener) return;
    auto last = listeners_.before_begin();
    while (std::next(last) != listeners_.end()) ++last;
    listeners_.insert_after(last, std::move(listener));
  }
  void emit(Args... args) const {
    for (const auto& listener : listeners_) {
      if (!listener) __builtin_unreachable();  // which spares each call its test
      listener(args...);
    }
  }
  bool connected() const { return !listeners_.empty(); }

 private:
  std::forward_list<std::function<void(Args...)>> listeners_;  // a node has thousands of signals, and most have none
};

}  // namespace motevp

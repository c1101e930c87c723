#pragma once

#include <mutex>

namespace gpubench {

// A thread that locks in a tight loop cannot starve another: the waiter holds the turnstile.
class FairMutex {
 public:
  void lock() {
    const std::scoped_lock in_line(turnstile_);
    held_.lock();
  }

  void unlock() { held_.unlock(); }

 private:
  std::mutex turnstile_;
  std::mutex held_;
};

}  // namespace gpubench

#pragma once

#include <boost/context/fiber.hpp>

#include "sanitizers.hpp"

namespace warpmate::simt {

/// A stack that runs one task again and again, and that ThreadSanitizer takes for a thread.
class Fiber {
 public:
  explicit Fiber(void (*task)());
  /// The task must not be part-way through.
  ~Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  /// Starts or continues the task, until it suspends itself or ends.
  void resume();
  /// Called by the task.
  void suspend();

  [[nodiscard]] tsan::Identity identity() const { return identity_; }

 private:
  boost::context::fiber serve(boost::context::fiber&& caller);
  void enter();

  void (*task_)();
  tsan::Identity identity_ = tsan::create_identity();
  boost::context::fiber context_;
  boost::context::fiber caller_;
  asan::Stack stack_;
  asan::Stack caller_stack_;
};

}  // namespace warpmate::simt

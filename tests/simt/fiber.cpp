#include "fiber.hpp"

#include <boost/context/protected_fixedsize_stack.hpp>
#include <utility>

namespace warpmate::simt {

namespace context = boost::context;

constexpr std::size_t kStackBytes = std::size_t{256} << 10;

Fiber::Fiber(void (*task)()) : task_(task) {
  context::protected_fixedsize_stack allocator(kStackBytes);
  const context::stack_context stack = allocator.allocate();
  stack_ = {static_cast<char*>(stack.sp) - stack.size, stack.size};
  context_ =
      context::fiber(std::allocator_arg, context::preallocated(stack.sp, stack.size, stack),
                     allocator, [this](context::fiber&& from) { return serve(std::move(from)); });
}

Fiber::~Fiber() {
  task_ = nullptr;
  enter();
  tsan::destroy_identity(identity_);
}

void Fiber::resume() {
  tsan::Identity caller = tsan::current_identity();
  tsan::act_as(identity_);
  enter();
  tsan::act_as(caller);
}

void Fiber::suspend() {
  void* frames = nullptr;
  asan::leave_stack(&frames, caller_stack_);
  caller_ = std::move(caller_).resume();
  caller_stack_ = asan::arrive_on_stack(frames);
}

void Fiber::enter() {
  void* frames = nullptr;
  asan::leave_stack(&frames, stack_);
  context_ = std::move(context_).resume();
  asan::arrive_on_stack(frames);
}

context::fiber Fiber::serve(context::fiber&& caller) {
  caller_ = std::move(caller);
  caller_stack_ = asan::arrive_on_stack(nullptr);
  while (task_ != nullptr) {
    task_();
    suspend();
  }
  asan::leave_stack(nullptr, caller_stack_);
  return std::move(caller_);
}

}  // namespace warpmate::simt

// The runtime and the kernels that the GPU back end calls, on the model.
#include <stdexcept>

#include "job_model/card.hpp"
#include "kernels/evaluate.hpp"
#include "perft/counter.hpp"

namespace warpmate::gpu {

using job_model::Card;

DeviceSurvey survey_devices() {
  DeviceSurvey survey;
  for (const Card* const card : Card::all()) {
    survey.devices.push_back({static_cast<int>(survey.devices.size()), "model", 90,
                              card->settings().multiprocessors,
                              static_cast<std::size_t>(card->settings().free_bytes)});
  }
  return survey;
}

std::string why_driver_is_too_old() { return ""; }

void use_device(int ordinal) { Card::choose(ordinal); }

std::size_t free_device_memory() {
  const Card& card = Card::current();
  return static_cast<std::size_t>(card.settings().free_bytes) - card.bytes_in_use();
}

void* allocate_on_device(std::size_t bytes) { return Card::current().allocate(bytes, true); }
void* allocate_pinned(std::size_t bytes) { return Card::current().allocate(bytes, false); }
void release_on_device(void* memory) noexcept { Card::release(memory); }
void release_pinned(void* memory) noexcept { Card::release(memory); }

StreamHandle create_stream() { return &Card::current(); }
void destroy_stream(StreamHandle /*stream*/) noexcept {}
void wait_for(StreamHandle /*stream*/) {
  Card::current().wait_for(Card::current().end_of_stream());
}

void copy_to_device(void* to, const void* from, std::size_t bytes, StreamHandle /*stream*/) {
  Card::current().copy(to, from, bytes);
}
void copy_to_host(void* to, const void* from, std::size_t bytes, StreamHandle /*stream*/) {
  Card::current().copy(to, from, bytes);
}
void zero_on_device(void* memory, std::size_t bytes, StreamHandle /*stream*/) {
  Card::current().copy(memory, nullptr, bytes);
}

EventHandle create_event() { return new Card::Mark; }
void destroy_event(EventHandle event) noexcept { delete static_cast<Card::Mark*>(event); }
void record_event(EventHandle event, StreamHandle /*stream*/) {
  *static_cast<Card::Mark*>(event) = Card::current().end_of_stream();
}
void wait_for_event(EventHandle event) {
  Card::current().wait_for(*static_cast<Card::Mark*>(event));
}

int search_warps_per_multiprocessor() { return Card::current().settings().warps; }

void launch_search(const SearchLaunch& arguments, unsigned warps, StreamHandle /*stream*/) {
  Card::current().search(arguments, warps);
}

void launch_evaluate(const EvaluateLaunch& /*arguments*/, unsigned /*warps*/,
                     StreamHandle /*stream*/) {
  throw std::logic_error("the model of the card gives no static scores");
}

}  // namespace warpmate::gpu

std::unique_ptr<warpmate::PerftCounter> warpmate::make_gpu_counter(
    const GpuInfo& /*gpu*/, const GpuPerftOptions& /*options*/) {
  throw std::logic_error("the model of the card has no perft");
}

// The modelled GPU: one multiprocessor, its memory, and the kernels that are linked into the
// program. cudart.cpp puts it behind the CUDA runtime's functions.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "kernel_model/multiprocessor.hpp"

namespace warpmate::kernel_model {

/// Work is done at the moment that it is queued.
class Device {
 public:
  static Device& instance();

  /// Starts afresh, with empty caches and profiles.
  void reset(const CardSettings& settings = {});
  /// Kernels go by their plain names, such as `search_kernel`. A change to the code holds for
  /// later launches.
  Kernel& kernel(const std::string& name);
  [[nodiscard]] std::vector<std::string> kernel_names() const;
  /// Of its launches since the last reset.
  Profile profile(const std::string& name);

  // For the runtime's functions, which any thread may call.
  void add_kernel(const void* stub, const void* fat_binary, const std::string& symbol);
  void* allocate(std::size_t bytes);
  void release(void* memory);
  void copy(void* to, const void* from, std::size_t bytes);
  int resident_blocks(const void* stub, const Grid& grid);
  void launch(const void* stub, const Grid& grid, void* const* arguments);

 private:
  struct Entry {
    const void* stub;
    const void* fat_binary;
    std::string symbol;
    std::string name;
    std::map<int, Kernel> kernels;  // by architecture
    Profile profile;
  };

  /// For the present architecture. The first call loads all the kernels of its source file.
  Kernel& load(Entry& entry);
  Entry& named(const std::string& name);
  Entry& with_stub(const void* stub);

  std::mutex mutex_;
  std::deque<Entry> entries_;
  DeviceMemory memory_;
  int architecture_ = CardSettings{}.architecture;
  std::optional<Multiprocessor> multiprocessor_{std::in_place, CardSettings{}, memory_};
};

}  // namespace warpmate::kernel_model

#include "kernel_model/device.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "engine/networks.hpp"
#include "kernel_model/disassembler.hpp"

namespace warpmate::kernel_model {
namespace {

// Where the driver puts things in constant bank 0.
constexpr std::size_t kStackTopOffset = 0x28;
constexpr std::size_t kBankBytes = 0x1400;
constexpr std::size_t arguments_offset(int architecture) {
  return architecture >= 90 ? 0x210 : 0x160;
}

std::string plain_name(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!demangled) return symbol;
  std::string name = demangled.get();
  name.resize(std::min(name.rfind('('), name.find('<')));
  return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace

Device& Device::instance() {
  static Device device;
  return device;
}

void Device::reset(const CardSettings& settings) {
  if (settings.architecture != 86 && settings.architecture != 90) {
    throw std::invalid_argument("the model runs the machine code of architecture 86 or 90");
  }
  const std::scoped_lock lock(mutex_);
  architecture_ = settings.architecture;
  multiprocessor_.emplace(settings, memory_);
  for (Entry& entry : entries_) entry.profile = {};
}

Kernel& Device::kernel(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return load(named(name));
}

std::vector<std::string> Device::kernel_names() const {
  std::vector<std::string> names(entries_.size());
  std::ranges::transform(entries_, names.begin(), &Entry::name);
  return names;
}

Profile Device::profile(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return named(name).profile;
}

void Device::add_kernel(const void* stub, const void* fat_binary, const std::string& symbol) {
  entries_.push_back({stub, fat_binary, symbol, plain_name(symbol), {}, {}});
}

void* Device::allocate(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  return memory_.allocate(bytes, bytes == sizeof(Network) || bytes == sizeof(large::Network));
}

void Device::release(void* memory) {
  const std::scoped_lock lock(mutex_);
  memory_.release(memory);
}

void Device::copy(void* to, const void* from, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  std::memcpy(to, from, bytes);
}

int Device::resident_blocks(const void* stub, const Grid& grid) {
  const std::scoped_lock lock(mutex_);
  return multiprocessor_->resident_blocks(load(with_stub(stub)), grid);
}

void Device::launch(const void* stub, const Grid& grid, void* const* arguments) {
  if (grid.blocks == 0 || grid.threads == 0 || grid.threads % kLanes != 0) {
    throw std::invalid_argument("a launch needs blocks of whole warps");
  }
  const std::scoped_lock lock(mutex_);
  Entry& entry = with_stub(stub);
  Kernel& kernel = load(entry);
  std::string& bank = kernel.constants[0];
  const std::array<std::uint32_t, 6> shape{grid.threads, 1, 1, grid.blocks, 1, 1};
  std::memcpy(bank.data(), shape.data(), sizeof shape);
  std::memcpy(&bank[kStackTopOffset], &kStackBytes, sizeof kStackBytes);
  for (const Parameter& parameter : kernel.parameters) {
    std::memcpy(&bank[arguments_offset(architecture_) + parameter.offset], *arguments++,
                parameter.bytes);
  }
  multiprocessor_->run(kernel, grid, entry.profile);
}

Kernel& Device::load(Entry& entry) {
  if (entry.kernels.contains(architecture_)) return entry.kernels[architecture_];
  const Cubin cubin(entry.fat_binary, architecture_);
  void* const variables = memory_.allocate(cubin.variables().size(), /*is_common=*/true);
  cubin.variables().copy(static_cast<char*>(variables), cubin.variables().size());
  auto code = disassemble(cubin.bytes());
  for (Entry& other : entries_) {
    if (other.fat_binary != entry.fat_binary) continue;
    Kernel& kernel = other.kernels[architecture_];
    kernel.code = std::move(code.at(other.symbol));
    kernel.parameters = cubin.parameters(other.symbol);
    kernel.registers = cubin.registers(other.symbol);
    kernel.first_shared_address = architecture_ >= 90 ? kReservedSharedBytes : 0;
    kernel.constants[0].resize(kBankBytes);
    kernel.constants[2] = cubin.section(".nv.constant2." + other.symbol);
    kernel.constants[3] = cubin.section(".nv.constant3");
    kernel.constants[4] = cubin.variable_addresses(reinterpret_cast<std::uint64_t>(variables));
  }
  return entry.kernels[architecture_];
}

Device::Entry& Device::named(const std::string& name) {
  const auto entry = std::ranges::find(entries_, name, &Entry::name);
  if (entry == entries_.end()) throw std::invalid_argument("there is no kernel " + name);
  return *entry;
}

Device::Entry& Device::with_stub(const void* stub) {
  return *std::ranges::find(entries_, stub, &Entry::stub);
}

}  // namespace warpmate::kernel_model

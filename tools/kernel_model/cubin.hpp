// The ELF file of one source file's machine code, as nvcc embeds it in an object.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace warpmate::kernel_model {

/// Where an argument goes among a kernel's arguments.
struct Parameter {
  std::size_t offset;
  std::size_t bytes;
};

class Cubin {
 public:
  /// Throws if the fat binary has no uncompressed code for the architecture, which is 90 for sm_90.
  /// It must outlive this.
  Cubin(const void* fat_binary, int architecture);

  [[nodiscard]] std::string_view bytes() const { return elf_; }
  /// Empty if there is none.
  [[nodiscard]] std::string_view section(const std::string& name) const;

  // Of the kernel with this mangled name.
  [[nodiscard]] std::vector<Parameter> parameters(const std::string& symbol) const;
  [[nodiscard]] int registers(const std::string& symbol) const;

  /// The first contents of the `__device__` variables.
  [[nodiscard]] std::string_view variables() const { return section(".nv.global.init"); }
  /// Constant bank 4, which has their addresses once they are at `address`.
  [[nodiscard]] std::string variable_addresses(std::uint64_t address) const;

 private:
  std::string_view elf_;
  std::map<std::string, std::string_view> sections_;
};

}  // namespace warpmate::kernel_model

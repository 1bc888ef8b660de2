#include "kernel_model/cubin.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace warpmate::kernel_model {
namespace {

template <typename T>
T read_at(const char* bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, bytes + offset, sizeof value);
  return value;
}

template <typename T>
T read_at(std::string_view bytes, std::size_t offset) {
  return read_at<T>(&bytes.at(offset), 0);
}

/// A fat binary is a header, then for each architecture a header and the ELF or PTX.
std::string_view find_code(const char* fat, int architecture) {
  constexpr int kElf = 2;
  constexpr std::size_t kArchitectureOffset = 28;
  const char* entry = fat + read_at<std::uint16_t>(fat, 6);
  const char* const end = entry + read_at<std::uint64_t>(fat, 8);
  while (entry < end) {
    const std::string_view code(entry + read_at<std::uint32_t>(entry, 4),
                                read_at<std::uint64_t>(entry, 8));
    if (read_at<std::uint16_t>(entry, 0) == kElf &&
        read_at<int>(entry, kArchitectureOffset) == architecture && code.starts_with(ELFMAG)) {
      return code;
    }
    entry = code.end();
  }
  throw std::runtime_error("the build has no uncompressed machine code for sm_" +
                           std::to_string(architecture));
}

/// The values of one attribute in a `.nv.info` section.
std::vector<const char*> attributes(std::string_view info, char wanted) {
  constexpr char kHasValue = 4;
  std::vector<const char*> values;
  for (std::size_t at = 0; at < info.size(); at += 4) {
    if (info[at] != kHasValue) continue;
    if (info[at + 1] == wanted) values.push_back(&info[at + 4]);
    at += read_at<std::uint16_t>(info, at + 2);
  }
  return values;
}

}  // namespace

Cubin::Cubin(const void* fat_binary, int architecture)
    : elf_(find_code(static_cast<const char*>(fat_binary), architecture)) {
  const auto header = read_at<Elf64_Ehdr>(elf_, 0);
  const auto section_header = [&](int index) {
    return read_at<Elf64_Shdr>(elf_, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  const char* const names = &elf_[section_header(header.e_shstrndx).sh_offset];
  for (int i = 0; i < header.e_shnum; ++i) {
    const Elf64_Shdr found = section_header(i);
    if (found.sh_type == SHT_NOBITS) continue;
    sections_[names + found.sh_name] = elf_.substr(found.sh_offset, found.sh_size);
  }
}

std::string_view Cubin::section(const std::string& name) const {
  const auto found = sections_.find(name);
  return found == sections_.end() ? std::string_view() : found->second;
}

std::vector<Parameter> Cubin::parameters(const std::string& symbol) const {
  constexpr char kParameterInfo = 0x17;
  std::vector<Parameter> found;
  for (const char* value : attributes(section(".nv.info." + symbol), kParameterInfo)) {
    found.push_back({read_at<std::uint16_t>(value, 6), read_at<std::uint32_t>(value, 8) >> 18});
  }
  std::ranges::sort(found, {}, &Parameter::offset);
  return found;
}

int Cubin::registers(const std::string& symbol) const {
  constexpr char kRegisterCount = 0x2F;
  for (const char* value : attributes(section(".nv.info"), kRegisterCount)) {
    const auto entry = read_at<Elf64_Sym>(section(".symtab"),
                                          read_at<std::uint32_t>(value, 0) * sizeof(Elf64_Sym));
    if (symbol == &section(".strtab")[entry.st_name]) return read_at<int>(value, 4);
  }
  throw std::runtime_error("the build does not give the registers of " + symbol);
}

std::string Cubin::variable_addresses(std::uint64_t address) const {
  std::string bank(section(".nv.constant4"));
  const auto relocate = [&](Elf64_Rel relocation, std::int64_t addend) {
    const auto symbol =
        read_at<Elf64_Sym>(section(".symtab"), ELF64_R_SYM(relocation.r_info) * sizeof(Elf64_Sym));
    const std::uint64_t place = address + symbol.st_value + addend;
    std::memcpy(&bank[relocation.r_offset], &place, sizeof place);
  };
  const std::string_view with_addends = section(".rela.nv.constant4");
  for (std::size_t at = 0; at < with_addends.size(); at += sizeof(Elf64_Rela)) {
    relocate(read_at<Elf64_Rel>(with_addends, at), read_at<Elf64_Rela>(with_addends, at).r_addend);
  }
  // Before sm_90, an addend is in the bank itself.
  const std::string_view without = section(".rel.nv.constant4");
  for (std::size_t at = 0; at < without.size(); at += sizeof(Elf64_Rel)) {
    const auto relocation = read_at<Elf64_Rel>(without, at);
    relocate(relocation, read_at<std::int64_t>(bank, relocation.r_offset));
  }
  return bank;
}

}  // namespace warpmate::kernel_model

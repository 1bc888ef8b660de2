// Turns a cubin into instructions, with NVIDIA's nvdisasm.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kernel_model/instruction.hpp"

namespace warpmate::kernel_model {

/// It is the program that NVDISASM names, or else `nvdisasm` on the path.
bool has_disassembler();

/// The code of each kernel, by its mangled name.
std::map<std::string, std::vector<Instruction>> disassemble(std::string_view cubin);

}  // namespace warpmate::kernel_model

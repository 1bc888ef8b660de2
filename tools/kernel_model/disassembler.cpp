#include "kernel_model/disassembler.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "io/descriptor.hpp"

namespace warpmate::kernel_model {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

/// A file in memory, which a child process can open by its path.
class MemoryFile {
 public:
  [[nodiscard]] int number() const { return file_.number(); }
  [[nodiscard]] std::string path() const { return fmt::format("/proc/self/fd/{}", number()); }

 private:
  io::Descriptor file_{memfd_create("nvdisasm", 0), "make", "a file in memory"};
};

/// False if it did not start, or failed.
bool run_disassembler(std::vector<std::string> words, const MemoryFile& output) {
  const char* const named = secure_getenv("NVDISASM");
  words.insert(words.begin(), named != nullptr ? named : "nvdisasm");
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  pid_t id = 0;
  int status = posix_spawnp(&id, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return status == 0 && waitpid(id, &status, 0) == id && status == 0;
}

/// The name before the first parenthesis of a line that declares device code.
std::optional<std::string> declared_function(std::string line) {
  if (line.find("WM_HD ") == kNowhere && line.find("__device__ ") == kNowhere &&
      line.find("_kernel(") == kNowhere) {
    return std::nullopt;
  }
  if (const std::size_t bounds = line.find("__launch_bounds__("); bounds != kNowhere) {
    line.erase(0, line.find(')', bounds));
  }
  const std::size_t end = line.find('(');
  if (end == kNowhere) return std::nullopt;
  const std::size_t begin = line.find_last_of(" *&", end) + 1;
  return line.substr(begin, end - begin);
}

/// Names a line of source after the nearest declaration above it, as `file:function`.
class SourceIndex {
 public:
  std::string function_at(const std::string& path, std::size_t line) {
    const auto [file, is_new] = names_.try_emplace(path);
    std::vector<std::string>& names = file->second;
    const std::string base = path.substr(path.rfind('/') + 1);
    if (is_new) {
      std::ifstream source(path);
      std::string name = base;
      for (std::string text; std::getline(source, text); names.push_back(name)) {
        if (const auto function = declared_function(text)) name = base + ':' + *function;
      }
    }
    return line >= 1 && line <= names.size() ? names[line - 1] : base;
  }

 private:
  std::map<std::string, std::vector<std::string>> names_;
};

/// Each instruction comes after the source lines that it is inlined through, where those change,
/// and before a line with the high word of its encoding.
class ListingReader {
 public:
  void read(const std::string& line) {
    constexpr std::string_view kKernel = ".text.";
    constexpr std::string_view kSource = "//## File \"";
    if (line.starts_with(kKernel)) {
      code_ = &kernels_[line.substr(kKernel.size(), line.find(':') - kKernel.size())];
    } else if (code_ == nullptr) {
      return;
    } else if (line.ends_with(':') && !line.starts_with('\t')) {
      labels_[fmt::format("`({})", line.substr(0, line.find(':')))] = code_->size();
    } else if (const std::size_t source = line.find(kSource); source != kNowhere) {
      add_source_line(line.substr(source + kSource.size()));
    } else if (const std::size_t end = line.find(';'); end != kNowhere) {
      const std::size_t begin = line.find_first_not_of(' ', line.find("*/") + 2);
      // A spill has a remark after its operands.
      const std::size_t last = line.find_last_not_of(' ', std::min(line.find("(*"), end) - 1);
      code_->push_back(parse_instruction(line.substr(begin, last + 1 - begin)));
      code_->back().functions = functions_;
      code_->back().lines = lines_;
      starts_chain_ = true;
    } else if (const std::size_t word = line.find("/* 0x"); word != kNowhere) {
      code_->back().scheduling = decode_scheduling(std::stoull(line.substr(word + 3), nullptr, 16));
    }
  }

  std::map<std::string, std::vector<Instruction>> finish() {
    for (auto& [symbol, code] : kernels_) {
      for (Instruction& instruction : code) {
        for (Operand& operand : instruction.operands) {
          if (operand.text.starts_with('`')) operand.number = labels_.at(operand.text);
        }
      }
    }
    return std::move(kernels_);
  }

 private:
  /// From `PATH", line 12 ...`.
  void add_source_line(const std::string& text) {
    if (std::exchange(starts_chain_, false)) functions_ = lines_ = {};
    const std::string path = text.substr(0, text.find('"'));
    const std::size_t number =
        std::stoul(text.substr(text.find_first_of("0123456789", path.size())));
    const std::string line = fmt::format("{}:{}", path.substr(path.rfind('/') + 1), number);
    if (std::ranges::count(lines_, line) == 0) lines_.push_back(line);
    const std::string function = sources_.function_at(path, number);
    if (std::ranges::count(functions_, function) == 0) functions_.push_back(function);
  }

  std::map<std::string, std::vector<Instruction>> kernels_;
  std::vector<Instruction>* code_ = nullptr;
  std::map<std::string, std::size_t> labels_;
  SourceIndex sources_;
  std::vector<std::string> functions_;
  std::vector<std::string> lines_;
  bool starts_chain_ = true;
};

}  // namespace

bool has_disassembler() { return run_disassembler({"--version"}, MemoryFile()); }

std::map<std::string, std::vector<Instruction>> disassemble(std::string_view cubin) {
  const MemoryFile input;
  const MemoryFile output;
  std::ofstream(input.path(), std::ios::binary) << cubin;
  if (!run_disassembler({"-c", "-gi", "-hex", input.path()}, output)) {
    throw std::runtime_error("cannot run nvdisasm; put it on the path, or name it in NVDISASM");
  }
  std::ifstream listing(output.path());
  ListingReader reader;
  for (std::string line; std::getline(listing, line);) reader.read(line);
  return reader.finish();
}

}  // namespace warpmate::kernel_model

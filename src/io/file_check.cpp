#include "io/file_check.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

#include "io/paths.hpp"

namespace warpmate::io {
namespace {

/// The device and the inode.
using Identity = std::pair<dev_t, ino_t>;

/// Of an ordinary file or a pipe. A device, such as /dev/null or a terminal, may serve many times.
std::optional<Identity> identity_of(const std::string& path, int standard) {
  struct stat status{};
  const int failed =
      path == kStandardStream ? fstat(standard, &status) : stat(path.c_str(), &status);
  if (failed != 0 || !(S_ISREG(status.st_mode) || S_ISFIFO(status.st_mode))) return std::nullopt;
  return Identity(status.st_dev, status.st_ino);
}

/// The number of a closed descriptor would soon be that of one of our own files.
void require_open(const std::string& path, int standard) {
  const std::optional<int> descriptor = descriptor_named(path, standard);
  if (!descriptor) return;
  const bool reads = standard == STDIN_FILENO;
  const int flags = fcntl(*descriptor, F_GETFL);
  if (flags >= 0 && (flags & O_ACCMODE) != (reads ? O_WRONLY : O_RDONLY)) return;
  const std::string stream = reads ? "standard input" : "standard output";
  throw std::runtime_error(fmt::format("cannot {0} {1}: it is closed, or not open to {0}",
                                       reads ? "read" : "write",
                                       descriptor == standard ? stream : path));
}

class Check {
 public:
  explicit Check(const JobFiles& files) {
    for (const std::string& path : files.inputs) {
      require_open(path, STDIN_FILENO);
      for (std::string& file : expand_inputs({&path, 1}, files.suffixes, files.is_also_input)) {
        const std::optional<Identity> identity = identity_of(file, STDIN_FILENO);
        const std::string folder = file != path ? path : "";
        inputs_.push_back({std::move(file), folder, identity});
      }
    }
    for (const std::string& path : files.other_inputs) {
      if (const auto identity = identity_of(path, STDIN_FILENO)) others_.emplace(*identity, path);
    }
    // Whatever is written, the shell has already emptied such an input or set it up to grow.
    if (const std::string input = input_at(identity_of("-", STDOUT_FILENO)); !input.empty())
      throw std::invalid_argument(input + " is both an input and standard output");
  }

  void add(const NamedOutput& output) {
    require_open(output.path, STDOUT_FILENO);
    const bool is_descriptor = descriptor_of_output(output.path).has_value();
    if (!is_descriptor) require_partial_unread(output);
    const std::optional<Identity> identity = identity_of(output.path, STDOUT_FILENO);
    if (!identity) return;
    if (const auto [other, is_new] = outputs_.emplace(*identity, output.option); !is_new) {
      throw std::invalid_argument(
          fmt::format("{} and {} go to the same place, {}", other->second, output.option,
                      output.path == kStandardStream ? "standard output" : output.path));
    }
    const std::string input = input_at(identity);
    if (input.empty()) return;
    if (is_descriptor || !std::filesystem::is_regular_file(output.path))
      throw std::invalid_argument(fmt::format("{} is both an input and {}", input, output.path));
    if (!output.may_replace_input || others_.contains(*identity)) {
      throw std::invalid_argument(
          fmt::format("{} would replace the input {}", output.option, input));
    }
    replace_in_place(output, *identity);
  }

  [[nodiscard]] CheckedFiles result() const {
    CheckedFiles files{{}, replaced_};
    std::ranges::transform(inputs_, std::back_inserter(files.inputs), &Input::path);
    return files;
  }

 private:
  struct Input {
    std::string path;
    std::string folder;  // that it was found in; empty if it was named itself
    std::optional<Identity> identity;
  };

  /// Empty if there is none.
  [[nodiscard]] std::string input_at(const std::optional<Identity>& identity) const {
    if (!identity) return "";
    if (const auto other = others_.find(*identity); other != others_.end()) return other->second;
    const auto input = std::ranges::find(inputs_, identity, &Input::identity);
    return input != inputs_.end() ? std::string(name_of_input(input->path)) : "";
  }

  void require_partial_unread(const NamedOutput& output) const {
    const std::string partial = hidden_beside(follow_links(output.path), "partial");
    if (const std::string input = input_at(identity_of(partial, STDOUT_FILENO)); !input.empty()) {
      throw std::invalid_argument(
          fmt::format("{} {} is written as {} until it is complete; rename that input first",
                      output.option, output.path, input));
    }
  }

  /// A run that is repeated must not take its earlier output for more games, unless it is told to.
  void replace_in_place(const NamedOutput& output, const Identity& identity) {
    const auto is_it = [&](const Input& input) { return input.identity == identity; };
    const auto is_named = [&](const Input& input) { return is_it(input) && input.folder.empty(); };
    if (std::ranges::none_of(inputs_, is_named)) {
      throw std::invalid_argument(fmt::format(
          "the output {} already exists inside the input folder {}. To read it too and replace it, "
          "name it as an input; or else write elsewhere",
          output.path, std::ranges::find_if(inputs_, is_it)->folder));
    }
    std::erase_if(inputs_, [&](const Input& input) { return is_it(input) && !is_named(input); });
    replaced_ = std::ranges::find_if(inputs_, is_it)->path;
  }

  std::vector<Input> inputs_;
  std::string replaced_;
  std::map<Identity, std::string> others_;
  std::map<Identity, std::string> outputs_;  // their options
};

}  // namespace

CheckedFiles check_files(const JobFiles& files) {
  Check check(files);
  for (const NamedOutput& output : files.outputs) {
    if (!output.path.empty()) check.add(output);
  }
  return check.result();
}

void require_format(const std::string& option, const std::string& path, std::string_view suffix) {
  // Any other suffix, such as .txt, .tmp or a date, promises nothing.
  constexpr std::string_view kFormats =
      ".pgn .epd .fen .bin .ctg .abk .book .cbh .cbv .cbf .cbz .2cbh .si4 .si5 .binpack .nnue "
      ".csv .tsv .json .jsonl .ndjson .xml .yaml .yml .toml .xls .xlsx .ods .sql .sqlite .sqlite3 "
      ".db .duckdb .parquet .pq .arrow .feather .ipc .orc .avro .npy .npz .pkl .pickle .pt .pth "
      ".safetensors .h5 .hdf5 .tfrecord .mat .rds .rdata .dta .msgpack .cbor "
      ".html .htm .pdf .doc .docx .odt .rtf .tex .md .epub .png .jpg .jpeg .gif .svg "
      ".7z .rar .tar .tgz .txz .tbz2 .lz4 .lz .lzma .br .zstd .gzip .bzip2 ";
  using Alias = std::pair<std::string_view, std::string_view>;
  constexpr auto kAliases = std::to_array<Alias>(
      {{".htm", ".html"}, {".fen", ".epd"}, {".json", ".jsonl"}, {".ndjson", ".jsonl"}});
  const std::string promised = content_suffix(path);
  if (promised == suffix || std::ranges::count(kAliases, Alias(promised, suffix)) > 0 ||
      promised.empty() || kFormats.find(promised + ' ') == std::string_view::npos) {
    return;
  }
  throw std::invalid_argument(
      fmt::format("{} {}: Warpmate does not write {} here; expected a name that ends in {}, and "
                  "then perhaps .zst or .gz",
                  option, path, promised, suffix));
}

void reserve_standard_streams() {
  // Each `open` gives the lowest number that is free.
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  if (fcntl(STDERR_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);
}

}  // namespace warpmate::io

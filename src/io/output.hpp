// Bytes going out. Failures are exceptions that name the file and the cause.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <deque>
#include <filesystem>
#include <future>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"
#include "io/paths.hpp"

namespace warpmate::io {

/// How far an output has come.
struct OutputState {
  std::uint64_t size = 0;          // of the partial file
  std::uint64_t checked_from = 0;  // more than 0 only in a checkpoint of version 1
  std::uint32_t checksum = 0;      // of its bytes from there on
  std::string pending;             // too little for a frame of compression
};

/// A file, a device, or standard output for "-"; compressed as its suffix says. An ordinary file is
/// written as `.NAME.partial`, and takes its own name only in `commit`. A terminal gets no control
/// characters.
class Output {
 public:
  /// Throws if another process is writing the same file. A partial file that an earlier one has
  /// left stays as it is until `rewind`, or the first `write`.
  explicit Output(const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  /// Ends the stream, and has it on the disk.
  void finish();
  /// Finishes, and gives the file its name.
  void commit();

  /// The rest is only for an ordinary file.
  [[nodiscard]] bool is_file() const { return !partial_.empty(); }
  /// `.NAME.SUFFIX`, in the same folder.
  [[nodiscard]] std::string hidden_path(std::string_view suffix) const;
  [[nodiscard]] std::string path() const { return target_; }
  /// After `rewind`: has all that was written on the disk or in the state.
  OutputState save();
  [[nodiscard]] bool holds(const OutputState& state, const std::stop_token& stop) const;
  /// Goes back to a saved state. False if the partial file no longer holds it.
  [[nodiscard]] bool rewind(const OutputState& state, const std::stop_token& stop);
  /// Whether the partial file outlives this.
  void keep(bool is_kept) { is_kept_ = is_kept; }
  /// Finishes a stream that is incomplete but worth keeping, and copies it to a name that says so.
  std::string set_aside();

 private:
  void open_partial(const std::string& path, bool exists);
  /// Gives the partial file the owner and the mode of the file that it will replace.
  void take_after(const struct stat& old);
  void check(bool succeeded) const;
  void pass_on(std::size_t size);
  void write_frames(std::size_t most_left);
  void write_to_file(std::string_view bytes);
  [[nodiscard]] std::uint32_t checksum_between(std::uint64_t from, std::uint64_t to,
                                               const std::stop_token& stop) const;

  std::string name_;
  Compression compression_;
  std::optional<Descriptor> file_;
  std::filesystem::path target_, partial_;
  std::optional<mode_t> mode_;
  bool is_terminal_ = false;
  /// Frames are cut by size alone, so that the bytes do not depend on when a run was interrupted.
  std::size_t block_bytes_;
  std::string pending_;
  std::deque<std::future<std::string>> frames_;
  std::uint64_t size_ = 0;
  std::optional<std::uint32_t> checksum_;  // of the whole file, where it may be saved
  bool is_rewound_ = false;
  bool is_kept_ = false;
};

}  // namespace warpmate::io

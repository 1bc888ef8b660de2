// A folder of files that all grow at once, however many they are.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"
#include "io/paths.hpp"

namespace warpmate::io {

/// The files grow in a hidden folder within it, and take their places only in `commit`.
class SplitFolder {
 public:
  /// Makes the folder. Throws if it already holds files of this kind, which could be an input or
  /// be taken for a part of the result. `suffix` is such as ".pgn.zst". No file is given the name
  /// of one of `other_outputs`.
  SplitFolder(const std::string& path, std::string suffix,
              std::span<const std::string> other_outputs);
  SplitFolder(const SplitFolder&) = delete;
  SplitFolder& operator=(const SplitFolder&) = delete;
  ~SplitFolder();

  /// A name for a new file, made from any text. It is no path, is not hidden, can stand on Windows
  /// and differs from all earlier ones in more than case. Unless `number` is 0, it ends in that.
  [[nodiscard]] std::string new_name(std::string_view text, std::uint64_t number);
  void write(const std::string& name, std::string_view bytes);
  void commit();

  [[nodiscard]] std::size_t size() const { return files_.size(); }

 private:
  void flush();

  std::filesystem::path path_, partial_;
  std::string suffix_;
  bool was_made_ = false;
  std::optional<Descriptor> lock_;
  std::map<std::string, std::uint64_t> taken_;  // in lower case, with how often each was wanted
  std::set<std::string> files_;
  std::map<std::string, std::string> pending_;
  std::size_t pending_bytes_ = 0;
};

}  // namespace warpmate::io

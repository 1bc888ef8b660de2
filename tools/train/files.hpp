// Reading walks and networks.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string>

#include "engine/network_file.hpp"
#include "large_array.hpp"

namespace warpmate::train {

/// A whole file, as an array.
template <typename Item>
class File : public LargeArray<Item> {
 public:
  explicit File(const std::string& path) : LargeArray<Item>(items_in(path)) {
    if (!std::ifstream(path, std::ios::binary)
             .read(reinterpret_cast<char*>(this->data()),
                   static_cast<std::streamsize>(this->size_bytes()))) {
      throw std::runtime_error("cannot read " + path);
    }
  }

 private:
  static std::size_t items_in(const std::string& path) {
    const std::size_t bytes = std::filesystem::file_size(path);
    if (bytes == 0 || bytes % sizeof(Item) != 0) throw std::runtime_error(path + " is cut short");
    return bytes / sizeof(Item);
  }
};

inline auto read_network_file(const std::string& path) {
  const File<char> bytes(path);
  return read_network({bytes.data(), bytes.size()}).network;
}

}  // namespace warpmate::train

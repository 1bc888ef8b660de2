// Labels positions with the scores of the large network, or of another of its shape.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "backend/instruction_set.hpp"
#include "engine/loaded_networks.hpp"
#include "files.hpp"

namespace warpmate::train {

class Teacher {
 public:
  /// Throws std::runtime_error for any other file.
  explicit Teacher(const std::string& path) : networks_(read(path)) {
    if (!networks_.large) throw std::runtime_error(path + " is not a network of Stockfish 15.1");
  }

  /// For the mover, in our network's units. It is quickest after a similar position.
  int evaluate(const Position& position) {
    return units_of(code_(*networks_.large, *sums_, position), position);
  }

 private:
  static LoadedNetworks read(const std::string& path) {
    const File<char> bytes(path);
    return networks_from({bytes.data(), bytes.size()});
  }

  LoadedNetworks networks_;
  LargeCode code_ = supported_instruction_sets().front().large_code;
  std::unique_ptr<large::SumsCache> sums_ = std::make_unique<large::SumsCache>();
};

}  // namespace warpmate::train

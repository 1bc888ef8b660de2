// Keeps an output from taking an input's place when it would hold less than that input.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "jobs/pass/pass.hpp"

namespace warpmate {

/// What a job does to the notes of the games that it writes.
struct NoteChanges {
  bool strips = false;
  bool replaces_evals = false;
  bool replaces_unreadable_evals = false;
  /// A game with this Warpmate tag would get the evals that it has.
  std::string tag{};
  bool drops_repeats = false;  // whatever notes they have
};

/// The pass throws std::invalid_argument, naming the first game that would lose something.
class ReplacedInput {
 public:
  /// `path` is as the list of inputs has it.
  ReplacedInput(std::string path, NoteChanges changes);

  /// Makes the check a step of that pass, which this must outlive.
  void add_to(Pass& pass);

 private:
  void check(const Entry& entry);
  void check_end() const;
  [[noreturn]] void refuse(const Entry& entry, std::string_view loss,
                           std::string_view advice) const;
  void check_notes(const Entry& entry) const;

  std::string path_;
  NoteChanges changes_;
  bool has_games_ = false;
  /// Of the games that are written, by their ordinals.
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> kept_notes_;
};

}  // namespace warpmate

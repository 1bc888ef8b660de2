#include "jobs/pass/replaced_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "io/paths.hpp"

namespace warpmate {

ReplacedInput::ReplacedInput(std::string path, NoteChanges changes)
    : path_(std::move(path)), changes_(std::move(changes)) {}

void ReplacedInput::add_to(Pass& pass) {
  pass.intake.takes_every_game = true;
  pass.steps.insert(pass.steps.begin(), {.inspect = read_others_notes,
                                         .write = [this](const Entry& entry) { check(entry); },
                                         .end = [this] { check_end(); }});
}

void ReplacedInput::refuse(const Entry& entry, std::string_view loss,
                           std::string_view advice) const {
  throw std::invalid_argument(fmt::format(
      "the output would replace the input {}, and {} would be lost, starting with game {}. Write "
      "elsewhere{}, or allow the loss with --overwrite",
      entry.game.file, loss, entry.game.number, advice));
}

void ReplacedInput::check(const Entry& entry) {
  const std::vector<std::uint32_t>& notes = entry.others_notes.hashes;
  if (changes_.drops_repeats && !entry.is_repeat() && !notes.empty())
    kept_notes_.emplace(entry.ordinal, notes);
  if (!entry.game.file.starts_with(io::name_of_input(path_))) return;
  const std::string_view member = entry.game.file.substr(io::name_of_input(path_).size());
  if (!member.empty() && !member.starts_with('/')) return;
  has_games_ = true;
  if (entry.game.status == GameStatus::Unselected || (entry.is_past_end && !entry.is_repeat()))
    refuse(entry, "the games that are not selected", "");
  if (entry.is_repeat() && changes_.drops_repeats &&
      !std::ranges::includes(kept_notes_[entry.first_copy], notes))
    refuse(entry, "the notes of repeated games", ", use `convert --keep best`");
  if (entry.game.is_json) refuse(entry, "its JSON", "");
  if (!entry.game.lost_tag.empty())
    refuse(entry, fmt::format("values of the tag {}", entry.game.lost_tag), "");
  check_notes(entry);
}

void ReplacedInput::check_notes(const Entry& entry) const {
  const OthersNotes& notes = entry.others_notes;
  if (changes_.strips && (notes.has_clocks || !notes.hashes.empty()))
    refuse(entry, "its comments and variations", ", leave out --strip");
  if (notes.source == changes_.tag) return;
  if (changes_.replaces_evals && notes.has_evals)
    refuse(entry, "evals that Warpmate's search did not make", ", use --keep-evals");
  if (changes_.replaces_unreadable_evals && notes.has_unreadable_evals)
    refuse(entry, "evals that cannot be read", "");
}

void ReplacedInput::check_end() const {
  if (has_games_ || io::size_of_input(path_) == 0) return;
  throw std::invalid_argument(fmt::format(
      "the output would replace the input {}, which holds no game, and its text would be lost. "
      "Write elsewhere, or allow the loss with --overwrite",
      io::name_of_input(path_)));
}

}  // namespace warpmate

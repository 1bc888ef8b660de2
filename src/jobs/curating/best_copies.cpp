#include "jobs/curating/best_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "io/checksum.hpp"
#include "jobs/pass/pass.hpp"
#include "report/pgn/annotated_pgn.hpp"

namespace warpmate {

BestCopies::BestCopies(const Inputs& inputs, int threads, Observer& observer,
                       const std::stop_token& stop)
    : inputs_(inputs) {
  for (const std::string& path : inputs.paths) {
    if (io::can_read_twice(path)) continue;
    throw std::invalid_argument(
        fmt::format("--keep best reads its input twice, which it cannot do with {}; name a file",
                    path == io::kStandardStream ? "standard input" : path));
  }
  // The best copy may come after the last game that is written.
  Inputs whole = inputs;
  whole.first = 0;
  whole.strips = false;
  Places places;
  const Step noting{.inspect = read_others_notes,
                    .write = [&](Entry& entry) { note(entry, places); }};
  run_first_pass(whole, {.steps = {noting}}, threads, observer, stop);
}

bool BestCopies::Copy::has_all_of(const Copy& other) const {
  return rank.plies >= other.rank.plies && std::ranges::includes(notes, other.notes);
}

BestCopies::Copy BestCopies::copy_of(const Entry& entry) {
  const CheckedGame& game = entry.game;
  const std::vector<pgn::Token>& tokens = game.written.tokens;
  Rank rank{static_cast<std::uint32_t>(game.moves.size()),
            static_cast<std::uint32_t>(tokens.size()), 0};
  for (const pgn::Token& token : tokens) {
    if (token.kind != pgn::Token::Kind::Comment) continue;
    // Blanks differ between copies that say the same.
    rank.comment_bytes +=
        std::ranges::count_if(token.text, [](unsigned char c) { return c > ' '; });
  }
  return {rank, entry.others_notes.hashes};
}

void BestCopies::note(const Entry& entry, Places& places) {
  if (entry.game.status != GameStatus::Ok) return;
  Place own{entry.ordinal, io::checksum(entry.game.record.text), copy_of(entry)};
  // Notes that will be stripped are no reason to keep a second copy.
  if (inputs_.strips) own.best.notes.clear();
  if (!entry.is_repeat()) return places.firsts.push_back(std::move(own));

  Place& first = *std::ranges::lower_bound(places.firsts, entry.first_copy, {}, &Place::ordinal);
  const auto is_comparable = [&](const Place& place) {
    return place.best.has_all_of(own.best) || own.best.has_all_of(place.best);
  };
  std::vector<Place>& others = places.others[first.ordinal];
  const auto other = std::ranges::find_if(others, is_comparable);
  Place* const place = is_comparable(first) ? &first : other != others.end() ? &*other : nullptr;
  if (place != &first) goes_with_[entry.ordinal] = (place != nullptr ? *place : own).ordinal;
  if (place == nullptr) return others.push_back(std::move(own));

  if (!place->best.has_all_of(own.best) ||
      (own.best.has_all_of(place->best) && own.best.rank > place->best.rank))
    put_in(*place, entry, own.best);
  // It may outdo several that did not outdo each other.
  std::erase_if(others, [&, kept = place->ordinal](const Place& later) {
    if (later.ordinal == kept || !own.best.has_all_of(later.best)) return false;
    goes_with_[later.ordinal] = kept;
    better_.erase(later.ordinal);
    return true;
  });
  if (others.empty()) places.others.erase(first.ordinal);
}

void BestCopies::put_in(Place& place, const Entry& entry, Copy copy) {
  const CheckedGame& game = entry.game;
  const std::string& text = game.record.text;
  place.best = std::move(copy);
  const GamePlace source{*file_names_.emplace(game.file).first, game.number};
  better_[place.ordinal] = {entry.ordinal, source,      game.record.start,
                            texts_.size(), text.size(), place.checksum};
  texts_.append(text);
}

std::uint64_t BestCopies::place_of(const Entry& repeat) const {
  if (!goes_with_.contains(repeat.ordinal)) return repeat.first_copy;
  std::uint64_t place = repeat.ordinal;
  for (auto next = goes_with_.find(place); next != goes_with_.end() && next->second != place;
       next = goes_with_.find(place))
    place = next->second;
  return place == repeat.ordinal ? 0 : place;
}

void BestCopies::apply(Entry& entry) const {
  const auto found = better_.find(entry.is_repeat() ? entry.first_copy : entry.ordinal);
  if (found == better_.end()) return;
  const Better& better = found->second;
  if (entry.ordinal == better.ordinal) return entry.duplicate.reset();
  entry.duplicate = {{entry.game.file, entry.game.number}, better.place};
  if (!entry.is_repeat()) replace(entry.game, better);
}

void BestCopies::replace(CheckedGame& game, const Better& better) const {
  if (io::checksum(game.record.text) != better.first_checksum)
    throw std::runtime_error(fmt::format("{} has changed while it was read", game.file));
  std::destroy_at(&game);
  std::construct_at(&game);
  game.file = better.place.file;
  game.number = better.place.number;
  game.record.start = better.start;
  game.record.text = texts_.read(better.offset, better.size);
  check(game, inputs_.reading);
  if (inputs_.aliases) inputs_.aliases->rename(game);
  if (inputs_.strips) strip(game);
}

}  // namespace warpmate

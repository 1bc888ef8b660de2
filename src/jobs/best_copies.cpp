#include "jobs/best_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "io/checksum.hpp"
#include "io/descriptor.hpp"
#include "jobs/plan.hpp"
#include "report/annotated_pgn.hpp"

namespace warpmate {
namespace {

/// The second reading reports the rest.
class ProgressOnly final : public Observer {
 public:
  explicit ProgressOnly(Observer& observer) : observer_(observer) {}
  void on_progress(const Progress& progress) override { observer_.on_progress(progress); }

 private:
  Observer& observer_;
};

void check_file(bool succeeded) {
  if (!succeeded) io::throw_errno("use", "a temporary file for --keep best");
}

}  // namespace

BestCopies::BestCopies(const Inputs& inputs, int threads, Observer& observer,
                       const std::stop_token& stop)
    : inputs_(inputs) {
  check_file(texts_ != nullptr);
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
  std::deque<First> firsts;
  Outputs none({{""}, {}});
  ProgressOnly progress(observer);
  const Plan plan{.finish = [](Entry& /*entry*/) {},
                  .write = [&](Entry& entry) { note(entry, firsts); }};
  run_plan(whole, plan, none, threads, progress, stop);
  check_file(std::fflush(texts_.get()) == 0);
}

BestCopies::Rank BestCopies::rank_of(const CheckedGame& game) {
  const std::vector<pgn::Token>& tokens = game.written.tokens;
  Rank rank{static_cast<std::uint32_t>(game.moves.size()),
            static_cast<std::uint32_t>(tokens.size() - game.moves.size()), 0};
  for (const pgn::Token& token : tokens) {
    if (token.kind != pgn::Token::Kind::Comment) continue;
    // Blanks differ between copies that say the same.
    rank.comment_bytes +=
        std::ranges::count_if(token.text, [](unsigned char c) { return c > ' '; });
  }
  return rank;
}

void BestCopies::note(const Entry& entry, std::deque<First>& firsts) {
  const CheckedGame& game = entry.game;
  if (game.status != GameStatus::Ok) return;
  const Rank rank = rank_of(game);
  const std::string& text = game.record.text;
  if (!entry.is_repeat()) return firsts.push_back({entry.ordinal, io::checksum(text), rank});
  First& first = *std::ranges::lower_bound(firsts, entry.first_copy, {}, &First::ordinal);
  if (rank <= first.best) return;
  first.best = rank;
  check_file(std::fwrite(text.data(), 1, text.size(), texts_.get()) == text.size());
  const GamePlace place{*file_names_.emplace(game.file).first, game.number};
  better_[first.ordinal] = {entry.ordinal, place,       game.record.start,
                            text_bytes_,   text.size(), first.checksum};
  text_bytes_ += text.size();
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
  std::string& text = game.record.text;
  text.resize(better.size);
  check_file(pread(fileno(texts_.get()), text.data(), text.size(),
                   static_cast<off_t>(better.offset)) == std::ssize(text));
  check(game, inputs_.reading);
  if (inputs_.strips) strip(game);
}

}  // namespace warpmate

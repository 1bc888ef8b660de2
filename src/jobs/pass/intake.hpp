// Which games and positions of its inputs a job takes in: reading, replaying and selecting.
#pragma once

#include <exception>
#include <functional>
#include <optional>

#include "jobs/pass/observer.hpp"
#include "jobs/pass/ordered_filter.hpp"
#include "jobs/pass/reader.hpp"
#include "select/selection.hpp"
#include "store/part.hpp"

namespace warpmate {

struct IntakeRules {
  Content content = Content::Games;
  Reader::MakeEntry make_entry = std::make_unique<Entry>;
  std::optional<Shard> shard{};
  CopyChoice copies{};
  /// Whether the games that are not selected, or come after `--first`, must become entries too.
  bool takes_every_game = false;
  /// Once this holds, nothing more is read.
  std::function<bool()> is_cut_short = [] { return false; };
};

class Intake {
 public:
  /// The arguments must outlive it.
  Intake(const Inputs& inputs, const IntakeRules& rules, Observer& observer);

  [[nodiscard]] Reader& reader() { return reader_; }
  [[nodiscard]] const ReadingOptions& reading() const { return reading_; }

  /// Before the first `next`. An earlier run has written so many records.
  void begin(std::uint64_t records_done);
  /// On one thread. Null at the end.
  std::unique_ptr<Entry> next(const std::stop_token& stop);
  /// On any thread: parses, selects and replays. False unless the game's status is then Ok.
  bool replay(Entry& entry) const;
  /// In order.
  void admit(Entry& entry) { filter_.admit(entry); }
  /// Counts what never became an entry. Throws if a part of the input that matters was unreadable.
  void end(Totals& totals) const;
  [[nodiscard]] bool has_failed() const { return failure_ != nullptr; }

 private:
  [[nodiscard]] bool has_read_enough() const;
  [[nodiscard]] bool is_in_shard(std::uint64_t ordinal) const;
  bool passes_over(const pgn::PlainGame& game, std::uint64_t ordinal, std::uint64_t records);
  bool takes(Entry& entry);

  const Inputs& inputs_;
  const IntakeRules& rules_;
  Reader reader_;
  ReadingOptions reading_;
  std::optional<Selection> selection_;
  OrderedFilter filter_;
  Reader::Unwanted is_unwanted_;
  std::uint64_t asked_ = 0;
  PassedOver passed_over_{};  // since the last entry
  std::uint64_t done_ = 0;    // records that an earlier run wrote
  double share_done_ = 0;
  std::exception_ptr failure_;
};

}  // namespace warpmate

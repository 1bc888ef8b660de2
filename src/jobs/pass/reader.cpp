#include "jobs/pass/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "io/checksum.hpp"
#include "io/paths.hpp"
#include "io/utf8.hpp"
#include "notation/epd.hpp"
#include "pgn/foreign.hpp"
#include "select/tag_tests.hpp"

namespace warpmate {
namespace {

bool starts_with_remark(std::string_view text) {
  return is_remark(text.substr(pgn::skip_blanks(text, 0)));
}

/// The start of the first line that is no remark.
std::string_view first_content(pgn::Splitter& splitter) {
  constexpr std::size_t kLongestRemarks = 256 << 10;
  if (!starts_with_remark(splitter.peek())) return splitter.peek_line();
  std::string_view text = splitter.peek(kLongestRemarks);
  while (starts_with_remark(text))
    text.remove_prefix(pgn::skip_blanks(text, pgn::find_line_end(text, 0)));
  return text.substr(0, pgn::find_line_end(text, 0));
}

/// A file with no telling suffix holds positions when it starts with the ranks of a board.
bool holds_positions(const std::string& path, std::string_view first_line) {
  const std::string suffix = io::content_suffix(path);
  if (std::ranges::count(suffixes_of(Content::Either), suffix) > 0) return suffix != ".pgn";
  if (first_line.find_first_of("[{;%") == 0) return false;
  const std::string fen = split_epd(first_line).fen;
  return std::ranges::count(fen.substr(0, fen.find(' ')), '/') > 2;
}

/// Empty if there is none.
std::string_view option_for_games(const Inputs& inputs) {
  if (inputs.reading.notation == Notation::Descriptive) return "--from-notation";
  return inputs.criteria && !tests_of_tags(*inputs.criteria).empty() ? "a filter on tags" : "";
}

}  // namespace

std::span<const std::string_view> suffixes_of(Content content) {
  static constexpr std::array<std::string_view, 3> kSuffixes{".pgn", ".fen", ".epd"};
  const std::span all(kSuffixes.data(), kSuffixes.size());
  if (content == Content::Either) return all;
  return content == Content::Games ? all.first(1) : all.subspan(1);
}

Reader::Reader(const Inputs& inputs, Content wanted, Warn warn, MakeEntry make_entry)
    : wanted_(wanted),
      warn_(std::move(warn)),
      make_entry_(std::move(make_entry)),
      option_for_games_(option_for_games(inputs)),
      encoding_(inputs.encoding),
      paths_(io::expand_inputs(inputs.paths, suffixes_of(wanted))),
      feed_(inputs.feed) {
  const auto names_positions = [](const std::string& path) {
    return std::ranges::count(suffixes_of(Content::Positions), io::content_suffix(path)) > 0;
  };
  if (wanted == Content::Either && !option_for_games_.empty() &&
      std::ranges::all_of(inputs.paths, names_positions)) {
    throw std::invalid_argument(fmt::format("{} needs games in PGN, and {} holds positions",
                                            option_for_games_, paths_.front()));
  }
  for (const std::string& path : paths_) {
    const std::optional<std::uint64_t> size = feed_ ? std::nullopt : io::size_of_input(path);
    if (size && total_bytes_) *total_bytes_ += static_cast<double>(*size);
    if (!size) total_bytes_.reset();
  }
}

bool Reader::has_game_ahead(const std::function<bool(const pgn::Game&)>& has_tags,
                            const ReadingOptions& reading, const std::stop_token& stop) {
  const auto is_sought = [&](const Entry& entry) {
    CheckedGame game;
    game.record = entry.game.record;
    game.is_json = entry.game.is_json;
    if (game.record.is_first_part) check(game, reading);
    return game.status == GameStatus::Ok && has_tags(game.written);
  };
  if (std::ranges::all_of(paths_, io::can_read_twice)) {
    Reader first_reading({paths_, encoding_, {}, {}, {}}, wanted_);
    const Unwanted lacks_tags = [&](const pgn::PlainGame& game, std::uint64_t, std::uint64_t) {
      return !reading.amend && !has_tags(game.header);
    };
    while (const std::unique_ptr<Entry> entry = first_reading.read(stop, lacks_tags)) {
      if (is_sought(*entry)) return true;
    }
    return false;
  }
  constexpr std::size_t kMostHeldBytes = 64 << 20;
  for (std::size_t bytes = 0; bytes < kMostHeldBytes;) {
    std::unique_ptr<Entry> entry = read(stop, {});
    if (!entry) break;
    bytes += entry->bytes();
    if (is_sought(*held_.emplace_back(std::move(entry)))) return true;
  }
  return false;
}

std::unique_ptr<Entry> Reader::next(const std::stop_token& stop, const Unwanted& is_unwanted) {
  if (held_.empty()) return read(stop, is_unwanted);
  std::unique_ptr<Entry> entry = std::move(held_.front());
  held_.pop_front();
  return entry;
}

std::unique_ptr<Entry> Reader::read(const std::stop_token& stop, const Unwanted& is_unwanted) {
  if (feed_) return read_fed_row(stop);
  while (text_ || files_opened_ < paths_.size()) {
    if (!text_) {
      input_.emplace(paths_[files_opened_++], encoding_, stop, suffixes_of(wanted_));
      open_text();
    }
    if (text_->csv) {
      if (std::unique_ptr<Entry> entry = read_csv_row()) return entry;
    } else if (std::optional<pgn::Record> record = next_record(is_unwanted)) {
      return entry_of(std::move(*record));
    }
    if (text_->records == 0 && warn_) {
      ++warnings_;
      warn_(fmt::format("{}: warning: there is no {} in this file", names_.back(),
                        text_->has_positions ? "position" : "game"));
    }
    if (input_->next_member()) {
      open_text();
    } else {
      finished_bytes_ += input_->file_offset(text_->offset());
      text_.reset();
    }
  }
  return nullptr;
}

std::unique_ptr<Entry> Reader::read_fed_row(const std::stop_token& stop) {
  std::optional<TableRow> row = feed_(stop);
  if (!row) return nullptr;
  std::unique_ptr<Entry> entry = make_entry_();
  CheckedGame& game = entry->game;
  ++mark_.records;
  if (keeps_checksum_) mark_.checksum = io::checksum(row->text, mark_.checksum);
  entry->mark = mark_;
  entry->ordinal = game.number = ++games_;
  game.file = "<table>";
  game.is_position = wanted_ == Content::Positions;
  game.flaw = row->flaw;
  game.record.text = std::move(row->text);
  return entry;
}

std::unique_ptr<Entry> Reader::read_csv_row() {
  std::optional<std::vector<std::string>> cells = text_->csv->next();
  if (!cells) return nullptr;
  pgn::Record record{(*cells)[text_->csv->header().places.front()], {}};
  record.start.line = text_->csv->line();
  for (std::size_t i = 0; keeps_checksum_ && i < cells->size(); ++i)
    mark_.checksum = io::checksum((*cells)[i], mark_.checksum);
  std::unique_ptr<Entry> entry = entry_of(std::move(record));
  if (pgn::trim(entry->game.record.text).empty()) entry->game.flaw = "the column fen is empty";
  entry->cells = std::make_unique<CsvCells>(CsvCells{text_->csv_names, std::move(*cells)});
  return entry;
}

bool Reader::open_csv(const std::string& name) {
  constexpr std::array<std::string_view, 1> kColumns{"fen"};
  if (wanted_ != Content::Positions ||
      (io::content_suffix(name) != ".csv" && !io::find_csv_header(text_->source.head(), kColumns)))
    return false;
  const io::CsvReader& csv = text_->csv.emplace(text_->source, name, kColumns);
  text_->csv_names = std::make_shared<std::vector<std::string>>(csv.header().names);
  text_->has_positions = true;
  return true;
}

void Reader::open_text() {
  const std::string& name = names_.emplace_back(input_->name());
  text_.emplace(*input_);
  if (open_csv(name)) return;
  if (wanted_ != Content::Positions && pgn::holds_json(text_->splitter.peek(), name)) {
    text_->json.emplace(text_->splitter);
    return;
  }
  pgn::refuse_foreign_text(text_->splitter.peek(), name);
  const std::string_view first_line = first_content(text_->splitter);
  text_->has_positions = holds_positions(name, first_line);
  if (wanted_ == Content::Games && text_->has_positions) {
    throw std::invalid_argument(name + " holds positions, not games; try `warpmate eval`");
  }
  if (text_->has_positions && !option_for_games_.empty() && warn_) {
    ++warnings_;
    warn_(fmt::format("{}: warning: {} is for games, and does nothing for the positions here", name,
                      option_for_games_));
  }
  if (wanted_ == Content::Positions) {
    if (first_line.starts_with('[')) {
      throw std::invalid_argument(name + " holds games, not positions; try `warpmate annotate`");
    }
    text_->has_positions = true;
  }
}

std::optional<pgn::Record> Reader::next_record(const Unwanted& is_unwanted) {
  const auto passes_over = [&](const pgn::PlainGame& game) {
    // The first game that is not UTF-8 carries the file's warning.
    if (!is_unwanted || (text_->is_utf8 && io::utf8_length(game.text) < game.text.size()) ||
        !is_unwanted(game, games_ + 1, mark_.records + 1))
      return false;
    count(game.text, true);
    return true;
  };
  if (text_->json) return text_->json->next();
  if (!text_->has_positions) return text_->splitter.next_game(passes_over);
  for (;;) {
    std::optional<pgn::Record> line = text_->splitter.next_line();
    if (!line || !line->is_first_part || !line->is_last_part || !starts_with_remark(line->text))
      return line;
    if (line->nul_bytes_after > 0) {
      line->lacks_end = true;
      return line;
    }
  }
}

void Reader::count(std::string_view record, bool is_first_part) {
  if (is_first_part) ++text_->records;
  if (is_first_part) ++games_;
  ++mark_.records;
  if (keeps_checksum_) mark_.checksum = io::checksum(record, mark_.checksum);
}

std::unique_ptr<Entry> Reader::entry_of(pgn::Record record) {
  std::unique_ptr<Entry> entry = make_entry_();
  CheckedGame& game = entry->game;
  count(record.text, record.is_first_part);
  entry->ordinal = games_;
  entry->mark = mark_;
  if (text_->is_utf8 && record.is_first_part && record.is_last_part) {
    const std::size_t length = io::utf8_length(record.text);
    text_->is_utf8 = length == record.text.size();
    if (!text_->is_utf8) game.not_utf8_at = length;
  }
  game.file = names_.back();
  game.number = text_->records;
  game.record = std::move(record);
  game.is_position = text_->has_positions;
  game.is_json = text_->json.has_value();
  if (total_bytes_ > 0) {
    const double passed = finished_bytes_ + input_->file_offset(text_->offset());
    entry->share_read = passed / *total_bytes_;
  }
  return entry;
}

}  // namespace warpmate

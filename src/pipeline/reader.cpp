#include "pipeline/reader.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "io/checksum.hpp"
#include "io/paths.hpp"
#include "io/utf8.hpp"

namespace warpmate {
namespace {

std::span<const std::string_view> suffixes_of(Content content) {
  static constexpr std::array<std::string_view, 3> kSuffixes{".pgn", ".fen", ".epd"};
  const std::span all(kSuffixes.data(), kSuffixes.size());
  if (content == Content::Either) return all;
  return content == Content::Games ? all.first(1) : all.subspan(1);
}

/// A file with no telling suffix holds positions when it starts with the ranks of a board.
bool holds_positions(const std::string& path, std::string_view first_line) {
  const std::string suffix = io::content_suffix(path);
  if (std::ranges::count(suffixes_of(Content::Either), suffix) > 0) return suffix != ".pgn";
  return first_line.find_first_of("[{;%") != 0 &&
         std::ranges::count(first_line.substr(0, first_line.find(' ')), '/') > 2;
}

}  // namespace

Reader::Reader(const Inputs& inputs, Content wanted)
    : wanted_(wanted),
      encoding_(inputs.encoding),
      paths_(io::expand_inputs(inputs.paths, suffixes_of(wanted))) {
  for (const std::string& path : paths_) {
    if (io::is_standard_output(path)) {
      throw std::invalid_argument(path + " is both an input and standard output");
    }
    const std::optional<std::uint64_t> size = io::size_of_input(path);
    if (size && total_bytes_) *total_bytes_ += static_cast<double>(*size);
    if (!size) total_bytes_.reset();
  }
}

std::unique_ptr<Entry> Reader::next(const std::stop_token& stop) {
  while (text_ || files_opened_ < paths_.size()) {
    if (!text_) {
      input_.emplace(paths_[files_opened_++], encoding_, stop, suffixes_of(wanted_));
      open_text();
    }
    pgn::Splitter& splitter = text_->splitter;
    if (auto record = text_->has_positions ? splitter.next_line() : splitter.next_game()) {
      return make_entry(std::move(*record));
    }
    if (input_->next_member()) {
      open_text();
    } else {
      finished_bytes_ += input_->file_offset(splitter.offset());
      text_.reset();
    }
  }
  return nullptr;
}

void Reader::open_text() {
  const std::string& name = names_.emplace_back(input_->name());
  text_.emplace(*input_);
  text_->has_positions = holds_positions(name, text_->splitter.peek_line());
  if (wanted_ == Content::Games && text_->has_positions) {
    throw std::invalid_argument(name + " holds positions, not games; try `warpmate eval`");
  }
  if (wanted_ == Content::Positions) {
    if (text_->splitter.peek_line().starts_with('[')) {
      throw std::invalid_argument(name + " holds games, not positions; try `warpmate annotate`");
    }
    text_->has_positions = true;
  }
}

std::unique_ptr<Entry> Reader::make_entry(pgn::Record record) {
  auto entry = std::make_unique<Entry>();
  CheckedGame& game = entry->game;
  if (record.is_first_part) ++text_->records;
  if (record.is_first_part) ++games_;
  ++mark_.records;
  if (keeps_checksum_) mark_.checksum = io::checksum(record.text, mark_.checksum);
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
  if (total_bytes_ > 0) {
    const double passed = finished_bytes_ + input_->file_offset(text_->splitter.offset());
    entry->share_read = passed / *total_bytes_;
  }
  return entry;
}

}  // namespace warpmate

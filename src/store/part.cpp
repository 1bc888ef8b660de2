#include "store/part.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "io/checksum.hpp"
#include "io/paths.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kHeader = "%warpmate part ";
constexpr std::string_view kGame = "%warpmate game ";
constexpr std::string_view kTrailer = "%warpmate end ";
/// Far more than a game at every limit takes.
constexpr std::size_t kMostBytes = 256 << 20;
constexpr int kMotifShift = 16;
constexpr int kMissedShift = 24;

std::string heading() { return std::string(kHeader) + std::to_string(PartHeader::kVersion) + ' '; }

/// The JSON, after a checksum of itself and of the text that follows the line.
std::string line_of(std::string_view opening, const Json& json, std::string_view text = "") {
  const std::string body = json.dump(-1, ' ', true, Json::error_handler_t::replace);
  return std::string(opening)
             .append(std::to_string(io::checksum(text, io::checksum(body))))
             .append(" ")
             .append(body) +
         '\n';
}

Json json_of(const SearchFacts& facts) {
  Json moves = Json::array();
  for (const MoveFacts& move : facts.moves) {
    moves.push_back(move.best.bits() | static_cast<unsigned>(move.motif) << kMotifShift |
                    static_cast<unsigned>(move.is_missed) << kMissedShift);
  }
  Json puzzles = Json::array();
  for (const Puzzle& puzzle : facts.puzzles) {
    Json line = Json::array();
    for (const Move move : puzzle.moves) line.push_back(move.bits());
    puzzles.push_back({puzzle.ply, line, puzzle.motif, puzzle.score});
  }
  return Json::array({moves, puzzles});
}

SearchFacts facts_of(const Json& json) {
  SearchFacts facts;
  for (const std::uint32_t word : json.at(0)) {
    facts.moves.push_back({Move::from_bits(word), static_cast<Motif>(word >> kMotifShift & 0xFF),
                           word >> kMissedShift != 0});
  }
  for (const Json& puzzle : json.at(1)) {
    std::vector<Move> line;
    for (const std::uint32_t bits : puzzle.at(1)) line.push_back(Move::from_bits(bits));
    facts.puzzles.push_back({puzzle.at(0), line, puzzle.at(2), puzzle.at(3)});
  }
  return facts;
}

/// A line after its opening words.
struct Signed {
  explicit Signed(std::string_view line)
      : sum(line.substr(0, line.find(' '))),
        body(line.substr(std::min(sum.size() + 1, line.size()))) {}

  [[nodiscard]] bool fits(std::string_view text = "") const {
    return sum == std::to_string(io::checksum(text, io::checksum(body)));
  }

  std::string_view sum, body;
};

}  // namespace

std::string text_of(const PartHeader& header) {
  return line_of(
      heading(),
      {{"shard", header.shard.index}, {"of", header.shard.count}, {"settings", header.settings}});
}

std::string text_of(const PartTrailer& trailer) {
  return line_of(kTrailer, {{"records", trailer.input.records},
                            {"checksum", trailer.input.checksum},
                            {"totals", trailer.totals}});
}

void frame(Entry& entry) {
  const Json facts = entry.is_annotated ? json_of(entry.facts) : Json();
  entry.output.insert(0, line_of(kGame, {entry.ordinal, entry.output.size(), facts}, entry.output));
}

PartReader::PartReader(const std::string& path, const std::stop_token& stop)
    : input_(path, "", stop) {
  fill();
  if (!buffer_.starts_with(kHeader)) fail("is not a part that `annotate --shard` wrote");
  const std::string line = take_line();
  if (!line.starts_with(heading())) fail("was written by a newer warpmate");
  const Signed header(std::string_view(line).substr(heading().size()));
  if (!header.fits()) fail("is damaged");
  try {
    const Json json = Json::parse(header.body);
    header_ = {{json.at("shard"), json.at("of")}, json.at("settings")};
  } catch (const Json::exception&) {
    fail("is damaged");
  }
}

void PartReader::fail(const std::string& cause) const {
  throw std::runtime_error(name() + ' ' + cause);
}

bool PartReader::fill() {
  constexpr std::size_t kBlockBytes = 64 << 10;
  buffer_.erase(0, std::exchange(at_, 0));
  const std::size_t size = buffer_.size();
  if (size > kMostBytes) fail("is damaged");
  buffer_.resize(size + kBlockBytes);
  buffer_.resize(size + input_.read(std::span(buffer_).subspan(size)));
  return buffer_.size() > size;
}

std::string PartReader::take(std::size_t size) {
  while (buffer_.size() - at_ < size) {
    if (!fill()) fail("is unfinished: its shard has not ended, or the file is cut short");
  }
  at_ += size;
  return buffer_.substr(at_ - size, size);
}

std::string PartReader::take_line() {
  std::size_t searched = 0;
  while (buffer_.find('\n', at_ + searched) == std::string::npos) {
    searched = buffer_.size() - at_;
    if (!fill()) break;
  }
  std::string line = take(std::min(buffer_.find('\n', at_ + searched), buffer_.size()) - at_ + 1);
  line.pop_back();
  return line;
}

std::unique_ptr<Entry> PartReader::next() try {
  const std::string line = take_line();
  const bool is_end = line.starts_with(kTrailer);
  if (!is_end && !line.starts_with(kGame)) fail("is damaged");
  const Signed rest(std::string_view(line).substr((is_end ? kTrailer : kGame).size()));
  const Json json = Json::parse(rest.body, nullptr, false);
  if (is_end) {
    if (!rest.fits() || at_ < buffer_.size() || fill()) fail("is damaged");
    trailer_ = {{json.at("records"), json.at("checksum")}, json.at("totals")};
    if (trailer_.totals["games"] != games_) fail("is damaged: games are missing from it");
    return nullptr;
  }
  if (!json.is_array() || json.size() < 3 || !json[1].is_number_unsigned()) fail("is damaged");
  auto entry = std::make_unique<Entry>();
  entry->game.record.text = take(json[1]);
  if (!rest.fits(entry->game.record.text)) fail("is damaged");
  entry->ordinal = json[0];
  entry->is_annotated = !json[2].is_null();
  if (entry->is_annotated) entry->facts = facts_of(json[2]);
  if (entry->ordinal != std::exchange(last_ordinal_, entry->ordinal)) ++games_;
  return entry;
} catch (const Json::exception&) {
  fail("is damaged");
}

std::optional<Totals::Named> totals_of_whole_part(const std::string& path, const Settings& settings,
                                                  const Inputs& inputs,
                                                  const std::stop_token& stop) {
  Reader reader(inputs, Content::Games);
  if (!std::ranges::all_of(reader.paths(), io::can_read_twice)) return std::nullopt;
  PartTrailer trailer;
  try {
    PartReader part(path, stop);
    if (!first_difference(part.header().settings, settings).empty()) return std::nullopt;
    while (part.next()) continue;
    trailer = part.trailer();
  } catch (const std::runtime_error&) {
    throw_if_stopped(stop);
    return std::nullopt;
  }
  reader.keep_checksum();
  while (reader.next(stop)) continue;
  return reader.mark() == trailer.input ? std::optional(trailer.totals) : std::nullopt;
}

}  // namespace warpmate

#include <algorithm>
#include <stdexcept>

#include "api/game_state.hpp"
#include "pgn/foreign.hpp"
#include "pgn/writer.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "report/record.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

class TextSource final : public io::Source {
 public:
  explicit TextSource(std::string_view text) : rest_(text) {}

  std::size_t read(std::span<char> room) override {
    const std::size_t count = rest_.copy(room.data(), room.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

}  // namespace

ReadingOptions reading_options_of(const ReadOptions& options) {
  ReadingOptions reading;
  if (options.descriptive) reading.notation = Notation::Descriptive;
  if (!options.piece_letters.empty()) reading.letters = read_piece_letters(options.piece_letters);
  reading.repairs = options.repair;
  return reading;
}

Game::State::State(std::unique_ptr<Entry> read, const ReadingOptions& options)
    : entry(std::move(read)), file(entry->game.file) {
  entry->game.file = file;
  check(entry->game, options);
  add_part(entry->game.record);
}

void Game::State::add_part(const pgn::Record& part) {
  if (entry->game.status != GameStatus::Ok) pgn::write_unchanged(copy, part);
  is_whole_ = part.is_last_part;
}

void Game::State::take(GameNotes found, std::string_view tag) {
  notes = std::move(found);
  remarks = add_notes(entry->game, notes, tag, /*wants_remarks=*/true).remarks;
}

std::vector<Game> Game::parse(std::string_view pgn, const ReadOptions& options) {
  if (!options.encoding.empty()) throw std::invalid_argument("an encoding is for files only");
  const ReadingOptions reading = reading_options_of(options);
  TextSource source(pgn);
  pgn::Splitter splitter(source, std::min(pgn.size() + 1, pgn::Splitter::kBlockBytes));
  pgn::refuse_foreign_text(splitter.peek(), "the text");
  std::vector<Game> games;
  while (std::optional<pgn::Record> record = splitter.next_game()) {
    if (!record->is_first_part) {
      games.back().state_->add_part(*record);
      continue;
    }
    auto entry = std::make_unique<Entry>();
    entry->ordinal = entry->game.number = games.size() + 1;
    entry->game.record = std::move(*record);
    games.push_back(Game(std::make_unique<State>(std::move(entry), reading)));
  }
  return games;
}

Game::Game(std::unique_ptr<State> state) : state_(std::move(state)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

bool Game::is_valid() const { return state_->entry->game.status == GameStatus::Ok; }

std::vector<GameDiagnostic> Game::diagnostics() const {
  std::vector<GameDiagnostic> all;
  for (const pgn::Diagnostic& found : state_->entry->game.diagnostics.all()) {
    all.push_back({name_of(found.code), severity_of(found.code) == pgn::Severity::Error,
                   found.place.line, found.place.column, found.message});
  }
  return all;
}

const std::string& Game::file() const { return state_->file; }

std::optional<std::string> Game::tag(std::string_view name) const {
  return state_->entry->game.written.tag_value(name);
}

std::vector<std::pair<std::string, std::string>> Game::tags() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const pgn::Tag& tag : state_->entry->game.written.tags)
    all.emplace_back(tag.name, pgn::without_escapes(tag.value));
  return all;
}

pgn::Result Game::result() const { return state_->entry->game.written.result(); }

std::span<const Move> Game::moves() const {
  return is_valid() ? state_->entry->game.moves : std::span<const Move>();
}

std::vector<Position> Game::positions() const {
  if (!is_valid()) return {};
  std::vector<Position> all{state_->entry->game.start};
  for (const Move move : moves()) all.push_back(play(all.back(), move));
  return all;
}

const GameNotes& Game::notes() const { return state_->notes; }

GameRecord Game::record() const {
  if (!is_valid()) throw std::logic_error("a game that is not valid has no record");
  static const OpeningNames no_tables({});
  const Entry& entry = *state_->entry;
  const bool has_notes = !state_->remarks.empty();
  GameRecord record =
      record_of(entry.game, entry.ordinal, has_notes ? evals_of(notes()) : read_evals(entry.game),
                has_notes ? facts_of(notes()) : SearchFacts{}, no_tables);
  record.remarks = has_notes ? state_->remarks : remarks_of(entry.game, record);
  return record;
}

std::string Game::pgn() const {
  std::string text = state_->copy;
  if (is_valid()) write_converted(text, state_->entry->game, Notation::San);
  return text;
}

}  // namespace warpmate

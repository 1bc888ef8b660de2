#include "warpmate/api/pgn_files.hpp"

#include <stdexcept>

#include "api/game_state.hpp"
#include "io/file_check.hpp"
#include "io/output.hpp"
#include "jobs/pass/reader.hpp"

namespace warpmate {
namespace {

Inputs inputs_of(const std::string& path, const ReadOptions& options) {
  Inputs inputs;
  inputs.paths = {path};
  inputs.encoding = options.encoding;
  inputs.reading = reading_options_of(options);
  return inputs;
}

}  // namespace

struct GameReader::State {
  explicit State(Inputs given) : inputs(std::move(given)), reader(inputs, Content::Games) {}

  Inputs inputs;
  Reader reader;
};

GameReader::GameReader(const std::string& path, const ReadOptions& options)
    : state_(std::make_unique<State>(inputs_of(path, options))) {}
GameReader::GameReader(GameReader&& other) noexcept = default;
GameReader& GameReader::operator=(GameReader&& other) noexcept = default;
GameReader::~GameReader() = default;

std::optional<Game> GameReader::next() {
  std::unique_ptr<Entry> entry = state_->reader.next({});
  if (!entry) return std::nullopt;
  auto game = std::make_unique<Game::State>(std::move(entry), state_->inputs.reading);
  while (!game->is_whole()) {
    const std::unique_ptr<Entry> part = state_->reader.next({});
    if (!part) break;
    game->add_part(part->game.record);
  }
  return Game(std::move(game));
}

std::vector<Game> GameReader::read(std::size_t count) {
  std::vector<Game> games;
  for (std::optional<Game> game; games.size() < count && (game = next());)
    games.push_back(std::move(*game));
  return games;
}

struct PgnWriter::State {
  explicit State(const std::string& path) : output(std::in_place, path) {}

  io::Output& open_output() {
    if (!output) throw std::logic_error("this PgnWriter has been committed");
    return *output;
  }

  std::optional<io::Output> output;
};

PgnWriter::PgnWriter(const std::string& path) {
  io::require_format("PgnWriter", path, ".pgn");
  state_ = std::make_unique<State>(path);
}
PgnWriter::PgnWriter(PgnWriter&& other) noexcept = default;
PgnWriter& PgnWriter::operator=(PgnWriter&& other) noexcept = default;
PgnWriter::~PgnWriter() = default;

void PgnWriter::write(const Game& game) { state_->open_output().write(game.pgn()); }

void PgnWriter::commit() {
  state_->open_output().commit();
  state_->output.reset();
}

}  // namespace warpmate

#include "uci/client/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "notation/names.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::uci {
namespace {

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), lower_case);
  return text;
}

}  // namespace

Engine::Engine(EngineSettings settings, const std::stop_token& stop)
    : settings_(std::move(settings)),
      process_(settings_.program, settings_.arguments),
      name_(settings_.program.substr(settings_.program.rfind('/') + 1)) {
  const auto on_line = [&](const std::string& line) {
    constexpr std::string_view kName = "id name ";
    constexpr std::string_view kOption = "option name ";
    if (line.starts_with(kName)) name_ = line.substr(kName.size());
    if (line.starts_with(kOption)) {
      options_.insert(
          in_lower_case(line.substr(kOption.size(), line.find(" type ") - kOption.size())));
    }
    return line.starts_with("uciok");
  };
  ask("uci", on_line, stop);
  for (const auto& [name, value] : settings_.defaults) {
    if (has_option(name)) set_option(name, value);
  }
  for (const std::string& option : settings_.options) {
    const std::size_t equals = option.find('=');
    // A line end would begin another command.
    if (equals == std::string::npos || option.find_first_of("\r\n") != std::string::npos) {
      throw std::invalid_argument("--engine-option " + option +
                                  ": expected NAME=VALUE on one line");
    }
    const std::string name = option.substr(0, equals);
    if (!has_option(name)) throw std::invalid_argument(name_ + " has no option " + name);
    set_option(name, option.substr(equals + 1));
  }
  wait_until_ready(stop);
}

bool Engine::has_option(const std::string& name) const {
  return options_.contains(in_lower_case(name));
}

void Engine::set_option(const std::string& name, const std::string& value) {
  tell("setoption name " + name + " value " + value);
}

void Engine::set_position(const Position& start, std::span<const Move> moves, bool chess960) {
  if (chess960 != chess960_) set_option("UCI_Chess960", chess960 ? "true" : "false");
  chess960_ = chess960;
  position_ = "position fen " + to_fen(start) + (moves.empty() ? "" : " moves");
  for (const Move move : moves) position_.append(" ").append(to_uci(move, chess960));
  tell(position_);
}

void Engine::ask(const std::string& text, const OnLine& on_line, const std::stop_token& stop) {
  command(text);
  if (!listen(on_line, timeout(), stop)) time_out();
}

void Engine::command(const std::string& text) {
  command_ = text;
  last_line_.clear();
  tell(text);
}

bool Engine::listen(const OnLine& on_line, std::chrono::milliseconds time,
                    const std::stop_token& stop) {
  constexpr std::size_t kMostQuoted = 80;
  const auto deadline = Process::Clock::now() + time;
  while (true) {
    std::optional<std::string> line;
    try {
      line = process_.read_line(deadline, stop);
    } catch (const EngineError& error) {
      fail(error.what());
    }
    if (!line) return false;
    if (on_line(*line)) return true;
    if (!line->empty()) last_line_ = line->substr(0, kMostQuoted);
  }
}

void Engine::time_out() const {
  fail(fmt::format("did not finish its answer in {} s (see --engine-timeout{})", timeout().count(),
                   last_line_.empty() ? "" : fmt::format("; it last said `{}`", last_line_)));
}

void Engine::wait_until_ready(const std::stop_token& stop) {
  ask("isready", [](const std::string& line) { return line.starts_with("readyok"); }, stop);
}

void Engine::fail(const std::string& cause) const {
  throw EngineError(settings_.program + ' ' + cause + " after `" +
                    (position_.empty() ? "" : position_ + "`, `") + command_ + '`');
}

}  // namespace warpmate::uci

#include "pgn/site_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "notation/names.hpp"
#include "pgn/boundary.hpp"
#include "pgn/limits.hpp"
#include "pgn/writer.hpp"

namespace warpmate::pgn {
namespace {

using Json = nlohmann::json;

/// Null where it is missing.
const Json& member(const Json& object, std::string_view key) {
  static const Json none;
  const auto found = object.find(key);
  return found != object.end() ? *found : none;
}

[[noreturn]] void refuse_member(std::string_view key, std::string_view expected) {
  throw std::invalid_argument(fmt::format("`{}` in this JSON record is not {}", key, expected));
}

/// Empty where it is missing.
std::string text_in(const Json& object, std::string_view key) {
  const Json& value = member(object, key);
  if (!value.is_null() && !value.is_string()) refuse_member(key, "text");
  return value.is_null() ? "" : value.get<std::string>();
}

/// A data frame may have turned whole numbers into others, such as 1500.0, or into text.
std::optional<std::int64_t> as_number(const Json& value, std::string_view key) {
  constexpr double kLargest = 1e14;
  if (value.is_null()) return std::nullopt;
  if (value.is_string()) {
    const Json read = Json::parse(value.get<std::string>(), nullptr, /*allow_exceptions=*/false);
    if (read.is_number()) return as_number(read, key);
  }
  if (!value.is_number() || std::abs(value.get<double>()) > kLargest)
    refuse_member(key, "a number that fits it");
  return std::llround(value.get<double>());
}

std::optional<std::int64_t> number_in(const Json& object, std::string_view key) {
  return as_number(member(object, key), key);
}

/// Null past its end, and where it is missing.
const Json& item_in(const Json& list, std::string_view key, std::size_t index) {
  static const Json none;
  if (!list.is_null() && !list.is_array()) refuse_member(key, "a list");
  return index < list.size() ? list[index] : none;
}

/// An empty value adds nothing.
void add_tag(std::string& out, std::string_view name, std::string_view value) {
  if (value.empty()) return;
  ((((out += '[') += name) += " \"") += escaped_value(printable(value))) += "\"]\n";
}

std::string capitalised(std::string word) {
  if (!word.empty()) word[0] = upper_case(word[0]);
  return word;
}

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

std::string variant_name(const std::string& key) {
  if (key == "fromPosition") return "From Position";
  if (key == "kingOfTheHill") return "King of the Hill";
  if (key == "racingKings") return "Racing Kings";
  return key == "threeCheck" ? "Three-check" : capitalised(key);
}

std::string event_of(const Json& game) {
  const std::string start =
      fmt::format("{} {} ", member(game, "rated") == true ? "Rated" : "Casual",
                  variant_name(text_in(game, "perf")));
  for (const auto& [kind, newer_key] :
       {std::pair("tournament", "arenaTour"), {"swiss", "swissTour"}}) {
    const Json& event = member(game, game.contains(kind) ? kind : newer_key);
    const std::string id = event.is_string() ? event.get<std::string>() : text_in(event, "id");
    if (!id.empty()) return fmt::format("{0}{1} https://lichess.org/{1}/{2}", start, kind, id);
  }
  return member(game, "perf").is_null() ? "" : start + "game";
}

/// The date and the time. Lichess gives milliseconds, and its Python client ISO 8601.
std::pair<std::string, std::string> start_of(const Json& game) {
  const Json& created = member(game, "createdAt");
  if (created.is_null()) return {};
  if (created.is_string() && created.get<std::string>().find(':') != std::string::npos) {
    constexpr std::string_view kForm = "0000-00-00 00:00:00";
    std::string text = created.get<std::string>();
    const auto fits = [](char c, char form) { return is_digit(c) == (form == '0'); };
    const std::size_t zone =
        std::min(text.find_first_not_of(".0123456789", kForm.size()), text.size());
    if (!std::ranges::equal(text.substr(0, kForm.size()), kForm, fits) ||
        !is_any_of(text.substr(zone), {"", "Z", "+00:00"}))
      refuse_member("createdAt", "milliseconds, or a time in UTC such as 2024-03-02T18:30:00Z");
    std::ranges::replace(text, '-', '.');
    return {text.substr(0, kForm.find(' ')), text.substr(kForm.find(' ') + 1, 8)};
  }
  // As milliseconds, a smaller number would be decades before Lichess began.
  constexpr std::int64_t kMostSeconds = 100'000'000'000;
  const std::int64_t count = as_number(created, "createdAt").value_or(0);
  const std::chrono::sys_seconds time{
      std::chrono::seconds(count < kMostSeconds ? count : count / 1000)};
  const std::chrono::sys_days midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day day(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  return {
      fmt::format("{}.{:02}.{:02}", int{day.year()}, unsigned{day.month()}, unsigned{day.day()}),
      fmt::format("{:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(),
                  clock.seconds().count())};
}

Result result_of(const Json& game) {
  const std::string winner = text_in(game, "winner");
  if (!is_any_of(winner, {"", "white", "black"})) refuse_member("winner", "white or black");
  if (!winner.empty()) return winner == "white" ? Result::WhiteWins : Result::BlackWins;
  return is_any_of(text_in(game, "status"), {"", "created", "started", "aborted"}) ? Result::Unknown
                                                                                   : Result::Draw;
}

std::string_view termination_of(std::string_view status) {
  if (is_any_of(status, {"mate", "resign", "draw", "stalemate", "variantEnd"})) return "Normal";
  if (is_any_of(status, {"outoftime", "timeout"})) return "Time forfeit";
  if (is_any_of(status, {"created", "started"})) return "Unterminated";
  if (is_any_of(status, {"aborted", "noStart"})) return "Abandoned";
  if (status == "insufficientMaterialClaim") return "Insufficient material";
  return status == "cheat" ? "Rules infraction" : "";
}

std::string time_control_in(const Json& game) {
  const Json& clock = member(game, "clock");
  if (const auto seconds = number_in(clock, "initial"))
    return fmt::format("{}+{}", *seconds, number_in(clock, "increment").value_or(0));
  const std::optional<std::int64_t> days = number_in(game, "daysPerTurn");
  if (days) return fmt::format("{} day{} per move", *days, *days > 1 ? "s" : "");
  return text_in(game, "speed") == "correspondence" ? "-" : "";
}

void add_player(std::string& out, const std::string& side, const Json& player) {
  if (player.is_null()) return;
  std::string name = text_in(member(player, "user"), "name");
  if (name.empty()) name = text_in(player, player.contains("userId") ? "userId" : "name");
  if (const auto level = number_in(player, "aiLevel"))
    name = fmt::format("lichess AI level {}", *level);
  add_tag(out, side, name.empty() ? "Anonymous" : name);
  if (const auto rating = number_in(player, "rating"))
    add_tag(out, side + "Elo", std::to_string(*rating));
  if (const auto change = number_in(player, "ratingDiff"))
    add_tag(out, side + "RatingDiff", fmt::format("{:+}", *change));
  add_tag(out, side + "Title", text_in(member(player, "user"), "title"));
  add_tag(out, side + "Team", text_in(player, "team"));
}

void add_lichess_tags(std::string& out, const Json& game) {
  const std::string id = text_in(game, "id");
  const auto [date, time] = start_of(game);
  const std::string event = event_of(game);
  add_tag(out, "Event", event.empty() ? "?" : event);
  if (!id.empty()) add_tag(out, "Site", "https://lichess.org/" + id);
  add_tag(out, "Date", date);
  add_tag(out, "Round", "-");
  add_tag(out, "Result", name_of(result_of(game)));
  add_tag(out, "GameId", id);
  add_tag(out, "UTCDate", date);
  add_tag(out, "UTCTime", time);
  add_player(out, "White", member(member(game, "players"), "white"));
  add_player(out, "Black", member(member(game, "players"), "black"));
  add_tag(out, "Variant", variant_name(text_in(game, "variant")));
  add_tag(out, "TimeControl", time_control_in(game));
  add_tag(out, "ECO", text_in(member(game, "opening"), "eco"));
  add_tag(out, "Opening", text_in(member(game, "opening"), "name"));
  add_tag(out, "Termination", termination_of(text_in(game, "status")));
  add_tag(out, "FEN", text_in(game, "initialFen"));
  out += '\n';
}

/// The clocks are in hundredths of a second, which Lichess's PGN rounds.
void add_commands(std::string& comment, const Json& analysis, const Json& clock) {
  const auto add = std::back_inserter(comment);
  if (const auto mate = number_in(analysis, "mate")) {
    fmt::format_to(add, "[%eval #{}] ", *mate);
  } else if (const auto eval = number_in(analysis, "eval")) {
    fmt::format_to(add, "[%eval {}{}.{:02}] ", *eval < 0 ? "-" : "", std::abs(*eval) / 100,
                   std::abs(*eval) % 100);
  }
  if (const auto hundredths = as_number(clock, "clocks")) {
    const std::int64_t seconds = (std::max<std::int64_t>(*hundredths, 0) + 50) / 100;
    fmt::format_to(add, "[%clk {}:{:02}:{:02}] ", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
}

/// Counted from White's first move.
int plies_before(const std::string& fen) {
  if (fen.empty()) return 0;
  std::uint16_t number = 1;
  std::from_chars(&fen[fen.rfind(' ') + 1], fen.data() + fen.size(), number);
  return 2 * std::max(number - 1, 0) + (fen.find(" b ") != std::string::npos ? 1 : 0);
}

void add_lichess_moves(std::string& out, const Json& game) {
  const auto is_letter = [](char c) { return lower_case(c) != upper_case(c); };
  const auto is_in_move = [&](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("+#=-@").find(c) != std::string::npos;
  };
  const Json& analysis = member(game, "analysis");
  const Json& clocks = member(game, "clocks");
  MovetextWriter writer(out);
  std::istringstream moves(text_in(game, "moves"));
  int ply = plies_before(text_in(game, "initialFen"));
  std::string comment(1, ' ');
  std::string move;
  for (std::size_t index = 0; moves >> move; ++index, ++ply) {
    // Anything else might be read as a comment, a tag or a result.
    if (!is_letter(move.front()) || !std::ranges::all_of(move, is_in_move))
      refuse_member("moves", "a list of moves such as `e4 e5`, since it has " + excerpt(move));
    writer.move(ply / 2 + 1, ply % 2 == 0, move);
    comment.resize(1);
    add_commands(comment, item_in(analysis, "analysis", index), item_in(clocks, "clocks", index));
    if (comment.size() > 1) writer.comment(comment);
  }
  writer.finish(result_of(game));
}

/// Chess.com gives no moves for bughouse. With its tags, it is skipped as any other variant is.
std::string chess_com_variant(const Json& game) {
  std::string out;
  add_tag(out, "White", text_in(member(game, "white"), "username"));
  add_tag(out, "Black", text_in(member(game, "black"), "username"));
  add_tag(out, "Variant", capitalised(text_in(game, "rules")));
  add_tag(out, "Link", text_in(game, "url"));
  return out + "\n*\n";
}

std::string pgn_of(const Json& game) {
  if (!game.is_object()) throw std::invalid_argument("this JSON record is not an object");
  std::string out = text_in(game, "pgn");
  if (!trim(out).empty()) {
    const std::size_t end = find_boundary(out, true, true).end.value_or(out.size());
    if (!trim(std::string_view(out).substr(end)).empty()) refuse_member("pgn", "one game");
    return out;
  }
  if (!is_any_of(text_in(game, "rules"), {"", "chess", "chess960", "oddschess"}))
    return chess_com_variant(game);
  if (member(game, "moves").is_null()) {
    throw std::invalid_argument(
        "this JSON record has neither `pgn` nor `moves`, so it is no game from Lichess or "
        "Chess.com");
  }
  add_lichess_tags(out, game);
  add_lichess_moves(out, game);
  return out;
}

ExportedGame flawed(std::string_view json, std::string flaw) {
  const std::string quoted = printable(json.substr(0, kMaxCommentBytes / 4));
  return {fmt::format("[Event \"?\"]\n\n{{ {} {} *\n", writable_comment(quoted).value_or(quoted),
                      kCutMark),
          std::move(flaw)};
}

}  // namespace

ExportedGame read_site_export(std::string_view json) {
  if (json.size() > kMaxGameBytes)
    return flawed(json, "this JSON record is past the limit of 16 MiB a game");
  if (json.empty()) return flawed(json, "the JSON is cut short, so games may be missing");
  const Json game = Json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (game.is_discarded()) return flawed(json, "this record is not valid JSON, or is cut short");
  try {
    return {pgn_of(game)};
  } catch (const std::invalid_argument& error) {
    return flawed(json, error.what());
  }
}

}  // namespace warpmate::pgn

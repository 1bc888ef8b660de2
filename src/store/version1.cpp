// Everything here describes files that exist, so it names no constant of today's code.
#include "store/version1.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

#include "store/codes.hpp"

namespace warpmate::stored::version1 {
namespace {

using Names = std::map<std::string, std::string>;

/// In the order of a checkpoint's list of outputs.
constexpr std::array<std::string_view, 6> kOutputs{"output",  "moves",   "games",
                                                   "puzzles", "players", "html"};

template <std::size_t kSize>
std::string_view name_at(const std::array<std::string_view, kSize>& names, std::size_t ordinal) {
  if (ordinal >= kSize) throw Damaged();
  return names[ordinal];
}

std::string_view motif_at(std::size_t ordinal) {
  return name_at<12>({"none", "mate", "back_rank_mate", "hanging_piece", "fork", "pin", "skewer",
                      "discovered_attack", "promotion", "material", "stalemate", "repetition"},
                     ordinal);
}

/// Six bits for each square, and then three for what a pawn promotes to.
std::string move_of(std::uint32_t bits) {
  if ((bits & 0xFFFF) == 0) return "0000";
  std::string text;
  for (const std::uint32_t square : {bits & 63, bits >> 6 & 63})
    text += {static_cast<char>('a' + square % 8), static_cast<char>('1' + square / 8)};
  if (const char piece = std::string_view("--bnr-q-")[bits >> 12 & 7]; piece != '-') text += piece;
  return text;
}

void append_move(std::string& moves, std::uint32_t bits) {
  if (!moves.empty()) moves += ' ';
  moves += move_of(bits);
}

/// Adds "settings" and "presets". Version 1 did not say what the user had chosen, so what that
/// release had built in counts as built in.
void add_settings(Json& migrated, const Json& old) {
  const Names keys{{"--effort or --nodes", "nodes"},
                   {"the network", "network"},
                   {"the engine", "engine"},
                   {"--engine-option", "engine_options"},
                   {"--engine-scale", "engine_scale"},
                   {"--verify-nodes", "verify_nodes"},
                   {"--keep-evals", "keep_evals"},
                   {"the search for puzzles", "find_puzzles"},
                   {"--from-notation", "descriptive"},
                   {"--piece-letters", "piece_letters"},
                   {"the selection of games", "selection"}};
  const Names efforts{{"3000", "fast"}, {"16000", "standard"}, {"85000", "deep"}};
  const Names twice{{"3000", "6000"}, {"16000", "32000"}, {"85000", "170000"}};
  Names values{{"search", "1"}};
  Names presets{{"search", "built-in"}, {"book", "built-in"}};
  for (const auto& [phrase, value] : old.get<Names>()) {
    if (!keys.contains(phrase) && !phrase.starts_with("--")) throw Damaged();
    values[keys.contains(phrase) ? keys.at(phrase) : phrase.substr(2)] = value;
  }
  const auto is = [&](const char* key, const std::string& value) {
    return values.contains(key) && values.at(key) == value;
  };
  if (is("network", "daa213") || is("network", "f37517")) presets["network"] = "built-in";
  for (const auto& [nodes, effort] : efforts) {
    if (!is("nodes", nodes)) continue;
    presets["nodes"] = effort;
    if (is("verify_nodes", twice.at(nodes))) presets["verify_nodes"] = effort;
  }
  migrated["settings"] = values;
  migrated["presets"] = presets;
}

std::vector<std::string> game_columns() {
  std::vector<std::string> names{
      "game",           "site",         "event",        "date",  "year",    "white",
      "black",          "white_rating", "black_rating", "speed", "seconds", "increment",
      "result",         "outcome",      "plies",        "eco",   "opening", "theory_plies",
      "middlegame_ply", "endgame_ply",  "turning_ply"};
  for (const char* const phase : {"", "opening_", "middlegame_", "endgame_"}) {
    for (const char* const side : {"white", "black"}) {
      for (const char* const figure : {"accuracy", "acpl", "inaccuracies", "mistakes", "blunders"})
        names.push_back(fmt::format("{}_{}{}", side, phase, figure));
    }
  }
  return names;
}

/// Only the last 64 KiB had a checksum.
Json file_of(const Json& old) {
  constexpr std::uint64_t kTail = 64 << 10;
  const std::uint64_t size = old.at("size");
  const std::string pending = old.at("pending");
  return {{"bytes", size},
          {"crc32", old.at("tail_checksum")},
          {"crc32_from", size - std::min(size, kTail)},
          {"pending", Json::binary({pending.begin(), pending.end()})}};
}

/// It had one text for our words and the input's, and named the better line's moves without saying
/// what they change. A step is "SAN UCI changes"; the castling rights that may follow were not
/// kept.
Json page_move_of(const Json& old) {
  Json move{{"step", fmt::format("{} {} {}", old.at("san").get<std::string>(),
                                 old.value("played", ""), old.at("changes").get<std::string>())}};
  for (const char* const key : {"eval", "win", "comment"}) {
    if (old.contains(key)) move[key] = old[key];
  }
  if (old.contains("judgement")) move["mark"] = old["judgement"];
  if (old.contains("glyph")) move["glyphs"].push_back(old["glyph"]);
  if (old.contains("line")) {
    move["comment"] = fmt::format("{} ({})", old.value("comment", ""),
                                  fmt::join(old["line"].get<std::vector<std::string>>(), " "));
  }
  return move;
}

std::string page_game_of(const std::string& old) {
  if (old.empty()) return old;
  Json game = Json::parse(old);
  game["start"] = "  " + game.at("start").get<std::string>();
  for (Json& move : game.at("moves")) move = page_move_of(move);
  return game.dump();
}

}  // namespace

Json migrate_checkpoint(const Json& old) {
  Json migrated{{"input_bytes", old.at("input_sizes")},
                {"input_crc32", old.at("input_checksums")},
                {"records", old.at("mark").at("records")},
                {"records_crc32", old.at("mark").at("checksum")},
                {"totals", old.at("totals")},
                {"files", Json::object()},
                {"finished", old.at("is_finished")}};
  migrated["columns"] = {
      {"moves",
       {"game", "ply", "color", "fen", "san", "uci", "cp", "mate", "win_percent", "best", "loss",
        "cp_loss", "accuracy", "judgement", "motif", "phase", "clock"}},
      {"puzzles",
       {"PuzzleId", "FEN", "Moves", "Rating", "RatingDeviation", "Popularity", "NbPlays", "Themes",
        "GameUrl", "OpeningTags"}},
      {"games", game_columns()}};
  add_settings(migrated, old.at("settings"));
  Json& files = migrated["files"];
  for (const std::string_view key : kOutputs) {
    if (migrated["settings"].contains(key))
      files.emplace(key, file_of(old.at("outputs").at(files.size())));
  }
  if (files.contains("players") || files.contains("html"))
    files.emplace("summary_log", file_of(old.at("outputs").at(files.size())));
  return migrated;
}

Json migrate_part_header(const Json& old) {
  Json migrated{{"shard", old.at("shard")}, {"of", old.at("of")}};
  add_settings(migrated, old.at("settings"));
  return migrated;
}

Json migrate_part_game(const Json& old) {
  constexpr int kMate = 32'000;
  constexpr int kMostCentipawns = 9'999;
  Json migrated{{"game", old.at(0)}, {"bytes", old.at(1)}};
  const Json& facts = old.at(2);
  if (facts.is_null()) return migrated;
  std::string best;
  int ply = 0;
  for (const std::uint32_t word : facts.at(0)) {
    ++ply;
    append_move(best, word);
    if (word >> 16 == 0) continue;
    migrated["motifs"].push_back(
        {{"ply", ply}, {"motif", motif_at(word >> 16 & 0xFF)}, {"missed", word >> 24 != 0}});
  }
  migrated["best"] = best;
  for (const Json& puzzle : facts.at(1)) {
    std::string moves;
    for (const std::uint32_t bits : puzzle.at(1)) append_move(moves, bits);
    const int score = puzzle.at(3);
    const bool mates = score > kMostCentipawns;
    migrated["puzzles"].push_back({{"ply", puzzle.at(0).get<std::size_t>() + 1},
                                   {"moves", moves},
                                   {"motif", motif_at(puzzle.at(2))},
                                   {mates ? "mate_plies" : "cp", mates ? kMate - score : score}});
  }
  return migrated;
}

Json migrate_summary(const Json& old) {
  return {{"players", old.at("players")},
          {"ratings", old.at("ratings")},
          {"result", name_at<4>({"*", "1-0", "0-1", "1/2-1/2"}, old.at("result"))},
          {"outcome", name_at<10>({"checkmate", "stalemate", "repetition", "fifty_moves",
                                   "insufficient_material", "resignation", "agreement", "time",
                                   "other", "unfinished"},
                                  old.at("outcome"))},
          {"opening", old.at("opening")},
          {"sums", old.at("performances")},
          {"clocks", old.at("by_clock")},
          {"page", page_game_of(old.at("page_game"))}};
}

}  // namespace warpmate::stored::version1

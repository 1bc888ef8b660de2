#include "game/checked_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "game/descriptive_line.hpp"
#include "game/position_line.hpp"
#include "game/repair.hpp"
#include "game/replay.hpp"
#include "game/variant.hpp"
#include "pgn/parser.hpp"
#include "pgn/site_export.hpp"

namespace warpmate {
namespace {

using pgn::Code;
using pgn::Result;

Code code_of(FenWarning warning) {
  if (warning == FenWarning::DroppedCastlingRights) return Code::DroppedCastlingRights;
  return warning == FenWarning::DroppedEnPassant ? Code::DroppedEnPassant
                                                 : Code::UnreachablePosition;
}

/// Whether all six fields are there, one space apart, and the move number counts from 1.
bool is_tidy_fen(std::string_view fen) {
  return std::ranges::count(fen, ' ') == 5 && pgn::trim(fen) == fen &&
         fen.find("  ") == std::string_view::npos && !fen.ends_with(" 0");
}

/// The result that the last position forces, if it forces one.
std::optional<Result> result_on_board(const CheckedGame& game) {
  if (game.ending == Ending::Stalemate || game.ending == Ending::InsufficientMaterial) {
    return Result::Draw;
  }
  if (game.ending != Ending::Checkmate) return std::nullopt;
  return game.end.side_to_move() == Color::White ? Result::BlackWins : Result::WhiteWins;
}

void check_result(CheckedGame& game, const ReadingOptions& options) {
  const std::string_view termination = game.written.termination;
  const Result result = game.written.result();
  const std::optional<Result> forced = result_on_board(game);
  const bool differs = forced && result != *forced;
  if (differs && options.repairs && repair_result(game, *forced)) return;
  if (const auto last = pgn::read_result(termination); last && *last != result) {
    game.diagnostics.add(Code::ResultMismatch, termination,
                         fmt::format("the result is {} by the tag, but the moves end with {}",
                                     name_of(result), termination));
    // In output the two must agree, so the one that does not count is kept as a comment.
    if (*last != Result::Unknown)
      game.written.tokens.push_back({termination, pgn::Token::Kind::Comment});
  }
  if (differs && result != Result::Unknown) {
    game.diagnostics.add(Code::ResultContradictsBoard,
                         termination.empty() ? game.written.start : termination,
                         fmt::format("the result is {}, but the last position makes it {}",
                                     name_of(result), name_of(*forced)));
  }
}

void parse(CheckedGame& game, const ReadingOptions& options) {
  pgn::ParseOptions how;
  how.may_have_grown = options.may_have_grown;
  if (options.notation == Notation::Descriptive) how.scan = scan_descriptive;
  if (options.selection != nullptr) {
    how.wants = [&](const pgn::Game& tags) {
      if (game.fit == Fit::Passes) game.fit = options.selection->fit_of_tags(tags);
      return game.fit == Fit::Passes || options.selection->is_inverted();
    };
  }
  game.written = pgn::parse_game(game.record, how, game.diagnostics);
}

/// Replaying uses the tokens up, so a repair begins from the text again.
bool replay_or_repair(CheckedGame& game, const ReadingOptions& options) {
  if (!options.repairs) return replay(game, options);
  const pgn::Game written = game.written;
  const pgn::Diagnostics before = game.diagnostics;
  if (replay(game, options)) return true;
  game.written = written;
  const Repairs repairs = find_repairs(game, options);
  if (repairs.slips.size() != 1 || !repairs.is_complete) {
    game.diagnostics.add_to_last(describe(repairs));
    return false;
  }
  game.diagnostics = before;
  game.moves.clear();
  apply(repairs.slips.front(), game);
  return replay(game, options);
}

GameStatus check_pgn(CheckedGame& game, const ReadingOptions& options) {
  parse(game, options);
  if (game.written.is_unwanted) return GameStatus::Unselected;
  const std::optional<CastlingRules> rules = rules_of(game.written);
  if (!rules) {
    const pgn::Tag* const variant = game.written.find_tag("Variant");
    game.diagnostics = {};
    game.diagnostics.add(Code::UnsupportedVariant, variant->value,
                         pgn::excerpt(variant->value) + " is neither standard chess nor Chess960");
    return GameStatus::Skipped;
  }
  if (game.diagnostics.has_error()) return GameStatus::Invalid;
  static const Position standard_start = Position::start();
  game.start = standard_start;
  if (const pgn::Tag* const fen = game.written.find_tag("FEN")) {
    game.fen_was_amended = !is_tidy_fen(fen->value);
    if (!set_up(game, parse_fen(fen->value, *rules), fen->value)) return GameStatus::Invalid;
  }
  return replay_or_repair(game, options) ? GameStatus::Ok : GameStatus::Invalid;
}

/// What is left of it may be legal by chance, and any other finding comes from the cut.
void refuse_cut_game(CheckedGame& game) {
  const std::string_view text = pgn::trim(game.record.text);
  game.status = GameStatus::Invalid;
  game.diagnostics = {};
  if (game.record.lacks_start) {
    game.diagnostics.add(Code::CutGame, text, "NUL bytes stand in place of this game's start");
  } else {
    game.diagnostics.add(Code::CutGame, text.substr(text.size()),
                         "NUL bytes stand in place of the rest of it");
  }
}

/// These are about the file, so they hold whether the game is selected or not.
void add_findings_of_reader(CheckedGame& game) {
  const std::string_view text = game.record.text;
  if (game.not_utf8_at) {
    game.diagnostics.add(Code::NotUtf8, text.substr(*game.not_utf8_at),
                         "this file has text that is not UTF-8; name its character set with "
                         "--encoding, such as --encoding windows-1252");
  }
  if (game.record.nul_bytes_after > 0) {
    game.diagnostics.add(Code::NulBytes, pgn::trim(text).substr(pgn::trim(text).size()),
                         fmt::format("{} NUL bytes follow, as a power cut or an unfinished "
                                     "download leaves them; whatever stood there is lost",
                                     game.record.nul_bytes_after));
  }
}

void turn_into_pgn(CheckedGame& game) {
  pgn::ExportedGame exported = pgn::read_site_export(game.record.text);
  game.record.text = std::move(exported.pgn);
  if (!exported.flaw.empty()) game.flaw = game.added_texts.emplace_front(std::move(exported.flaw));
  if (game.not_utf8_at) game.not_utf8_at = 0;
}

void locate_findings(CheckedGame& game) {
  game.diagnostics.locate(game.record.text, game.record.start);
  if (game.is_json) game.diagnostics.locate_all_at(game.record.start);
}

}  // namespace

bool set_up(CheckedGame& game, const ParsedFen& fen, std::string_view where) {
  if (!fen.ok()) {
    game.diagnostics.add(Code::InvalidFen, where,
                         fmt::format("the FEN is invalid: {}", describe(fen.error)));
    return false;
  }
  for (const FenWarning warning : fen.warnings) {
    game.diagnostics.add(code_of(warning), where, std::string(describe(warning)));
    if (code_of(warning) != Code::UnreachablePosition) game.fen_was_amended = true;
  }
  game.start = fen.position;
  return true;
}

void check(CheckedGame& game, const ReadingOptions& options) {
  if (game.is_json) turn_into_pgn(game);
  const std::string_view text = game.record.text;
  game.status = game.is_position ? check_position_line(game, options) : check_pgn(game, options);
  if (game.record.lacks_start || game.record.lacks_end) refuse_cut_game(game);
  if (!game.flaw.empty()) {
    game.status = GameStatus::Invalid;
    game.diagnostics = {};
    game.diagnostics.add(game.is_position ? Code::InvalidFen : Code::NoGame, text,
                         std::string(game.flaw));
  }
  if (options.selection != nullptr && game.fit == Fit::Passes)
    game.fit = options.selection->fit_of_moves(game);
  if (options.selection != nullptr && options.selection->is_inverted())
    game.fit = options.selection->inverted_fit(game);
  if (game.fit != Fit::Passes) {
    game.status = GameStatus::Unselected;
    game.diagnostics = {};
  }
  if (game.status == GameStatus::Ok && !game.is_position) {
    check_result(game, options);
    if (options.amend) options.amend(game);
  }
  add_findings_of_reader(game);
  locate_findings(game);
  game.line = game.is_json ? game.record.start.line
                           : game.record.start.after(pgn::up_to(text, game.written.start)).line;
}

void add_finding(CheckedGame& game, Code code, std::string_view where, std::string message) {
  game.diagnostics.add(code, where, std::move(message));
  locate_findings(game);
}

}  // namespace warpmate

#include "report/pgn/annotated_pgn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/version.hpp"
#include "game/facts/tags.hpp"
#include "io/checksum.hpp"
#include "pgn/parser.hpp"
#include "pgn/writer.hpp"
#include "report/pgn/annotated_moves.hpp"
#include "report/pgn/movetext.hpp"

namespace warpmate {
namespace {

using pgn::Tag;

/// The last one, which is the one that counts.
Tag* find_tag(std::vector<Tag>& tags, std::string_view name) {
  const auto found = std::find_if(tags.rbegin(), tags.rend(),
                                  [&](const Tag& tag) { return pgn::same_name(tag.name, name); });
  return found == tags.rend() ? nullptr : &*found;
}

void add_if_absent(std::vector<Tag>& tags, Tag tag) {
  if (find_tag(tags, tag.name) == nullptr) tags.push_back(tag);
}

/// Other programs need these to set up the position.
void add_setup_tags(std::vector<Tag>& tags, const CheckedGame& game) {
  if (find_tag(tags, "FEN") == nullptr) return;
  add_if_absent(tags, {"SetUp", "1"});
  if (has_chess960_rights(game.start)) add_if_absent(tags, {"Variant", "Chess960"});
}

void write_header(std::string& out, const CheckedGame& game) {
  std::vector<Tag> tags = game.written.tags;
  if (Tag* const tag = find_tag(tags, "Result")) {
    if (const auto result = pgn::read_result(pgn::trim(tag->value))) tag->value = name_of(*result);
  }
  if (game.written.is_forfeit()) add_if_absent(tags, {"Termination", "forfeit"});
  std::string amended_fen;
  if (Tag* const fen = find_tag(tags, "FEN"); fen != nullptr && game.fen_was_amended)
    fen->value = amended_fen = to_fen(game.start);
  add_setup_tags(tags, game);
  for (const std::string_view line : game.written.escapes) (out += line) += '\n';
  pgn::write_tags(out, tags, game.written.result());
}

/// What can stand in a tag's value as one field, and in ASCII.
/// A checksum stands for what is left out, so that two texts never read alike.
std::string plain_name(const std::string& name) {
  constexpr std::size_t kLongest = 60;
  std::string plain = name.substr(0, kLongest);
  std::erase_if(plain, [](char c) {
    return c < ' ' || c > '~' || std::string_view("\"\\;[]").find(c) != std::string_view::npos;
  });
  return plain == name ? plain : fmt::format("{} #{:08x}", plain, io::checksum(name));
}

}  // namespace

std::string provenance(const Effort& effort, const Authors& authors) {
  std::vector<std::string> fields{fmt::format("format {}", kAnnotatedPgnFormat),
                                  !effort.name.empty() ? fmt::format("effort {}", effort.name)
                                                       : fmt::format("nodes {}", effort.nodes)};
  if (!authors.limit.empty()) fields.back() = authors.limit;
  if (!authors.network.empty()) fields.push_back(fmt::format("net {}", authors.network));
  if (!authors.engine.empty()) {
    fields.push_back(fmt::format("{} {}", authors.network.empty() ? "engine" : "verified by",
                                 plain_name(authors.engine)));
  }
  if (authors.kept_evals) fields.emplace_back("evals kept");
  fields.push_back(fmt::format("search {}", kSearchVersion));
  for (const std::string& detail : authors.details) fields.push_back(plain_name(detail));
  return fmt::to_string(fmt::join(fields, "; "));
}

bool write_converted(std::string& out, const CheckedGame& game, Notation notation) {
  const std::size_t start = out.size();
  constexpr std::size_t kUsualBytesAToken = 12;
  out.reserve(out.size() + game.record.text.size() +
              kUsualBytesAToken * game.written.tokens.size());
  write_header(out, game);
  Movetext movetext(out, game, notation);
  movetext.write_line(game.start, game.written.tokens);
  movetext.close(game.written.result());
  if (!pgn::is_too_long(std::string_view(out).substr(start), game.written)) return true;
  out.resize(start);
  pgn::write_unchanged(out, game.record);
  return false;
}

bool write_or_refuse(std::string& out, CheckedGame& game, Notation notation) {
  if (write_converted(out, game, notation)) return true;
  game.status = GameStatus::Invalid;
  add_finding(game, pgn::Code::LimitExceeded, game.written.start,
              "it would grow past the limit of 16 MiB a game, so it is copied unchanged");
  return false;
}

void strip(CheckedGame& game) {
  std::vector<pgn::Token> moves;
  for (const pgn::Token* const move : pgn::moves_of_line(game.written.tokens))
    moves.push_back(*move);
  game.written.tokens = std::move(moves);
  std::erase_if(game.written.tags, [](const Tag& tag) {
    return pgn::same_name(tag.name, "Warpmate") || pgn::same_name(tag.name, "Annotator");
  });
}

void add_opening_tags(CheckedGame& game, const Opening& opening) {
  const auto set = [&](std::string_view name, std::string_view value) {
    if (value.empty() || !known_tag(game.written, name).empty()) return;
    const std::string& escaped =
        game.added_texts.emplace_front(pgn::escaped_value(io::printable(value)));
    add_if_absent(game.written.tags, {name, ""});
    find_tag(game.written.tags, name)->value = escaped;
  };
  set("ECO", opening.eco);
  set("Opening", opening.name);
}

AddedNotes add_notes(CheckedGame& game, const GameNotes& notes, std::string_view provenance,
                     bool wants_remarks) {
  std::vector<Tag>& tags = game.written.tags;
  add_setup_tags(tags, game);
  std::erase_if(tags, [](const Tag& tag) { return pgn::same_name(tag.name, "Warpmate"); });
  add_if_absent(tags, {"Annotator", "Warpmate"});
  tags.push_back({"Warpmate", game.added_texts.emplace_front(provenance)});
  return add_move_notes(game, notes, wants_remarks);
}

}  // namespace warpmate

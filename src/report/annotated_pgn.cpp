#include "report/annotated_pgn.hpp"

#include <algorithm>
#include <vector>

#include "pgn/writer.hpp"
#include "report/annotated_moves.hpp"
#include "report/effort.hpp"
#include "report/movetext.hpp"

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

/// Without a `provenance`, it adds no tag about annotation.
void write_header(std::string& out, const CheckedGame& game, std::string_view provenance) {
  std::vector<Tag> tags = game.written.tags;
  if (Tag* const tag = find_tag(tags, "Result")) {
    if (const auto result = pgn::read_result(pgn::trim(tag->value))) tag->value = name_of(*result);
  }
  // Other programs need these to set up the position that was annotated.
  std::string amended_fen;
  if (Tag* const fen = find_tag(tags, "FEN")) {
    if (game.fen_was_amended) fen->value = amended_fen = to_fen(game.start);
    add_if_absent(tags, {"SetUp", "1"});
    if (has_chess960_rights(game.start)) add_if_absent(tags, {"Variant", "Chess960"});
  }
  if (!provenance.empty()) {
    std::erase_if(tags, [](const Tag& tag) { return pgn::same_name(tag.name, "Warpmate"); });
    add_if_absent(tags, {"Annotator", "Warpmate"});
    tags.push_back({"Warpmate", provenance});
  }
  for (const std::string_view line : game.written.escapes) out.append(line) += '\n';
  pgn::write_tags(out, tags, game.written.result());
}

/// What can stand in a tag's value as one field, and in ASCII.
std::string plain_name(std::string name) {
  constexpr std::size_t kLongest = 60;
  std::erase_if(name, [](char c) {
    return c < ' ' || c > '~' || std::string_view("\"\\;[]").find(c) != std::string_view::npos;
  });
  return name.substr(0, kLongest);
}

}  // namespace

std::string provenance(const AnalysisSettings& settings, const Authors& authors) {
  const auto* const effort = std::ranges::find(kEfforts, settings.nodes, &Effort::nodes);
  std::string text = "format ";
  text.append(std::to_string(kAnnotatedPgnFormat));
  if (effort != kEfforts.end()) {
    text.append("; effort ").append(effort->name);
  } else {
    text.append("; nodes ").append(std::to_string(settings.nodes));
  }
  if (!authors.network.empty()) text.append("; net ").append(authors.network);
  if (!authors.engine.empty()) {
    text.append(authors.network.empty() ? "; engine " : "; verified by ")
        .append(plain_name(authors.engine));
  }
  return text.append(authors.kept_evals ? "; evals kept" : "");
}

void write_converted(std::string& out, const CheckedGame& game, Notation notation) {
  write_header(out, game, "");
  Movetext movetext(out, game, notation);
  movetext.write_line(game.start, game.written.tokens);
  movetext.close(game.written.result());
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

void write_annotated(std::string& out, const CheckedGame& game, const GameNotes& notes,
                     std::string_view provenance) {
  constexpr std::size_t kUsualBytesAdded = 32;
  out.reserve(out.size() + game.record.text.size() + kUsualBytesAdded * (game.moves.size() + 8));
  write_header(out, game, provenance);
  write_annotated_moves(out, game, notes);
}

}  // namespace warpmate

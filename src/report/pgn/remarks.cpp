#include "report/pgn/remarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "game/facts/commands.hpp"
#include "pgn/writer.hpp"

namespace warpmate {
namespace {

using pgn::Token;
using Kind = Token::Kind;

void add_words(std::string& words, std::string_view comment) {
  const std::optional<std::string> as_written = pgn::writable_comment(comment);
  append_words(words, words_of(as_written ? *as_written : comment));
}

/// Takes tokens off the front, up to and with the Close of the variation that they are in.
WrittenLine take_variation(std::span<const Token>& tokens) {
  WrittenLine variation;
  std::vector<int> waiting_glyphs;
  while (!tokens.empty()) {
    const Token& token = tokens.front();
    tokens = tokens.subspan(1);
    if (token.kind == Kind::Close) break;
    if (token.kind == Kind::Move) {
      variation.moves.push_back(Move::from_bits(token.move));
      variation.commentaries.emplace_back().glyphs = std::exchange(waiting_glyphs, {});
    }
    Commentary* const last = variation.moves.empty() ? nullptr : &variation.commentaries.back();
    if (token.kind == Kind::Glyph)
      (last != nullptr ? last->glyphs : waiting_glyphs).push_back(token.glyph);
    if (token.kind == Kind::Comment)
      add_words(last != nullptr ? last->comment : variation.introduction, token.text);
    if (token.kind != Kind::Open) continue;
    WrittenLine inner = take_variation(tokens);
    if (last != nullptr) last->variations.push_back(std::move(inner));
  }
  return variation;
}

}  // namespace

void MoveAnnotations::collect(const std::vector<Token>& tokens, std::size_t& next) {
  remarks.clear();
  for (; next < tokens.size() && tokens[next].kind != Kind::Move; ++next) {
    const Token& token = tokens[next];
    if (token.kind == Kind::Glyph) glyphs.push_back(token);
    if (token.kind == Kind::Comment) remarks.push_back({token.text, {}});
    if (token.kind == Kind::Open) {
      const std::size_t first = next + 1;
      next = pgn::find_close(tokens, first);
      remarks.push_back({{}, std::span(tokens).subspan(first, next - first)});
    }
  }
}

void MoveAnnotations::reword(std::size_t index, std::string_view words) {
  if (words.empty()) {
    remarks.erase(remarks.begin() + static_cast<std::ptrdiff_t>(index));
  } else {
    remarks[index].comment = texts.emplace_front(fmt::format(" {} ", words));
  }
}

void MoveAnnotations::drop_commands(std::string_view name,
                                    bool (*is_dropped)(std::string_view value)) {
  std::size_t kept = 0;
  for (Remark remark : remarks) {
    if (const auto rest = without_commands(remark.comment, name, is_dropped)) {
      if (rest->empty()) continue;
      remark.comment = texts.emplace_front(fmt::format(" {} ", *rest));
    }
    remarks[kept++] = remark;
  }
  remarks.resize(kept);
}

Commentary MoveAnnotations::commentary() const {
  Commentary all;
  for (const Token& glyph : glyphs) all.glyphs.push_back(glyph.glyph);
  for (Remark remark : remarks) {
    add_words(all.comment, remark.comment);
    if (remark.is_variation()) all.variations.push_back(take_variation(remark.variation));
  }
  return all;
}

MoveRemarks opening_remarks(const MoveAnnotations& annotations) {
  MoveRemarks remarks;
  remarks.of_others.comment = annotations.commentary().comment;
  return remarks;
}

std::vector<Move> moves_of(std::span<const Token> variation) {
  std::vector<Move> moves;
  int depth = 0;
  for (const Token& token : variation) {
    depth += token.kind == Kind::Open ? 1 : token.kind == Kind::Close ? -1 : 0;
    if (depth == 0 && token.kind == Kind::Move) moves.push_back(Move::from_bits(token.move));
  }
  return moves;
}

bool is_bare(std::span<const Token> variation) {
  return std::ranges::count(variation, Kind::Move, &Token::kind) == std::ssize(variation);
}

}  // namespace warpmate

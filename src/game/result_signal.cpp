#include "game/result_signal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warpmate {

using pgn::Token;

bool is_result_signal(std::span<Token> rest, const Position& position, AlgebraicReader& reader) {
  const Bitboard centre = (file_squares(3) | file_squares(4)) & (rank_squares(3) | rank_squares(4));
  const std::vector<Token*> moves = pgn::moves_of_line(rest);
  return moves.size() <= 2 && std::ranges::all_of(moves, [&](const Token* move) {
           const San san = reader.read(move->text, position).san;
           const bool by_king =
               san.piece == PieceType::King ||
               (san.piece == PieceType::None && (san.origins & position.kings()) != 0);
           return by_king && contains(centre, san.to);
         });
}

std::vector<Token> signal_as_comments(const std::vector<Token>& tokens, std::size_t first,
                                      std::string& note) {
  std::vector<std::string_view> moves;
  std::vector<Token> comments(1);
  for (std::size_t at = first; at < tokens.size(); ++at) {
    std::string_view text = tokens[at].text;
    if (tokens[at].kind == Token::Kind::Open) {
      at = pgn::find_close(tokens, at + 1);
      text = {text.begin(), tokens[at].text.end()};
    }
    if (tokens[at].kind == Token::Kind::Move) {
      moves.push_back(text);
    } else {
      comments.push_back({text, Token::Kind::Comment});
    }
  }
  note = fmt::format(" Repaired: the score ends with {}, the board's signal of the result. ",
                     fmt::join(moves, " "));
  comments.front() = {note, Token::Kind::Comment};
  return comments;
}

}  // namespace warpmate

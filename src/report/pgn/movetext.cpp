#include "report/pgn/movetext.hpp"

#include "warpmate/notation/uci.hpp"

namespace warpmate {

using pgn::Token;

Movetext::Movetext(std::string& out, const CheckedGame& game, Notation notation)
    : MovetextWriter(out), notation_(notation), is_chess960_(has_chess960_rights(game.start)) {}

void Movetext::write_move(const DescriptiveBoard& board, Move move) {
  const Position& position = board.position();
  const std::string name = notation_ == Notation::San || move.is_null() ? to_san(position, move)
                           : notation_ == Notation::Uci                 ? to_uci(move, is_chess960_)
                                                                        : board.name_of(move);
  this->move(position.move_number(), position.side_to_move() == Color::White, name);
}

void Movetext::write_line(const Position& start, std::span<const Token> tokens) {
  struct Level {
    DescriptiveBoard board;
    Position before_last_move;
  };
  std::vector<Level> levels{{DescriptiveBoard(start), start}};
  bool awaits_move = true;
  for (const Token& token : tokens) {
    Level& level = levels.back();
    switch (token.kind) {
      case Token::Kind::Move:
        write_move(level.board, Move::from_bits(token.move));
        level = {level.board.after(Move::from_bits(token.move)), level.board.position()};
        awaits_move = false;
        break;
      case Token::Kind::Glyph:
        glyphs_.push_back(&token);
        break;
      case Token::Kind::Comment:
        comment(token.text);
        break;
      case Token::Kind::Open:
        levels.push_back({DescriptiveBoard(level.before_last_move), level.before_last_move});
        open_variation();
        awaits_move = true;
        break;
      case Token::Kind::Close:
        levels.pop_back();
        close_variation();
        break;
    }
    if (!awaits_move) write_glyphs();
  }
}

void Movetext::write_glyphs() {
  for (const Token* token : glyphs_) glyph(token->glyph);
  glyphs_.clear();
}

void Movetext::close(pgn::Result result) {
  for (const Token* token : glyphs_) comment(token->text);
  finish(result);
}

}  // namespace warpmate

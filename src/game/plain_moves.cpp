#include "game/plain_moves.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "base/processor.hpp"
#include "game/spellings.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

constexpr std::size_t kMostAtOnce = 512;  // tokens
constexpr int kPieceTypes = 7;

template <typename Value>
using BySquare = std::array<Value, Square::kCount>;

/// What needs no board, as it is seen from one square.
struct SquareTables {
  /// Without the square, to the edge. One of the two is empty.
  struct Ray {
    Bitboard diagonal, straight;
  };

  /// By colour and `Spelling::reach`: from where such a man comes here on an empty board.
  std::array<std::array<Bitboard, 8>, 2> sources{};
  BySquare<std::uint8_t> directions{};  // 0 if the squares share no line
  std::array<Ray, 12> rays{};           // by direction
  BySquare<Bitboard> between{};
};

std::unique_ptr<const BySquare<SquareTables>> make_square_tables() {
  auto all = std::make_unique<BySquare<SquareTables>>();
  for (Bitboard squares = kAllSquares; squares != 0;) {
    const Square square = pop_square(squares);
    SquareTables& tables = (*all)[square.index()];
    for (Bitboard others = diagonals_through(square) | straights_through(square); others != 0;) {
      const Square other = pop_square(others);
      if (other == square) continue;
      const int up = clamped(other.rank() - square.rank(), -1, 1);
      const int right = clamped(other.file() - square.file(), -1, 1);
      tables.directions[other.index()] = static_cast<std::uint8_t>(5 + 3 * up + right);
      SquareTables::Ray& ray = tables.rays[tables.directions[other.index()]];
      (up != 0 && right != 0 ? ray.diagonal : ray.straight) |= bit(other);
      tables.between[other.index()] = between(square, other);
    }
    for (const Color color : {Color::White, Color::Black}) {
      auto& sources = tables.sources[index_of(color)];
      for (int type = 1; type < kPieceTypes; ++type)
        sources[type] = attacks_of({opponent(color), static_cast<PieceType>(type)}, square, 0);
      if (contains(kBackRanks, square)) continue;
      sources[Spelling::kPawnCapture] = sources[index_of(PieceType::Pawn)];
      const Bitboard behind = advanced(bit(square), opponent(color));
      sources[Spelling::kPush] =
          behind | (advanced(behind, opponent(color)) & rank_squares(1 + 5 * index_of(color)));
    }
  }
  return all;
}

/// The men of one colour. The rest of a position follows from the start of the run and its moves.
struct Side {
  std::array<Bitboard, kPieceTypes> by_type;  // and first, all of them
  std::size_t color;
  const SquareTables* king;
  Bitboard touched;  // by its moves in this run

  [[nodiscard]] Bitboard all() const { return by_type[0]; }
  [[nodiscard]] Bitboard men(PieceType type) const { return by_type[index_of(type)]; }
  [[nodiscard]] Bitboard sliders_on(Bitboard diagonal, Bitboard straight) const {
    return (diagonal & men(PieceType::Bishop)) | (straight & men(PieceType::Rook)) |
           ((diagonal | straight) & men(PieceType::Queen));
  }
  /// Whether one of them might attack `target` now that `left` is empty.
  [[nodiscard]] bool may_attack_through(const SquareTables& target, Square left) const {
    const SquareTables::Ray& ray = target.rays[target.directions[left.index()]];
    return sliders_on(ray.diagonal, ray.straight) != 0;
  }
  [[nodiscard]] bool attacks(const SquareTables& target, Bitboard occupied) const {
    const auto sources = [&](PieceType type) { return target.sources[color][index_of(type)]; };
    Bitboard sliders = sliders_on(sources(PieceType::Bishop), sources(PieceType::Rook));
    while (sliders != 0) {
      if ((target.between[pop_square(sliders).index()] & occupied) == 0) return true;
    }
    const auto stepping = [&](PieceType type) { return sources(type) & men(type); };
    return (stepping(PieceType::Pawn) | stepping(PieceType::Knight) | stepping(PieceType::King)) !=
           0;
  }

  void move(int type, Bitboard from_and_to) {
    by_type[0] ^= from_and_to;
    by_type[type] ^= from_and_to;
    touched |= from_and_to;
  }
};

using Sides = std::array<Side, 2>;

/// The rooks that may still castle.
Bitboard castling_rooks(const Position& start, const Sides& sides) {
  const Bitboard touched = sides[0].touched | sides[1].touched;
  Bitboard rooks = start.castling_rooks() & ~touched;
  for (const Color color : {Color::White, Color::Black})
    rooks &= contains(touched, start.king(color)) ? ~rank_squares(back_rank(color)) : kAllSquares;
  return rooks;
}

/// Each function gives null unless the move is legal and rightly marked. The sides are then of no
/// more use.
struct PlainTurn {
  const BySquare<SquareTables>& tables;
  Side& us;
  Side& them;
  bool is_in_check;

  [[nodiscard]] Move move_man(const Spelling& spelling) const {
    const SquareTables& target = tables[spelling.to];
    const Bitboard to = bit(Square(spelling.to));
    Bitboard occupied = us.all() | them.all();
    const auto is_blocked = [&](Square from) {
      return (target.between[from.index()] & occupied) != 0;
    };
    Bitboard mover = target.sources[us.color][spelling.reach] &
                     Spelling::kOrigins[spelling.origins] & us.by_type[spelling.piece];
    if (has_several(mover)) {
      for (Bitboard rest = mover; rest != 0;) {
        const Square from = pop_square(rest);
        mover ^= is_blocked(from) ? bit(from) : 0;
      }
      // Perhaps one is pinned, which is left to the general way.
      if (has_several(mover)) return {};
    }
    if (mover == 0) return {};
    const Square from = first_square(mover);
    if (is_blocked(from) || (us.all() & to) != 0 || ((occupied & to) != 0) != spelling.captures)
      return {};
    us.move(spelling.piece, mover | to);
    for (Bitboard& men : them.by_type) men &= ~to;
    occupied = (occupied ^ mover) | to;

    // Each king is looked at in full only if the move has to do with it.
    const bool by_king = spelling.piece == index_of(PieceType::King);
    if (by_king || is_in_check || them.may_attack_through(*us.king, from)) {
      if (by_king) us.king = &target;
      if (them.attacks(*us.king, occupied)) return {};
    }
    const Bitboard unaimed = to & ~them.king->sources[us.color][spelling.piece];
    bool checks = (unaimed | (them.king->between[spelling.to] & occupied)) == 0;
    if (us.may_attack_through(*them.king, from)) checks = us.attacks(*them.king, occupied);
    return checks == spelling.checks ? Move(from, Square(spelling.to)) : Move{};
  }

  /// Only from the squares of standard chess.
  [[nodiscard, gnu::noinline]] Move castle(const Spelling& spelling, Bitboard rooks) const {
    const int rank = back_rank(static_cast<Color>(us.color));
    const Move move = Move::castling({4, rank}, {spelling.to, rank});
    const Bitboard occupied = us.all() | them.all();
    if (is_in_check || us.men(PieceType::King) != bit(move.from()) || !contains(rooks, move.to()) ||
        (us.king->between[move.to().index()] & occupied) != 0 ||
        them.attacks(tables[move.castled_rook().index()], occupied) ||
        them.attacks(tables[move.castled_king().index()], occupied)) {
      return {};
    }
    us.move(index_of(PieceType::King), bit(move.from()) | bit(move.castled_king()));
    us.move(index_of(PieceType::Rook), bit(move.to()) | bit(move.castled_rook()));
    us.king = &tables[move.castled_king().index()];
    return us.attacks(*them.king, us.all() | them.all()) == spelling.checks ? move : Move{};
  }
};

/// The position that `sides` stand for, which `moves` led to.
Position position_of(const Sides& sides, const Position& start, std::span<const Move> moves,
                     const Spelling* spellings) {
  if (moves.empty()) return start;
  const int plies = index_of(start.side_to_move()) + static_cast<int>(moves.size());
  const auto us = static_cast<Color>(plies % 2);
  Position position{};
  // One loop over all men has one end to mispredict, where a loop for each kind has twelve.
  std::array<Bitboard, 3> planes{};
  for (int type = 1; type < kPieceTypes; ++type) {
    for (int i = 0; i < 3; ++i)
      planes[i] |= (type >> i & 1) != 0 ? sides[0].by_type[type] | sides[1].by_type[type] : 0;
  }
  for (Bitboard men = sides[0].all() | sides[1].all(); men != 0;) {
    const Square square = pop_square(men);
    const auto in = [&](Bitboard set) { return static_cast<int>(contains(set, square)); };
    const int type = in(planes[0]) + 2 * in(planes[1]) + 4 * in(planes[2]);
    position.put({static_cast<Color>(in(sides[1].all())), static_cast<PieceType>(type)}, square);
  }
  position.set_side_to_move(us);
  position.set_castling_rooks(castling_rooks(start, sides));
  const Move last = moves.back();
  if (contains(position.pawns(), last.to()) && (last.from().index() ^ last.to().index()) == 16)
    position.offer_en_passant(last.to().ahead(us));
  std::size_t reset = moves.size();
  while (reset > 0 && !spellings[reset - 1].resets_clock) --reset;
  const int clock =
      static_cast<int>(moves.size() - reset) + (reset == 0 ? start.halfmove_clock() : 0);
  position.set_counters(clock, start.move_number() + plies / 2);
  return position;
}

/// The moves that may be plain, up to a variation. They are looked up first and all together, so
/// that their cache misses overlap.
struct Candidates {
  Candidates(std::span<pgn::Token> all, const PlainText& text) {
    thread_local const auto known = std::make_unique<Spellings>();
    Spellings& table = *known;
    const PlainText limits = text;
    // Comments and glyphs come and go at random, so they are passed without a branch.
    std::size_t moves = 0;
    for (pgn::Token& token : all.first(std::min(all.size(), kMostAtOnce))) {
      using enum pgn::Token::Kind;
      if (token.kind > Comment) break;
      tokens[moves] = &token;
      moves += static_cast<std::size_t>(token.kind == Move);
    }
    std::size_t count = 0;
    for (; count < moves; ++count) {
      const std::string_view word = tokens[count]->text;
      if (tokens[count]->is_resolved || word.size() < 2 || word.size() > Spellings::kLongest ||
          limits.end - word.data() < 8 ||
          (limits.has_small_pieces && word[0] == 'b' && word[1] > '8')) {
        break;
      }
      table.look_up(word, spellings[count]);
      if (spellings[count].piece == index_of(PieceType::None)) break;
    }
    size = count;
  }

  std::array<Spelling, kMostAtOnce> spellings;
  std::array<pgn::Token*, kMostAtOnce> tokens;
  std::size_t size;
};

/// Returns how many of the moves it has played. If that is all, `before` has the men before the
/// last.
std::size_t play_spellings(const Position& start, std::span<const Spelling> spellings, Move* moves,
                           Sides& before) {
  static const auto owner = make_square_tables();
  const BySquare<SquareTables>& tables = *owner;
  Sides sides;
  for (const Color color : {Color::White, Color::Black}) {
    Side& side = sides[index_of(color)];
    side.by_type[0] = start.men(color);
    for (int type = 1; type < kPieceTypes; ++type)
      side.by_type[type] = start.men(color, static_cast<PieceType>(type));
    side.color = index_of(color);
    side.touched = 0;
    side.king = &tables[start.king(color).index()];
  }
  Side* us = &sides[index_of(start.side_to_move())];
  Side* them = &sides[1 - us->color];
  bool is_in_check = them->attacks(*us->king, start.occupied());
  for (std::size_t count = 0; count < spellings.size(); ++count) {
    if (count + 1 == spellings.size()) before = sides;
    const Spelling& spelling = spellings[count];
    const Move move = spelling.castles
                          ? PlainTurn{tables, *us, *them, is_in_check}.castle(
                                spelling, castling_rooks(start, sides))
                          : PlainTurn{tables, *us, *them, is_in_check}.move_man(spelling);
    if (move.is_null()) return count;
    moves[count] = move;
    is_in_check = spelling.checks;
    std::swap(us, them);
  }
  return spellings.size();
}

PlainRun play_run(const Position& start, std::span<pgn::Token> tokens, const PlainText& text,
                  std::vector<Move>* line) {
  const Candidates candidates(tokens, text);
  std::array<Move, kMostAtOnce> moves;
  // A move that fails is rare, so the run is then played again without it.
  for (std::size_t count = candidates.size, played = 0; count > 0;
       count = std::min(played, count - 1)) {
    Sides board{};
    played = play_spellings(start, {candidates.spellings.data(), count}, moves.data(), board);
    if (played < count) continue;
    const Position before =
        position_of(board, start, {moves.data(), count - 1}, candidates.spellings.data());
    const Position end = before.after(moves[count - 1]);
    // A mate that is marked as a check is left out. A legal reply shows that the others are none.
    if (candidates.spellings[count - 1].checks && !has_legal_move(end)) continue;
    for (std::size_t i = 0; i < count; ++i)
      candidates.tokens[i]->move = static_cast<std::uint16_t>(moves[i].bits());
    if (line != nullptr) line->insert(line->end(), moves.data(), moves.data() + count);
    return {static_cast<std::size_t>(candidates.tokens[count - 1] + 1 - tokens.data()), end,
            before};
  }
  return {};
}

}  // namespace

PlainRun play_plain_moves(const Position& start, std::span<pgn::Token> tokens,
                          const PlainText& text, std::vector<Move>* line) {
  return with_bit_instructions([&] { return play_run(start, tokens, text, line); });
}

}  // namespace warpmate

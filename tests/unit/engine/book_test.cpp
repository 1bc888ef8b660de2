#include <gtest/gtest.h>

#include <sstream>

#include "analysis/analyse.hpp"
#include "analysis/eval_book/eval_book.hpp"
#include "backend/cpu.hpp"
#include "engine/network_file.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

struct Opening {
  explicit Opening(const std::string& text) {
    std::istringstream words(text);
    for (std::string word; words >> word;) {
      before = end;
      moves.push_back(parse_uci(word, end).move);
      end = end.after(moves.back());
    }
  }

  std::vector<Move> moves;
  Position before = Position::start();
  Position end = Position::start();
};

bool ends_in_theory(const std::string& text, Judgement judgement = Judgement::None) {
  const Opening opening(text);
  return embedded_eval_book().is_theory(opening.before, opening.moves.back(), judgement);
}

std::uint64_t nodes_for(const std::string& text, const AnalysisSettings& settings) {
  const Opening opening(text);
  const MainLine game{Position::start(), opening.moves};
  return analyse({&game, 1}, settings, *make_cpu_backend({&embedded_network()}, {}), {})[0].nodes;
}

TEST(Book, HoldsOnlyLegalMovesAndIsWrittenAsItIsRead) {
  const EvalBookFile file(embedded_book_bytes());
  std::vector<BookRecord> records;
  file.for_each_record([&](const BookRecord& record, const Position& before, Position after,
                           std::size_t /*offset*/) {
    records.push_back(record);
    ASSERT_TRUE(record.ply == 0 || MoveList(before).contains(record.move.move));
    if (!record.entry) return;
    const Line line = embedded_eval_book().find(after).value().line;
    ASSERT_EQ(line.length == 0, MoveList(after).empty());
    for (int i = 0; i < line.length; after = after.after(line.moves[i++]))
      ASSERT_TRUE(MoveList(after).contains(line.moves[i]));
  });
  EXPECT_GT(records.size(), 100'000U);
  EXPECT_LT(embedded_book_bytes().size(), 4'000'000U);
  EXPECT_TRUE(write_book(file.origin(), records) == embedded_book_bytes());
}

TEST(Book, RefusesADamagedOrNewerFile) {
  const std::vector<BookRecord> records(1);
  const std::string bytes = write_book({1, "abcdef"}, records);
  EXPECT_EQ(EvalBookFile(bytes).origin(), (BookOrigin{1, "abcdef"}));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    ++changed[i];
    EXPECT_THROW(EvalBookFile{changed}, std::runtime_error);
    EXPECT_THROW(EvalBookFile{bytes.substr(0, i)}, std::runtime_error);
  }
}

TEST(Book, ExcusesTheOfferOfAGambitAndNoOtherMoveOfItsLine) {
  for (const char* const offer :
       {"e2e4 e7e5 f2f4", "d2d4 e7e5", "e2e4 e7e5 g1f3 b8c6 b1c3 g8f6 f3e5",
        "e2e4 e7e5 f2f4 e5f4 g1f3 g7g5 f1c4 g5g4 e1g1"})
    EXPECT_TRUE(ends_in_theory(offer, Judgement::Mistake)) << offer;
  for (const char* const other : {"e2e4 e7e5 f2f4 e5f4 e1f2", "e2e4 e7e5 g1f3 f7f6 f3e5 f6e5"}) {
    EXPECT_TRUE(ends_in_theory(other)) << other;
    EXPECT_FALSE(ends_in_theory(other, Judgement::Inaccuracy)) << other;
  }
}

TEST(Book, ExcusesAnInaccuracyOnlyIfMastersOftenChooseIt) {
  EXPECT_TRUE(ends_in_theory("d2d4 c7c5 d4d5 e7e5", Judgement::Inaccuracy));
  EXPECT_FALSE(ends_in_theory("d2d4 c7c5 d4d5 e7e5", Judgement::Mistake));
  EXPECT_TRUE(ends_in_theory("e2e4 e7e5 e1e2"));
  EXPECT_FALSE(ends_in_theory("e2e4 e7e5 e1e2", Judgement::Inaccuracy));
}

TEST(Book, GambitsAreTheoryAndSlipsAreNot) {
  EXPECT_TRUE(ends_in_theory("e2e4 e7e5 f2f4"));
  EXPECT_TRUE(ends_in_theory("e2e4 e7e5 g1f3 f7f5"));
  EXPECT_TRUE(ends_in_theory("e2e4 e7e5 g1f3 b8c6 b1c3 g8f6 f3e5"));
  EXPECT_TRUE(ends_in_theory("e2e4 e7e5 f2f4 e5f4 g1f3 g7g5 f1c4 g5g4 e1g1"));
  EXPECT_FALSE(ends_in_theory("e2e4 e7e5 f1a6"));
  EXPECT_FALSE(ends_in_theory("f2f3 e7e5 g2g4"));
  // It returns to a position of theory, by a move that is none.
  EXPECT_FALSE(ends_in_theory("e2e4 e7e5 g1f3 b8c6 f3g1 c6b8"));
}

TEST(Book, ItsPositionsCostNoSearch) {
  const std::string spanish = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6";
  EXPECT_EQ(nodes_for(spanish, {.nodes = 500}), 0U);
  EXPECT_GT(nodes_for(spanish, {.nodes = 500, .uses_book = false}), 0U);
  EXPECT_GT(nodes_for("g1f3 g8f6 f3g1 f6g8 g1f3", {.nodes = 500}),
            nodes_for("g1f3 g8f6 f3g1", {.nodes = 500}));
}

}  // namespace
}  // namespace warpmate

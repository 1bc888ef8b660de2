// Holds the board with one man in each lane to the rules core, on the emulator.
#include "kernels/warp_board.cuh"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "runtime/resources.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

/// A position that a board reaches by following a move, and what the search might know there.
struct Question {
  Position before;
  Move move;
  MoveKinds kinds;
  Move hash_move;
  Move killer;
};

struct Answer {
  MoveStack moves;  // each at its final rank
  int count;
  bool is_in_check;
  History history;
  SavedBoard saved;
};

template <typename Board, Team T>
void answer(const T& team, const Question& question, Answer& out) {
  out.history.clear(team);
  for (int i = 0; i < 4; ++i) {
    const Key dice = scramble(question.before.key() + i);
    out.history.reward(team, Piece::from_index(static_cast<int>(dice % Piece::kCount)),
                       Square(static_cast<int>(dice >> 58)), 300 * i - 500);
  }
  Board board(team);
  BoardChange change{};
  const Position position = question.before.after(question.move, change);
  board.set(question.before);
  board.save(out.saved);
  board.set(Position::start());
  board.restore(out.saved);
  board.apply(change);

  const MoveOrder order{out.history, {Band::HashMove, 0, question.hash_move}, question.killer};
  const int count = board.list_moves(position, question.kinds, order, out.moves, 0);
  for (int i = 0; i < count; ++i) {
    const RankedMove ranked = out.moves[i];
    const bool loses = ranked.is_at_risk() && board.loses_exchange(position, ranked.move());
    publish(team, out.moves[i],
            loses ? demoted(ranked) : RankedMove(ranked.band(), ranked.merit(), ranked.move()));
  }
  publish(team, out.count, count);
  publish(team, out.is_in_check, board.is_in_check(position));
}

__global__ void answer_kernel(const Question* questions, Answer* answers) {
  answer<gpu::WarpBoard>(gpu::Warp{}, questions[blockIdx.x], answers[blockIdx.x]);
}

std::vector<Question> random_questions() {
  std::vector<Question> questions;
  for (const PlayedGame& game : random_games(150, 24)) {
    for (std::size_t ply = 0; ply + 1 < game.moves.size(); ++ply) {
      if (count_bits(game.positions[ply].occupied()) > gpu::Warp::kWidth) continue;
      const MoveList moves(game.positions[ply + 1]);
      const Key dice = scramble(questions.size());
      questions.push_back({game.positions[ply], game.moves[ply],
                           dice % 4 == 0   ? MoveKinds::Noisy
                           : dice % 4 == 1 ? MoveKinds::Quiet
                                           : MoveKinds::All,
                           game.moves[ply + 1],
                           moves[static_cast<int>((dice >> 32) % moves.size())]});
    }
  }
  return questions;
}

std::vector<std::uint32_t> sorted_words(const Answer& answer) {
  std::vector<std::uint32_t> words(answer.count);
  for (int i = 0; i < answer.count; ++i) words[i] = answer.moves[i].word();
  std::ranges::sort(words);
  return words;
}

TEST(WarpBoard, GivesTheAnswersOfTheRulesCore) {
  const std::vector<Question> questions = random_questions();
  gpu::StagedArray<Question> asked;
  gpu::StagedArray<Answer> answered;
  const gpu::Stream stream;
  asked.upload(questions, stream);
  answered.zero(questions.size(), stream);
  gpu::launch(answer_kernel, {.blocks = static_cast<unsigned>(questions.size()), .threads = 32},
              stream.handle(), asked.on_device(), answered.on_device());
  const std::span<const Answer> answers = answered.download(stream);

  int checks = 0;
  int castlings = 0;
  int en_passants = 0;
  int promotions = 0;
  int losses = 0;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    Answer expected{};
    answer<CoreBoard<Solo>>(Solo{}, questions[i], expected);
    const std::string fen = to_fen(questions[i].before.after(questions[i].move));
    ASSERT_EQ(answers[i].is_in_check, expected.is_in_check) << fen;
    ASSERT_EQ(sorted_words(answers[i]), sorted_words(expected)) << fen;
    checks += expected.is_in_check ? 1 : 0;
    for (const RankedMove ranked : std::span(expected.moves.data(), expected.count)) {
      castlings += ranked.move().is_castling() ? 1 : 0;
      en_passants += ranked.move().is_en_passant() ? 1 : 0;
      promotions += ranked.move().is_promotion() ? 1 : 0;
      losses += ranked.band() == Band::LosingQuiet ? 1 : 0;
    }
  }
  for (const int cases : {checks, castlings, en_passants, promotions, losses}) EXPECT_GE(cases, 5);
}

}  // namespace
}  // namespace warpmate::testing

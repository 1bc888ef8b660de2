// Iterative-deepening alpha-beta with quiescence, written as a loop over an explicit stack. It can
// pause before any node and go on later, on any team, with the same result.
#pragma once

#include <cstdint>
#include <type_traits>

#include "chess/invariants.hpp"
#include "engine/evaluate.hpp"
#include "engine/hash_table.hpp"
#include "engine/known_endings.hpp"
#include "engine/pruning.hpp"

namespace warpmate {

inline constexpr int kMaxDepth = 48;
/// Depth 1 always finishes; this many nodes past the budget, it stops following captures.
inline constexpr std::uint32_t kFirstIterationGrace = 1000;

/// Every kind of `Board` gives the same results. `LargeCode` is called as `large::evaluate` is, by
/// the whole team. With std::nullptr_t there, the search has no code for the large network.
template <Team T, typename LargeCode, typename Board = CoreBoard<T>>
class Search {
 public:
  WM_HD Search(const T& team, const Networks& networks, LargeCode large_code, SearchState& state)
      : team_(team),
        network_(*networks.small),
        large_(networks.large),
        large_code_(large_code),
        state_(state),
        stack_(state.stack) {}

  WM_HD void use_table(HashTable table) { table_ = table; }

  /// Forgets what earlier searches learnt.
  WM_HD void forget() {
    table_.clear(team_);
    stack_.history.clear(team_);
    state_.view_cache.clear(team_);
    spread(team_, kMaxPly, [&](int ply) { stack_.killers[ply] = Move{}; });
    team_.sync();
  }

  /// Sets a search up, paused before its first node. `history` is what the request's range indexes.
  WM_HD void start(const SearchRequest& request, const Key* history) {
    const int known = lesser<int>(request.history_count, kFiftyMovePlies);
    const std::uint32_t end = request.history_begin + request.history_count;
    team_.sync();
    spread(team_, kFiftyMovePlies, [&](int back) {
      state_.keys[kFiftyMovePlies - 1 - back] = back < known ? history[end - 1 - back] : 0;
    });
    if (team_.lane() == 0) {
      state_.found.begin(request, state_.result.line.moves[0]);
      state_.request = request;
      state_.has_boards = false;
      state_.result = SearchResult{};
      state_.paused = SearchCursor{root(request.position, 1), BoardChange::nothing(), 0, 0};
    }
    team_.sync();
  }

  /// Searches on until the request is done (true) or `allowance` more nodes are spent, and deducts
  /// what it spent.
  WM_HD bool resume(std::uint32_t& allowance) {
    at_ = state_.paused;
    budget_ = state_.request.nodes;
    restore_boards();
    const std::uint32_t pause_at = at_.nodes + allowance;
    while (at_.nodes < pause_at) {
      if (visit_node()) continue;
      allowance = pause_at - at_.nodes;
      publish(team_, state_.result.nodes, at_.nodes);
      return true;
    }
    allowance = 0;
    publish(team_, state_.paused, at_);
    board_.save(state_.boards[at_.ply]);
    publish(team_, state_.has_boards, bool{Board::kSaves});
    return false;
  }

 private:
  /// What to do next at the current node.
  enum class Step : std::uint32_t { PickMove, Descend, Finish, Return };

  WM_HD static Node root(const Position& position, int depth) {
    Node node{};
    node.position = position;
    node.alpha = -kInfinite;
    node.beta = kInfinite;
    node.depth = depth;
    node.views = Views(position);
    return node;
  }

  /// Another kind of board may have paused the search.
  WM_HD void restore_boards() {
    if constexpr (Board::kSaves) {
      WM_ROLLED for (int ply = state_.has_boards ? at_.ply + 1 : 0; ply <= at_.ply; ++ply) {
        board_.set(ply < at_.ply ? stack_.nodes[ply].position : state_.paused.node.position);
        board_.save(state_.boards[ply]);
      }
      board_.restore(state_.boards[at_.ply]);
    }
  }

  /// Enters the current node, and walks to the next one to enter. False when there is none.
  WM_HD bool visit_node() {
    Step step = enter();
    while (true) {
      if (step == Step::PickMove) step = pick_move();
      if (step == Step::Descend) break;
      if (step == Step::Finish) finish_node();
      if (at_.ply == 0) [[unlikely]]
        return next_iteration();
      const Score score = -at_.node.best;
      at_.ply = opaque(at_.ply - 1);
      at_.node = stack_.nodes[at_.ply];
      board_.restore(state_.boards[at_.ply]);
      step = absorb(score);
    }
    if (at_.nodes >= budget_) [[unlikely]] {
      if (state_.result.depth > 0) return false;
    }
    descend();
    return true;
  }

  WM_HD bool next_iteration() {
    const int depth = state_.result.depth + 1;
    const Score score = at_.node.best;
    publish(team_, state_.result.earlier_score, depth > 1 ? +state_.finished_score : score);
    publish(team_, state_.finished_score, score);
    publish(team_, state_.result.depth, depth);
    publish(team_, state_.result.score, score);
    const bool mate_is_proven = is_mate(score) && depth > kMate - magnitude(score);
    if (depth == kMaxDepth || mate_is_proven || at_.node.moves_searched == 0 ||
        at_.nodes >= state_.request.soft_nodes)
      return false;
    at_.node = root(at_.node.position, depth + 1);
    if (at_.node.depth >= tuning::kAspirationDepth && !is_mate(score)) {
      at_.node.alpha = score - aspiration_margin(score);
      at_.node.beta = score + aspiration_margin(score);
    }
    at_.change = BoardChange::nothing();
    return true;
  }

  /// At the root. True if the score of the current move lies outside the aspiration window, which
  /// is then opened on that side.
  WM_HD bool widen_window(Score score) {
    Node& node = at_.node;
    if (score >= node.beta && node.probe != Probe::Reduced) {
      node.beta = kInfinite;
      node.probe = Probe::FullWindow;
    } else if (score <= node.alpha && node.moves_searched == 1) {
      node.alpha = -kInfinite;
    } else {
      return false;
    }
    return true;
  }

  WM_HD Step leave_with(Score score) {
    at_.node.best = score;
    return Step::Return;
  }

  /// The parent's hidden layer, as the current node's kings would see the parent.
  WM_HD RowsBefore rows_before() {
    Node& node = at_.node;
    RowsBefore before(state_.accumulators[at_.ply]);
    if (at_.ply == 0) [[unlikely]] {
      refresh(team_, network_, node.position, state_.accumulators[0]);
    } else if (at_.change.dropped.piece().type() == PieceType::King) [[unlikely]] {
      const Color mover = opponent(node.position.side_to_move());
      if (const View view(mover, at_.change.dropped.square()); view != node.views.of(mover)) {
        node.views.set(view);
        before.replace(mover, state_.view_cache.row(team_, network_, view,
                                                    stack_.nodes[at_.ply - 1].position));
      }
    }
    return before;
  }

  WM_HD Score evaluate_node() {
    const RowsBefore before = rows_before();
    return evaluate_after(team_, network_, before, at_.node.views, at_.change, at_.node.position,
                          state_.accumulators[at_.ply + 1]);
  }

  [[nodiscard]] WM_HD bool uses_large_network() const {
    return !std::is_null_pointer_v<LargeCode> && large_ != nullptr;
  }

  /// `cached` is what the cache of scores has in this position's place.
  WM_HD Score large_score(ScoreCache::Entry cached) {
    const Position& position = at_.node.position;
    if constexpr (!std::is_null_pointer_v<LargeCode>) {
      if (!cached.is_of(position.key())) {
        cached = {position.key(),
                  units_of(large_code_(*large_, state_.large_sums, position), position)};
        publish(team_, state_.large_scores.slot(position.key()), cached);
      }
    }
    return cached.score();
  }

  /// The node's static score, which the small network has put at `score`.
  WM_HD Score static_score(Score score, ScoreCache::Entry cached) {
    const Position& position = at_.node.position;
    if (uses_large_network()) {
      const Score small_score = score;
      score = clamped(score + at_.node.correction(), -kMaxCentipawns, kMaxCentipawns);
      if (needs_large_network(at_.node, score)) {
        score = large_score(cached);
        at_.node.set_correction(score - small_score);
      }
    }
    return faded(with_known_endings(position, score), position.halfmove_clock());
  }

  /// Everything that can settle a node before its moves are listed.
  WM_HD Step enter() {
    Node& node = at_.node;
    const int ply = at_.ply;
    // Loaded first and used last, so that its cache miss overlaps the network's.
    const HashEntry entry = table_.slot(node.position.key());
    ScoreCache::Entry cached{};
    if (uses_large_network()) cached = state_.large_scores.slot(node.position.key());
    const std::uint32_t inherited = uses_large_network() ? node.flags_for_child() : 0;
    node.flags = inherited | (board_.is_in_check(node.position) ? Node::InCheck : 0U);
    const Score small_score = evaluate_node();
    WM_ASSERT(team_.lane() != 0 || is_node_consistent());
    if (node.beta - node.alpha > 1) [[unlikely]] {
      node.flags |= Node::OnPv;
      publish(team_, state_.lines[ply].length, 0);
    }
    if (may_be_settled_by_rule() && ply > 0) [[unlikely]] {
      if (is_drawn()) return leave_with(kDraw);
      if (is_past_limits()) return leave_with(small_score);
      // Nothing here can beat a mate that is already known to be faster.
      if (mated_in(ply) >= node.beta) return leave_with(mated_in(ply));
      if (mate_in(ply + 1) <= node.alpha) return leave_with(mate_in(ply + 1));
    }

    const bool is_stored = entry.is_of(node.position.key());
    if (is_stored && !node.is(Node::OnPv) && entry.depth() >= node.depth &&
        entry.settles(node.beta, ply) && node.position.halfmove_clock() < kFiftyMovePlies - 10) {
      return leave_with(entry.score(ply));
    }
    node.static_score = static_score(small_score, cached);
    Score estimate = node.static_score;
    node.hash_move = RankedMove(0);
    if (is_stored) {
      const Score stored = entry.score(ply);
      node.hash_move = {Band::HashMove, 0, entry.move()};
      if (!is_mate(stored) && entry.settles(estimate, ply)) estimate = stored;
    }
    node.best = -kInfinite;
    node.best_move = RankedMove(0);
    node.moves_searched = 0;
    node.moves_end = node.moves_begin;
    node.current = RankedMove::floor_of(Band::Unstarted);
    node.unlisted = static_cast<std::uint32_t>(MoveKinds::All);
    return node.depth == 0 ? enter_quiescence(estimate) : enter_full_width(estimate);
  }

  [[nodiscard]] WM_HD bool is_node_consistent() const {
    const Node& node = at_.node;
    return is_consistent(node.position) && node.views == Views(node.position) &&
           node.is(Node::InCheck) == is_in_check(node.position) && -kInfinite <= node.alpha &&
           node.alpha < node.beta && node.beta <= kInfinite && 0 <= node.depth &&
           node.depth <= kMaxDepth && at_.ply <= kMaxPly && node.moves_begin <= kMoveStackSize;
  }

  [[nodiscard]] WM_HD bool is_past_limits() const {
    return at_.ply == kMaxPly || at_.nodes >= budget_ + kFirstIterationGrace;
  }

  /// False for most nodes, which then take one branch in place of six.
  [[nodiscard]] WM_HD bool may_be_settled_by_rule() const {
    const Node& node = at_.node;
    const bool has_mating_man = (node.position.pawns() | node.position.straight_sliders()) != 0;
    return !has_mating_man | (count_bits(node.position.occupied()) == 3) |
           (node.position.halfmove_clock() >= kShortestRepetition) | is_past_limits() |
           is_win(greater(node.alpha, -node.beta));
  }

  [[nodiscard]] WM_HD bool is_drawn() const {
    const Position& position = at_.node.position;
    if (has_insufficient_material(position) || is_drawn_king_and_pawn(position)) return true;
    // A check may be mate, which outranks the rule; if it is not, the reply is drawn instead.
    if (position.halfmove_clock() >= kFiftyMovePlies + (at_.node.is(Node::InCheck) ? 1 : 0)) {
      return true;
    }
    // One repetition inside the tree could be forced again; the game's own positions need two.
    const int ply = at_.ply;
    return weigh_repetitions(team_, position, state_.keys.data(), kFiftyMovePlies + ply,
                             [ply](int plies_ago) { return plies_ago < ply ? 2 : 1; }) >= 2;
  }

  WM_HD Step enter_quiescence(Score estimate) {
    Node& node = at_.node;
    if (node.is(Node::InCheck)) return Step::PickMove;
    node.best = estimate;
    if (estimate >= node.beta) return Step::Return;
    node.alpha = greater(node.alpha, estimate);
    node.unlisted = static_cast<std::uint32_t>(MoveKinds::Noisy);
    return Step::PickMove;
  }

  WM_HD Step enter_full_width(Score estimate) {
    Node& node = at_.node;
    if (at_.ply == 0) [[unlikely]] {
      const Line& line = state_.result.line;
      if (line.length > 0) node.hash_move = {Band::HashMove, 0, line.moves[0]};
      return Step::PickMove;
    }
    if (at_.ply >= 2 && node.static_score > stack_.nodes[at_.ply - 2].static_score) {
      node.flags |= Node::Improving;
    }
    if (node.depth >= tuning::kNoHashMoveDepth && node.hash_move.is_null()) --node.depth;
    if (!may_cut_unsearched(node)) return Step::PickMove;
    if (is_far_above_beta(node, estimate)) return leave_with(estimate);
    if (may_try_null_move(node, estimate) && stack_.nodes[at_.ply - 1].probe != Probe::NullMove) {
      node.probe = Probe::NullMove;
      return Step::Descend;
    }
    return Step::PickMove;
  }

  /// Appends the node's next stage of moves to its list. False if they do not fit.
  WM_HD bool list_moves() {
    Node& node = at_.node;
    // Most turns of the caller's loop list nothing, so none of this may be done ahead of it.
    node.position.make_opaque();
    node.hash_move = RankedMove(opaque(static_cast<int>(node.hash_move.word())));
    const Position& position = node.position;
    auto kinds = static_cast<MoveKinds>(node.unlisted);
    // A capture often cuts off, so quiet moves wait unless one of them may come first.
    if (kinds == MoveKinds::All && !node.is(Node::InCheck) &&
        (node.hash_move.is_null() || is_noisy(position, node.hash_move.move()))) {
      kinds = MoveKinds::Noisy;
    }
    node.unlisted ^= static_cast<std::uint32_t>(kinds);
    node.moves_end = board_.list_moves(position, kinds,
                                       {stack_.history, node.hash_move, stack_.killers[at_.ply]},
                                       stack_.moves, node.moves_end);
    return node.moves_end <= kMoveStackSize;
  }

  [[nodiscard]] WM_HD RankedMove move_after(RankedMove last) const {
    return next_below(team_, stack_.moves.data(), at_.node.moves_begin, at_.node.moves_end, last);
  }

  WM_HD Step pick_move() {
    Node& node = at_.node;
    for (bool needs_list = node.moves_end == node.moves_begin;;) {
      if (needs_list && !list_moves()) [[unlikely]] {
        return leave_with(greater(node.best, node.static_score));
      }
      const RankedMove next = move_after(node.current);
      needs_list = next.band() < Band::GoodNoisy && node.unlisted != 0;
      if (needs_list) continue;
      if (next.is_null()) return Step::Finish;
      node.current = next;
      if (at_.ply > 0 && !is_loss(node.best) && is_band_hopeless(node)) {
        if (node.depth == 0) return Step::Finish;
        node.best = greater(node.best, worth_of_skipped_moves(node));
        node.current = RankedMove::floor_of(next.band());
      } else if (next.is_at_risk() && board_.loses_exchange(node.position, next.move())) {
        // Quiescence tries such a move only to escape mate.
        if (node.depth == 0 && !is_loss(node.best)) continue;
        replace_move(team_, stack_.moves.data(), node.moves_begin, node.moves_end, next,
                     demoted(next));
      } else if (at_.ply > 0 || state_.found.allows(state_.request, next.move())) {
        break;
      }
    }
    return begin_move();
  }

  WM_HD Step begin_move() {
    Node& node = at_.node;
    if (node.moves_searched == 0 || node.depth == 0) {
      node.probe = Probe::FullWindow;
    } else {
      node.probe = late_move_reduction(node) > 0 ? Probe::Reduced : Probe::NullWindow;
    }
    ++node.moves_searched;
    if (node.probe == Probe::Reduced) node.reduction = late_move_reduction(node);
    new_moves_ = 1;
    return Step::Descend;
  }

  /// Stacks the current node, and makes the child that its probe asks for the current one.
  WM_HD void descend() {
    Node& node = at_.node;
    team_.sync();
    if (stores_for_all(team_.lane())) {
      stack_.nodes[at_.ply] = node;
      state_.keys[kFiftyMovePlies + at_.ply] = node.position.key();
    }
    team_.sync();
    board_.save(state_.boards[at_.ply]);
    int depth = node.depth - 1;
    if (node.probe == Probe::NullMove) [[unlikely]] {
      depth -= null_move_reduction(node);
      node.position = node.position.after_null_move();
      at_.change = BoardChange::nothing();
    } else {
      WM_ASSERT(team_.lane() != 0 || MoveList(node.position).contains(node.current.move()));
      if (node.probe == Probe::Reduced) depth -= node.reduction;
      if (node.is(Node::InCheck) && node.depth > 0 && at_.ply < kMaxDepth / 2) ++depth;
      node.position = node.position.after(node.current.move(), at_.change);
      board_.apply(at_.change);
    }
    const Score alpha = node.alpha;
    node.alpha = node.probe == Probe::FullWindow ? -node.beta : -alpha - 1;
    node.beta = -alpha;
    node.depth = greater(depth, 0);
    node.moves_begin = node.moves_end;
    ++at_.ply;
    at_.nodes += new_moves_;
    new_moves_ = 0;
  }

  /// Takes in the score of the child that has just returned.
  WM_HD Step absorb(Score score) {
    Node& node = at_.node;
    WM_ASSERT(magnitude(score) < kMate - at_.ply);
    if (node.probe == Probe::NullMove) [[unlikely]] {
      if (score < node.beta) return Step::PickMove;
      return leave_with(is_win(score) ? node.beta : score);
    }
    if (at_.ply == 0) [[unlikely]] {
      if (widen_window(score)) return Step::Descend;
    }
    if (score <= node.alpha) {
      node.best = greater(node.best, score);
      return Step::PickMove;
    }
    if (node.probe == Probe::Reduced) {
      node.probe = Probe::NullWindow;
      return Step::Descend;
    }
    if (node.probe == Probe::NullWindow && score < node.beta) {
      node.probe = Probe::FullWindow;
      return Step::Descend;
    }
    node.best = score;
    node.best_move = node.current;
    if (score >= node.beta) {
      if (node.depth > 0 && !is_noisy(node.position, node.current.move())) credit_refutation();
      return Step::Finish;
    }
    node.alpha = score;
    extend_line();
    return Step::PickMove;
  }

  /// The node's line becomes its best move and the child's line. At the root that is a result,
  /// which stands even if the iteration is never finished.
  WM_HD void extend_line() {
    const Line& tail = state_.lines[at_.ply + 1];
    Line& line = at_.ply == 0 ? state_.result.line : state_.lines[at_.ply];
    const int length = lesser(tail.length + 1, +Line::kMaxPlies);
    team_.sync();
    spread(team_, Line::kMaxPlies, [&](int i) {
      line.moves[i] = i >= length ? Move{} : i == 0 ? at_.node.best_move.move() : tail.moves[i - 1];
    });
    publish(team_, line.length, length);
    // That one move is mated proves nothing until the iteration has tried them all.
    if (at_.ply == 0 && !is_loss(at_.node.best)) publish(team_, state_.result.score, at_.node.best);
  }

  /// Promotes the quiet move that cut off, and demotes the plain quiet moves ranked above it.
  WM_HD void credit_refutation() {
    const Node& node = at_.node;
    publish(team_, stack_.killers[at_.ply], node.best_move.move());
    const int bonus = tuning::kHistoryBonus * lesser(node.depth, +tuning::kHistoryBonusDepth);
    RankedMove tried = RankedMove::floor_of(Band::Check);
    bool is_refutation = false;
    while (!is_refutation) {
      tried = node.current.band() == Band::Quiet ? move_after(tried) : node.current;
      is_refutation = tried.word() == node.current.word();
      stack_.history.reward(team_, node.position.piece_on(tried.move().from()), tried.move().to(),
                            is_refutation ? bonus : -bonus);
    }
  }

  /// Settles the score of a node that has no more to search, and stores it.
  WM_HD void finish_node() {
    Node& node = at_.node;
    if (node.best == -kInfinite) [[unlikely]] {
      node.best = node.is(Node::InCheck) ? mated_in(at_.ply) : kDraw;
      return;
    }
    // A score over only some of the moves is not the position's.
    if (at_.ply == 0) [[unlikely]] {
      if (state_.request.root_moves != RootMoves::All) return;
    }

    Bound bound = node.best_move.is_null() ? Bound::Upper : Bound::Exact;
    if (node.best >= node.beta) bound = Bound::Lower;
    const Key key = node.position.key();
    HashEntry& slot = table_.slot(key);
    if (slot.gives_way_to(key, node.depth, bound)) {
      const Move move = (node.best_move.is_null() ? node.hash_move : node.best_move).move();
      publish(team_, slot, HashEntry(key, move, node.best, at_.ply, node.depth, bound));
    }
  }

  T team_;
  const Network& network_;
  const large::Network* large_;
  LargeCode large_code_;
  SearchState& state_;
  SearchStack& stack_;
  HashTable table_;
  SearchCursor at_;
  Board board_{team_};
  std::uint32_t budget_;
  /// Null moves and repeated searches of a move count as no node.
  std::uint32_t new_moves_ = 0;
};
static_assert(kMaxDepth <= HashEntry::kMaxDepth);

}  // namespace warpmate

// A shared object, as a binding for another language would be.
#include <algorithm>
#include <warpmate/warpmate.hpp>

extern "C" long count_blunders(const char* path) {
  std::vector<warpmate::Game> games = warpmate::GameReader(path).read(1);
  warpmate::Annotator({.nodes = 500}).annotate(games);
  return std::ranges::count(games.at(0).notes().moves, warpmate::Judgement::Blunder,
                            &warpmate::MoveNote::judgement);
}

extern "C" long count_sequences(int depth) {
  return static_cast<long>(warpmate::run_perft(warpmate::Position::start(), depth));
}

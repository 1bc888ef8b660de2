// Annotates a file, on a GPU if there is one, and lists its blunders.
#include <iostream>
#include <warpmate/warpmate.hpp>

int main(int argc, char** argv) try {
  using namespace warpmate;
  if (argc != 3) throw std::invalid_argument("usage: warpmate_example INPUT OUTPUT");
  GameReader reader(argv[1]);
  PgnWriter writer(argv[2]);
  const Annotator annotator({.device = "auto", .nodes = kFastNodes});
  for (auto games = reader.read(5000); !games.empty(); games = reader.read(5000)) {
    annotator.annotate(games);
    for (const Game& game : games) {
      writer.write(game);
      for (const MoveNote& note : game.notes().moves)
        if (note.facts.mark == Mark::Blunder) std::cout << "Blunder. " << note.reason << '\n';
    }
  }
  writer.commit();
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 2;
}

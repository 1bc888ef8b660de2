// Judges the moves of one game with Warpmate's library, on a GPU if there is one.
#include <cstdio>
#include <vector>

#include "warpmate/analysis/analyse.hpp"
#include "warpmate/engine/network_file.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/pipeline/devices.hpp"

int main() {
  using namespace warpmate;

  const std::vector<const char*> score{"e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"};
  std::vector<Move> moves;
  Position position = Position::start();
  for (const char* const san : score) {
    const ResolvedSan resolved = parse_san(san, position);
    if (resolved.error != SanError::None) return 1;
    position = position.after(moves.emplace_back(resolved.move));
  }

  const auto backends = DeviceChoice("auto", 0).open(/*input_is_large=*/true, embedded_network());
  const std::vector<MainLine> games{{Position::start(), moves}};
  const GameNotes notes = analyse(games, {}, *backends.front(), {}).front();
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    if (notes.moves[ply].judgement == Judgement::Blunder) {
      std::printf("%s?? %s\n", score[ply], notes.moves[ply].reason.c_str());
    }
  }
}

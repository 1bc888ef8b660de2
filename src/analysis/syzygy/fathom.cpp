#include "analysis/syzygy/fathom.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <mutex>
#include <stdexcept>

#include "warpmate/chess/endings.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {

/// What version 1 of the library exports. Its probes take White's men, Black's, and then kings,
/// queens, rooks, bishops, knights and pawns.
struct FathomLibrary {
  using B = Bitboard;

  bool (*init)(const char* folders);
  unsigned (*probe_wdl)(B, B, B, B, B, B, B, B, unsigned en_passant, bool white_moves);
  unsigned (*probe_root)(B, B, B, B, B, B, B, B, unsigned clock, unsigned en_passant,
                         bool white_moves, unsigned* results);
  const unsigned* largest;
};

namespace {

constexpr unsigned kFailed = 0xFFFFFFFF;

/// The library keeps its tables in global variables, so each further set of them needs a copy of
/// it. The loader takes a file in memory for another library.
void* load_copy(void* handle) {
  const link_map* original = nullptr;
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&original)) != 0)
    return nullptr;
  // It stays open, so that no later copy has the same path.
  const int file = memfd_create("libfathom", MFD_CLOEXEC);
  const std::string path = fmt::format("/proc/self/fd/{}", file);
  if (!(std::ofstream(path, std::ios::binary)
        << std::ifstream(original->l_name, std::ios::binary).rdbuf() << std::flush))
    throw std::runtime_error("cannot copy Fathom's library for a second set of Syzygy tables");
  return dlopen(path.c_str(), RTLD_NOW);
}

FathomLibrary load(bool is_first) {
  void* handle = dlopen("libfathom.so.1", RTLD_NOW);
  if (!is_first) handle = load_copy(handle);
  const auto find = [handle]<typename Symbol>(Symbol*& symbol, const char* name) {
    symbol = handle != nullptr ? reinterpret_cast<Symbol*>(dlsym(handle, name)) : nullptr;
    if (symbol != nullptr) return;
    throw std::runtime_error(
        fmt::format("Syzygy tables need Fathom's library, which Debian calls libfathom1: {}",
                    dlerror()));  // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread.
  };
  FathomLibrary library{};
  find(library.init, "tb_init");
  find(library.probe_wdl, "tb_probe_wdl_impl");
  find(library.probe_root, "tb_probe_root_impl");
  find(library.largest, "TB_LARGEST");
  return library;
}

std::mutex library_mutex;  // Debian's build maps a table at its first probe, and takes no lock

const FathomLibrary& library_for(const std::string& folders,
                                 const std::vector<std::string>& files) {
  static std::map<std::vector<std::string>, FathomLibrary> by_files;
  const std::scoped_lock lock(library_mutex);
  if (const auto known = by_files.find(files); known != by_files.end()) return known->second;
  const FathomLibrary library = load(by_files.empty());
  if (!library.init(folders.c_str())) throw std::bad_alloc();
  return by_files.emplace(files, library).first->second;
}

template <typename Probe, typename... Rest>
unsigned call(Probe probe, const Position& p, Rest... rest) {
  const std::scoped_lock lock(library_mutex);
  return probe(p.men(Color::White), p.men(Color::Black), p.kings(), p.queens(), p.rooks(),
               p.bishops(), p.knights(), p.pawns(), rest...);
}

unsigned en_passant_of(const Position& position) {
  return position.has_en_passant() ? position.en_passant_square().index() : 0;
}

/// The three values between a loss and a win are draws, two of them by the fifty-move rule.
TableResult result_of(unsigned answer) {
  const unsigned value = answer & 15;
  return value == 0 ? TableResult::Loss : value == 4 ? TableResult::Win : TableResult::Draw;
}

bool is_move_of(unsigned answer, Move move) {
  using enum PieceType;
  constexpr std::array<PieceType, 8> kPromotions{None, Queen, Rook, Bishop, Knight};
  return move.to() == Square(static_cast<int>(answer >> 4 & 63)) &&
         move.from() == Square(static_cast<int>(answer >> 10 & 63)) &&
         move.promoted_to() == kPromotions[answer >> 16 & 7];
}

}  // namespace

Fathom::Fathom(const std::string& folders, const std::vector<std::string>& files)
    : library_(&library_for(folders, files)), men_(static_cast<int>(*library_->largest)) {}

std::optional<TableResult> Fathom::probe(const Position& position) const {
  if (!may_hold(position)) return std::nullopt;
  const unsigned answer = call(library_->probe_wdl, position, en_passant_of(position),
                               position.side_to_move() == Color::White);
  return answer != kFailed ? std::optional(result_of(answer)) : std::nullopt;
}

std::vector<TableMove> Fathom::probe_moves(const Position& position) const {
  if (!may_hold(position)) return {};
  const MoveList legal(position);
  std::array<unsigned, kMaxMoves + 1> answers{};
  const unsigned clock = lesser(position.halfmove_clock(), +kFiftyMovePlies);
  if (legal.empty() || call(library_->probe_root, position, clock, en_passant_of(position),
                            position.side_to_move() == Color::White, answers.data()) == kFailed)
    return {};
  std::vector<TableMove> moves;
  for (const Move move : legal) {
    const auto* const answer =
        std::ranges::find_if(answers, [move](unsigned one) { return is_move_of(one, move); });
    if (answer == answers.end()) return {};
    moves.push_back({move, result_of(*answer), static_cast<int>(*answer >> 20)});
  }
  return moves;
}

}  // namespace warpmate

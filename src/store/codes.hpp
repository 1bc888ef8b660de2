// What the stored formats share: versions, and names for the values of enums, which never change.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>
#include <string_view>

#include "warpmate/analysis/notes.hpp"
#include "warpmate/game/result.hpp"

namespace warpmate::stored {

/// Stored data that has the right checksum and still makes no sense.
class Damaged : public std::runtime_error {
 public:
  Damaged() : std::runtime_error("a stored file is damaged") {}
};

/// The number after the heading with which a file starts, or 0.
inline int version_after(std::string_view heading, std::string_view bytes) {
  int version = 0;
  if (bytes.starts_with(heading))
    std::from_chars(bytes.begin() + heading.size(), bytes.end(), version);
  return version;
}

template <typename Value>
struct Code {
  Value value;
  std::string_view name;
};

inline constexpr auto kMotifs =
    std::to_array<Code<Motif>>({{Motif::None, "none"},
                                {Motif::Mate, "mate"},
                                {Motif::BackRankMate, "back_rank_mate"},
                                {Motif::HangingPiece, "hanging_piece"},
                                {Motif::Fork, "fork"},
                                {Motif::Pin, "pin"},
                                {Motif::Skewer, "skewer"},
                                {Motif::DiscoveredAttack, "discovered_attack"},
                                {Motif::Promotion, "promotion"},
                                {Motif::Material, "material"},
                                {Motif::Stalemate, "stalemate"},
                                {Motif::Repetition, "repetition"},
                                {Motif::DoubleAttack, "double_attack"},
                                {Motif::TrappedPiece, "trapped_piece"},
                                {Motif::RemovedDefender, "removed_defender"},
                                {Motif::OverloadedDefender, "overloaded_defender"},
                                {Motif::IgnoredThreat, "ignored_threat"},
                                {Motif::KingAttack, "king_attack"},
                                {Motif::PassedPawn, "passed_pawn"},
                                {Motif::BadTrade, "bad_trade"},
                                {Motif::DrawnEnding, "drawn_ending"},
                                {Motif::Threat, "threat"},
                                {Motif::PawnStructure, "pawn_structure"},
                                {Motif::Centre, "centre"},
                                {Motif::Activity, "activity"}});
static_assert(kMotifs.size() == static_cast<std::size_t>(Motif::Activity) + 1);

inline constexpr auto kMarks = std::to_array<Code<Mark>>({{Mark::Inaccuracy, "inaccuracy"},
                                                          {Mark::Mistake, "mistake"},
                                                          {Mark::Blunder, "blunder"},
                                                          {Mark::Good, "good"},
                                                          {Mark::Brilliant, "brilliant"},
                                                          {Mark::Book, "book"}});

inline constexpr auto kColors =
    std::to_array<Code<Color>>({{Color::White, "white"}, {Color::Black, "black"}});

inline constexpr auto kResults = std::to_array<Code<pgn::Result>>({{pgn::Result::Unknown, "*"},
                                                                   {pgn::Result::WhiteWins, "1-0"},
                                                                   {pgn::Result::BlackWins, "0-1"},
                                                                   {pgn::Result::Draw, "1/2-1/2"}});

inline constexpr auto kOutcomes =
    std::to_array<Code<Outcome>>({{Outcome::Checkmate, "checkmate"},
                                  {Outcome::Stalemate, "stalemate"},
                                  {Outcome::Repetition, "repetition"},
                                  {Outcome::FiftyMoves, "fifty_moves"},
                                  {Outcome::InsufficientMaterial, "insufficient_material"},
                                  {Outcome::Resignation, "resignation"},
                                  {Outcome::Agreement, "agreement"},
                                  {Outcome::Time, "time"},
                                  {Outcome::Other, "other"},
                                  {Outcome::Unfinished, "unfinished"}});
static_assert(kOutcomes.size() == kOutcomeNames.size());

template <typename Value, std::size_t kSize>
std::string_view name_in(const std::array<Code<Value>, kSize>& codes, Value value) {
  return codes.at(std::ranges::find(codes, value, &Code<Value>::value) - codes.begin()).name;
}

/// Throws Damaged for an unknown name.
template <typename Value, std::size_t kSize>
Value value_in(const std::array<Code<Value>, kSize>& codes, std::string_view name) {
  const auto* const found = std::ranges::find(codes, name, &Code<Value>::name);
  if (found == codes.end()) throw Damaged();
  return found->value;
}

}  // namespace warpmate::stored

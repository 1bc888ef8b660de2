#include "teacher.hpp"

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "walk.hpp"
#include "warpmate/engine/scale.hpp"

namespace warpmate::train {
namespace {

constexpr std::uint32_t kVersion = 0x7AF32F20;
constexpr int kLittleMaterial = 18;
constexpr int kPlanes = 11;
constexpr int kInputs = 32 * kPlanes * Square::kCount;
/// The plane of each of our pieces. Both kings share one.
constexpr std::array<int, Piece::kCount> kPlaneOf{0, 1, 4, 5, 2, 3, 6, 7, 10, 10, 8, 9};

std::uint8_t clipped(std::int64_t value) {
  return static_cast<std::uint8_t>(std::clamp<std::int64_t>(value, 0, 127));
}

}  // namespace

template <int Inputs, int Outputs>
std::array<std::int32_t, Outputs> Teacher::Layer<Inputs, Outputs>::of(
    const std::array<std::uint8_t, Inputs>& values) const {
  std::array<std::int32_t, Outputs> sums = bias;
  // Several sums at once hide the latency of each.
  constexpr int kGroup = std::min(Outputs, 8);
  for (int first = 0; first < Outputs; first += kGroup) {
    std::array<std::int32_t, kGroup> group{};
#pragma GCC unroll 1
    for (int i = 0; i < Inputs; ++i) {
      for (int j = 0; j < kGroup; ++j) group[j] += values[i] * weights[first + j][i];
    }
    for (int j = 0; j < kGroup; ++j) sums[first + j] += group[j];
  }
  return sums;
}

Teacher::Teacher(const std::string& path)
    : rows_(kInputs), material_(kInputs), stacks_(kStacks), sums_(2 * Square::kCount) {
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](auto& into) { file.read(reinterpret_cast<char*>(&into), sizeof into); };
  const auto read_layer = [&](auto& layer) {
    read(layer.bias);
    read(layer.weights);
  };
  std::array<std::uint32_t, 3> header{};  // a version, a hash and the length of a description
  read(header);
  file.ignore(header[2] + 4);
  read(bias_);
  std::ranges::for_each(rows_, read);
  std::ranges::for_each(material_, read);
  for (Stack& stack : stacks_) {
    file.ignore(4);
    read_layer(stack.first);
    read_layer(stack.second);
    read_layer(stack.third);
  }
  if (!file || header[0] != kVersion || file.peek() != std::ifstream::traits_type::eof()) {
    throw std::runtime_error(path + " is not a network of Stockfish 15.1");
  }
}

const Teacher::Sums& Teacher::sums_for(Color viewer, const Position& position) {
  const Square king = position.king(viewer);
  const int flip = (viewer == Color::White ? 0 : 56) | (king.file() < 4 ? 7 : 0);
  const Square seen(king.index() ^ flip);
  const int first_plane = (4 * (7 - seen.rank()) + 7 - seen.file()) * kPlanes;
  const auto input = [&](const Position& of, Square square) {
    const int plane = kPlaneOf[of.piece_on(square).index() ^ index_of(viewer)];
    return (first_plane + plane) * Square::kCount + (square.index() ^ flip);
  };

  Sums& sums = sums_[index_of(viewer) * Square::kCount + king.index()];
  Bitboard changed = changed_squares(sums.position, position);
  if (count_bits(changed) >= count_bits(position.occupied())) {
    sums = {bias_, {}, Position{}};
    changed = position.occupied();
  }
  std::array<const std::int16_t*, Square::kCount> terms{};
  int count = 0;
  const auto list = [&](const Position& of, int sign) {
    for (Bitboard men = changed & of.occupied(); men != 0;) {
      const int row = input(of, pop_square(men));
      terms[count++] = rows_[row].data();
      for (int i = 0; i < kStacks; ++i) sums.material[i] += sign * material_[row][i];
    }
    return count;
  };
  const int added = list(position, 1);
  list(sums.position, -1);
  // Reading the rows side by side hides more of the memory's latency.
  constexpr int kPart = 256;
  for (int first = 0; first < kWidth; first += kPart) {
    alignas(64) std::array<std::int16_t, kPart> part{};
    std::copy_n(&sums.units[first], kPart, part.begin());
    for (int j = 0; j < added; ++j) {
      for (int i = 0; i < kPart; ++i)
        part[i] = static_cast<std::int16_t>(part[i] + terms[j][first + i]);
    }
    for (int j = added; j < count; ++j) {
      for (int i = 0; i < kPart; ++i)
        part[i] = static_cast<std::int16_t>(part[i] - terms[j][first + i]);
    }
    std::ranges::copy(part, &sums.units[first]);
  }
  sums.position = position;
  return sums;
}

int Teacher::evaluate(const Position& position) {
  const Sums& ours = sums_for(position.side_to_move(), position);
  const Sums& theirs = sums_for(opponent(position.side_to_move()), position);
  alignas(64) std::array<std::uint8_t, kWidth> products;
  const auto multiply = [&](const Units& units, int first) {
    const auto active = [&](int i) {
      return static_cast<std::uint16_t>(
          std::min<std::int16_t>(std::max<std::int16_t>(+units[i], 0), 127));
    };
    for (int i = 0; i < kWidth / 2; ++i) {
      products[first + i] = static_cast<std::uint8_t>(
          static_cast<std::uint16_t>(active(i) * active(i + kWidth / 2)) >> 7);
    }
  };
  multiply(ours.units, 0);
  multiply(theirs.units, kWidth / 2);

  const int number = (count_bits(position.occupied()) - 1) / 4;
  const Stack& stack = stacks_[number];
  const auto first = stack.first.of(products);
  std::array<std::uint8_t, 32> values{};
  for (int i = 0; i < 15; ++i) {
    values[i] = clipped(std::int64_t{first[i]} * first[i] >> 19);
    values[15 + i] = clipped(first[i] >> 6);
  }
  const auto second = stack.second.of(values);
  for (int i = 0; i < 32; ++i) values[i] = clipped(second[i] >> 6);
  const int balance = (ours.material[number] - theirs.material[number]) / 2;
  const int score = (balance + stack.third.of(values)[0] + first[15] * 9600 / (127 * 64)) / 16;
  // Stockfish too counts its network's score for more where there is more material.
  const int units = score * (430 + 4 * count_bits(position.occupied())) / 1000;
  // With little material, deep searches find a lead to be worth more than the teacher says.
  return units + units * greater(kLittleMaterial - total_material(position), 0) / 32;
}

}  // namespace warpmate::train

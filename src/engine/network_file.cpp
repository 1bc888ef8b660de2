#include "engine/network_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <stdexcept>

#include "engine/network_id.hpp"

namespace warpmate {
namespace {

static_assert(std::endian::native == std::endian::little, "the file is copied as it stands");

constexpr std::string_view kMagic = "WARPMNET";
constexpr std::uint32_t kVersion = 2;
/// The file has the weights as they lie in memory. From format 2, the scale comes before them.
constexpr std::size_t kWeightBytes = offsetof(Network, output_bias) + sizeof(Network::output_bias);

struct Header {
  std::array<char, kMagic.size()> magic;
  std::uint32_t version;
  std::uint32_t inputs;
  std::uint32_t hidden_units;
  std::uint32_t outputs;
  std::uint32_t checksum;
};

void require(bool condition, std::string_view otherwise) {
  if (!condition) throw std::runtime_error("the network file " + std::string(otherwise));
}

bool has_bounded_output(const Network& network) {
  const auto fits = [](int weight) { return magnitude(weight) <= kMaxOutputWeight; };
  for (int i = 0; i < kOutputs; ++i) {
    if (!std::ranges::all_of(network.output[i][0], fits) ||
        !std::ranges::all_of(network.output[i][1], fits) ||
        network.output_bias[i] != static_cast<std::int16_t>(network.output_bias[i])) {
      return false;
    }
  }
  return true;
}

bool keeps_order(const ScoreScale& scale) {
  const auto falls = [](int offset, int next) { return next + ScoreScale::kSizeStep < offset; };
  return std::ranges::all_of(scale.offsets, [&](const auto& offsets) {
    return offsets[0] == 0 && std::ranges::adjacent_find(offsets, falls) == offsets.end();
  });
}

const NetworkFile& embedded() {
  static const NetworkFile file = read_network(embedded_network_bytes());
  return file;
}

}  // namespace

NetworkFile read_network(std::string_view bytes) {
  require(bytes.size() >= sizeof(Header) && bytes.starts_with(kMagic),
          "is neither one of warpmate's nor that of Stockfish 15.1");
  Header header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  require(header.version == 1 || header.version == kVersion,
          "has format " + std::to_string(header.version) + ", which this release cannot read");
  require(
      header.inputs == kInputs && header.hidden_units == kHiddenUnits && header.outputs == kOutputs,
      "has another shape than 6144 inputs, 256 hidden units and 8 outputs");
  const std::string_view payload = bytes.substr(sizeof header);
  const std::size_t scale_bytes = header.version == 1 ? 0 : sizeof(ScoreScale);
  require(payload.size() == scale_bytes + kWeightBytes, "has the wrong length");
  require(network_checksum(payload) == header.checksum, "is damaged: its checksum differs");

  auto network = std::make_unique<Network>();
  std::memcpy(&network->scale, payload.data(), scale_bytes);
  std::memcpy(network.get(), payload.data() + scale_bytes, kWeightBytes);
  require(has_bounded_output(*network), "has an output weight out of range");
  require(keeps_order(network->scale), "has a scale that does not rise from zero");
  return {std::move(network), network_id(header.checksum)};
}

std::string write_network(const Network& network) {
  std::string payload(reinterpret_cast<const char*>(&network.scale), sizeof network.scale);
  payload.append(reinterpret_cast<const char*>(&network), kWeightBytes);
  Header header{{}, kVersion, kInputs, kHiddenUnits, kOutputs, network_checksum(payload)};
  kMagic.copy(header.magic.data(), kMagic.size());
  return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
}

const Network& embedded_network() { return *embedded().network; }

const std::string& embedded_network_id() { return embedded().id; }

}  // namespace warpmate

#include "store/checkpoint.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "io/checksum.hpp"
#include "io/input.hpp"

namespace warpmate {

namespace io {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OutputState, size, tail_checksum, pending)
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputMark, records, checksum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Checkpoint, settings, input_sizes, input_checksums, mark, totals,
                                   outputs, is_finished)

namespace {

constexpr std::string_view kHeading = "warpmate checkpoint ";

std::string heading() { return std::string(kHeading) + std::to_string(Checkpoint::kVersion) + ' '; }

}  // namespace

std::string first_difference(Settings one, Settings other) {
  for (const auto& setting : other) one.try_emplace(setting.first);
  for (const auto& [name, value] : one) {
    if (other[name] != value) return name;
  }
  return "";
}

void write_checkpoint(const std::string& path, const Checkpoint& checkpoint) {
  std::string body;
  nlohmann::json::to_cbor(checkpoint, body);
  io::Output file(path);
  file.write(heading() + std::to_string(io::checksum(body)) + '\n');
  file.write(body);
  file.commit();
}

std::optional<Checkpoint> read_checkpoint(const std::string& path) {
  constexpr std::size_t kMostBytes = 256 << 20;
  if (!std::filesystem::exists(path)) return std::nullopt;
  const std::string bytes = io::read_binary(path, kMostBytes);
  const std::string body = bytes.substr(bytes.find('\n') + 1);
  try {
    if (bytes.starts_with(heading() + std::to_string(io::checksum(body)) + '\n'))
      return nlohmann::json::from_cbor(body).get<Checkpoint>();
  } catch (const nlohmann::json::exception&) {
    throw std::runtime_error("cannot resume from " + path + ": it is damaged");
  }
  const bool is_newer = bytes.starts_with(kHeading) && bytes.size() > heading().size() &&
                        !bytes.starts_with(heading());
  throw std::runtime_error("cannot resume from " + path +
                           (is_newer ? ": a newer warpmate wrote it" : ": it is damaged"));
}

}  // namespace warpmate

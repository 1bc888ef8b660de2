#include "io/decoders.hpp"

#include <bzlib.h>
#include <fmt/core.h>
#include <iconv.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <utility>
#include <vector>

namespace warpmate::io {
namespace {

class Decoder : public Source {
 public:
  Decoder(std::unique_ptr<Source> source, std::string name)
      : source_(std::move(source)), name_(std::move(name)) {}

  std::size_t read(std::span<char> room) final {
    for (;;) {
      const Step step = decode(pending_, room);
      pending_.remove_prefix(step.consumed);
      if (step.produced > 0) return step.produced;
      if (step.consumed > 0 || refill()) continue;
      if (!pending_.empty() || !may_end()) fail("the file is truncated: it ends too early");
      return 0;
    }
  }

 protected:
  struct Step {
    std::size_t consumed;
    std::size_t produced;
  };

  virtual Step decode(std::string_view bytes, std::span<char> room) = 0;
  [[nodiscard]] virtual bool may_end() const = 0;

  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error(fmt::format("cannot read {}: {}", name_, cause));
  }

 private:
  static constexpr std::size_t kBufferBytes = 64 << 10;

  bool refill() {
    const std::size_t kept = pending_.size();
    if (kept > 0) std::memmove(buffer_.data(), pending_.data(), pending_.size());
    const std::size_t added = source_->read(std::span(buffer_).subspan(kept));
    pending_ = {buffer_.data(), kept + added};
    return added > 0;
  }

  std::unique_ptr<Source> source_;
  std::string name_;
  std::vector<char> buffer_ = std::vector<char>(kBufferBytes);
  std::string_view pending_ = "";  // never null, which iconv takes as a reset
};

class ZstdDecoder final : public Decoder {
 public:
  ZstdDecoder(std::unique_ptr<Source> source, const std::string& name)
      : Decoder(std::move(source), name) {
    constexpr int kLongestWindowLog = 31;
    if (!context_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, kLongestWindowLog);
  }

 private:
  Step decode(std::string_view bytes, std::span<char> room) override {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(context_.get(), &out, &in);
    if (ZSTD_isError(wanted) != 0)
      fail(fmt::format("bad zstd data: {}", ZSTD_getErrorName(wanted)));
    if (in.pos > 0 || out.pos > 0) frame_ended_ = wanted == 0;
    return {in.pos, out.pos};
  }
  [[nodiscard]] bool may_end() const override { return frame_ended_; }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool frame_ended_ = false;
};

/// For the formats in which whole streams may follow each other, as parallel packers write them.
class StreamsDecoder : public Decoder {
 public:
  using Decoder::Decoder;

 protected:
  struct Outcome {
    std::size_t bytes_left;
    std::size_t room_left;
    bool ends_stream;
  };

  virtual void begin_stream() = 0;
  virtual Outcome decode_stream(std::string_view bytes, std::span<char> room) = 0;

 private:
  Step decode(std::string_view bytes, std::span<char> room) final {
    if (!in_stream_) {
      // As gzip and xz do, pass over the zeros that pad a stream to a block.
      const std::size_t padding = std::min(bytes.find_first_not_of('\0'), bytes.size());
      if (padding > 0 || bytes.empty()) return {padding, 0};
      begin_stream();
      has_begun_ = true;
    }
    const Outcome outcome = decode_stream(bytes, room);
    in_stream_ = !outcome.ends_stream;
    return {bytes.size() - outcome.bytes_left, room.size() - outcome.room_left};
  }
  [[nodiscard]] bool may_end() const final { return has_begun_ && !in_stream_; }

  bool has_begun_ = false;
  bool in_stream_ = false;
};

class GzipDecoder final : public StreamsDecoder {
 public:
  using StreamsDecoder::StreamsDecoder;
  ~GzipDecoder() override { inflateEnd(&stream_); }

 private:
  void begin_stream() override {
    inflateEnd(&stream_);
    if (inflateInit2(&stream_, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  }

  Outcome decode_stream(std::string_view bytes, std::span<char> room) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    stream_.next_out = reinterpret_cast<Bytef*>(room.data());
    stream_.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_STREAM_END && status != Z_OK && status != Z_BUF_ERROR)
      fail(fmt::format("bad gzip data: {}", stream_.msg != nullptr ? stream_.msg : zError(status)));
    return {stream_.avail_in, stream_.avail_out, status == Z_STREAM_END};
  }

  z_stream stream_{};
};

class Bzip2Decoder final : public StreamsDecoder {
 public:
  using StreamsDecoder::StreamsDecoder;
  ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&stream_); }

 private:
  void begin_stream() override {
    BZ2_bzDecompressEnd(&stream_);
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }

  Outcome decode_stream(std::string_view bytes, std::span<char> room) override {
    stream_.next_in = const_cast<char*>(bytes.data());
    stream_.avail_in = static_cast<unsigned>(bytes.size());
    stream_.next_out = room.data();
    stream_.avail_out = static_cast<unsigned>(room.size());
    const int status = BZ2_bzDecompress(&stream_);
    if (status == BZ_MEM_ERROR) throw std::bad_alloc();
    if (status != BZ_STREAM_END && status != BZ_OK) fail("bad bzip2 data: the file is damaged");
    return {stream_.avail_in, stream_.avail_out, status == BZ_STREAM_END};
  }

  bz_stream stream_{};
};

class XzDecoder final : public StreamsDecoder {
 public:
  using StreamsDecoder::StreamsDecoder;
  ~XzDecoder() override { lzma_end(&stream_); }

 private:
  void begin_stream() override {
    if (lzma_stream_decoder(&stream_, UINT64_MAX, 0) != LZMA_OK) throw std::bad_alloc();
  }

  Outcome decode_stream(std::string_view bytes, std::span<char> room) override {
    stream_.next_in = reinterpret_cast<const std::uint8_t*>(bytes.data());
    stream_.avail_in = bytes.size();
    stream_.next_out = reinterpret_cast<std::uint8_t*>(room.data());
    stream_.avail_out = room.size();
    const lzma_ret status = lzma_code(&stream_, LZMA_RUN);
    if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
    if (status != LZMA_STREAM_END && status != LZMA_OK && status != LZMA_BUF_ERROR)
      fail("bad xz data: the file is damaged");
    return {stream_.avail_in, stream_.avail_out, status == LZMA_STREAM_END};
  }

  lzma_stream stream_{};
};

class CharsetDecoder final : public Decoder {
 public:
  CharsetDecoder(std::unique_ptr<Source> source, const std::string& encoding,
                 const std::string& name)
      : Decoder(std::move(source), name),
        encoding_(encoding),
        converter_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      throw std::invalid_argument(
          fmt::format("unknown --encoding {}; `iconv -l` lists them", encoding));
    }
  }
  ~CharsetDecoder() override { iconv_close(converter_); }

 private:
  Step decode(std::string_view bytes, std::span<char> room) override {
    char* in = const_cast<char*>(bytes.data());
    char* out = room.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = room.size();
    const std::size_t status = iconv(converter_, &in, &in_left, &out, &out_left);
    offset_ += bytes.size() - in_left;
    if (status == static_cast<std::size_t>(-1) && errno == EILSEQ) {
      fail(fmt::format("byte {} is not {}; check --encoding", offset_ + 1, encoding_));
    }
    return {bytes.size() - in_left, room.size() - out_left};
  }
  [[nodiscard]] bool may_end() const override { return true; }

  std::string encoding_;
  iconv_t converter_;
  std::uint64_t offset_ = 0;
};

}  // namespace

std::unique_ptr<Source> decompress(std::unique_ptr<Source> source, Compression compression,
                                   const std::string& name) {
  switch (compression) {
    case Compression::None:
      return source;
    case Compression::Zstd:
      return std::make_unique<ZstdDecoder>(std::move(source), name);
    case Compression::Gzip:
      return std::make_unique<GzipDecoder>(std::move(source), name);
    case Compression::Bzip2:
      return std::make_unique<Bzip2Decoder>(std::move(source), name);
    case Compression::Xz:
      return std::make_unique<XzDecoder>(std::move(source), name);
    case Compression::Zip:
      break;
  }
  throw std::runtime_error(fmt::format("cannot read {}: unpack the outer zip file first", name));
}

std::unique_ptr<Source> convert_to_utf8(std::unique_ptr<Source> source, const std::string& encoding,
                                        const std::string& name) {
  return std::make_unique<CharsetDecoder>(std::move(source), encoding, name);
}

}  // namespace warpmate::io

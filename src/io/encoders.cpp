#include "io/encoders.hpp"

#include <zlib.h>
#include <zstd.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace warpmate::io {
namespace {

class Encoder : public Sink {
 public:
  explicit Encoder(std::unique_ptr<Sink> sink) : sink_(std::move(sink)) {}

  void write(std::string_view bytes) final { encode(bytes, false); }
  void commit() final {
    encode({}, true);
    sink_->commit();
  }
  std::string set_aside() final {
    encode({}, true);
    return sink_->set_aside();
  }

 protected:
  virtual void encode(std::string_view bytes, bool last) = 0;

  std::span<char> room() { return buffer_; }
  void pass_on(std::size_t count) { sink_->write({buffer_.data(), count}); }

 private:
  std::unique_ptr<Sink> sink_;
  std::vector<char> buffer_ = std::vector<char>(128 << 10);
};

class ZstdEncoder final : public Encoder {
 public:
  explicit ZstdEncoder(std::unique_ptr<Sink> sink) : Encoder(std::move(sink)) {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

 private:
  void encode(std::string_view bytes, bool last) override {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (bool done = false; !done;) {
      ZSTD_outBuffer out{room().data(), room().size(), 0};
      const std::size_t left =
          ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left) != 0) {
        throw std::runtime_error(std::string("cannot compress: ") + ZSTD_getErrorName(left));
      }
      pass_on(out.pos);
      done = last ? left == 0 : in.pos == in.size;
    }
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

class GzipEncoder final : public Encoder {
 public:
  explicit GzipEncoder(std::unique_ptr<Sink> sink) : Encoder(std::move(sink)) {
    constexpr int kMemoryLevel = 8;
    if (deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindowBits, kMemoryLevel,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  ~GzipEncoder() override { deflateEnd(&stream_); }

 private:
  void encode(std::string_view bytes, bool last) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(room().data());
      stream_.avail_out = static_cast<uInt>(room().size());
      deflate(&stream_, last ? Z_FINISH : Z_NO_FLUSH);
      pass_on(room().size() - stream_.avail_out);
    } while (stream_.avail_out == 0);
  }

  z_stream stream_{};
};

}  // namespace

std::unique_ptr<Sink> compress(std::unique_ptr<Sink> sink, Compression compression) {
  if (compression == Compression::None) return sink;
  if (compression == Compression::Gzip) return std::make_unique<GzipEncoder>(std::move(sink));
  return std::make_unique<ZstdEncoder>(std::move(sink));
}

}  // namespace warpmate::io

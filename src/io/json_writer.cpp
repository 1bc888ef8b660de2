#include "io/json_writer.hpp"

#include <nlohmann/json.hpp>

namespace warpmate::io {

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  out_ += ':';
  follows_value_ = false;
  return *this;
}

void JsonWriter::value(std::string_view text) {
  // No early exit, so that it compiles to vector code.
  unsigned char needs_care = 0;
  for (const signed char c : text) {
    needs_care |= static_cast<int>(c < ' ') | static_cast<int>(c == '"') |
                  static_cast<int>(c == '\\') | static_cast<int>(c == '<');
  }
  if (needs_care == 0) {
    ((separated() += '"') += text) += '"';
    return;
  }
  separated();
  for (const char c :
       nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    c == '<' && place_ == Place::Script ? out_ += "\\u003c" : out_ += c;
  }
}

void JsonWriter::value(Decimal number) {
  append_number(separated(), number);
  for (int left = number.decimals; place_ == Place::Script && left > 1 && out_.back() == '0';
       --left)
    out_.pop_back();
}

}  // namespace warpmate::io

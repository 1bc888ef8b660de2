// Each parser as a function of any bytes. It must not crash, and aborts if a promise is broken.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace warpmate::testing {

/// By the name of its folder in corpus/. Each returns whether anything in the text was accepted.
const std::map<std::string, std::function<bool(std::string_view)>>& parsers();

}  // namespace warpmate::testing

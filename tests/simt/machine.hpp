// The emulator's side of simt/control.hpp.
#pragma once

#include "simt/control.hpp"

namespace warpmate::simt {

Machine current_machine();

/// Counts a call, and throws DeviceError if a test planned that it should fail.
void begin_call(Call call);

}  // namespace warpmate::simt

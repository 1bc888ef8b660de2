// The version of the search, which the Warpmate tag, checkpoints and parts name.
#pragma once

namespace warpmate {

/// Raise it in any release that gives other notes for the same game, network and settings. Files
/// that name no version were made by version 1.
inline constexpr int kSearchVersion = 3;

}  // namespace warpmate

#pragma once

/// The assembler copies a file into the binary, from `name_begin` to `name_end`.
// NOLINTBEGIN(modernize-avoid-c-arrays,readability-identifier-naming): assembler labels.
#define WARPMATE_EMBED(name, file)                                           \
  asm(".pushsection .rodata\n" #name "_begin:\n.incbin \"" file "\"\n" #name \
      "_end:\n"                                                              \
      ".popsection\n");                                                      \
  extern "C" const char name##_begin[];                                      \
  extern "C" const char name##_end[]
// NOLINTEND(modernize-avoid-c-arrays,readability-identifier-naming)

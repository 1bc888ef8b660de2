# These programs are never installed, so they use all that this machine's processor has.
set(fast_files trainer.cpp walker.cpp)
set_source_files_properties(${fast_files} PROPERTIES COMPILE_OPTIONS
  "-march=native;-ffast-math;$<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mprefer-vector-width=512>")

set_source_files_properties(${fast_files} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

warpmate_tool(label SOURCES label.cpp games.cpp walker.cpp USES warpmate_backend warpmate_game)

warpmate_tool(train SOURCES train.cpp trainer.cpp USES warpmate_engine warpmate_io)
# This also flushes denormal numbers to zero. Adam's moments decay into them, and they are slow.
target_link_options(warpmate_train PRIVATE -ffast-math)

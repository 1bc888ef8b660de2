# The code that hands work between threads is compiled again under each sanitizer. The engine is
# not: the emulator's flavours cover it.
set(threaded backend/backend.cpp backend/batch.cpp backend/cpu.cpp backend/cross_checked.cpp
  backend/failover.cpp backend/scheduler.cpp backend/threads.cpp pipeline/reorder_buffer.cpp
  pipeline/runner.cpp pipeline/searching.cpp)
list(TRANSFORM threaded PREPEND ${PROJECT_SOURCE_DIR}/src/)

set(asan_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
set(tsan_flags -fsanitize=thread)
foreach(flavour asan tsan)
  warpmate_test(streaming_${flavour} SOURCES runner_test.cpp scheduler_test.cpp ${threaded}
    USES warpmate_analysis)
  target_compile_options(streaming_${flavour}_test PRIVATE ${${flavour}_flags} -g1 -O0)
  # The libraries' objects hold these sources too. The linker keeps the first, instrumented copies.
  target_link_options(streaming_${flavour}_test PRIVATE ${${flavour}_flags}
    LINKER:--allow-multiple-definition)
endforeach()

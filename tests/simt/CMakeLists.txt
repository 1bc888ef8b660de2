# The CUDA emulator. It replaces cuda/runtime/api.cpp and cuda/runtime/launch.cuh, in three
# flavours: plain, asan (with UBSan) and tsan. Linking warpmate_simt_<flavour> gives a target the
# sanitizer's flags and the include path, cuda/ included.
#
#   warpmate_emulated_sources(<target> <flavour> <file>...)
#
# adds the files to <target>, compiles those that end in .cu as C++, and links the flavour publicly.
# Call it in the folder that makes <target>.
function(warpmate_emulated_sources target flavour)
  target_sources(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PUBLIC warpmate_simt_${flavour})
  list(FILTER ARGN INCLUDE REGEX "\\.cu$")
  set_source_files_properties(${ARGN} PROPERTIES
    LANGUAGE CXX
    COMPILE_OPTIONS "-include;simt/builtins.hpp;-Wno-unknown-pragmas")
endfunction()

find_package(Boost CONFIG REQUIRED COMPONENTS context)

set(include_order ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/cuda)

# The emulator itself is never instrumented: all lanes touch the scheduler's state, by design. It is
# always optimised, or the linker could swap its inline functions for instrumented copies.
add_library(warpmate_simt_objects OBJECT
  api.cpp collectives.cpp fiber.cpp machine.cpp memory.cpp scheduler.cpp)
target_include_directories(warpmate_simt_objects PRIVATE ${include_order})
target_compile_options(warpmate_simt_objects PRIVATE -O2)
target_link_libraries(warpmate_simt_objects PRIVATE warpmate_core Boost::context)

function(warpmate_simt_flavour flavour)
  set(target warpmate_simt_${flavour})
  string(TOUPPER ${flavour} macro)
  add_library(${target} STATIC sanitizers.cpp $<TARGET_OBJECTS:warpmate_simt_objects>)
  target_include_directories(${target} BEFORE PUBLIC ${include_order})
  target_compile_definitions(${target} PUBLIC WARPMATE_SIMT_${macro})
  target_compile_options(${target} INTERFACE ${ARGN})
  target_link_options(${target} INTERFACE ${ARGN})
  target_link_libraries(${target} PUBLIC warpmate_core Threads::Threads PRIVATE Boost::context)
endfunction()

warpmate_simt_flavour(plain)
warpmate_simt_flavour(asan
  -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
warpmate_simt_flavour(tsan -fsanitize=thread -g1)

# The emulator's own tests.
function(warpmate_simt_test flavour)
  warpmate_test(simt_${flavour})
  list(TRANSFORM ARGN PREPEND checks/)
  warpmate_emulated_sources(simt_${flavour}_test ${flavour} ${ARGN})
endfunction()

warpmate_simt_test(plain correct_kernels.cu faulty_kernels.cu host_calls.cu)
warpmate_simt_test(asan correct_kernels.cu bounds.cu)
warpmate_simt_test(tsan correct_kernels.cu races.cu)

# The emulator compiles these same lists.
set(kernels kernels/evaluate.cu kernels/perft_leaves.cu kernels/perft_levels.cu kernels/search.cu)
set(batching backend/block_allocator.cpp backend/dispatcher.cpp backend/evaluator.cpp
  backend/gpu.cpp backend/launcher.cpp backend/perft_counter.cpp)
list(TRANSFORM kernels PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(TRANSFORM batching PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(WARPMATE_KERNEL_SOURCES ${kernels} PARENT_SCOPE)
set(WARPMATE_BATCHING_SOURCES ${batching} PARENT_SCOPE)

add_library(warpmate_without_cuda STATIC backend/without_cuda.cpp)
target_link_libraries(warpmate_without_cuda PUBLIC warpmate_backend)
if(NOT WARPMATE_HAS_CUDA)
  add_library(warpmate_gpu ALIAS warpmate_without_cuda)
  return()
endif()

find_package(CUDAToolkit REQUIRED)
warpmate_notice(CUDA-runtime ${CUDA_cudart_static_LIBRARY})
add_library(warpmate_gpu STATIC ${kernels} ${batching} runtime/api.cpp)
target_include_directories(warpmate_gpu PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warpmate_gpu PUBLIC warpmate_backend PRIVATE CUDA::cudart_static)
# A host call from device code is otherwise only a warning, and leaves an empty kernel. Never add
# --expt-relaxed-constexpr: it lets such calls through in silence.
target_compile_options(warpmate_gpu PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-Werror all-warnings;-lineinfo>")

if(WARPMATE_TESTS)
  # For the tests of the kernels' budgets and of their machine code.
  target_compile_options(warpmate_gpu PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--no-compress>")
  set_target_properties(warpmate_gpu PROPERTIES
    CUDA_COMPILER_LAUNCHER ${PROJECT_SOURCE_DIR}/cmake/keep_report.sh)
endif()

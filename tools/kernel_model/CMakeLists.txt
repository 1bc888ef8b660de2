find_package(CUDAToolkit REQUIRED)

# The interpreter's loops over the lanes are vector code, for the machine that builds it.
add_library(gpu_interpreter STATIC caches.cpp memory.cpp multiprocessor.cpp warp.cpp warp_arithmetic.cpp
  warp_collectives.cpp warp_memory.cpp)
target_include_directories(gpu_interpreter PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(gpu_interpreter PUBLIC warpmate_core warpmate_fmt)
target_compile_options(gpu_interpreter PRIVATE -O3)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(gpu_interpreter PRIVATE -march=native -mprefer-vector-width=512)
endif()

# Whatever links this gets the real GPU code, on the model instead of NVIDIA's runtime library.
warpmate_library(gpu_on_model
  SOURCES cubin.cpp cudart.cpp device.cpp disassembler.cpp instruction.cpp measurement.cpp
    perft_work.cpp search_work.cpp $<TARGET_OBJECTS:warpmate_gpu>
  USES gpu_interpreter warpmate_analysis warpmate_game)
target_include_directories(warpmate_gpu_on_model PRIVATE ${PROJECT_SOURCE_DIR}/cuda)
target_include_directories(warpmate_gpu_on_model SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(warpmate_gpu_on_model PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(warpmate_gpu_on_model PRIVATE -O1)

warpmate_tool(kernel_model SOURCES main.cpp USES warpmate_gpu_on_model)

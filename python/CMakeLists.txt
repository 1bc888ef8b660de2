# The Python module. A build with tests leaves a package that can be imported in build/python.
if(NOT Python_EXECUTABLE AND Python3_EXECUTABLE)
  set(Python_EXECUTABLE ${Python3_EXECUTABLE})
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

add_library(warpmate_python STATIC
  native/background_job.cpp native/batches.cpp native/buffer.cpp native/text_columns.cpp)
target_link_libraries(warpmate_python PUBLIC warpmate_cli warpmate_api)
warpmate_precompile(warpmate_python)

# From Python 3.12 on, one module serves all later versions too.
nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS native/module.cpp)
target_link_libraries(_native PRIVATE warpmate_python)
target_compile_definitions(_native PRIVATE WARPMATE_VERSION="${PROJECT_VERSION}")
# Other modules of the process may have their own copies of these libraries.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
if(WARPMATE_CONDA)
  # A wheel must run on systems whose C++ library is older than this compiler's.
  target_link_options(_native PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY warpmate)
file(GLOB licence ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)

install(TARGETS _native LIBRARY DESTINATION warpmate COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${PROJECT_BINARY_DIR}/cmake/NOTICES ${PROJECT_SOURCE_DIR}/docs/notices.md
  DESTINATION warpmate COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${licence} RENAME NOTICES.nanobind
  DESTINATION warpmate COMPONENT python EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} warpmate/*.*)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/warpmate)
foreach(file ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()

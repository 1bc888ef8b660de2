# Other people's libraries. Each is linked statically if it can be, so that the program needs only
# glibc, and each has its licence put into the packages.

# With conda-forge's compiler, the system's libraries would need the system's glibc.
get_filename_component(compiler_prefix ${CMAKE_CXX_COMPILER}/../.. ABSOLUTE)
if(EXISTS ${compiler_prefix}/conda-meta)
  set(WARPMATE_CONDA ${compiler_prefix})
  list(PREPEND CMAKE_PREFIX_PATH ${WARPMATE_CONDA})
endif()

# warpmate_notice(<name> <file>) has the packages carry the licence of whatever the file is from.
function(warpmate_notice name file)
  set_property(GLOBAL APPEND PROPERTY WARPMATE_NOTICES "${name}=${file}")
endfunction()

# warpmate_dependency(<name> [HEADER <file>] [LIBRARY <name>...]) makes external::<name>, with the
# first of those libraries that is found.
function(warpmate_dependency name)
  cmake_parse_arguments(ARG "" HEADER LIBRARY ${ARGN})
  add_library(external::${name} INTERFACE IMPORTED GLOBAL)
  if(ARG_HEADER)
    find_path(${name}_INCLUDE_DIR ${ARG_HEADER} REQUIRED)
    target_include_directories(external::${name} INTERFACE ${${name}_INCLUDE_DIR})
    set(file ${${name}_INCLUDE_DIR}/${ARG_HEADER})
  endif()
  if(ARG_LIBRARY)
    list(TRANSFORM ARG_LIBRARY REPLACE ".+" "lib\\0.a" OUTPUT_VARIABLE static)
    find_library(${name}_LIBRARY NAMES ${static} ${ARG_LIBRARY} NAMES_PER_DIR REQUIRED)
    set(file ${${name}_LIBRARY})
    set(for_module ${file})
    # A distribution's static libraries seldom suit a shared object, as conda-forge's do.
    if(WARPMATE_PYTHON AND NOT WARPMATE_CONDA)
      find_library(${name}_SHARED_LIBRARY NAMES ${ARG_LIBRARY} NAMES_PER_DIR REQUIRED)
      set(for_module ${${name}_SHARED_LIBRARY})
    endif()
    target_link_libraries(external::${name} INTERFACE
      $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>,${for_module},${file}>)
  endif()
  warpmate_notice(${name} ${file})
endfunction()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
warpmate_notice(fmt ${fmt_CONFIG})
warpmate_notice(nlohmann-json ${nlohmann_json_CONFIG})

# Headers only: the packaged spdlog is a shared library.
warpmate_dependency(CLI11 HEADER CLI/App.hpp)
warpmate_dependency(spdlog HEADER spdlog/logger.h)

warpmate_dependency(zlib HEADER zlib.h LIBRARY z)
warpmate_dependency(zstd HEADER zstd.h LIBRARY zstd)
warpmate_dependency(bzip2 HEADER bzlib.h LIBRARY bz2)
warpmate_dependency(liblzma HEADER lzma.h LIBRARY lzma)
warpmate_dependency(utf8proc HEADER utf8proc.h LIBRARY utf8proc)

# Versions from mid-2023 on are built on Abseil's dozens of libraries, which only the shared one names.
find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)
file(STRINGS ${RE2_INCLUDE_DIR}/re2/re2.h uses_abseil REGEX "include \"absl/")
if(uses_abseil)
  find_library(RE2_LIBRARY re2 REQUIRED)
endif()
warpmate_dependency(RE2 HEADER re2/re2.h LIBRARY re2)

warpmate_dependency(libarchive HEADER archive.h LIBRARY archive)
if(libarchive_LIBRARY MATCHES "\\.a$")
  # What its zip reader calls. Debian builds it with Nettle, and conda-forge with OpenSSL.
  if(WARPMATE_CONDA)
    set(cipher OpenSSL LIBRARY crypto)
  else()
    set(cipher Nettle LIBRARY nettle)
  endif()
  warpmate_dependency(${cipher})
  list(GET cipher 0 cipher)
  target_link_libraries(external::libarchive INTERFACE
    external::${cipher} external::bzip2 external::liblzma external::zlib external::zstd)
endif()

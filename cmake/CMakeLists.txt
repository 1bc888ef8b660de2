# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The code behind the public headers, as one archive.
add_library(warpmate_library STATIC)
foreach(folder fmt notation io pgn game select openings engine backend uci perft analysis report
    pipeline store jobs api)
  target_sources(warpmate_library PRIVATE $<TARGET_OBJECTS:warpmate_${folder}>)
endforeach()
get_property(vector_code GLOBAL PROPERTY WARPMATE_VECTOR_CODE)
target_sources(warpmate_library PRIVATE ${vector_code})
set_target_properties(warpmate_library PROPERTIES OUTPUT_NAME warpmate LINKER_LANGUAGE CXX)
add_library(warpmate::warpmate ALIAS warpmate_api)

add_custom_command(OUTPUT warpmate.1 warpmate.bash DEPENDS warpmate
  COMMAND warpmate describe --as man >warpmate.1
  COMMAND warpmate describe --as bash >warpmate.bash)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/warpmate)
configure_package_config_file(warpmate-config.cmake.in warpmate-config.cmake
  INSTALL_DESTINATION ${config} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(warpmate-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(here ${CMAKE_CURRENT_BINARY_DIR})
install(TARGETS warpmate RUNTIME_DEPENDENCY_SET needed)
install(TARGETS warpmate_library warpmate_without_cuda)
if(WARPMATE_HAS_CUDA)
  install(TARGETS warpmate_gpu)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(FILES ${here}/warpmate-config.cmake ${here}/warpmate-config-version.cmake
  DESTINATION ${config})
install(FILES ${here}/warpmate.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/warpmate.bash RENAME warpmate
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/example)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/data/sample.pgn
  ${PROJECT_SOURCE_DIR}/scripts/annotate.sbatch TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/data/network/README.md
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/data/network)
install(FILES ${PROJECT_SOURCE_DIR}/data/book/README.md
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/data/book)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(FILE_UTILITY file)
if(DPKG_SHLIBDEPS AND FILE_UTILITY)
  list(APPEND CPACK_GENERATOR DEB)
endif()
if(WARPMATE_CONDA)
  include(portable.cmake)
endif()

get_property(notices GLOBAL PROPERTY WARPMATE_NOTICES)
add_custom_command(OUTPUT NOTICES DEPENDS collect_notices.sh VERBATIM
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/collect_notices.sh NOTICES ${notices})
install(FILES ${here}/NOTICES TYPE DOC)

# All that installing needs, without the tests and the tools.
add_custom_target(warpmate_notices DEPENDS NOTICES)
add_custom_target(warpmate_installed ALL DEPENDS warpmate.1 warpmate.bash)
add_dependencies(warpmate_installed warpmate_notices
  warpmate warpmate_library warpmate_without_cuda)

set(CPACK_PACKAGE_CONTACT "The Warpmate project")
set(CPACK_PACKAGE_VENDOR Warpmate)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Annotates, checks and converts chess databases")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It searches on CUDA GPUs or on all CPU cores, and runs perft.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libfathom1)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)

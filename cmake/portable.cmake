# A build with conda-forge's compiler needs only glibc 2.28, and the few libraries that conda-forge
# has only as shared ones. Those are installed with the program, which finds them wherever it is.

# GNU libiconv comes with libarchive, and its header would hide glibc's, which every other build uses.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-sysroot
  OUTPUT_VARIABLE sysroot OUTPUT_STRIP_TRAILING_WHITESPACE)
configure_file(${sysroot}/usr/include/iconv.h glibc/iconv.h COPYONLY)
target_include_directories(warpmate_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/glibc)

set(private_libraries ${CMAKE_INSTALL_LIBDIR}/warpmate)
install(RUNTIME_DEPENDENCY_SET needed DESTINATION ${private_libraries}
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")

# Debian's build of Fathom runs on that glibc too.
find_file(FATHOM_LIBRARY libfathom.so.1 PATHS /usr/lib/x86_64-linux-gnu /usr/lib64 /usr/local/lib)
if(FATHOM_LIBRARY)
  file(REAL_PATH ${FATHOM_LIBRARY} fathom)
  install(FILES ${fathom} DESTINATION ${private_libraries} RENAME libfathom.so.1)
  warpmate_notice(Fathom ${fathom})
endif()

# The compiler puts its own folder on every program's path, and no flag turns that off.
find_program(PATCHELF patchelf REQUIRED)
file(RELATIVE_PATH from_program /${CMAKE_INSTALL_BINDIR} /${private_libraries})
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND \"${PATCHELF}\" --force-rpath --set-rpath \"\\$ORIGIN/${from_program}\"
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/warpmate\")")

# GCC's libraries are among those installed. Their packages have only the exception to the GPL 3, and
# patchelf's has the GPL 3 itself.
install(FILES ${WARPMATE_CONDA}/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION TYPE DOC OPTIONAL)
warpmate_notice("libstdc++ and libgcc, with RUNTIME.LIBRARY.EXCEPTION" ${PATCHELF})

set(CPACK_GENERATOR TGZ)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR}-glibc2.28)

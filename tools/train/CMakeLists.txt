add_executable(warpmate_examples examples.cpp)
target_link_libraries(warpmate_examples PRIVATE warpmate_report)
target_link_options(warpmate_examples PRIVATE -static-libstdc++ -static-libgcc)

add_executable(warpmate_book choose.cpp evals.cpp main.cpp tree.cpp ../train/games.cpp)
target_include_directories(warpmate_book PRIVATE ..)
target_link_libraries(warpmate_book PRIVATE warpmate_report)
warpmate_precompile(warpmate_book)

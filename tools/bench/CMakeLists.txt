add_executable(warpmate_feed feed.cpp)
target_link_libraries(warpmate_feed PRIVATE warpmate_jobs)

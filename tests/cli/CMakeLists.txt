find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME cli COMMAND Python3::Interpreter -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cli PROPERTIES ENVIRONMENT WARPMATE=$<TARGET_FILE:warpmate>)
# The longest suite starts first.
set_tests_properties(cli PROPERTIES COST 1000)

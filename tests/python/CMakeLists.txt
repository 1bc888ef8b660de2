if(WARPMATE_PYTHON)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME python COMMAND Python3::Interpreter -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES
    ENVIRONMENT "WARPMATE=$<TARGET_FILE:warpmate>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
else()
  add_test(NAME python COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED the Python module: it is not built")
  set_tests_properties(python PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
endif()

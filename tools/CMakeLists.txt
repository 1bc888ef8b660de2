foreach(folder bench train)
  add_subdirectory(${folder})
endforeach()

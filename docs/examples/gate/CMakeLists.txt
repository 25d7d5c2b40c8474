cmake_minimum_required(VERSION 4.4)
project(geometry C)

add_library(geometry STATIC geometry.c)
set_target_properties(geometry PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(geometry PRIVATE m)
add_library(adapter MODULE adapter.c)
target_link_libraries(adapter PRIVATE geometry)

enable_testing()
find_program(RAYULP rayulp REQUIRED)
add_test(
  NAME accuracy
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gate.sh ${RAYULP} ${CMAKE_CURRENT_SOURCE_DIR}/budget.csv
          ${CMAKE_CURRENT_BINARY_DIR}/accuracy
          --kernel $<TARGET_FILE:adapter> --name sphere_hit
          --family typical,grazing,far,inside --rays 1e5)

# cmake -B build -DCMAKE_PREFIX_PATH=~/.local && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 4.4)
project(plane_test CXX)

find_package(rayulp 0.1 REQUIRED)
find_package(GTest REQUIRED)

add_executable(plane_test plane_test.cpp)
target_link_libraries(plane_test PRIVATE rayulp::library GTest::gtest_main)

enable_testing()
add_test(NAME plane COMMAND plane_test)

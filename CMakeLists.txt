cmake_minimum_required(VERSION 4.4)
project(nerode VERSION 0.2.0 DESCRIPTION "Learn regular languages" LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Nerode needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Name another in CXX, and start from an empty build folder.")
endif()

option(NERODE_PROGRAM "Build the nerode program, which needs MPI and Boost.Program_options" ON)
option(NERODE_PYTHON "Build the Python module, which needs pybind11" OFF)
option(NERODE_TESTS "Build the tests and benchmarks" OFF)
option(NERODE_WERROR "Treat compiler warnings as errors" OFF)
option(NERODE_SANITIZE "Build with the address, leak and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# One library a folder of src/. Each may use only the layers and libraries that it names.
nerode_layer(core PUBLIC fmt::fmt Threads::Threads
                  PRIVATE OpenMP::OpenMP_CXX $<BUILD_INTERFACE:random123> $<BUILD_INTERFACE:xxhash>
                          $<BUILD_INTERFACE:utfcpp>)
nerode_layer(automata PUBLIC nerode_core)
nerode_layer(formats PUBLIC nerode_automata PRIVATE ZLIB::ZLIB $<BUILD_INTERFACE:utfcpp>)
nerode_layer(simd PUBLIC nerode_core PRIVATE hwy::hwy)
nerode_layer(kernel PUBLIC nerode_simd)
nerode_layer(merge PUBLIC nerode_automata PRIVATE OpenMP::OpenMP_CXX)
nerode_layer(grow PUBLIC nerode_merge nerode_simd)
nerode_layer(neural PUBLIC nerode_simd)
nerode_layer(disk PUBLIC nerode_kernel HDF5::HDF5)
nerode_layer(learn PUBLIC nerode_kernel nerode_grow nerode_neural nerode_disk)
nerode_layer(benchmark PUBLIC nerode_learn nerode_formats)
nerode_layer(sweep PUBLIC nerode_benchmark PRIVATE $<BUILD_INTERFACE:Boost::headers>)
nerode_layer(store PUBLIC nerode_sweep)
nerode_layer(report PUBLIC nerode_store)

if(NERODE_PROGRAM)
  nerode_layer(cluster PUBLIC nerode_core PRIVATE MPI::MPI_CXX OpenMP::OpenMP_CXX)
  nerode_layer(workflow PUBLIC nerode_cluster nerode_store)

  file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
  add_executable(nerode_cli ${cli_sources})
  nerode_compile_settings(nerode_cli)
  set_target_properties(nerode_cli PROPERTIES OUTPUT_NAME nerode)
  target_link_libraries(nerode_cli PRIVATE nerode_workflow nerode_report Boost::program_options)
endif()

if(NERODE_PYTHON)
  include(cmake/Python.cmake)
endif()
include(cmake/Install.cmake)

if(NERODE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

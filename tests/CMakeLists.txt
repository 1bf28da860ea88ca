find_package(GTest REQUIRED)

# One test program a layer, from the folder of the same name.
get_property(layers GLOBAL PROPERTY NERODE_LAYERS)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(sources)
    add_executable(${layer}_test ${sources})
    nerode_compile_settings(${layer}_test)
    target_include_directories(${layer}_test PRIVATE .)
    target_compile_options(${layer}_test PRIVATE -Og) # Builds much faster.
    target_link_libraries(${layer}_test PRIVATE nerode_${layer} nerode_automata GTest::gtest_main)
    add_test(NAME ${layer} COMMAND ${layer}_test --gtest_brief=1)
  endif()
endforeach()

# Helper programs, one a file: the benchmarks' C++ baselines and probes.
file(GLOB programs CONFIGURE_DEPENDS benchmarks/*.cpp)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  nerode_compile_settings(${name})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE nerode_sweep $<TARGET_NAME_IF_EXISTS:nerode_cluster>)
endforeach()

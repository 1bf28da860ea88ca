# find_package(nerode) gives the target nerode::nerode.
include(CMakeFindDependencyMacro)
enable_language(C) # FindHDF5 compiles a C program.
find_dependency(Threads)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(ZLIB)
find_dependency(HDF5 COMPONENTS C)
include(${CMAKE_CURRENT_LIST_DIR}/nerodeTargets.cmake)

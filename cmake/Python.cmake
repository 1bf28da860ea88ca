# The extension module nerode._core. A build tree has an importable package in python/.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 3.1 CONFIG REQUIRED)

file(GLOB python_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/python/*.cpp)
pybind11_add_module(nerode_python NO_EXTRAS ${python_sources})
nerode_compile_settings(nerode_python)
target_link_libraries(nerode_python PRIVATE nerode_store OpenMP::OpenMP_CXX)
# Another copy of Nerode's or Highway's symbols in the process must not mix with these.
target_link_options(nerode_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(nerode_python PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/nerode)
install(TARGETS nerode_python DESTINATION nerode COMPONENT python EXCLUDE_FROM_ALL)

file(GLOB python_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/python/nerode/*.py)
foreach(file IN LISTS python_files)
  configure_file(src/${file} ${file} COPYONLY)
endforeach()

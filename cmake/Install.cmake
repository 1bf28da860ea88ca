# cmake --install, the package that find_package(nerode) finds, and CPack's .deb.
include(CMakePackageConfigHelpers)

# The layers that have public headers. Users link them all as nerode::nerode.
set(public_layers core automata formats simd kernel merge grow neural disk learn benchmark sweep store
                  report)
add_library(nerode INTERFACE)
add_library(nerode::nerode ALIAS nerode)
foreach(layer IN LISTS public_layers)
  set_target_properties(nerode_${layer} PROPERTIES EXPORT_NAME ${layer})
  target_link_libraries(nerode INTERFACE nerode_${layer})
  install(TARGETS nerode_${layer} EXPORT nerode)
endforeach()
install(TARGETS nerode EXPORT nerode)
install(DIRECTORY include/nerode TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/nerode)
write_basic_package_version_file(nerodeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT nerode NAMESPACE nerode:: FILE nerodeTargets.cmake DESTINATION ${package_dir})
install(FILES cmake/nerodeConfig.cmake ${PROJECT_BINARY_DIR}/nerodeConfigVersion.cmake
        DESTINATION ${package_dir})

if(NERODE_PROGRAM)
  # Libraries from a module or a conda environment are still found after installing.
  set_target_properties(nerode_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS nerode_cli)
  install(DIRECTORY jobs DESTINATION ${CMAKE_INSTALL_DATADIR}/nerode USE_SOURCE_PERMISSIONS)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Nerode authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Gram matrices of the universal DFA kernel, state merging, recurrent nets and
SVMs, on one core or across a cluster. Holds the program and the C++ library.")
# dpkg-shlibdeps names what the program needs; the static libraries need the rest to link.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, libhdf5-dev, libhwy-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openmpi-bin, graphviz")
include(CPack)

# A toolchain for building without root: see docs/clusters.md.
name: nerode
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - openmpi
  - hdf5
  - libboost-devel
  - libhwy
  - fmt
  - libsvm
  - utfcpp
  - xxhash
  - zlib

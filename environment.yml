# A toolchain for building without root: see docs/clusters.md.
name: nerode
channels:
  - conda-forge
dependencies:
  - gcc>=16
  - gxx>=16
  - cmake>=4.4
  - make
  - openmpi
  - hdf5
  - libboost-devel
  - libhwy
  - fmt
  - utfcpp
  - xxhash
  - zlib

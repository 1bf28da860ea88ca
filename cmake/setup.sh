# Set-up for the README's two commands and for CI. Source it from the project's root.

# GCC 16 and CMake 4.4 must be there already: stable distributions package older ones.
build_packages=(
  make libopenmpi-dev openmpi-bin libhdf5-dev libboost-program-options-dev libhwy-dev
  librandom123-dev libfmt-dev libutfcpp-dev libxxhash-dev zlib1g-dev
  python3-dev python3-venv
)

# Installs those of the Debian or Ubuntu packages that are missing. Elsewhere it names them, and
# leaves it to CMake to say which one it cannot find.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here. Nerode needs your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! sudo true; then
      echo "Without root or sudo they cannot be installed; docs/clusters.md has other ways." >&2
      return
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The options that make a clang tool read GCC's standard library, which may be in any folder.
gcc_library_options() {
  echo -nostdinc++
  g++ -E -v -x c++ /dev/null 2>&1 | sed -n 's|^ \(/[^ ]*/c++[^ ]*\)$|-isystem\1|p'
}

# build_in FOLDER [CMAKE-OPTION...]. One translation unit a layer builds three times as fast.
build_in() {
  cmake -S . -B "$1" -DCMAKE_UNITY_BUILD=ON "${@:2}" >/dev/null
  cmake --build "$1" --parallel "$(nproc)"
}

# shellcheck shell=bash
# Shared by the other scripts.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
may_install=true

# shellcheck disable=SC2034
build_packages=(
  g++ cmake ninja-build libvulkan-dev libvulkan1 mesa-vulkan-drivers libshaderc-dev glslang-dev
  spirv-tools libcli11-dev libfmt-dev libspdlog-dev nlohmann-json3-dev libboost-dev libxxhash-dev
  libjs-chart.js libegl1 pkg-config libboost-filesystem-dev libre2-dev libutf8proc-dev
  libspirv-cross-c-shared-dev
)

# Leaves the arguments other than --no-install in the array "arguments".
read_arguments() {
  arguments=()
  for argument in "$@"; do
    if [[ $argument == --no-install ]]; then may_install=false; else arguments+=("$argument"); fi
  done
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs the named packages that are missing. A name that ends in ? is installed only where the
# distribution has it.
require_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status} ' "${package%\?}" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ! $may_install; then
    echo "Not installing these missing packages: ${missing[*]%\?}" >&2
    return 0
  fi

  as_root apt-get update -qq >&2
  local wanted=()
  for package in "${missing[@]}"; do
    if [[ $package != *\? || -n $(apt-cache madison "${package%\?}") ]]; then
      wanted+=("${package%\?}")
    fi
  done
  ((${#wanted[@]} > 0)) || return 0
  echo "Installing: ${wanted[*]} (--no-install turns this off)" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${wanted[@]}" >/dev/null
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$root/$1 generator=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# build FOLDER [CMAKE_OPTION...]
build() {
  local folder=$root/$1
  shift
  cmake --build "$folder" --parallel "$(nproc)" "$@" >&2
}

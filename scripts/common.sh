# shellcheck shell=bash
# What the scripts share. Everything here talks on standard error, and leaves standard output to bench.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # the scripts use these
{
    build_packages=(libc6-dev make pkg-config libxxhash-dev libjansson-dev libpopt-dev libseccomp-dev libarchive-dev libsimde-dev)
    test_packages=("${build_packages[@]}" check python3 ninja-build)
}

read -ra c_compiler <<<"${CC:-cc}"

has_command() { command -v "$1" >/dev/null; }
has_header() { echo "#include <$1>" | "${c_compiler[@]}" -E -x "${2:-c}" - >/dev/null 2>&1; }
has_module() { pkg-config --exists "$1" 2>/dev/null; }

# Takes a Debian package's name, but looks for what it holds, which may have come from elsewhere.
is_installed() {
    case $1 in
    libc6-dev) has_header stdio.h ;;
    libxxhash-dev) has_module libxxhash ;;
    libjansson-dev) has_module jansson ;;
    libpopt-dev) has_module popt ;;
    libseccomp-dev) has_module libseccomp ;;
    libarchive-dev) has_header archive_entry.h ;;
    libbenchmark-dev) has_module benchmark ;;
    libigraph-dev) has_module igraph ;;
    check) has_module check ;;
    libsimde-dev) has_header simde/simde-arch.h ;;
    libboost-graph-dev) has_header boost/graph/graph_selectors.hpp c++ ;;
    default-jdk-headless) has_command javac ;;
    ninja-build) has_command ninja ;;
    golang-go) has_command go ;;
    python3-venv) python3 -c 'import ensurepip' 2>/dev/null ;;
    nodejs) has_command node ;;
    fp-compiler) has_command fpc ;;
    dpkg-dev) has_command dpkg-shlibdeps || ! has_command dpkg ;;
    libclang-rt-22-dev) compgen -G "$(clang-22 -print-runtime-dir 2>/dev/null)/libclang_rt.asan*" >/dev/null ;;
    *-arm64-cross) dpkg-query --show --showformat='${Status}' "$1" 2>/dev/null | grep -q ' installed$' ;;
    qemu-user) has_command qemu-aarch64 ;;
    *) has_command "$1" ;;
    esac
}

# A distribution's default compiler and CMake may be too old, so the scripts never install them.
check_toolchain() {
    local cmake_version status=0
    if ! printf '#if __GNUC__ < 16 && __clang_major__ < 22\n#error\n#endif\n' |
        "${c_compiler[@]}" -E -x c - >/dev/null 2>&1; then
        echo "This needs GCC 16 or clang 22, and '${c_compiler[*]}' is older or missing. Either:
  sudo apt-get install gcc-16 g++-16 && export CC=gcc-16 CXX=g++-16
  sudo apt-get install clang-22 libclang-rt-22-dev && export CC=clang-22 CXX=clang++-22" >&2
        status=2
    fi
    cmake_version=$(cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }') || true
    if ! printf '4.4\n%s\n' "$cmake_version" | sort --check=quiet --version-sort; then
        echo "This needs CMake 4.4, and found ${cmake_version:-none}. Get it from cmake.org/download, or:
  pipx install 'cmake>=4.4'" >&2
        status=2
    fi
    return "$status"
}

# Installs the Debian packages whose contents are missing.
install_missing() {
    local missing=() as_root=() package
    check_toolchain
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if ! has_command apt-get || ! has_command "${as_root[0]:-env}"; then
        echo "Install these packages (Debian's names), then run this again: ${missing[*]}" >&2
        return 2
    fi
    echo "Installing missing packages${as_root[0]:+ with sudo}: ${missing[*]}" >&2
    # One unreachable source should not stop the others from serving.
    "${as_root[@]}" apt-get update -qq >&2 || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" </dev/null
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output" >&2
    return 2
}

# build PRESET [CMAKE --build OPTION...]
build() {
    local directory=$root/build/$1
    [[ $1 != release ]] || directory=$root/build
    [[ -e $directory/bin/bench ]] || echo "Building ${directory#"$root"/}; the first time takes a minute or so" >&2
    quietly cmake -S "$root" --preset "$1" </dev/null
    quietly cmake --build "$directory" --parallel "$(nproc)" "${@:2}" </dev/null
}

# shellcheck shell=bash
# Sourced by the project's scripts, to install what the machine lacks.
# Everything is printed on stderr, so that a script's stdout stays its own.

checkout_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_packages PKG...: Debian's package names. Other systems are told the names.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of the Debian packages: $*" >&2
    return 0
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}" >&2
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  # One unreachable source fails the update, though the others may have all that is needed.
  as_root "${apt[@]}" update >&2 || true
  as_root "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

need_build_tools() {
  need_packages g++ cmake ninja-build pkg-config nlohmann-json3-dev libcurl4-openssl-dev \
    libfmt-dev libpcre2-dev libcli11-dev libsqlite3-dev libcsv-dev libutf8proc-dev \
    libxlsxwriter-dev libcmark-dev libexpat1-dev libminizip-dev zlib1g-dev ca-certificates
}

need_test_tools() {
  need_build_tools
  need_packages git libcpp-httplib-dev libgmock-dev libgtest-dev libssl-dev nghttp2-proxy openssl \
    poppler-utils pandoc xlsx2csv
}

has_recent_node() {
  command -v node >/dev/null && command -v npm >/dev/null &&
    printf '%s\n' v22.19.0 "$(node --version)" | sort --version-sort --check=quiet
}

# Puts Node 22.19 or later and npm on PATH: the system's, or else Node 24 in build/node.
need_node() {
  has_recent_node && return 0
  local prefix=$checkout_root/build/node
  if [[ ! -x $prefix/bin/node || ! -x $prefix/bin/npm ]]; then
    echo "Installing Node 24 in $prefix" >&2
    if command -v micromamba >/dev/null; then
      micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge nodejs=24 >&2
    else
      # Debian 12 packages neither a recent Node nor a conda client, which leaves npm's copy.
      # Debian's npm runs only on Debian's Node, so the new one gets an npm of its own.
      command -v npm >/dev/null || need_packages npm ca-certificates
      npm install --global --prefix "$prefix" --ignore-scripts --loglevel=error \
        "node-$(node --print 'process.platform + "-" + process.arch')@24.24.0" npm@10 >&2
    fi
  fi
  export PATH=$prefix/bin:$PATH
  hash -r
  has_recent_node || { echo "Install Node 22.19 or later, with npm." >&2; return 1; }
}

# need_node_modules FOLDER: installs that folder's package-lock.json and puts its programs on PATH.
need_node_modules() {
  need_node
  local folder=$checkout_root/$1
  if [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]]; then
    (cd "$folder" && npm ci --loglevel=error >&2)
  fi
  export PATH=$folder/node_modules/.bin:$PATH
}

# need_server [BINARY]: sets server to BINARY's full path, or builds the release preset for it.
need_server() {
  server=${1:-$checkout_root/build/release/jevcore-mcp}
  if [[ -z ${1:-} ]]; then
    need_build_tools
    (cd "$checkout_root" && cmake --preset release --log-level=WARNING >/dev/null &&
      cmake --build --preset release --target jevcore-mcp >&2)
  fi
  [[ -f $server && -x $server ]] || { echo "Not a program: $server" >&2; return 2; }
  server=$(cd "$(dirname "$server")" && pwd)/$(basename "$server")
}

# need_python_packages NAME REQUIREMENTS...: installs the packages that those files pin in
# build/python/NAME, and sets python to the interpreter there.
need_python_packages() {
  local folder=$checkout_root/build/python/$1 wanted
  wanted=$(cd "$checkout_root" && cat "${@:2}")
  python=$folder/bin/python
  [[ -x $python && -f $folder/installed && $(<"$folder/installed") == "$wanted" ]] && return

  need_packages python3 python3-venv ca-certificates
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    { echo "This needs Python 3.11 or later as python3." >&2; return 1; }
  echo "Installing Python packages in $folder" >&2
  python3 -m venv --clear "$folder" >&2 &&
    "$python" -m pip install --quiet --disable-pip-version-check --no-compile --no-deps \
      --only-binary :all: --requirement /dev/stdin <<<"$wanted" >&2 &&
    echo "$wanted" >"$folder/installed"
}

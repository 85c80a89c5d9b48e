# shellcheck shell=bash
# Installs what is missing, from the lists in tools/packages. Sourced by ./run.

installs=${XDG_DATA_HOME:-$HOME/.local/share}/lowerdeck
lists=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/packages

say() {
  printf '==> %s\n' "$*" >&2
}

die() {
  printf './run: %s\n' "$*" >&2
  exit 1
}

# Sets `packages` to the entries of a list.
read_list() {
  mapfile -t packages < <(sed 's/[[:space:]]*#.*//; /^$/d' "$lists/$1")
}

first_command() {
  local name
  for name in "$@"; do
    if command -v "$name"; then return; fi
  done
}

install_system_packages() {
  local packages present name missing=() as_root=()
  read_list "$1"
  # Elsewhere the user installs the equivalents, and CMake says what is missing.
  if [[ -z $(first_command apt-get) ]]; then return; fi
  present=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "${packages[@]}" 2>/dev/null || true)
  for name in "${packages[@]}"; do
    if [[ $'\n'$present != *$'\n'"$name installed"* ]]; then missing+=("$name"); fi
  done
  if ((${#missing[@]} == 0)); then return; fi

  if ((EUID != 0)); then
    if [[ -z $(first_command sudo) ]]; then
      die "there is no sudo here; ask an administrator to run: apt-get install ${missing[*]}"
    fi
    as_root=(sudo)
  fi
  say "Installing system packages: ${missing[*]}"
  as_root+=(env DEBIAN_FRONTEND=noninteractive)
  if [[ " ${missing[*]} " == *" openssh-server "* ]]; then
    say "The tests start their own sshd; /etc/ssh/sshd_not_to_be_run keeps the system's one off"
    "${as_root[@]}" install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run
  fi
  if [[ " ${missing[*]} " == *" ser2net "* && -d /etc/systemd/system ]]; then
    say "The tests start their own ser2net; the system's one is masked"
    "${as_root[@]}" ln -sf /dev/null /etc/systemd/system/ser2net.service
  fi
  {
    "${as_root[@]}" dpkg --configure --pending || true # what an interrupted run left half done
    "${as_root[@]}" apt-get update || say "Going on with the package lists at hand"
    "${as_root[@]}" apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends \
      "${missing[@]}" || die "apt-get could not install: ${missing[*]}"
  } </dev/null >&2
}

# install_once NAME WHAT RECEIPT INSTALLER [ARGS...] calls `INSTALLER FOLDER ARGS...` unless the
# folder already holds that receipt. The receipt is written last, so a folder without one is what an
# interrupted run left behind. One with another receipt is brought up to date in place.
install_once() {
  local folder=$installs/$1 what=$2 receipt=$3 installer=$4 lock
  shift 4
  if has_receipt "$folder" "$receipt"; then return; fi
  mkdir -p "$installs" || die "cannot create $installs; set XDG_DATA_HOME to a writable folder"
  exec {lock}>"$installs/.lock"
  if ! flock --nonblock "$lock"; then
    say "Waiting for another ./run to finish installing"
    flock "$lock"
  fi
  if ! has_receipt "$folder" "$receipt"; then
    say "Installing $what into $folder"
    if [[ -f $folder/.receipt ]]; then rm "$folder/.receipt"; else rm -rf "$folder"; fi
    "$installer" "$folder" "$@" </dev/null >&2 {lock}>&- ||
      die "could not install $what; run the same command to try again"
    printf '%s\n' "$receipt" >"$folder/.receipt"
  fi
  exec {lock}>&-
}

has_receipt() {
  [[ -f $1/.receipt && $(<"$1/.receipt") == "$2" ]]
}

# FOLDER LIST [PYTHON]
create_venv() {
  local packages
  read_list "$2"
  if [[ -z ${3:-} ]]; then install_system_packages venv.apt; fi
  "${3:-python3}" -m venv "$1" && "$1/bin/python" -m pip install "${packages[@]}"
}

# FOLDER NAME: from NAME.conda where a conda client is at hand, and otherwise from NAME.pip.
create_environment() {
  local client packages action=create
  client=$(first_command micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}")
  if [[ -z $client || -f $1/pyvenv.cfg ]]; then
    say "Using pip; with micromamba, mamba or conda on the path the download is much smaller"
    if [[ -d $1/conda-meta ]]; then rm -rf "$1"; fi
    create_venv "$1" "$2.pip"
    return
  fi
  read_list "$2.conda"
  if [[ -d $1/conda-meta ]]; then action=install; fi
  "$client" "$action" --yes --prefix "$1" --override-channels --channel conda-forge "${packages[@]}"
}

install_environment() {
  local packages receipt
  read_list "$1.conda"
  receipt=${packages[*]}
  read_list "$1.pip"
  install_once "$1" "$2" "$receipt | ${packages[*]}" create_environment "$1"
}

install_venv() {
  local packages
  read_list "$1.pip"
  install_once "$1" "$2" "${packages[*]}" create_venv "$1.pip" "$installs/env/bin/python"
}

# FOLDER LIST: sees the environment's PyTorch, in place of a second copy.
create_beside_pytorch() {
  local packages
  read_list "$2"
  "$installs/env/bin/python" -m venv --system-site-packages "$1" &&
    "$1/bin/python" -m pip install "${packages[@]}"
}

install_beside_pytorch() {
  local packages
  read_list "$1.pip"
  install_once "$1" "$2" "${packages[*]}" create_beside_pytorch "$1.pip"
}

# FOLDER PIP-ARGUMENTS...: a wheel's C++ runtime needs none of its Python dependencies.
unpack_wheel() {
  "$installs/env/bin/python" -m pip install --no-deps --no-compile --root-user-action ignore \
    --upgrade --target "$@"
}

install_runtime() {
  install_once "executorch-$1" "the ExecuTorch $1 runtime" "$1" unpack_wheel "executorch==$1"
}

# What the first deploy puts on an arm64 board.
install_arm64_runtime() {
  install_once executorch-1.6.0-aarch64 "the ExecuTorch 1.6.0 runtime for arm64 boards" 1.6.0 \
    unpack_wheel --platform manylinux_2_28_aarch64 executorch==1.6.0
}

set_up_programs() {
  install_system_packages build.apt
  install_environment env "Python and PyTorch (2 GB with conda, 6 GB with pip)"
  install_runtime 1.6.0
  install_arm64_runtime
  install_once onnx-1.24.0 "ONNX's schema" 1.24.0 unpack_wheel onnx==1.24.0
  install_once tosa-tools-2026.11.0 "Arm's TOSA reference model (200 MB)" 2026.11.0 \
    unpack_wheel tosa-tools==2026.11.0
}

set_up_checks() {
  set_up_programs
  install_system_packages test.apt
  install_environment clang-tidy clang-tidy
  install_venv linters "ruff and mypy"
  install_venv board-tools "pyOCD and labgrid"
  install_runtime 1.5.1
  install_once model-explorer "Model Explorer, to check our export" 0.1.34 \
    unpack_wheel ai-edge-model-explorer==0.1.34
  install_once scikit-learn "scikit-learn, to check our scores" 1.7.2 \
    unpack_wheel scikit-learn==1.7.2 scipy==1.16.2 joblib==1.5.2 threadpoolctl==3.6.0
  set_up_judges
  install_environment other-pytorch "another PyTorch, to try the Python package with"
}

# FOLDER: unpacks Debian's source package there. apt gets lists of its own for that.
fetch_qcustomplot() {
  local scratch apt
  scratch=$(mktemp -d)
  mkdir -p "$scratch/lists/partial"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    sort -u >"$scratch/sources.list"
  apt=(apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch" -o APT::Sandbox::User="$(id -un)")
  (cd "$scratch" && "${apt[@]}" update && "${apt[@]}" source qcustomplot) &&
    mkdir -p "$1" && cp "$scratch"/qcustomplot-*/qcustomplot.{h,cpp} "$1" && rm -r "$scratch"
}

# FOLDER: what conda-forge lacks is the system's. That is headers, and one archive of plain C.
create_portable() {
  create_environment "$1" portable && fetch_qcustomplot "$1/qcustomplot" &&
    ln -sfn /usr/include/{kissfft,protozero,speex,stb} "$1/include" &&
    ln -sf /usr/lib/x86_64-linux-gnu/libspeexdsp.a "$1/lib" &&
    printf 'Name: speexdsp\nDescription:\nVersion: 1\nLibs: -L%s/lib -lspeexdsp\n' "$1" \
      >"$1/lib/pkgconfig/speexdsp.pc"
}

set_up_portable() {
  local packages
  if [[ ! -d $installs/env/conda-meta ]]; then
    die "packages need conda-forge's Python and compiler; see docs/contributing/building.md"
  fi
  install_system_packages package.apt
  read_list portable.conda
  install_once portable "a compiler and libraries for glibc 2.28 (3 GB)" "${packages[*]}" create_portable
}

set_up_judges() {
  install_beside_pytorch judges "pycocotools, librosa and others, to check our scores"
}

set_up_peer() {
  install_venv peer "ExecuTorch's Python flow, to compare with (6 GB)"
}

set_up_quantizers() {
  install_beside_pytorch quantizers "NNCF, AIMET and Transformers"
}

# CLI: the tests and benchmarks need every vendor's tool. Licence notices are shown as they install.
set_up_vendor_tools() {
  "$1" install vela litert qnn corstone --accept-licence >/dev/null </dev/null ||
    die "could not install the vendors' tools; run the same command to try again"
}

#!/bin/sh
# Install the programs that are missing: with apt, otherwise with conda, otherwise say which.
# "venv PYTHON" instead gets what PYTHON needs to create an environment and compile libraries in it.
# "browser" gets Chromium for the tests, if apt has it.
set -eu

with_apt() {
    command -v apt-get >/dev/null || return 1
    as_root=""
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || return 1
        as_root=sudo
    fi
    echo "Installing with apt${as_root:+ through sudo}: $*"
    $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

with_conda() {
    for conda in micromamba mamba conda; do
        command -v $conda >/dev/null || continue
        echo "Installing with $conda, from envs/programs.yaml"
        $conda env create --yes --prefix "$PWD/.venv/programs" --file envs/programs.yaml && return
    done
    return 1
}

if [ "${1:-}" = venv ]; then
    python=$("$2" -c "import sysconfig; print('python' + sysconfig.get_python_version())")
    headers=$("$2" -c "import sysconfig; print(sysconfig.get_path('include'))")
    missing=""
    "$2" -c "import ensurepip" 2>/dev/null || missing="$python-venv"
    # cutadapt, pyBigWig and Snakemake's immutables come as C source for this Python.
    [ -f "$headers/Python.h" ] || missing="$missing $python-dev"
    echo "#include <zlib.h>" | cc -E - >/dev/null 2>&1 || missing="$missing gcc libc6-dev zlib1g-dev"
    # shellcheck disable=SC2086
    [ -z "$missing" ] || with_apt $missing || {
        echo "Error: install these, or your system's equivalents: $missing" >&2
        exit 1
    }
    exit
fi

if [ "${1:-}" = browser ]; then
    command -v chromium >/dev/null || command -v google-chrome >/dev/null || with_apt chromium ||
        echo "There is no Chromium, so the report's browser test will be skipped."
    exit
fi

missing=""
for pair in bowtie:bowtie blastn:ncbi-blast+ newcpgreport:emboss bedtools:bedtools; do
    PATH="$PATH:.venv/programs/bin" command -v "${pair%:*}" >/dev/null || missing="$missing ${pair#*:}"
done
# LightGBM's wheel needs the system's OpenMP library.
.venv/bin/python -c "import ctypes, sys; sys.platform != 'linux' or ctypes.CDLL('libgomp.so.1')" 2>/dev/null ||
    missing="$missing libgomp1"
if [ "$(uname)" = Darwin ] && ! .venv/bin/python -c "import lightgbm" 2>/dev/null; then
    echo "Error: LightGBM needs OpenMP, which macOS lacks. Run: brew install libomp" >&2
    exit 1
fi
# shellcheck disable=SC2086
[ -z "$missing" ] || with_apt $missing || with_conda || {
    echo "Error: these are missing, and neither apt nor conda could install them:$missing" >&2
    exit 1
}

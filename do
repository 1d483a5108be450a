#!/usr/bin/env bash
# Installs the Debian packages that a job lacks, builds, and does the job.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    cat <<'EOF'
Usage: ./do JOB
  build     build build/blitsmith
  demo      compile the sample art and print the table
  play      build a game and play it: ./do play rocks
  install   build everything and install it: ./do install [PREFIX]   (/usr/local)
  package   make a .deb and a source archive, in build/release
  test      run the tests
  sanitize  run them under AddressSanitizer and UndefinedBehaviorSanitizer, with fewer cases
  studio    build the studio in build/ports/site, and serve it: ./do studio [PORT]
  npm       build Blitsmith as WebAssembly, and pack it for npm in build/ports
  vscode    that, and the VS Code extension: build/ports/blitsmith.vsix
  ports     build those, and test them under Node, under Windows' Node in Wine, in Chromium and in code-server
  bench     measure the figures of docs/benchmarks.md: ./do bench [PART]
  lint      clang-format, clang-tidy, shellcheck, ports/lint, and warnings as errors
  soak      the deepest static analysis, the long random runs and the fuzzers
EOF
}

build_packages=(gcc libc6-dev cmake ninja-build pkg-config libspng-dev libgif-dev zlib1g-dev libjansson-dev
    libsdl2-dev libexpat1-dev librsvg2-dev libcairo2-dev libmgba-dev libedit-dev libzstd-dev libjpeg-dev)
game_packages=(cc65 gcc-m68k-linux-gnu gcc-arm-none-eabi)
test_packages=("${game_packages[@]}" libcmocka-dev libpng-dev make 64tass mame gdb-multiarch chromium tiled libnewlib-arm-none-eabi)
clang_packages=(clang libclang-rt-dev)
c_folders=(src include kit games starters samples tests bench)

need() {
    local missing=() package as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install your system's equivalents of: $*"
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

configure() {
    cmake -S . -B "$1" -G Ninja --log-level=NOTICE "${@:2}" >/dev/null
}

build_program() {
    need "${build_packages[@]}"
    configure build
    cmake --build build --target "$@"
}

build_tests() {
    need "${build_packages[@]}" "${test_packages[@]}"
    configure "$1" -DBLITSMITH_TESTS=ON "${@:2}"
    cmake --build "$1"
}

# Tests that need the outside material skip themselves, and say so, when it is absent.
run_tests() {
    ctest --test-dir "$1" -j "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
    grep -h '^\[  SKIPPED \] [a-z]' "$1/Testing/Temporary/LastTest.log" | sort -u || true
}

# The analyser follows each function's paths for the given number of steps, which is nearly all of its time.
# A program with a manifest includes the headers of its compiled art, so it is built first.
tidy() {
    need "${clang_packages[@]}" clang-tidy
    configure build/lint -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DBLITSMITH_TESTS=ON -DBLITSMITH_FUZZ=ON
    cmake --build build/lint --target search_version
    local words=("-I$PWD/kit" -Xclang -analyzer-config -Xclang "max-nodes=$1") folder
    while read -r folder; do
        build/blitsmith build "$folder" -o "build/lint/made/$folder" --effort 0 --quiet
    done < <(find starters tests bench -name blitsmith.ini -printf '%h\n')
    ln -sfn "$PWD/build/games" build/lint/made/games
    local made=--extra-arg=-isystemmade/%h/work # from the folder of the compile commands
    find "${c_folders[@]}" -name build -prune -o -name '*.c' -printf "%p\0$made/art\0$made/sounds\0" |
        xargs -0 -P "$(nproc)" -n 3 clang-tidy -p build/lint "${words[@]/#/--extra-arg=}" --quiet 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

lint() {
    need clang-format shellcheck
    shellcheck "do" .ci/run packaging/make-manual packaging/completion.bash ports/fetch-sources ports/pack ports/lint
    install_node_tools
    ports/lint
    find "${c_folders[@]}" ports/wasm -name build -prune -o -name '*.[ch]' -print0 | xargs -0 clang-format --dry-run --Werror
    build_tests build -DBLITSMITH_STRICT=ON
    tidy 40000
}

play() {
    if [[ ! -f games/$1/blitsmith.ini ]]; then
        local games=(games/*/blitsmith.ini)
        games=("${games[@]%/*}")
        echo "Choose a game: ./do play NAME, of: ${games[*]#games/}" >&2
        exit 2
    fi
    build_program blitsmith
    local packages
    mapfile -t packages < <(build/blitsmith build "games/$1" --missing)
    need "${packages[@]}"
    build/blitsmith build "games/$1" -o "build/games/$1" --run -- "${@:2}"
}

# In a folder of its own, so that no high score of yours and no option of the tests gets in.
build_release() {
    need "${build_packages[@]}" "${game_packages[@]}" "$@"
    configure build/release
    cmake --build build/release
}

install_in() {
    local as_root=()
    build_release
    mkdir -p "$1" 2>/dev/null && [[ -w $1 ]] || as_root=(sudo)
    "${as_root[@]}" cmake --install build/release --strip --prefix "$1" >/dev/null
    echo "Installed $1/bin/blitsmith"
}

# The games come from the plain build. Tests whose time goes in other people's programs are left to `./do test`.
sanitize() {
    build_tests build
    build_tests build/sanitized -DBLITSMITH_SANITIZE=ON -DBLITSMITH_GAMES_FROM="$PWD/build"
    run_tests build/sanitized --label-exclude outside
}

# Node may have come from elsewhere than Debian, with its own npm.
install_node_tools() {
    command -v npm >/dev/null || need npm
    [[ ports/node_modules/.package-lock.json -nt ports/package-lock.json ]] || npm ci --silent --no-audit --no-fund --prefix ports
}

build_wasm() {
    install_node_tools
    need emscripten dpkg-dev "${game_packages[@]}"
    build_program all
    ports/fetch-sources build/wasm-sources
    export EMSDK_PYTHON=/usr/bin/python3 # Debian's own, which starts twice as fast as a version manager's
    configure build/wasm --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        -DBLITSMITH_SOURCES="$PWD/build/wasm-sources"
    NODE_PATH=/usr/share/nodejs cmake --build build/wasm # where only Debian's own Node looks for Emscripten's modules
}

pack_for_npm() {
    build_wasm
    ports/pack
}

studio() {
    build_wasm
    node ports/studio/build.js
    exec node ports/studio/serve.js "$@"
}

# Debian has no Node for Windows. conda-forge has, for those who have micromamba; else those tests are skipped.
prepare_windows() {
    local folder=$PWD/build/ports/windows-node
    [[ -z ${WINDOWS_NODE:-} ]] || folder=${WINDOWS_NODE%/*}
    if [[ ! -f $folder/node.exe ]]; then
        command -v micromamba >/dev/null || return 0
        micromamba create -q -y -p "$folder" -c conda-forge --platform win-64 --no-deps nodejs=20 >/dev/null
    fi
    need wine wine64
    export WINDOWS_NODE=$folder/node.exe WINEPREFIX=$PWD/build/ports/wine
    [[ -d $WINEPREFIX ]] || WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine winecfg -v win10 >/dev/null 2>&1
}

# Likewise VS Code in a browser, for the extension's tests.
prepare_code_server() {
    local folder=$PWD/build/ports/code-server
    [[ -z ${CODE_SERVER:-} ]] || return 0
    if [[ ! -x $folder/bin/code-server ]]; then
        command -v micromamba >/dev/null || return 0
        micromamba create -q -y -p "$folder" -c conda-forge code-server=4.114 >/dev/null
    fi
    export CODE_SERVER=$folder/bin/code-server
}

pack_extension() {
    pack_for_npm
    node ports/vscode/build.js
}

ports() {
    pack_extension
    need chromium
    prepare_windows
    prepare_code_server
    node ports/studio/build.js
    node --test --test-reporter=spec --test-concurrency=2 ports/{,studio/,vscode/}tests/*.test.js
}

bench_ports() {
    pack_for_npm
    need chromium
    node ports/studio/build.js
    node ports/tests/benchmark.js
    node ports/studio/tests/benchmark.js
}

bench() {
    if [[ ${1:-} != ports ]]; then
        build_tests build
        build/benchmark "$@"
    fi
    [[ ${1:-ports} != ports ]] || bench_ports
}

soak() {
    build_tests build
    tidy 225000
    BLITSMITH_SOAK=1 run_tests build --timeout 7200
    configure build/fuzz -DCMAKE_C_COMPILER=clang -DBLITSMITH_SANITIZE=ON -DBLITSMITH_FUZZ=ON -DBLITSMITH_GAMES_FROM="$PWD/build"
    cmake --build build/fuzz
    local fuzzer
    for fuzzer in build/fuzz/fuzz_*; do
        mkdir -p "build/fuzz/found/${fuzzer##*/}"
        "$fuzzer" -max_total_time="${FUZZ_SECONDS:-300}" -max_len=8192 -timeout=30 -verbosity=0 -print_final_stats=1 \
            -artifact_prefix=build/fuzz/ "build/fuzz/found/${fuzzer##*/}" build/seeds
    done
}

if [[ -z ${BLITSMITH_CORPUS+set} && -d ../shared/corpus ]]; then
    BLITSMITH_CORPUS=../shared/corpus
fi
if [[ -n ${BLITSMITH_CORPUS:-} ]]; then
    BLITSMITH_CORPUS=$(realpath "$BLITSMITH_CORPUS")
    export BLITSMITH_CORPUS
fi

case ${1:-} in
build)
    build_program blitsmith
    ;;
demo)
    build_program blitsmith
    mkdir -p build/demo
    set -x
    build/blitsmith compile -t iigs samples/ship.png samples/slime.png --erase 0 -o build/demo/sprites.s --demo build/demo/sprites.po
    build/blitsmith compile -t gba samples/coin.png --frame 12x12 -o build/demo/coin.s --demo build/demo/coin.gba
    build/blitsmith compile -t easy68k samples/ship.png --scale 4 -o build/demo/ship.X68 --demo build/demo/ship.S68
    build/blitsmith compile -t vectrex samples/lighthouse.svg -o build/demo/lighthouse.asm --demo build/demo/lighthouse.vec \
        --report build/demo/lighthouse.html
    ;;
play)
    play "${2:-}" "${@:3}"
    ;;
install)
    install_in "$(cd "$OLDPWD" && realpath -m "${2:-/usr/local}")"
    ;;
package)
    build_release dpkg-dev file
    cmake --build build/release --target package package_source
    ;;
test)
    build_tests build
    run_tests build
    ;;
sanitize)
    sanitize
    ;;
bench) bench "${@:2}" ;;
studio) studio "${@:2}" ;;
npm) pack_for_npm ;;
vscode) pack_extension ;;
ports) ports ;;
lint) lint ;;
soak) soak ;;
*)
    usage >&2
    exit 2
    ;;
esac

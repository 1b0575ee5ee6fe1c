#!/bin/sh
# Usage: core.sh SOURCES OUTPUT.swift SWIFTC MODULE...
set -eu
cd "$1"
output=$2
swiftc=$3
shift 3
work=$(dirname "$output")
target=wasm32-unknown-none-wasm

# The compiler says where its toolchain lies, since the one on the PATH may only stand in for it.
resources=$("$swiftc" -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)".*/\1/p')
headers=${BOLT_WASI_HEADERS:-/usr/include/wasm32-wasi}
libc=${BOLT_WASI_LIBC:-/usr/lib/wasm32-wasi/libc.a}
builtins=${BOLT_WASM_BUILTINS:-$(find /usr/lib/llvm-*/lib/clang -name libclang_rt.builtins-wasm32.a 2>/dev/null | head -n 1)}
optimizer=${BOLT_WASM_OPT:-/usr/bin/wasm-opt}
if [ ! -f "$libc" ] || [ ! -f "$builtins" ] || [ ! -x "$optimizer" ]; then
  echo "error: the viewer needs Debian's binaryen, wasi-libc and libclang-rt-dev-wasm32. \`sh .ci/setup build\` installs them." >&2
  exit 1
fi

# Embedded Swift generates the code of all modules together with the last. The passes that are turned off make code
# faster by copying it.
while [ $# -gt 0 ]; do
  if [ $# -gt 1 ]; then make=-emit-module result=$1.swiftmodule; else make=-c result=tablet.o; fi
  find "$1" -name '*.swift' | sort > "$work/sources"
  "$swiftc" -target $target -enable-experimental-feature Embedded -enable-experimental-feature Extern -swift-version 6 \
    -warnings-as-errors -wmo -Osize -enforce-exclusivity=unchecked \
    -Xllvm -sil-disable-pass=closure-specialization,closure-specialize,constant-capture-propagation,inline \
    -parse-as-library -package-name Bolt -module-name "$1" -I "$work" -I Libraries/CStandard \
    -Xcc -isystem -Xcc "$headers" -Xcc -D__wasi__ -module-cache-path "$work/modules" -Xfrontend -disable-stack-protector \
    "$make" "@$work/sources" -o "$work/$result"
  shift
done

# The stack comes first, so that overflowing it traps rather than overwrites the data.
"$resources/../../bin/wasm-ld" --no-entry --gc-sections --strip-all --compress-relocations --stack-first -z stack-size=1048576 "$work/tablet.o" \
  "$resources/embedded/$target/libswiftUnicodeDataTables.a" "$libc" "$builtins" -o "$work/linked.wasm"

# It takes off a tenth.
"$optimizer" -Oz --zero-filled-memory --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int --enable-mutable-globals \
  --enable-reference-types --enable-multivalue "$work/linked.wasm" -o "$work/tablet.wasm"

printf 'let tabletModuleInBase64 = "%s"\n' "$(base64 -w 0 "$work/tablet.wasm")" > "$output"

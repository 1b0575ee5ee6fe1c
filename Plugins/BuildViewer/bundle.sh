#!/bin/sh
# Usage: bundle.sh SOURCES OUTPUT.swift
set -eu
cd "$1/Web"
work=$(dirname "$2")
export NODE_PATH="${BOLT_JAVASCRIPT:-/usr/share/javascript}"
esbuild=${BOLT_ESBUILD:-/usr/bin/esbuild}
if [ ! -x "$esbuild" ] || [ ! -d "$NODE_PATH/leaflet" ]; then
  echo "error: the viewer needs Debian's esbuild and libjs-leaflet. \`sh .ci/setup build\` installs them." >&2
  exit 1
fi

# One classic script, since a page that is opened from a plain folder cannot load modules.
"$esbuild" scripts/app.js styles/app.css --bundle --format=iife --charset=utf8 '--external:images/*' --log-level=warning \
  '--entry-names=[name]' --outdir="$work"

constant() { printf '  static let %s = "%s"\n' "$1" "$(base64 -w 0 "$2")"; }
{
  echo 'enum WebFilesInBase64 {'
  constant page index.html
  constant style "$work/app.css"
  constant script "$work/app.js"
  constant worker worker/worker.js
  constant leaflet "$NODE_PATH/leaflet/leaflet.min.js"
  echo '}'
} > "$2"

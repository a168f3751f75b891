#!/bin/sh
# Builds s2c, edits each side of a copy of the shop, and shows what a sync does to the other.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo "Building s2c…"
go build -o "$work/s2c" ./cmd/s2c
mkdir "$work/shop"
(cd examples/shop && cp -R design.pen s2c.config.json package.json src "$work/shop")
cd "$work/shop"

step() { printf '\n== %s\n' "$1"; }
save() { sed "$2" "$1" >"$work/saved" && cp "$work/saved" "$1"; }

step "The first sync records the base"
../s2c sync --no-agent

step "The designer changes the primary colour and a title"
save design.pen 's/#B8481C/#0F766E/; s/Almost brewing/One step from coffee/'
../s2c sync --no-agent >/dev/null
../s2c log r-0001

step "The developer rewords a label"
save src/components/Hero.tsx 's/New harvest, just landed/Back in stock/'
../s2c sync --no-agent >/dev/null
../s2c log r-0002

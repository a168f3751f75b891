// Package vite holds the Vite plugin that gets the overlay into a page.
package vite

import _ "embed" // for the plugin's source

// Plugin is the plugin's TypeScript. It imports nothing but Node's modules and Vite's types.
//
//go:embed plugin.ts
var Plugin string

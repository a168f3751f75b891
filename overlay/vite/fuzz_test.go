package vite

import (
	"bytes"
	"testing"
)

// FuzzWiringTwiceIsOnce also shows that the result parses, as the second round checks that first.
func FuzzWiringTwiceIsOnce(f *testing.F) {
	f.Add([]byte("import a from 'a' // b\r\nexport default defineConfig(({m})=>({plugins:[a()],}))"))
	f.Add([]byte("#!/bin/node\nconst c={};export default c satisfies C"))
	f.Add([]byte("export default function(){if(a)return {plugins};return {b:1/* c */}}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		specifier := "./" + pluginStem + ".js"
		once, err := withPlugin("vite.config.ts", text, specifier)
		if err != nil {
			return
		}
		if twice, err := withPlugin("vite.config.ts", once, specifier); err != nil || !bytes.Equal(once, twice) {
			t.Errorf("%q became %q, and then %q (%v)", text, once, twice, err)
		}
	})
}

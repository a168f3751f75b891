package stamp

import (
	"bytes"
	"regexp"
	"testing"

	"s2c/internal/page"
)

func FuzzOnlyStampsAreAdded(f *testing.F) {
	names := []string{"a.tsx", "a.vue", "a.svelte", "a.astro", "a.html"}
	for kind, text := range []string{"x=<a {...b}>{c&&<i/>}</a>", "<template><p v-if='a'>b</p></template>", "{#if a}<p\r\n{b}/>{/if}", "{a.map(b=><p/>)}", "<body><p a=b/>c"} {
		f.Add(uint8(kind), []byte(text))
	}
	added := regexp.MustCompile(` ` + page.StampAttribute + `="[^"]*"`)
	f.Fuzz(func(t *testing.T, kind uint8, text []byte) {
		stamped := Add(names[int(kind)%len(names)], text)
		if !bytes.Contains(text, []byte(page.StampAttribute)) && !bytes.Equal(added.ReplaceAll(stamped, nil), text) {
			t.Errorf("%q became %q", text, stamped)
		}
	})
}

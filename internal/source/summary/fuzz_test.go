package summary

import "testing"

func FuzzSummaryHoldsItsWords(f *testing.F) {
	f.Add("<template><My-Tag src='a'>caf\u00e9 &amp; \\u00e9</template>import x from './x';definePageMeta({layout:'b'})")
	f.Fuzz(func(t *testing.T, text string) {
		if !Of("a.vue", []byte(text), 0).Vocabulary().MayHold(Words([]byte(text))) {
			t.Errorf("a word of %q is missing", text)
		}
	})
}

package prose

import "testing"

func TestSpellings(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Count(1, "node"), "1 node"},
		{Count(0, "node"), "0 nodes"},
		{Count(1_002_030, "byte"), "1,002,030 bytes"},
		{Dollars(0.0042), "$0.004"},
		{Clip("crème", 5), "crème"},
		{Clip("crèmes", 4), "crè…"},
		{Clip("ab cd", 4), "ab…"},
		{Line(" a\r\n\tb "), "a b"},
		{Squeezed("Pay\u00a0 NOW"), "paynow"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

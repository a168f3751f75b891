package element

import "testing"

func TestMerge(t *testing.T) {
	const base = "Roasted on Monday and with you by Friday"
	for _, test := range []struct{ base, a, b, want Value }{
		{Text(base), Text("Roasted on Tuesday and with you by Friday"), Text(base + " night"), Text("Roasted on Tuesday and with you by Friday night")},
		{Text("Buy now"), Text("Order now"), Text("Buy today"), Value{}},
		{Text(base), Text("Roasted on Tuesday"), Text("Roasted on Sunday"), Value{}},
		{Number(8), Sides([4]float64{16, 8, 16, 8}), Sides([4]float64{8, 24, 8, 24}), Sides([4]float64{16, 24, 16, 24})},
		{Number(8), Sides([4]float64{16, 8, 16, 8}), Sides([4]float64{4, 24, 8, 24}), Value{}},
		{Number(8), Number(12), Number(16), Value{}},
	} {
		if got, ok := Merge(test.base, test.a, test.b); got != test.want || ok == test.want.Absent() {
			t.Errorf("%q and %q: got %q, %v", test.a.Text, test.b.Text, got.Text, ok)
		}
	}
}

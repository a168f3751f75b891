package style

import (
	"testing"

	"s2c/internal/element"
)

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]string{
		"12px": "12", "0.5rem": "8", ".5REM": "8", "-2px": "-2", "0": "0", "0.2s": "200",
		"1em": "", "50%": "", "px": "", "": "", "0x10": "", "1_0": "", "inf": "", "İ1px": "", "ȺȺȺ1": "",
	} {
		if got, ok := ParseNumber(text, RootFontSize); ok != (want != "") || ok && got.Text != want {
			t.Errorf("ParseNumber(%q) = %s, %v; want %q", text, got.Text, ok, want)
		}
	}
}

func TestFormatNumberKeepsTheUnit(t *testing.T) {
	if got := FormatNumber(element.Number(12), "rem", RootFontSize); got != "0.75rem" {
		t.Errorf("12 in rem is %s", got)
	}
}

func TestCalculate(t *testing.T) {
	operand := func(text string) element.Value {
		value, _ := ParseNumber(text, RootFontSize)
		return value
	}
	for text, want := range map[string]string{"calc(1rem - 2px)": "14", "calc(4px * 1.5)": "6", "calc(1px / 0)": "", "calc(1px + 2px + 3px)": ""} {
		if got, ok := Calculate(text, operand); ok != (want != "") || ok && got.Text != want {
			t.Errorf("Calculate(%q) = %s, %v; want %q", text, got.Text, ok, want)
		}
	}
}

package render

import (
	"math"
	"slices"
)

// choose returns the arm that a condition picks, or either.
func choose(condition value, then, otherwise *lazy) value {
	switch holds, isCertain := truth(condition); {
	case !isCertain:
		return oneOf(then.get(), otherwise.get())
	case holds:
		return then.get()
	}
	return otherwise.get()
}

func unary(operator string, operand value, written literal) value {
	if holds, isCertain := truth(operand); operator == "!" && isCertain {
		return !holds
	}
	if n, ok := operand.(number); ok && operator == "-" {
		return number{-n.n, written}
	}
	return unknown{}
}

func binary(operator string, left value, right *lazy) value {
	switch operator {
	case "&&":
		if isFalse(left) {
			return left
		}
		return choose(left, right, known(nil))
	case "||", "??":
		return armsOf(left).each(func(arm value) value { return orElse(arm, right, operator == "??") })
	case "===", "==", "!==", "!=":
		if isEqual, isCertain := equal(left, right.get()); isCertain {
			return isEqual == (operator[0] == '=')
		}
		return unknown{}
	}
	a, isNumber := left.(number)
	if b, ok := right.get().(number); ok && isNumber {
		return arithmetic(operator, a.n, b.n)
	}
	if operator == "+" && (isString(left) || isString(right.get())) {
		return concatenate(left, right.get())
	}
	return unknown{}
}

func isString(v value) bool {
	return slices.ContainsFunc(armsOf(v), func(arm value) bool { _, ok := arm.(text); return ok })
}

func orElse(v value, fallback *lazy, keepsFalsy bool) value {
	holds, isCertain := truth(v)
	switch {
	case isProbe(v) && isFalse(fallback.get()):
		return v
	case v == nil, isProbe(v), isCertain && !holds && !keepsFalsy:
		return fallback.get()
	case isCertain:
		return v
	}
	return oneOf(v, fallback.get())
}

// equal compares two values, and reports whether the outcome is certain.
func equal(a, b value) (isEqual, isCertain bool) {
	if a == nil && b == nil {
		return true, true
	}
	x, isKnownA := keyOf(a)
	y, isKnownB := keyOf(b)
	if a == nil || b == nil {
		return false, isKnownA || isKnownB || isTrue(a) || isTrue(b)
	}
	return x == y, isKnownA && isKnownB
}

func arithmetic(operator string, a, b float64) value {
	switch operator {
	case "+":
		return number{n: a + b}
	case "-":
		return number{n: a - b}
	case "*":
		return number{n: a * b}
	case "/":
		return number{n: a / b}
	case "%":
		return number{n: math.Mod(a, b)}
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	}
	return unknown{}
}

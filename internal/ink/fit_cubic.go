package ink

// cubic is a Bézier curve: its start, two handles and its end.
type cubic [4]vec

func straight(from, to vec) cubic { return cubic{from, from, to, to} }

func bernstein(t float64) [4]float64 {
	s := 1 - t
	return [4]float64{s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t}
}

func (c cubic) at(t float64) (point vec) {
	for i, weight := range bernstein(t) {
		point = point.add(c[i].scale(weight))
	}
	return point
}

func (c cubic) velocity(t float64) vec {
	a, b, d := c[1].sub(c[0]), c[2].sub(c[1]), c[3].sub(c[2])
	return a.mix(b, t).mix(b.mix(d, t), t).scale(3)
}

// alongCurves follows curves to well within a pixel.
func alongCurves(curves []cubic) (line path) {
	const steps = 40
	for _, c := range curves {
		for i := range steps + 1 {
			line = append(line, c.at(float64(i)/steps))
		}
	}
	return line
}

// cubicsThrough fits one curve to evenly spaced points, and splits it where it strays most until none
// strays beyond tolerance (Schneider). The unit tangents out and in point into the path from its two ends.
func cubicsThrough(p path, out, in vec, tolerance float64) []cubic {
	const rounds = 12
	if len(p) < 3 {
		return []cubic{straight(p.first(), p.last())}
	}
	times := make([]float64, len(p))
	for i := range times {
		times[i] = float64(i) / float64(len(p)-1)
	}
	worst := 0
	for range rounds {
		c, farthest := nearestCubic(p, times, out, in), 0.0
		for i := 1; i < len(p)-1; i++ {
			off, velocity := p[i].sub(c.at(times[i])), c.velocity(times[i])
			if off.length() >= farthest {
				worst, farthest = i, off.length()
			}
			times[i] = clamp(times[i]+ratio(off.dot(velocity), velocity.dot(velocity)), times[i-1], 1)
		}
		if farthest <= tolerance {
			return []cubic{c}
		}
	}
	// A split near an end would leave a stub.
	worst = max(1+len(p)/8, min(worst, len(p)-2-len(p)/8))
	around := min(3, worst, len(p)-1-worst)
	through := p[worst+around].sub(p[worst-around]).unit()
	return append(cubicsThrough(p[:worst+1], out, through.scale(-1), tolerance), cubicsThrough(p[worst:], through, in, tolerance)...)
}

// nearestCubic finds the lengths of the two handles by least squares, for points that the curve is to pass at given times.
func nearestCubic(p path, times []float64, out, in vec) cubic {
	var aa, ab, bb, ar, br float64
	for i, point := range p {
		weights := bernstein(times[i])
		a, b, rest := out.scale(weights[1]), in.scale(weights[2]), point.sub(straight(p.first(), p.last()).at(times[i]))
		aa, ab, bb, ar, br = aa+a.dot(a), ab+a.dot(b), bb+b.dot(b), ar+a.dot(rest), br+b.dot(rest)
	}
	first, second, length := ratio(ar*bb-br*ab, aa*bb-ab*ab), ratio(br*aa-ar*ab, aa*bb-ab*ab), p.length()
	if min(first, second) < length/100 || max(first, second) > 2*length {
		first, second = length/3, length/3
	}
	return cubic{p.first(), p.first().add(out.scale(first)), p.last().add(in.scale(second)), p.last()}
}

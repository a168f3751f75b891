package picture

import "image"

// moments are the sums over the same pixels of two planes, a and b, from which every statistic here follows.
type moments struct{ count, a, b, squares, products int32 }

func (m moments) plus(o moments) moments {
	return moments{m.count + o.count, m.a + o.a, m.b + o.b, m.squares + o.squares, m.products + o.products}
}

// statistics returns the two means, the sum of the two variances, and the covariance.
func (m moments) statistics() (meanA, meanB, variances, covariance float64) {
	each := 1 / float64(m.count)
	meanA, meanB = float64(m.a)*each, float64(m.b)*each
	return meanA, meanB, float64(m.squares)*each - meanA*meanA - meanB*meanB, float64(m.products)*each - meanA*meanB
}

// ssim is the structural similarity of Wang, Bovik, Sheikh and Simoncelli (2004), with their constants.
func (m moments) ssim() float64 {
	const c1, c2 = 0.01 * 255 * 0.01 * 255, 0.03 * 255 * 0.03 * 255
	if m.squares == 2*m.products {
		return 1 // the planes are equal here
	}
	meanA, meanB, variances, covariance := m.statistics()
	return (2*meanA*meanB + c1) * (2*covariance + c2) / ((meanA*meanA + meanB*meanB + c1) * (variances + c2))
}

// block is the step between SSIM's windows. Each is 2×2 blocks, so that a pixel is summed only once.
const block = 4

// meanSSIM averages, over the windows whose middle is not hidden, the SSIM of the channel that is least alike.
func meanSSIM(a, b []plane, hidden func(image.Point) bool) float64 {
	const band = 8 // rows of windows that share their blocks' sums
	windows := image.Pt(max(1, (a[0].size.X-1)/block), max(1, (a[0].size.Y-1)/block))
	totals := make([]struct{ sum, count float64 }, (windows.Y+band-1)/band)
	eachRow(len(totals), func(i int) {
		top := i * band
		worst := make([]float64, min(band, windows.Y-top)*windows.X)
		upper, lower := make([]moments, windows.X+1), make([]moments, windows.X+1)
		for c := range a {
			sumBlocks(lower, a[c], b[c], top)
			for y := range len(worst) / windows.X {
				upper, lower = lower, upper
				sumBlocks(lower, a[c], b[c], top+y+1)
				for x := range windows.X {
					loss := 1 - upper[x].plus(upper[x+1]).plus(lower[x]).plus(lower[x+1]).ssim()
					worst[y*windows.X+x] = max(worst[y*windows.X+x], loss)
				}
			}
		}
		for j, loss := range worst {
			if !hidden(image.Pt(j%windows.X+1, top+j/windows.X+1).Mul(block)) {
				totals[i].sum += loss
				totals[i].count++
			}
		}
	})
	var sum, count float64
	for _, total := range totals {
		sum, count = sum+total.sum, count+total.count
	}
	return 1 - sum/max(count, 1)
}

// sumBlocks fills sums with the moments of one row of blocks.
func sumBlocks(sums []moments, a, b plane, row int) {
	for x := range sums {
		at := a.index(x*block, row*block)
		var sumA, sumB, squares, products int32
		for range block {
			p, q := (*[block]uint8)(a.pix[at:]), (*[block]uint8)(b.pix[at:])
			p0, p1, p2, p3 := int32(p[0]), int32(p[1]), int32(p[2]), int32(p[3])
			q0, q1, q2, q3 := int32(q[0]), int32(q[1]), int32(q[2]), int32(q[3])
			sumA += p0 + p1 + p2 + p3
			sumB += q0 + q1 + q2 + q3
			squares += p0*p0 + p1*p1 + p2*p2 + p3*p3 + q0*q0 + q1*q1 + q2*q2 + q3*q3
			products += p0*q0 + p1*q1 + p2*q2 + p3*q3
			at += a.stride
		}
		sums[x] = moments{block * block, sumA, sumB, squares, products}
	}
}

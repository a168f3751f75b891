package verify

// Shot is what a page looked like. Its images are PNG, and each may be nil.
type Shot struct {
	Route string `json:"route"`
	// Width is in CSS pixels.
	Width  int    `json:"width"`
	Design []byte `json:"design,omitempty"`
	Before []byte `json:"before,omitempty"`
	After  []byte `json:"after,omitempty"`
	Heat   []byte `json:"heat,omitempty"`
	// SSIM and Different compare After with Design, if there is one.
	SSIM      float64 `json:"ssim,omitzero"`
	Different float64 `json:"different,omitzero"`
}

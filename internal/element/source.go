package element

// Hole stands in rendered text for each part that only exists at run time.
const Hole = "\uFFFC"

// Source is what is known of an element that source renders.
type Source struct {
	File string
	// Start and End are the bytes of its markup.
	Start, End int
	Line       int
	Tag        string
	// Names are what the code calls it: the components that it is the root of, innermost
	// first, then a route, locale key, label or the expression that fills it.
	Names []string
	// Optional is true when a run-time condition decides whether it shows.
	Optional bool
	// Repeated is true when it stands for any number of items of a run-time list.
	Repeated bool
	// Open is true when it may hold more than could be followed.
	Open bool
}

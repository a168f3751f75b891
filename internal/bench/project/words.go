package project

import (
	"math/rand/v2"
	"strings"
)

var (
	adjectives = strings.Fields(`active annual archived assigned automatic billable blocked cancelled closed
		custom daily default delayed draft expired external failed featured flagged global guest hidden hourly
		internal invited latest linked local manual monthly nested offline open overdue paid paused pending
		pinned popular private public quarterly queued recent regional remote saved scheduled secure shared
		signed starred trusted unread upcoming urgent verified weekly`)
	nouns = strings.Fields(`accounts alerts approvals assets audits backups badges bookings budgets calendars
		campaigns carriers channels claims comments contacts contracts coupons credits customers dashboards
		deliveries deposits devices discounts documents domains estimates events expenses exports folders
		forecasts goals imports invoices labels ledgers licences meetings members messages milestones orders
		parcels payments payouts policies projects quotes receipts refunds reminders reports reviews routes
		shipments suppliers surveys tasks teams templates tickets transfers vendors warehouses`)
	verbs = strings.Fields(`approve archive assign browse compare confirm create download edit export filter
		group import inspect manage merge organise preview print publish rename restore review schedule search
		share sort submit track update verify`)
	icons = strings.Fields(`bell bookmark calendar camera clock cloud compass flag folder gift globe heart inbox
		key lock mail package search settings star tag truck user wallet`)
)

// A writer makes up interface copy. Screens and features share one vocabulary,
// so the same words turn up in unrelated files, as they do in real projects.
type writer struct{ random *rand.Rand }

func newWriter(seed uint64) writer {
	return writer{rand.New(rand.NewPCG(seed, 0))}
}

func (w writer) pick(words []string) string {
	return words[w.random.IntN(len(words))]
}

func (w writer) title() string {
	return capitalise(w.pick(adjectives)) + " " + w.pick(nouns)
}

func (w writer) action() string {
	return capitalise(w.pick(verbs)) + " " + w.pick(nouns)
}

func (w writer) sentence() string {
	return w.action() + " and " + w.pick(verbs) + " " + w.pick(adjectives) + " " + w.pick(nouns) +
		" for your " + w.pick(adjectives) + " " + w.pick(nouns) + "."
}

func capitalise(word string) string {
	return strings.ToUpper(word[:1]) + word[1:]
}

func pascalCase(phrase string) string {
	var name strings.Builder
	for word := range strings.FieldsSeq(phrase) {
		name.WriteString(capitalise(word))
	}
	return name.String()
}

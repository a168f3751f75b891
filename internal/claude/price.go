package claude

import (
	"math"
	"strings"
)

// The CLI checks its budget only after a reply has been paid for, so a reply's length must be
// limited beforehand. These prices serve that alone; what is charged is the CLI's own figure.
const (
	// shortestReply leaves room for an edit beside the 1024 tokens that some models must think.
	shortestReply = 2000
	longestReply  = 32000
	// scaffoldTokens is what the CLI adds to a prompt, with the file tools.
	scaffoldTokens = 3000
	// imageTokens is about the most that an image costs, as larger ones are scaled down.
	imageTokens   = 1600
	bytesPerToken = 3
	// outputPerInput is how much dearer a token is when the model writes it.
	outputPerInput = 5
)

// price is the estimated cost of a call's first request.
type price struct {
	promptUsd, tokenUsd float64
	agent               bool
}

func priceOf(model string, call Call) price {
	tokenUsd := usdPerMillion(strings.ToLower(model)) / 1e6
	promptTokens := scaffoldTokens + (len(call.System)+len(call.Prompt)+len(call.Schema))/bytesPerToken + len(call.Images)*imageTokens
	return price{float64(promptTokens) * tokenUsd / outputPerInput, tokenUsd, call.agent()}
}

// usdPerMillion is the price of output in the dearest current model of a family, or of any.
func usdPerMillion(model string) float64 {
	switch {
	case strings.Contains(model, "haiku"):
		return 5
	case strings.Contains(model, "sonnet"):
		return 15
	case strings.Contains(model, "opus"):
		return 25
	}
	return 40
}

func (p price) withReply(tokens int) float64 { return p.promptUsd + float64(tokens)*p.tokenUsd }

// least is the money below which a call is not worth making.
func (p price) least() float64 { return p.withReply(shortestReply) }

// most is the money beyond which a call has no use for more.
func (p price) most() float64 {
	if p.agent {
		return math.Inf(1)
	}
	return answerTurns * p.withReply(longestReply)
}

// replyTokens is the longest reply that usd pays for. An agent gets half of that, since its
// longest reply may come when the rest is nearly spent.
func (p price) replyTokens(usd float64) int {
	tokens := (usd - p.promptUsd) / p.tokenUsd
	if p.agent {
		tokens /= 2
	}
	return int(min(max(tokens, shortestReply), longestReply))
}

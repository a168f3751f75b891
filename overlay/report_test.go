package overlay

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"s2c/sync"
)

func (*fakeEngine) Evidence(_ context.Context, run string) (sync.Entry, error) {
	if run != "r-0001" {
		return sync.Entry{}, sync.UsageError("there is no run " + run)
	}
	return sync.Entry{Report: sync.Report{Run: run}}, nil
}

func TestReportOpensOnlyByItsKey(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	r.post("state", "{}", `"reportKey":"`+r.reportKey+`"`)
	r.post("state", "{}", "^401", tokenHeader, r.reportKey)
	link := "report?run=r-0001&key=" + r.reportKey
	for _, c := range []struct {
		name    string
		status  int
		headers []string
	}{
		{link, 200, []string{tokenHeader, "", "Sec-Fetch-Dest", "document"}},
		{link, 200, []string{"Origin", "http://localhost:5173"}},
		{link, 403, []string{"Sec-Fetch-Dest", "empty"}},
		{link, 403, []string{"Sec-Fetch-Dest", "iframe"}},
		{link, 403, []string{"Host", "example.com"}},
		{"report?run=r-0001", 401, nil},
		{"report?run=r-0001&key=" + r.address.Token, 401, nil},
		{"report?run=%3Cb%3E&key=" + r.reportKey, 404, nil},
	} {
		response, err := r.open(http.MethodGet, c.name, "", c.headers...)
		ensure(t, err)
		body, err := io.ReadAll(response.Body)
		ensure(t, errors.Join(err, response.Body.Close()))
		page, isHTML := string(body), strings.HasPrefix(response.Header.Get("Content-Type"), "text/html")
		if response.StatusCode != c.status || isHTML != (c.status == 200) || strings.Contains(page, "r-0001") != isHTML {
			t.Errorf("%s with %q gave %d, %v", c.name, c.headers, response.StatusCode, response.Header)
		}
		if strings.Contains(page, r.address.Token) || strings.Contains(page, r.reportKey) || response.Header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s with %q shows a secret, or lets another origin read it", c.name, c.headers)
		}
	}
}

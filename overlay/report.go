package overlay

import (
	"crypto/subtle"
	"errors"
	"net/http"

	"s2c/internal/report"
	"s2c/sync"
)

// reportHeaders keep a report from every other page. Behind the proxy it would share the app's origin, but for the sandbox.
var reportHeaders = map[string]string{
	"Content-Security-Policy":      "sandbox allow-scripts; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "no-referrer",
	"Cache-Control":                "no-store",
	"X-Content-Type-Options":       "nosniff",
	"Content-Type":                 "text/html; charset=utf-8",
}

// serveReport answers a link, which can send no header and so no token. It answers no script's request.
func (o *Overlay) serveReport(w http.ResponseWriter, r *http.Request) {
	for name, value := range reportHeaders {
		w.Header().Set(name, value)
	}
	query, use := r.URL.Query(), r.Header.Get("Sec-Fetch-Dest")
	switch {
	case subtle.ConstantTimeCompare([]byte(query.Get("key")), []byte(o.reportKey)) != 1:
		http.Error(w, "This link is not from the `s2c watch` that is running. Reload the app, or use `s2c report RUN --open`.", http.StatusUnauthorized)
	case use != "" && use != "document":
		http.Error(w, "A report only opens in a tab of its own.", http.StatusForbidden)
	default:
		entry, err := o.engine.Evidence(r.Context(), query.Get("run"))
		if err == nil {
			err = report.Run(w, entry)
		}
		if _, unknown := errors.AsType[sync.UsageError](err); unknown {
			http.Error(w, err.Error(), http.StatusNotFound)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}

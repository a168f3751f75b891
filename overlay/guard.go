package overlay

import (
	"crypto/subtle"
	"mime"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const (
	tokenHeader = "X-S2C-Token"
	// maxBodyBytes leaves room for a send's screenshots.
	maxBodyBytes = 32 << 20
)

func namesLoopback(hostname string) bool {
	if ip, err := netip.ParseAddr(hostname); err == nil {
		return ip.IsLoopback()
	}
	hostname = strings.ToLower(hostname)
	return hostname == "localhost" || strings.HasSuffix(hostname, ".localhost")
}

// requireLocalHost turns away a page whose own name has been made to resolve to this machine.
func requireLocalHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !namesLoopback((&url.URL{Host: r.Host}).Hostname()) {
			replyError(w, statusError{http.StatusForbidden, "the overlay only answers to localhost"})
			return
		}
		next.ServeHTTP(w, r)
	})
}

// requireLocalOrigin lets in pages that are served on this machine, and answers their preflights.
func requireLocalOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Vary", "Origin")
		header.Set("X-Content-Type-Options", "nosniff")
		if origin := r.Header.Get("Origin"); origin != "" {
			if from, err := url.Parse(origin); err != nil || from.Scheme != "http" && from.Scheme != "https" || !namesLoopback(from.Hostname()) {
				replyError(w, statusError{http.StatusForbidden, "the overlay only serves pages on localhost"})
				return
			}
			header.Set("Access-Control-Allow-Origin", origin)
		}
		if r.Method != http.MethodOptions {
			next.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		header.Set("Access-Control-Allow-Headers", "Content-Type, Last-Event-ID, "+tokenHeader)
		header.Set("Access-Control-Allow-Private-Network", "true")
		header.Set("Access-Control-Max-Age", "7200")
		w.WriteHeader(http.StatusNoContent)
	})
}

// requireToken also sees to it that what is posted is JSON of a bounded size.
func requireToken(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
		switch {
		case subtle.ConstantTimeCompare([]byte(r.Header.Get(tokenHeader)), []byte(token)) != 1:
			replyError(w, statusError{http.StatusUnauthorized, "the token is not that of this `s2c watch`; reload the page"})
		case r.Method == http.MethodPost && mediaType != "application/json":
			replyError(w, statusError{http.StatusUnsupportedMediaType, "the body must be application/json"})
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
			next.ServeHTTP(w, r)
		}
	})
}

package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path"
	"strings"
	"time"

	"s2c/internal/edit"
	"s2c/internal/verify"
)

// ErrNoStart is wrapped by the error for a server that ended before it listened.
var ErrNoStart = errors.New("did not start")

// serve runs a [verify.Server] in a copy of the project for as long as use takes, and returns what it complained of.
func serve(ctx context.Context, server verify.Step, copyRoot string, use func(origin, base string) error) (log []string, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("find a free port: %w", err)
	}
	address := listener.Addr().(*net.TCPAddr)
	if server.Command == "" {
		static := &http.Server{Handler: http.FileServerFS(site{os.DirFS(edit.Disk{Root: copyRoot}.Abs(server.Dir))})}
		go func() { _ = static.Serve(listener) }() // It ends at Close.
		defer func() { _ = static.Close() }()
		return nil, use("http://"+address.String(), "")
	}
	_ = listener.Close() // RACE: another process may take the port, and is then loaded in the project's place.

	running, stop := context.WithCancel(ctx)
	defer stop()
	outcome, said := make(chan verify.Outcome), newAnnouncement(address)
	server.Echo = said
	go func() {
		ended := server.OnPort(address.Port).Run(running, copyRoot)
		stop()
		outcome <- ended
	}()
	if origin, base := said.await(running); origin != "" {
		err = use(origin, base)
	} else {
		err = fmt.Errorf("%s %w", server.Name, ErrNoStart)
	}
	stop()
	return (<-outcome).Complaints(), err
}

// pause reports whether ctx outlasted it.
func pause(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}

// site is a folder as static hosts serve it: /about is about.html too, and no folder is listed.
type site struct{ files fs.FS }

func (s site) Open(name string) (fs.File, error) {
	info, err := fs.Stat(s.files, name)
	if err == nil && info.IsDir() {
		_, err = fs.Stat(s.files, path.Join(name, "index.html"))
	}
	if err != nil && !strings.HasSuffix(name, ".html") {
		name += ".html"
	}
	return s.files.Open(name)
}

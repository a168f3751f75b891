package process

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"testing"
	"time"
)

// The shell's child holds the pipe, which so ends only once that child has.
func TestTheTreeEndsWithItsContext(t *testing.T) {
	if os.Getenv("S2C_TEST_CHILD") != "" {
		fmt.Println("ready")
		time.Sleep(time.Hour)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd := Shell(ctx, `"`+os.Args[0]+`" -test.run=`+t.Name())
	cmd.Env, cmd.Stdout = append(os.Environ(), "S2C_TEST_CHILD=1"), writer
	wait, err := Start(cmd, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	_ = writer.Close()
	if line, err := bufio.NewReader(reader).ReadString('\n'); line != "ready\n" {
		t.Fatalf("got %q, %v", line, err)
	}
	cancel()
	if wait() == nil {
		t.Error("the command succeeded")
	}
	if _, err := io.ReadAll(reader); err != nil {
		t.Error(err)
	}
}

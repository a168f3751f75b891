package queue

import (
	"errors"
	"os"
	"strings"
	"testing"
)

const oneItem = `{"version":2,"items":[{"id":"a","comment":"c","elements":[{"tag":"p"}],"extra":[1]}]}`

// FuzzAddLosesNothing wants a queue either left as it is, or to hold what it held and the new item.
func FuzzAddLosesNothing(f *testing.F) {
	f.Add(oneItem)
	f.Add(`{"version":1,"items":[{"id":"a","tag":"p","candidates":[{"file":"a"}]},null,7]}`)
	f.Add(strings.Repeat(`["]",`, 20_000))
	f.Fuzz(func(t *testing.T, text string) {
		folder := folderWith(t, text)
		before, unread := folder.Read()
		added, _, err := folder.Add(named("the new one"))
		if saved, _ := os.ReadFile(folder.QueuePath()); errors.Join(unread, err) != nil {
			if string(saved) != text {
				t.Fatalf("%v, but the file became %s", errors.Join(unread, err), saved)
			}
			return
		}
		if after, err := folder.Read(); err != nil || len(after.Items) != len(before.Items)+len(added) {
			t.Errorf("%d items became %d (%v)", len(before.Items), len(after.Items), err)
		}
	})
}

func TestSpellingsOfAQueue(t *testing.T) {
	for name, text := range map[string]string{
		"BOM":      "\uFEFF" + oneItem + "\r\n",
		"UTF-16":   "\xff\xfe" + strings.Join(strings.Split(oneItem, ""), "\x00") + "\x00",
		"comments": "// mine\r\n" + strings.Replace(oneItem, "[1]", "[1,],", 1),
	} {
		folder := folderWith(t, text)
		_, _, err := folder.Add(named("b"))
		must(t, err)
		if queue, err := folder.Read(); err != nil || len(queue.Items) != 2 || queue.Items[0].Comment != "c" {
			t.Errorf("%s: got %+v, %v", name, queue.Items, err)
		}
	}
}

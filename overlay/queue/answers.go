package queue

import (
	"slices"
	"time"

	"s2c/internal/prose"
)

const (
	answersFile     = "answers.json"
	maxAnswers      = 50
	maxAnswerLength = 4000
)

// Answer is the reply to a question.
type Answer struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	At   int64  `json:"at"`
}

type answers struct {
	Version int      `json:"version"`
	Answers []Answer `json:"answers"`
}

// Answers returns the latest answers, oldest first.
func (f *Folder) Answers() ([]Answer, error) {
	file, _, err := load[answers](f, answersFile)
	return file.Answers, err
}

// Answer records the reply to an item, and finishes it.
func (f *Folder) Answer(id, text string) error {
	text, grew := prose.Clip(text, maxAnswerLength), false
	err := update(f, answersFile, func(file *answers) error {
		before := len(file.Answers)
		others := slices.DeleteFunc(file.Answers, func(a Answer) bool { return a.ID == id })
		*file = answers{1, newest(append(others, Answer{id, text, time.Now().UnixMilli()}), maxAnswers)}
		grew = len(file.Answers) > before
		return nil
	})
	if err == nil && f.IsUIGrab() && !grew { // ui-grab only notices growth
		_, err = f.Append(Entry{Kind: "answer", Fields: map[string]any{"id": id, "text": text}})
	}
	if err != nil {
		return err
	}
	return f.Finish(id)
}

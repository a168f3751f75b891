package prompts

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
)

// Excerpt is a run of whole lines, with LF line ends.
type Excerpt struct {
	File  string `json:"file"`
	First int    `json:"firstLine"`
	Last  int    `json:"lastLine"`
	Text  string `json:"text"`
}

// What an excerpt shows of a file.
const (
	smallFile   = 1500 // bytes, up to which it is all of it
	around      = 3    // lines on either side
	head, tail  = 30, 6
	longestLine = 2000 // longer ones are generated
)

// Sources gathers the lines of source that some changes concern.
type Sources struct {
	Read edit.Reader
	// Files holds the bytes of each file that is shown.
	Files map[string][]byte
	lines map[string]map[int]bool
}

// Add shows a span of a file, less the middle of a long one, and the file's imports.
func (s *Sources) Add(file string, span edit.Span) {
	text, err := s.Read(file)
	if err != nil || span.End > len(text) {
		return
	}
	if s.lines == nil {
		s.Files, s.lines = map[string][]byte{}, map[string]map[int]bool{}
	}
	if s.lines[file] == nil {
		s.Files[file], s.lines[file] = text, importLines(text)
	}
	first, last := edit.Line(text, span.Start)-around, edit.Line(text, span.End)+around
	if len(text) <= smallFile {
		first, last = 1, edit.Line(text, len(text))
	}
	for line := first; line <= last; line++ {
		if len(text) <= smallFile || line < first+head || line > last-tail {
			s.lines[file][line] = true
		}
	}
}

// AddAround shows a line of a file with a wide margin.
func (s *Sources) AddAround(file string, line int) {
	for near := line - head/2; near <= line+head/2; near += around {
		s.AddLine(file, near)
	}
}

// AddLine shows a line of a file.
func (s *Sources) AddLine(file string, line int) {
	text, _ := s.Read(file)
	lines := slices.Collect(bytes.Lines(text))
	at := len(bytes.Join(lines[:min(max(0, line-1), len(lines))], nil))
	s.Add(file, edit.Span{Start: at, End: at})
}

func importLines(text []byte) map[int]bool {
	lines, number := map[int]bool{}, 0
	for line := range bytes.Lines(text) {
		if number++; len(lines) < head/2 && bytes.HasPrefix(bytes.TrimLeft(line, "\uFEFF \t"), []byte("import ")) {
			lines[number] = true
		}
	}
	return lines
}

// AddElement shows all that an element is made from.
func (s *Sources) AddElement(view *render.View, e *element.Element) {
	s.AddMarkup(view, e)
	if s.AddStyles(view, e); e != nil && e.Kind == element.KindText {
		s.AddElement(view, e.Parent)
	}
}

// AddMarkup shows an element's markup, the calls and data that lead to it, and where its words are written.
func (s *Sources) AddMarkup(view *render.View, e *element.Element) {
	trace := view.Traces[e]
	if trace == nil {
		return
	}
	s.Add(e.Source.File, edit.Span{Start: e.Source.Start, End: e.Source.End})
	for i, call := range trace.Calls {
		if call.File != nil && (call.IsRoot || i == 0 && call.Markup.End-call.Markup.Start <= smallFile) {
			s.Add(call.File.Path, call.Markup.Span)
		}
	}
	for _, entry := range trace.Entries {
		s.Add(entry.File.Path, entry.Item.Span)
	}
	for _, piece := range trace.Text {
		s.Add(piece.Path, piece.Span)
	}
}

// AddStyles shows where an element's classes and rules are written.
func (s *Sources) AddStyles(view *render.View, e *element.Element) {
	trace := view.Traces[e]
	if trace == nil {
		return
	}
	for _, piece := range slices.Concat(trace.Classes, trace.CSS) {
		s.Add(piece.Path, piece.Span)
	}
	sheets := view.Sheets
	if trace.File != nil && len(trace.File.Styles) > 0 {
		sheets = append(slices.Clip(sheets), trace.File.Path)
	}
	for _, piece := range trace.Classes {
		for class := range strings.FieldsSeq(piece.Text) {
			s.addRules(sheets, class)
		}
	}
	for _, class := range trace.Modules {
		s.addRules([]string{class.Sheet}, class.Name)
	}
}

// AddMentions shows the first few lines of some files that have a text's opening words, in any letter case.
func (s *Sources) AddMentions(files []string, words string) {
	const mostWords, mostMentions = 4, 4
	fields := strings.Fields(words)
	if len(strings.Join(fields, "")) < 3 {
		return
	}
	phrase := regexp.QuoteMeta(strings.ToValidUTF8(strings.Join(fields[:min(mostWords, len(fields))], " "), ""))
	// It has to start a string or a run of text, or each identifier would count.
	mention, left := regexp.MustCompile("(?im)(?:^|[>'\"`])[ \t]*("+strings.ReplaceAll(phrase, " ", `\s+`)+`)(?:$|[^\pL\pN_])`), mostMentions
	for _, file := range files {
		text, _ := s.Read(file)
		for _, at := range mention.FindAllSubmatchIndex(text, left) {
			s.Add(file, edit.Span{Start: at[2], End: at[3]})
			left--
		}
	}
}

// addRules shows where stylesheets name a class. A search by text errs on the side of showing.
func (s *Sources) addRules(sheets []string, class string) {
	for _, sheet := range sheets {
		text, _ := s.Read(sheet)
		for at, shown := 0, 0; shown < 3; {
			found := bytes.Index(text[at:], []byte("."+class))
			if found < 0 {
				break
			}
			start := at + found
			if at = start + 1 + len(class); at < len(text) && bytes.IndexByte([]byte(" {,:.\r\n"), text[at]) >= 0 {
				s.Add(sheet, edit.Span{Start: start, End: at + max(0, bytes.IndexByte(text[at:], '}'))})
				shown++
			}
		}
	}
}

// Excerpts returns what has been gathered, in the order of the files.
func (s *Sources) Excerpts() (excerpts []Excerpt) {
	for _, file := range slices.Sorted(maps.Keys(s.lines)) {
		number := 0
		for line := range strings.Lines(edit.Plain(s.Files[file])) {
			if number++; !s.lines[file][number] || len(line) > longestLine {
				continue
			}
			if last := len(excerpts) - 1; last >= 0 && excerpts[last].File == file && excerpts[last].Last == number-1 {
				excerpts[last].Last, excerpts[last].Text = number, excerpts[last].Text+line
			} else {
				excerpts = append(excerpts, Excerpt{file, number, number, line})
			}
		}
	}
	return excerpts
}

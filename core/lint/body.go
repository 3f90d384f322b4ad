package lint

import (
	"bytes"
	"iter"
	"slices"
	"sort"

	"skillbench/core/text"
)

// occurrences yields the offset of each sign in the file's body.
func occurrences(p *Pass, sign string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := p.Doc.BodyStart; ; at += len(sign) {
			next := bytes.Index(p.Source[at:], []byte(sign))
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}

// nearby returns the text before and after a range on its line, bounded so that one long line stays cheap.
func nearby(source []byte, at text.Range) (before, after string) {
	const reach = 200
	head, tail := source[max(at.Start-reach, 0):at.Start], source[at.End:min(at.End+reach, len(source))]
	tail, _, _ = bytes.Cut(tail, []byte("\n"))
	return string(head[bytes.LastIndexByte(head, '\n')+1:]), string(tail)
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// inAll says, for the end of a message, how many places one finding stands for.
func inAll(places int) string {
	if places == 1 {
		return ""
	}
	return " (" + text.Count(places, "place") + " in all)"
}

// codeRegion is the content of a code span or a code block.
type codeRegion struct {
	text.Range
	fence    bool
	language string
}

// isShell reports whether the region is a code block that could hold shell commands.
func (r codeRegion) isShell() bool {
	return r.fence && slices.Contains([]string{"", "sh", "bash", "shell", "zsh", "console", "powershell"}, r.language)
}

// codeRegions parses the body, so ask only about a place that would otherwise be a finding.
var codeRegions = perFile(func(p *Pass) (regions []codeRegion) {
	for _, span := range p.Doc.Spans(p.Doc.Root()) {
		regions = append(regions, codeRegion{Range: span.Inner})
	}
	for _, fence := range p.Doc.Fences() {
		if len(fence.Lines) > 0 {
			regions = append(regions, codeRegion{text.Range{Start: fence.Lines[0].Start, End: fence.Lines[len(fence.Lines)-1].End}, true, fence.Language})
		}
	}
	slices.SortFunc(regions, func(a, b codeRegion) int { return a.Start - b.Start })
	return regions
})

// codeAt returns the code around an offset.
func codeAt(p *Pass, offset int) (codeRegion, bool) {
	regions := codeRegions(p)
	if index := sort.Search(len(regions), func(i int) bool { return regions[i].End > offset }); index < len(regions) && regions[index].Holds(offset) {
		return regions[index], true
	}
	return codeRegion{}, false
}

func inFence(p *Pass, offset int) bool {
	region, _ := codeAt(p, offset)
	return region.fence
}

package lint

import (
	"slices"
	"sort"

	"skillbench/core/text"
)

// codeRegion is the content of a code span or a code block.
type codeRegion struct {
	text.Range
	fence    bool
	language string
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

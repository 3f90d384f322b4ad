package commands

import (
	"fmt"

	"skillbench/core"
	"skillbench/core/inventory"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

const referrersListed = 8

// referredBy returns a line that counts the files which ask for a slot, and a list of the first few.
func referredBy(f ui.Frame, referrers []core.Referrer) (summary, places []string) {
	if len(referrers) == 0 {
		return nil, nil
	}
	places = []string{f.Theme.Bold.Render("Asked for in")}
	for _, r := range referrers[:min(len(referrers), referrersListed)] {
		places = append(places, "  "+f.Theme.Link.Render(ui.CutLeft(ui.Safe(r.Place.String()), f.Width-2)))
	}
	if more := len(referrers) - referrersListed; more > 0 {
		places = append(places, f.Theme.Muted.Render(fmt.Sprintf("  and %d more", more)))
	}
	return ui.Paragraph(f.Theme.Text, "Asked for by "+countKinds(referrers), f.Width), places
}

func countKinds(referrers []core.Referrer) string {
	kinds := []struct {
		kind  inventory.Kind
		noun  string
		count int
	}{
		{kind: inventory.Skill, noun: "skill"}, {kind: inventory.Macro, noun: "macro"}, {kind: inventory.Template, noun: "template"},
		{kind: inventory.Spec, noun: "spec"},
	}
	for _, r := range referrers {
		for i := range kinds {
			if r.Kind == kinds[i].kind {
				kinds[i].count++
			}
		}
	}
	var counts []string
	for _, k := range kinds {
		if k.count > 0 {
			counts = append(counts, text.Count(k.count, k.noun))
		}
	}
	return text.Series(counts, "and")
}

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

// referrerNouns are in the order of the sentence.
var referrerNouns = []struct {
	kind inventory.Kind
	noun string
}{{inventory.Skill, "skill"}, {inventory.Macro, "macro"}, {inventory.Template, "template"}, {inventory.Spec, "spec"}}

func countKinds(referrers []core.Referrer) string {
	counts := map[inventory.Kind]int{}
	for _, r := range referrers {
		counts[r.Kind]++
	}
	var phrases []string
	for _, named := range referrerNouns {
		if count := counts[named.kind]; count > 0 {
			phrases = append(phrases, text.Count(count, named.noun))
		}
	}
	return text.Series(phrases, "and")
}

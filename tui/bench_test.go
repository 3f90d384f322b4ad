package tui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"skillbench/core/repo/repotest"
)

// BenchmarkKeyToFrame times the event loop's part of a key, from its arrival to the finished frame,
// with 10,000 skills that have a finding each. Commands run between the timed parts, as they run off the loop.
func BenchmarkKeyToFrame(b *testing.B) {
	var archive strings.Builder
	archive.WriteString(bound)
	for i := range 10_000 {
		fmt.Fprintf(&archive, "-- skills/skill-%d/SKILL.md --\n---\nname: skill-%[1]d\ndescription: Use when: task %[1]d is due\n---\n# Task %[1]d\n\n%s",
			i, strings.Repeat("Read the *notes*, then run `make`.\n\n", 30))
	}
	d := driveRepo(b, repotest.New(b, archive.String()), 140, 40)
	d.sees("Findings (10000)")
	keys := strings.Fields("j j j pgdown pgdown k G k g / s k i l l 9 backspace enter j esc")
	for i, tab := range d.root.tabs {
		b.Run(paneName(tab), func(b *testing.B) {
			d.root.active = i
			var times []time.Duration
			for b.Loop() {
				for _, name := range keys {
					started := time.Now()
					_, cmd := d.root.Update(key(name))
					d.root.View()
					times = append(times, time.Since(started))
					d.run(cmd)
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}

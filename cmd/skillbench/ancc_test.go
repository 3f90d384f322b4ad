package main

import (
	"os/exec"
	"strings"
	"testing"
)

// A new command or flag fails this test until docs/SKILL.md has it.
func TestOurOwnSkillFileIsTrue(t *testing.T) {
	for _, args := range [][]string{
		{"validate"},
		{"probe", "--bin", "skillbench", "--timeout", "2m", "--try", "list --format json", "--try", "check --format json", "--try", "run Test"},
	} {
		output, err := exec.Command("skillbench", append([]string{"-C", "../..", "ancc"}, args...)...).Output()
		if err != nil || !strings.Contains(string(output), "Result: PASS") {
			t.Errorf("ancc %s: %v\n%s", args[0], err, output)
		}
	}
}

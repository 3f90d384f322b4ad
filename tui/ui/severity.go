package ui

import (
	"charm.land/lipgloss/v2"

	"skillbench/core/lint"
	"skillbench/themes"
)

// Severity returns the sign and the style of a finding. The sign says it without colour.
func Severity(theme *themes.Theme, severity lint.Severity) (string, lipgloss.Style) {
	switch severity {
	case lint.Error:
		return "✗", theme.Error
	case lint.Warning:
		return "!", theme.Warning
	}
	return "i", theme.Note
}

package lint

import (
	"errors"
	"slices"
	"strings"

	"skillbench/core/config"
	"skillbench/core/hosts"
)

// CheckConfig returns the error for a configuration that names an unknown rule or host.
func CheckConfig(cfg *config.Config) error {
	for _, setting := range cfg.Rules {
		if err := CheckPattern(setting.Rule.Value); err != nil {
			return &config.Error{Line: setting.Rule.Line, Message: err.Error()}
		}
	}
	_, err := hosts.Targets(cfg)
	return err
}

// configured returns the rules that are on, with the severities that the configuration gives them.
func configured(cfg *config.Config, advice bool) ([]Rule, error) {
	if err := CheckConfig(cfg); err != nil {
		return nil, err
	}
	rules := slices.Clone(Rules())
	// A rule's own setting beats its family's, in whichever order they are written.
	for _, family := range []bool{true, false} {
		for _, setting := range cfg.Rules {
			for i := range rules {
				if strings.HasSuffix(setting.Rule.Value, "*") == family && matches(setting.Rule.Value, rules[i].ID) {
					rules[i].Severity = Severity(setting.Level)
				}
			}
		}
	}
	return slices.DeleteFunc(rules, func(r Rule) bool { return r.Severity == Severity(config.Off) || r.Severity == Note && !advice }), nil
}

// Matching returns the rules that an id, or "family/*", names.
func Matching(pattern string) []Rule {
	return slices.DeleteFunc(slices.Clone(Rules()), func(r Rule) bool { return !matches(pattern, r.ID) })
}

// CheckPattern says what is wrong with an id, or "family/*", that names no rule.
func CheckPattern(pattern string) error {
	if slices.ContainsFunc(Rules(), func(r Rule) bool { return matches(pattern, r.ID) }) {
		return nil
	}
	var choices []string
	for _, rule := range Rules() {
		choices = append(choices, rule.ID, rule.Family()+"/*")
	}
	return errors.New(config.Setting{Value: pattern}.Unknown("rule", choices).Message)
}

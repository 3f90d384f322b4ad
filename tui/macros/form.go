package macros

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/macro"
	"skillbench/tui/ui"
)

const maxLabelWidth = 20

// form has a field for each argument of the selected macro. What is typed outlasts a reload and a
// look at another macro.
type form struct {
	macro  *macro.Macro
	fields map[fieldKey]*ui.Field
	// edits counts the changes to any field.
	edits int
	// focus is the field with the cursor. The last view showed shown fields, from top.
	focus, top, shown int
}

type fieldKey struct{ path, param string }

func (f *form) params() []macro.Param {
	if f.macro == nil {
		return nil
	}
	return f.macro.Params
}

func (f *form) field(param macro.Param) *ui.Field {
	key := fieldKey{f.macro.Path, param.Name}
	if f.fields[key] == nil {
		f.fields[key] = ui.NewField("")
	}
	return f.fields[key]
}

// args leaves out empty fields, so that the template's defaults apply.
func (f *form) args() macro.Args {
	args := macro.Args{}
	for _, param := range f.params() {
		if value := f.field(param).Value(); value != "" {
			args[param.Name] = macro.Typed(value)
		}
	}
	return args
}

func (f *form) update(msg tea.Msg) {
	if f.field(f.params()[f.focus]).Update(msg) {
		f.edits++
	}
}

func (f *form) click(y int) {
	if y >= 0 && y < f.shown {
		f.focus = min(f.top+y, max(len(f.params())-1, 0))
	}
}

func (f *form) actions(done func()) []ui.Action {
	count := len(f.params())
	step := func(by int) func() { return func() { f.focus = (f.focus + by + count) % count } }
	enter := ui.Action{Keys: ui.Keys("enter"), Label: "next", Help: "go to the next argument, or back to the list after the last",
		Run: ui.Do(step(1))}
	if f.focus == count-1 {
		enter.Label, enter.Run = "done", ui.Do(done)
	}
	return []ui.Action{
		enter,
		{Keys: ui.Keys("tab", "down"), Help: "go to the next argument", Run: ui.Do(step(1))},
		{Keys: ui.Keys("shift+tab", "up"), Help: "go to the previous argument", Run: ui.Do(step(-1))},
	}
}

func (f *form) view(frame ui.Frame, focused bool) []string {
	params := f.params()
	if f.shown = len(params); f.shown > frame.Height {
		f.shown = frame.Height - 1
	}
	f.top = max(min(f.top, f.focus, len(params)-f.shown), f.focus-f.shown+1, 0)
	if f.shown == 0 {
		return nil
	}
	labelWidth := 0
	for _, param := range params {
		labelWidth = min(max(labelWidth, ui.Width(param.Name)), maxLabelWidth)
	}
	var lines []string
	for i := f.top; i < f.top+f.shown; i++ {
		lines = append(lines, f.line(frame, params[i], labelWidth, focused && i == f.focus))
	}
	if f.shown < len(params) {
		lines = append(lines, frame.Theme.Muted.Render(fmt.Sprintf("  arguments %d-%d of %d", f.top+1, f.top+f.shown, len(params))))
	}
	return lines
}

func (f *form) line(frame ui.Frame, param macro.Param, labelWidth int, focused bool) string {
	t, field := frame.Theme, f.field(param)
	label, kind := ui.Fit(ui.Safe(param.Name)+":", labelWidth+1)+" ", t.Muted.Render(kindOf(param))
	if focused {
		return ui.Spread(t.Key.Render("> "+label)+field.Line(frame.Width-ui.Width(label+kind)-3), kind, frame.Width)
	}
	return ui.Spread("  "+t.Bold.Render(label)+cmp.Or(ui.Safe(field.Value()), t.Muted.Render("…")), kind, frame.Width)
}

func kindOf(param macro.Param) string {
	need := "optional"
	if param.Required {
		need = "required"
	}
	switch param.Type {
	case macro.Any, macro.String:
		return need
	case macro.Boolean:
		return "true or false, " + need
	}
	return string(param.Type) + ", " + need
}

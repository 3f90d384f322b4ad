package liquid

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"skillbench/core/text"
)

// clauses lists each block tag with the tags that may divide it.
var clauses = map[string][]string{
	"if": {"elsif", "else"}, "unless": {"elsif", "else"}, "case": {"when", "else"},
	"for": {"else"}, "tablerow": nil, "capture": nil,
}

// block is a block tag that is still open.
type block struct {
	piece
	// locals are the names that end with the block, and target the name that a capture sets.
	locals  []string
	target  string
	hasElse bool
}

type translator struct {
	Template
	*words

	output strings.Builder
	open   []block
	// conditions counts the open blocks that may be skipped.
	conditions int
	wordCount  int
	locals     map[string]int
	indexes    map[string]int
}

// Parse reads a template whose first line is the given line of its file. The error is an *Error.
func Parse(source string, line int, tags []Tag) (*Template, error) {
	pieces, err := scan(source, line)
	if err != nil {
		return nil, err
	}
	t := translator{Template: Template{tags: tags}, locals: map[string]int{}, indexes: map[string]int{}}
	for _, next := range pieces {
		if err := t.translate(next); err != nil {
			return nil, err
		}
	}
	if len(t.open) > 0 {
		return nil, unclosed(t.open[len(t.open)-1].piece)
	}
	template := t.Template
	template.program = t.output.String()
	return &template, nil
}

func (t *translator) emit(format string, args ...any) {
	fmt.Fprintf(&t.output, "{%% %s\n%%}", fmt.Sprintf(format, args...))
	t.lines = append(t.lines, t.tag.line)
}

func (t *translator) translate(next piece) *Error {
	if next.name == "" {
		t.words = &words{tag: next}
		t.emit("echo %s", t.constant(next.args))
		return nil
	}
	t.words = splitWords(next)
	t.wordCount += len(t.rest)
	if t.wordCount > MaxWords {
		return limitf("the template's tags have over %d words in all", MaxWords).at(next.line)
	}
	if _, opens := clauses[next.name]; opens {
		t.begin()
	} else if started, ends := strings.CutPrefix(next.name, "end"); ends {
		t.end(started)
	} else {
		t.statement()
	}
	if len(t.rest) > 0 {
		t.expected("the end")
	}
	return t.err
}

func (t *translator) statement() {
	switch name := t.tag.name; name {
	case "echo":
		t.emit("echo %s", t.value(needed))
	case "assign":
		target := t.name()
		t.expect("=")
		t.emit("assign %s = %s", binding(target), t.value(needed))
		t.locals[target]++
	case "increment", "decrement":
		target := t.name()
		t.emit("%s %s", name, binding(target))
		t.locals[target]++
	case "cycle":
		t.cycle()
	case "break", "continue":
		if t.locals["forloop"] == 0 {
			t.fail(faultf("{%% %s %%} is outside a loop", name))
		}
		t.emit("%s", name)
	case "elsif", "else", "when":
		t.clause()
	case "include", "render", "layout":
		t.fail(faultf("{%% %s %%} is off: a macro reads no other file", name))
	default:
		t.custom()
	}
}

func (t *translator) begin() {
	opened := block{piece: t.tag}
	switch t.tag.name {
	case "capture":
		if isQuoted(t.peek(0)) {
			t.rest = append(word().FindAllString(unquote(t.next()), 2), t.rest...)
		}
		opened.target = t.name()
		t.emit("_capture %s", binding(opened.target))
	case "for", "tablerow":
		opened.locals = []string{t.loop(), "forloop"}
	case "unless":
		t.emit("if %s | _not", t.value(tested))
		t.conditions++
	default:
		t.emit("%s %s", t.tag.name, t.value(tested))
		t.conditions++
	}
	for _, name := range opened.locals {
		t.locals[name]++
	}
	t.open = append(t.open, opened)
}

// loop translates the head of a loop and returns its variable.
func (t *translator) loop() string {
	variable := t.name()
	t.expect("in")
	items := t.operand(needed)
	options := map[string]string{"offset": "0", "limit": "nil", "reversed": "false", "cols": "0"}
	for len(t.rest) > 0 {
		t.accept(",")
		switch option := t.accept("offset", "limit", "cols", "reversed"); option {
		case "":
			t.expected("limit, offset or reversed")
		case "reversed":
			options[option] = "true"
		default:
			t.expect(":")
			if t.peek(0) == "continue" {
				t.fail(faultf("offset: continue is not supported; give a number"))
			}
			options[option] = t.operand(tested)
		}
	}
	outer := fmt.Sprint("outer", len(t.open))
	t.emit("assign %s = forloop", outer)
	t.emit("%s %s in (%s | _items: %s, %s, %s) cols: (%s | to_integer)", t.tag.name, binding(variable), items,
		options["offset"], options["limit"], options["reversed"], options["cols"])
	t.emit("_iteration %s", outer)
	return variable
}

func (t *translator) clause() {
	name := t.tag.name
	if len(t.open) == 0 || !slices.Contains(clauses[t.open[len(t.open)-1].name], name) {
		t.misplaced()
		return
	}
	inner := &t.open[len(t.open)-1]
	if inner.hasElse {
		t.fail(faultf("{%% %s %%} comes after {%% else %%}", name))
	}
	switch name {
	case "else":
		inner.hasElse = true
		t.closeScope(inner)
		t.emit("else")
	case "elsif":
		t.emit("elsif %s", t.value(tested))
	case "when":
		// The filter checks the clock before each comparison.
		t.emit("when (%s | raw)", strings.Join(t.list(t.operand, tested, ",", "or"), " | raw), ("))
	}
}

func (t *translator) list(item func(use) string, how use, separators ...string) []string {
	items := []string{item(how)}
	for t.accept(separators...) != "" {
		items = append(items, item(how))
	}
	return items
}

func (t *translator) closeScope(inner *block) {
	for _, name := range inner.locals {
		t.locals[name]--
	}
	inner.locals = nil
}

func (t *translator) end(started string) {
	if len(t.open) == 0 || t.open[len(t.open)-1].name != started {
		t.misplaced()
		return
	}
	inner := &t.open[len(t.open)-1]
	t.closeScope(inner)
	switch started {
	case "capture":
		t.locals[inner.target]++
		started = "_capture"
	case "if", "unless":
		t.conditions--
		started = "if"
	case "case":
		t.conditions--
	}
	t.open = t.open[:len(t.open)-1]
	t.emit("end%s", started)
}

func (t *translator) misplaced() {
	if len(t.open) == 0 {
		t.fail(faultf("{%% %s %%} belongs to no open block", t.tag.name))
		return
	}
	inner := t.open[len(t.open)-1]
	t.fail(faultf("{%% %s %%} does not belong to the {%% %s %%} of line %d, which is still open", t.tag.name, inner.name, inner.line))
}

func (t *translator) cycle() {
	var group string
	if t.peek(1) == ":" {
		group = t.operand(needed)
		t.next()
	} else {
		group = t.constant(strings.Join(t.rest, ""))
	}
	t.emit("echo %s | _cycle: %s", group, strings.Join(t.list(t.operand, needed, ","), ", "))
}

func (t *translator) custom() {
	index := slices.IndexFunc(t.tags, func(tag Tag) bool { return tag.Name == t.tag.name })
	if index < 0 {
		known := append(slices.Sorted(maps.Keys(clauses)), "assign", "elsif", "else", "when", "echo", "cycle", "raw", "comment")
		for _, tag := range t.tags {
			known = append(known, tag.Name)
		}
		t.fail(unknown("tag", t.tag.name, known))
		return
	}
	tag, option := t.tags[index], "nil"
	if tag.Option != "" && len(t.rest) > 0 {
		t.expect(tag.Option)
		t.expect(":")
		if given := t.peek(0); isQuoted(given) {
			if err := tag.check(unquote(given)); err != nil {
				t.fail(err)
			}
		}
		option = t.operand(needed)
	}
	t.emit("echo %d | _tag: %s", index, option)
}

func (tag Tag) check(option string) *Error {
	if len(tag.Choices) == 0 || slices.Contains(tag.Choices, option) {
		return nil
	}
	return faultf("{%% %s %%} has no %s %q; use %s", tag.Name, tag.Option, option, text.Series(tag.Choices, "or"))
}

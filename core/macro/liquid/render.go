package liquid

import (
	"errors"
	"io"
	"strings"
	"time"

	"github.com/osteele/liquid/expressions"
	"github.com/osteele/liquid/parser"
	"github.com/osteele/liquid/render"
	"github.com/osteele/liquid/tags"
)

type renderer = func(io.Writer, render.Context) error

// run is one rendering, and what it has spent.
type run struct {
	Context
	*Template

	deadline                  time.Time
	written, work, iterations int
	cycles                    map[string]int
	counters                  map[string]int
	// failure is kept here since the engine turns a filter's error into text.
	failure error
}

// Render fills the template. The error is an *Error, or one that a function of the context returned.
func (t *Template) Render(context Context) (string, error) { return t.renderWithin(MaxTime, context) }

func (t *Template) renderWithin(limit time.Duration, context Context) (string, error) {
	r := &run{Context: context, Template: t, deadline: time.Now().Add(limit), cycles: map[string]int{}, counters: map[string]int{}}
	engine := r.engine()
	root, err := engine.Compile(t.program, parser.SourceLoc{Pathname: "program"})
	if err != nil {
		return "", r.explain(err)
	}
	var output strings.Builder
	if err := render.Render(root, &output, r.bindings(), engine); err != nil {
		return "", r.explain(err)
	}
	return output.String(), nil
}

func (r *run) explain(err render.Error) error {
	if r.failure == nil {
		r.failure = faultf("%v", err)
	}
	if fault, ok := errors.AsType[*Error](r.failure); ok {
		fault.Line = r.lines[err.LineNumber()]
	}
	return r.failure
}

func (r *run) bindings() map[string]any {
	bindings := map[string]any{"empty": empty, "blank": blank}
	for name, value := range r.Values {
		bindings[variablePrefix+name] = value
	}
	for index, content := range r.constants {
		bindings[constantName(index)] = content
	}
	return bindings
}

func (r *run) engine() render.Config {
	engine := render.NewConfig()
	tags.AddStandardTags(&engine)
	engine.UnregisterTag("include")
	engine.UnregisterTag("render")
	engine.AddTag("echo", r.echo)
	engine.AddTag("increment", r.counter(0, 1))
	engine.AddTag("decrement", r.counter(-1, -1))
	engine.AddTag("_iteration", r.iteration)
	engine.AddBlock("_capture").Renderer(r.capture)
	for _, table := range []map[string]filter{filterTable(), operators()} {
		for name, apply := range table {
			engine.AddFilter(name, r.bounded(apply))
		}
	}
	return engine
}

// fail keeps the first reason to stop, and returns the reason kept.
func (r *run) fail(err error) error {
	if r.failure == nil {
		r.failure = err
	}
	return r.failure
}

// checked returns the reason to stop, if there is one.
func (r *run) checked() error {
	if time.Now().After(r.deadline) {
		return r.fail(limitf("rendering takes over %v", MaxTime))
	}
	return r.failure
}

// fits reports whether a value of the given size may be made, and fails the run if not.
func (r *run) fits(size int) bool {
	if size > MaxOutput {
		_ = r.fail(limitf("the text grows past %d MiB", MaxOutput>>20))
	}
	return r.failure == nil
}

func (r *run) bounded(apply filter) func(any, ...any) (any, error) {
	return func(input any, args ...any) (any, error) {
		result := apply(r, input, args)
		size := weigh(result, MaxOutput)
		r.work += size
		if r.fits(size) && r.work > maxWork {
			return nil, r.fail(tooMuchWork())
		}
		return result, r.checked()
	}
}

func (r *run) write(w io.Writer, content string) error {
	r.written += len(content)
	if r.fits(r.written) {
		_, _ = io.WriteString(w, content)
	}
	return r.checked()
}

func (r *run) echo(source string) (renderer, error) {
	expression, err := expressions.Parse(source)
	return func(w io.Writer, context render.Context) error {
		value, err := context.Evaluate(expression)
		if err != nil {
			return err
		}
		return r.write(w, toText(value))
	}, err
}

// counter makes a tag that prints its count plus shown, and then moves the count by step.
func (r *run) counter(shown, step int) render.TagCompiler {
	return func(name string) (renderer, error) {
		return func(w io.Writer, context render.Context) error {
			count := r.counters[name]
			r.counters[name] += step
			// A counter can be read as a variable, unless one of that name was assigned.
			if current := context.Get(name); current == nil || current == count {
				context.Set(name, count+step)
			}
			return r.write(w, toText(count+shown))
		}, nil
	}
}

// iteration opens each pass of a loop. Its argument names the variable that holds the loop around it.
func (r *run) iteration(outer string) (renderer, error) {
	return func(_ io.Writer, context render.Context) error {
		if loop, ok := context.Get("forloop").(map[string]any); ok {
			loop["parentloop"] = context.Get(outer)
		}
		r.iterations++
		if r.iterations > MaxIterations {
			return r.fail(tooManyIterations())
		}
		return r.checked()
	}, nil
}

func tooManyIterations() *Error { return limitf("loops run for over %d iterations", MaxIterations) }

func (r *run) capture(_ io.Writer, context render.Context) error {
	before := r.written
	content, err := context.InnerString()
	r.written = before
	context.Set(context.TagArgs(), content)
	r.work += len(content)
	if r.work > maxWork {
		return r.fail(tooMuchWork())
	}
	return err
}

func tooMuchWork() *Error {
	return limitf("the values made along the way add up to over %d MiB", maxWork>>20)
}

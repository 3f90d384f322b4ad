package report

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"strings"

	"skillbench/core/lint"
	"skillbench/core/text"
)

// GitHub writes workflow commands, which GitHub Actions shows as annotations.
func GitHub(w io.Writer, repositories []Repository) error {
	// Line breaks need no escape, since OneLine has spelt them out.
	data, property := strings.NewReplacer("%", "%25"), strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	out := bufio.NewWriter(w)
	for _, r := range repositories {
		for i := range r.Findings {
			f, level := &r.Findings[i], string(r.Findings[i].Severity)
			if f.Severity == lint.Note {
				level = "notice"
			}
			file := property.Replace(text.OneLine(path.Join(nameAmong(r, repositories), f.File)))
			fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,endColumn=%d,title=%s::%s\n",
				level, file, f.Line, f.Column, f.EndColumn, property.Replace(f.Rule), data.Replace(sentence(f)))
		}
	}
	return out.Flush()
}

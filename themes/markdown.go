package themes

import "charm.land/glamour/v2/ansi"

// Markdown returns the theme as a Glamour style. It has no margins or blank lines: the viewer
// renders block by block and spaces them itself.
func (t *Theme) Markdown() ansi.StyleConfig {
	p := t.Palette
	heading := func(marks string) ansi.StyleBlock {
		return ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Prefix: marks + " "}}
	}
	code := p.Code.primitive()
	if p.Code == "" {
		code.Prefix, code.Suffix = "`", "`"
	}
	return ansi.StyleConfig{
		Document: ansi.StyleBlock{StylePrimitive: p.Text.primitive()},
		Heading:  ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Color: p.Accent.primitive().Color, Bold: new(true)}},
		H1:       heading("#"),
		H2:       heading("##"),
		H3:       heading("###"),
		H4:       heading("####"),
		H5:       heading("#####"),
		H6:       heading("######"),
		Emph:     ansi.StylePrimitive{Italic: new(true)},
		Strong:   ansi.StylePrimitive{Bold: new(true)},
		Code:     ansi.StyleBlock{StylePrimitive: code},
	}
}

func (c Color) primitive() ansi.StylePrimitive {
	if c == "" {
		return ansi.StylePrimitive{}
	}
	return ansi.StylePrimitive{Color: new(string(c))}
}

package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

func rustProject(s *scope) *project {
	cargo := s.index.Cargo(s.dir)
	if cargo == nil {
		return nil
	}
	p := &project{language: tool.Rust}
	why := Evidence{text.Place{File: cargo.File, Line: 1}, "a Cargo package"}
	if cargo.IsWorkspace {
		why.Note = "a Cargo workspace"
	}
	// A root that is a package too stands for itself alone. Default members are the whole, unless the tests go beyond them.
	whole, needs := "", ""
	_, testsAll := s.runWith("cargo test", "--workspace")
	if (cargo.IsPackage && !cargo.HasDefaultMembers || cargo.HasDefaultMembers && testsAll) && len(cargo.Members()) > 0 {
		whole, needs = " --workspace", "--workspace --all"
	}
	if s.needsNextest() {
		p.offer(tool.Test, "cargo nextest run"+whole, why).needs = needs
		p.offer(tool.Test, "cargo test"+whole, why).rate(statedTool, false)
	} else {
		p.offer(tool.Test, "cargo test"+whole, why).needs = needs
	}
	p.offer(tool.Build, "cargo build"+whole, why)
	p.offer(tool.Typecheck, "cargo check"+whole, why)
	p.offer(tool.Lint, "cargo clippy"+whole+" --all-targets"+s.clippyDenial(), why)
	s.offerRustfmt(p, cargo, why)
	p.offer(tool.Install, "cargo fetch", why).rate(implicitDefault, true)
	for _, dir := range append([]string{s.dir}, cargo.Members()...) {
		if benches := s.fileIn(path.Join(dir, "benches"), "*.rs"); exists(benches) {
			if dir == s.dir {
				whole = ""
			}
			p.offer(tool.Benchmark, "cargo bench"+whole, Evidence{benches, "a benchmark"})
			break
		}
	}
	return p
}

// needsNextest reports whether the repository runs its suite through nextest alone.
func (s *scope) needsNextest() bool {
	return len(s.runs("cargo nextest run")) > 0 &&
		!slices.ContainsFunc(s.runs("cargo test"), func(a action) bool { return a.Name == "cargo test" && a.Filter == "" })
}

// clippyDenial makes warnings fail where the repository does.
func (s *scope) clippyDenial() string {
	if slices.ContainsFunc(s.runs("cargo clippy"), func(a action) bool { return strings.Contains(strings.Join(a.Args, " "), "warnings") }) {
		return " -- -D warnings"
	}
	return ""
}

// unstableRustfmt are the common options that a stable rustfmt ignores.
const unstableRustfmt = "unstable_features imports_granularity group_imports wrap_comments format_code_in_doc_comments imports_layout normalize_comments"

func (s *scope) offerRustfmt(p *project, cargo *tasks.CargoProject, why Evidence) {
	all := ""
	if cargo.IsWorkspace {
		all = " --all"
	}
	config := s.nearest("rustfmt.toml .rustfmt.toml")
	unstable := slices.ContainsFunc(s.index.Document(config.File).Keys(), func(key string) bool { return text.Among(key, unstableRustfmt) })
	pinsNightly := exists(s.mentions(s.nearest("rust-toolchain.toml rust-toolchain"), "nightly"))
	words, found := s.runWith("cargo fmt", "+nightly")
	if !found {
		words, found = s.runWith("rustfmt", "+nightly")
	}
	if found && !pinsNightly {
		toolchain := words[0]
		if strings.Contains(toolchain, "$") {
			toolchain = "+nightly"
		}
		p.offer(tool.Format, "cargo "+toolchain+" fmt"+all, Evidence{cmp.Or(config, why.Place), "formatted with a nightly rustfmt"}).insist("+nightly")
		return
	}
	p.offer(tool.Format, "cargo fmt"+all, why).sure = !unstable || pinsNightly
	if unstable && !pinsNightly {
		p.offer(tool.Format, "cargo +nightly fmt"+all, Evidence{config, "has options that only a nightly rustfmt reads"}).rate(configuredTool, false)
	}
}

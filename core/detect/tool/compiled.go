package tool

func goTools() []entry {
	return []entry{
		{names: "go test, gotestsum, gotest, richgo test, ginkgo", does: Test, usual: "-tags= -short", filters: "-run=",
			modes: []mode{{words: "-bench=", does: Benchmark}, {words: "-fuzz=", hazard: Waits}}},
		{names: "go build, gox", does: Build, usual: "-tags= -o="},
		{names: "goreleaser build", also: Build},
		{names: "go vet", does: Lint, also: Typecheck, usual: "-tags="},
		{names: "golangci-lint run, golangci-lint", does: Lint, flip: "--fix", usual: "--build-tags=", filters: "--new --new-from-rev= --new-from-merge-base="},
		{names: "golangci-lint fmt", does: Format, writes: true, flip: "--diff -d"},
		{names: "staticcheck", does: Lint},
		{names: "revive, golint, errcheck, go-critic, gocritic", does: Lint},
		{names: "gofmt", does: Format, needsOperand: true, flip: "-w", usual: "-s -l"},
		{names: "gofumpt", does: Format, needsOperand: true, flip: "-w", usual: "-l -extra"},
		{names: "goimports, golines, gci, gosimports, goimports-reviser", does: Format, needsOperand: true, flip: "-w write", usual: "-l -local="},
		{names: "go fmt", does: Format, writes: true},
		{names: "go mod download", does: Install},
		{names: "go get", chore: true, modes: []mode{{words: "-u", hazard: Alters}}},
		{names: "go install", chore: true},
		{names: "go env, go list, go version, go clean, go generate, go mod tidy, go mod verify, go mod vendor, cover, covdata, golangci-lint version, golangci-lint config", chore: true},
		{names: "go-arch-lint, arch-go", does: ValidateDeps, usual: "check"},
	}
}

func rustTools() []entry {
	const (
		usual   = "--workspace --all --all-features --all-targets"
		filters = "-p= --package= --test= --example= --bin= --doc --examples --no-default-features --manifest-path= --target="
	)
	return []entry{
		{names: "cargo test, cargo t, cargo insta test, cargo llvm-cov, cargo tarpaulin", does: Test, usual: usual, filters: filters,
			modes: []mode{{words: "--no-run report clean"}, {words: "--review", hazard: Waits}}},
		{names: "cargo nextest run, cargo nextest", does: Test, usual: usual, filters: filters + " -E="},
		{names: "cargo build, cargo b, cargo zigbuild", does: Build, usual: "--workspace --all", filters: filters},
		{names: "cargo check, cargo c", does: Typecheck, usual: usual, filters: filters},
		{names: "cargo clippy", does: Lint, flip: "--fix", usual: usual + " --tests -D= --deny= -Dwarnings", filters: filters},
		{names: "cargo fmt", does: Format, writes: true, flip: "--check", usual: "--all", filters: "-p= --package= --manifest-path="},
		{names: "rustfmt", does: Format, needsOperand: true, writes: true, flip: "--check"},
		{names: "cargo bench, cargo criterion", does: Benchmark, usual: usual, filters: filters + " --bench=", modes: []mode{{words: "--no-run"}}},
		{names: "cargo fetch", does: Install},
		{names: "wasm-pack build", also: Build},
		{names: "cargo doc, cargo package"},
		{names: "cargo install, cargo binstall", chore: true, modes: []mode{{words: "--path=", hazard: Installs}}},
		{names: "cargo clean, cargo metadata", chore: true},
		{names: "cargo update", hazard: Alters, unless: "--locked --dry-run"},
		{names: "cargo fuzz", hazard: Waits, unless: "build check list"},
	}
}

func jvmTools() []entry {
	return []entry{
		{names: "ktlint", does: Lint, also: Format, flip: "-F --format"},
		{names: "detekt, checkstyle", does: Lint},
		{names: "scalafmt, ktfmt", does: Format, writes: true, flip: "--test --check --dry-run"},
		{names: "google-java-format", does: Format, flip: "-i --replace"},
	}
}

func dotNetTools() []entry {
	return []entry{
		{names: "dotnet test", does: Test, filters: "-f= --framework="},
		{names: "dotnet build, msbuild", does: Build},
		{names: "dotnet restore", does: Install},
		{names: "dotnet format", does: Format, also: Lint, writes: true, flip: "--verify-no-changes --check", filters: "--include="},
		{names: "dotnet csharpier, csharpier", does: Format, writes: true, flip: "check --check", usual: "format"},
		{names: "dotnet fantomas, fantomas", does: Format, writes: true, flip: "--check"},
		{names: "dotnet tool restore, dotnet tool install, dotnet clean, dotnet workload", chore: true},
		{names: "dotnet pack, dotnet publish", also: Build},
		{names: "dotnet docfx, docfx"},
		{names: "dotnet nuget", modes: []mode{{words: "push", hazard: Ships}}},
	}
}

func cTools() []entry {
	return []entry{
		{names: "cmake", unready: true, modes: []mode{
			{words: "--install install", hazard: Installs}, {words: "--workflow", does: Build | Test}, {words: "test check", does: Test},
			{words: "format clang-format", does: Format}, {words: "--build", does: Build},
		}},
		{names: "ctest", does: Test, unready: true, filters: "-R= -L="},
		{names: "meson setup, meson configure, autoreconf, configure, autogen.sh, pkg-config", chore: true},
		{names: "meson compile, ninja", does: Build, unready: true, modes: []mode{{words: "install", hazard: Installs}, {words: "test check", does: Test}}},
		{names: "meson test", does: Test, unready: true, modes: []mode{{words: "--benchmark", does: Benchmark}}},
		{names: "meson install", hazard: Installs},
		{names: "cc, gcc, g++, c++, clang, clang++", does: Build, unready: true},
		{names: "clang-format, run-clang-format.py", does: Format, needsOperand: true, flip: "-i"},
		{names: "astyle, uncrustify", does: Format, writes: true, flip: "--check --dry-run"},
		{names: "clang-tidy, run-clang-tidy, cppcheck, cpplint, checkpatch.pl", does: Lint, unready: true, flip: "--fix -fix"},
		{names: "conan install, vcpkg install", does: Install},
	}
}

func swiftTools() []entry {
	return []entry{
		{names: "swift test", does: Test, filters: "--filter= --package-path="},
		{names: "swift build", does: Build, filters: "--target= --product= --package-path="},
		{names: "xcodebuild", does: Build, modes: []mode{{words: "test test-without-building", does: Test}}},
		{names: "swift package resolve", does: Install},
		{names: "swift package benchmark", does: Benchmark},
		{names: "swift package update", hazard: Alters},
		{names: "swift format, swift-format", does: Format, flip: "-i --in-place -ir -ri", usual: "format -r --recursive -p --parallel"},
		{names: "swift format lint, swift-format lint", does: Lint, usual: "-r --recursive --strict -s"},
		{names: "swiftformat", does: Format, writes: true, flip: "--lint --dryrun"},
		{names: "swiftlint", does: Lint, flip: "--fix --autocorrect autocorrect", usual: "lint --strict"},
	}
}

func dartTools() []entry {
	return []entry{
		{names: "dart test, flutter test, very_good test, melos test", does: Test, usual: "-x= --exclude-tags=", filters: "-t= --tags= -n= --name= -p= --platform="},
		{names: "dart format, flutter format, melos format", does: Format, writes: true, flip: "--output= -o= --set-exit-if-changed", usual: "-l= --line-length="},
		{names: "dart analyze, flutter analyze, melos analyze", does: Lint | Typecheck, usual: "--fatal-infos --fatal-warnings"},
		{names: "dart pub get, flutter pub get, flutter packages, very_good packages get, melos bootstrap, melos bs", does: Install},
		{names: "dart pub upgrade, flutter pub upgrade", hazard: Alters},
		{names: "dart pub publish, flutter pub publish", hazard: Ships, unless: "--dry-run -n"},
		{names: "dart pub global", chore: true, modes: []mode{{words: "--source=path -spath path", hazard: Installs}}},
		{names: "dart compile, flutter build", also: Build},
		{names: "build_runner", chore: true, modes: []mode{{words: "watch serve", hazard: Waits}}},
		{names: "flutter run", hazard: Waits},
	}
}

func zigTools() []entry {
	return []entry{
		{names: "zig build", does: Build, bare: true, modes: []mode{{words: "--prefix= -p=", hazard: Installs}, {words: "--fetch", does: Install}}},
		{names: "zig build test, zig test", does: Test, filters: "--test-filter= -Dtest-filter="},
		{names: "zig build install", does: Build, modes: []mode{{words: "--prefix= -p=", hazard: Installs}}},
		{names: "zig fmt", does: Format, writes: true, flip: "--check"},
	}
}

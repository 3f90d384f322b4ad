package tool

import (
	"strings"
	"testing"
)

func judgeLine(line string) Use { return Judge(strings.Fields(line)) }

func TestJobs(t *testing.T) {
	for line, want := range map[string]Jobs{
		"cargo +nightly fmt --all":            Format,
		"cargo test --no-run":                 0,
		"go test -bench=. ./...":              Benchmark,
		"go test -c":                          0,
		"go run example.com/staticcheck@v1 .": Lint,
		"tsc":                                 Build,
		"tsc -p . --noEmit":                   Typecheck,
		"node --test":                         Test,
		"node build.js":                       0,
		"vendor/bin/phpunit":                  Test,
		"bin/test":                            0,
		"script/build":                        0,
		"python3.12 -m pytest":                Test,
		"xargs -n 1 clang-format-18 -i":       Format,
		"docker run --rm img golangci-lint":   Lint,
		"./mvnw -B clean verify":              Gate | Test,
		"mvn verify -DskipTests":              0,
		"./gradlew :app:test":                 Test,
		"npm install":                         Install,
		"npm install -g corepack":             0,
		"pip install -r requirements.txt":     Install,
		"pip install tox":                     0,
		`.\gradlew.bat spotlessApply`:         Format,
	} {
		if got := judgeLine(line).Does; got != want {
			t.Errorf("%s does %b, want %b", line, got, want)
		}
	}
}

func TestHazards(t *testing.T) {
	for want, lines := range map[Hazard][]string{
		Safe:  {"vitest run", "vitest --run", "npm publish --dry-run", "docker compose up -d", "go install example.com/tool@v1", "cp a dist/", "git tag -l", "mocha -u tdd"},
		Waits: {"vitest", "jest --watchAll", "tsc -w", "cargo watch -x test", "go test -fuzz=.", "sbt ~test", "node scripts/serve.js", "tail -f log"},
		Ships: {"npm publish", "cargo publish", "git push", "mvn deploy", "./gradlew publishAll", "wrangler deploy", "prisma migrate deploy", "docker build --push ."},
		Installs: {"go install", "go install ./cmd/a", "cargo install --path .", "install -m755 a /usr/local/bin", "npm i -g .", "mvn install",
			"cp -r A.app ~/Applications/", "python setup.py install", "cmake --install build"},
		Alters: {"go get -u ./...", "cargo update", "uv sync --upgrade", "git reset --hard", "jest -u"},
	} {
		for _, line := range lines {
			if got := judgeLine(line).Hazard; got != want {
				t.Errorf("%s has hazard %d, want %d", line, got, want)
			}
		}
	}
}

func TestWrites(t *testing.T) {
	for line, want := range map[string]bool{
		"prettier --write .": true, "prettier --check .": false, "black .": true, "black --check .": false,
		"cargo fmt -- --check": false, "eslint --fix": true, "mvn spotless:apply": true, "mvn spotless:check": false,
	} {
		if got := judgeLine(line).Writes; got != want {
			t.Errorf("%s writes: %v, want %v", line, got, want)
		}
	}
}

func TestEachNameHasOneEntry(t *testing.T) {
	seen := map[string]bool{}
	for _, table := range tables() {
		for _, e := range table {
			for name := range strings.SplitSeq(e.names, ",") {
				if name = strings.TrimSpace(name); seen[name] {
					t.Errorf("%q is listed twice, so chance would choose its entry", name)
				}
				seen[name] = true
			}
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, seed := range []string{"go run", "docker run -v", "find . -exec", "gradle -x", "cargo +nightly fmt -- --check", "xargs xargs -n", "sbt a/ :"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if use := Judge(strings.Split(line, " ")); use.Does != 0 && use.Tool == "" {
			t.Errorf("%q does %b with no tool", line, use.Does)
		}
	})
}

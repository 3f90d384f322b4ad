package tool

import (
	"slices"
	"strings"
)

func generalTools() []entry {
	return []entry{
		{chore: true, names: "echo, printf, true, false, :, exit, return, set, unset, export, local, declare, readonly, shift, trap, cd, pushd, popd, pwd, " +
			"test, [, [[, command, which, type, hash, source, ., shopt, wait, kill, sleep, read, getopts, break, continue, umask, ulimit, " +
			"rm, rmdir, mkdir, touch, chmod, cat, head, tee, ls, find, grep, egrep, rg, sed, awk, cut, tr, sort, uniq, wc, diff, cmp, comm, jq, yq, " +
			"dirname, basename, realpath, readlink, mktemp, date, uname, id, nproc, getconf, sysctl, tput, clear, tar, zip, unzip, gzip, curl, wget, du, " +
			"sha256sum, shasum, git, rimraf, del, del-cli, shx, mkdirp, cpy, cpx, copyfiles, ncp, premove, husky, lefthook install, pre-commit install, " +
			"simple-git-hooks, patch-package, brew, apt, apt-get, rustup, corepack, nvm, asdf, pyenv, mise trust, direnv, codecov, coveralls, genhtml, lcov"},
		{chore: true, names: "cp, mv, ln, install, rsync, ditto"},
		{chore: true, names: "tail", modes: []mode{{words: "-f -F", hazard: Waits}}},
		{names: "mise install, mise i", also: Install},
		{names: "pre-commit run", does: Lint, usual: "-a --all-files", filters: "--files --from-ref="},
		{names: "docker build, docker buildx build, docker compose build, docker-compose build, podman build", modes: []mode{{words: "--push", hazard: Ships}}},
		{names: "docker compose up, docker-compose up", hazard: Waits, unless: "-d --detach --wait --abort-on-container-exit --exit-code-from="},
		{names: "docker compose down, docker-compose down, docker pull, docker rm, docker stop, docker tag", chore: true},
		{names: "mkdocs build, zensical build, sphinx-build, mdbook build, hugo, jekyll build, vitepress build, docusaurus build, typedoc, doxygen, pdoc, yard, storybook build"},
		{names: "hyperfine", does: Benchmark},
		{names: "bats", does: Test},
		{names: "bazel test, bazelisk test", does: Test},
		{names: "bazel build, bazelisk build", does: Build},
		{names: "dprint fmt, treefmt, trunk fmt, nix fmt", does: Format, writes: true, flip: "--fail-on-change --ci"},
		{names: "nix flake check", does: Gate | Lint},
		{names: "dprint check", does: Format},
		{names: "hk fix", does: Format | Lint, writes: true, usual: "-a --all"},
		{names: "trunk check, ast-grep scan, hk check", does: Lint},
		{names: "lychee, markdown-link-check, linkinator, linkspector, linkchecker, htmlproofer, htmltest, muffet, mlc, remark-validate-links", does: LinkCheck},
		{names: "markdownlint, markdownlint-cli, markdownlint-cli2, markdownlint-docker, mdl, pymarkdown, rumdl, remark", does: MarkdownLint, flip: "--fix -f"},
		{names: "cffconvert, checkcites", does: CitationCheck, usual: "--validate"},
		{hazard: Waits, names: "watch, watchexec, entr, nodemon, chokidar, onchange, fswatch, inotifywait, watchman-make, air, reflex, modd, bacon, guard, " +
			"ptw, pytest-watch, watchfiles, watchmedo, sphinx-autobuild, serve, http-server, live-server, less, vim, dlv, gdb, lldb"},
		{hazard: Ships, unless: "--dry-run --snapshot", names: "git push, docker push, podman push, gh release, goreleaser release, semantic-release, release-it, np, " +
			"kubectl apply, kubectl delete, helm install, helm upgrade, terraform apply, terraform destroy, tofu apply, pulumi up, ansible-playbook, " +
			"aws s3, aws cloudformation, aws lambda, gcloud, gsutil, az, heroku, scp, ssh, gh-pages, mkdocs gh-deploy, ghp-import, surge, twine upload, gem push, " +
			"prisma migrate deploy, sentry-cli sourcemaps upload"},
		{names: "goreleaser", hazard: Ships, bare: true, unless: "--snapshot"},
		{names: "vercel", hazard: Ships, bare: true},
		{hazard: Installs, names: "sudo, doas, gh extension install, gh ext install, systemctl, launchctl, dpkg, adb install"},
		{hazard: Alters, names: "git commit, git tag, git reset, git clean, git stash, git pull, git rebase, git restore", unless: "-l --list --points-at= --contains= --sort= -n --dry-run"},
	}
}

func sideTools() []entry {
	return []entry{
		{does: Lint, flip: "--fix -w --write-changes", names: "shellcheck, actionlint, yamllint, hadolint, zizmor, codespell, typos, cspell, misspell, vale, stylelint, secretlint, " +
			"gitleaks, editorconfig-checker, buf lint, tflint, helm lint, sqlfluff, luacheck, selene, knip, publint, attw, sherif, syncpack, depcheck, manypkg, " +
			"lockfile-lint, commitlint, ls-lint, bandit, vulture, deptry, pydocstyle, interrogate, doc8, check-manifest, validate-pyproject, twine check, " +
			"govulncheck, gosec, cargo deny, cargo audit, cargo machete, cargo udeps, cargo shear, cargo semver-checks, brakeman, bundler-audit, bundle-audit, " +
			"erb_lint, erblint, pip-audit, npm audit, pnpm audit, composer validate, composer audit, parallel-lint, mix sobelow, mix deps.audit, mix hex.audit, reuse"},
		{names: "shfmt", does: Format, flip: "-w --write"},
		{does: Format, writes: true, flip: "--check -check --diff -lint --dry-run", names: "stylua, taplo, mdformat, yamlfmt, nixfmt, nixpkgs-fmt, alejandra, " +
			"terraform fmt, buf format, sort-package-json, pyproject-fmt, blacken-docs, cmake-format, gersemi, composer normalize"},
	}
}

// refinements settle what a table cannot say, by the tool's name.
var refinements = map[string]func(use *Use, args []string){
	"cp": func(use *Use, args []string) {
		if len(args) > 1 && isPrefix(args[len(args)-1]) {
			use.Hazard = Installs
		}
	},
	"go build": func(use *Use, args []string) {
		if slices.ContainsFunc(matching(args, "-o="), isPrefix) {
			use.Hazard = Installs
		}
	},
	"go install": func(use *Use, _ []string) {
		// A tool comes from another module, whose path starts with a host. Anything else is the product.
		if len(use.Operands) == 0 || slices.ContainsFunc(use.Operands, func(word string) bool { return strings.HasPrefix(word, ".") }) {
			use.Hazard = Installs
		}
	},
	"go test": func(use *Use, args []string) {
		if hasAny(args, "-c") {
			use.Does = 0
		}
	},
	"pip install": judgePipInstall,
	"node": func(use *Use, _ []string) {
		if use.Does == 0 {
			use.Tool = ""
		}
	},
	"npm install": func(use *Use, args []string) {
		switch global := hasAny(args, "-g --global"); {
		case global && (len(use.Operands) == 0 || slices.ContainsFunc(args, isLocal)):
			use.Does, use.Hazard = 0, Installs
		case global || len(use.Operands) > 0:
			use.Does, use.Chore = 0, true
		}
	},
	"pipx install": func(use *Use, args []string) {
		if slices.ContainsFunc(args, isLocal) {
			use.Hazard = Installs
		}
	},
	"cargo fmt": func(use *Use, _ []string) {
		use.Unusual = slices.DeleteFunc(use.Unusual, func(flag string) bool { return strings.HasPrefix(flag, "+nightly") })
	},
}

// prefixes are where a product is installed to. "^" stands for the start of the path.
var prefixes = []string{"^/usr/", "^/opt/", "^/etc/", "/Applications", "/.local/", "~/bin", "HOME/bin", "HOME}/bin", "DESTDIR", "PREFIX", "/.cargo/bin", "/go/bin"}

func isPrefix(destination string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.Contains("^"+destination, prefix) })
}

func isLocal(word string) bool {
	return word == "." || strings.HasPrefix(word, "./") || strings.HasPrefix(word, ".[") || strings.HasPrefix(word, "dist/")
}

// judgePipInstall tells setting up for development from installing the product or one tool.
func judgePipInstall(use *Use, args []string) {
	withExtras := slices.ContainsFunc(args, func(word string) bool { return strings.HasPrefix(word, ".[") })
	if !withExtras && !hasAny(args, "-e* --editable= -r* --requirement= --group=") {
		use.Does, use.Chore = 0, true
	}
	use.Operands = slices.DeleteFunc(use.Operands, isLocal)
}

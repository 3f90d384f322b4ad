package tool

func javaScriptTools() []entry {
	const testFilters = "-t= --testNamePattern= --testPathPattern= --project= --changed --onlyChanged --shard= --grep= -g= related"
	return []entry{
		{names: "npm install, npm i, npm ci, npm clean-install, pnpm install, pnpm i, yarn install, bun install, bun i, bun ci, deno install, aube install, vp install", does: Install,
			usual: "--frozen-lockfile --immutable", filters: "--filter= --production --omit= --prod", modes: []mode{{words: "--lockfile-only --package-lock-only"}}},
		{names: "yarn", does: Install, bare: true, modes: []mode{{words: "--version -v"}}},
		{names: "npm update, pnpm update, pnpm up, yarn upgrade, yarn up, bun update, ncu, taze, npm version, changeset version, bumpp", hazard: Alters},
		{names: "npm link, pnpm link, yarn link, bun link", hazard: Installs},
		{names: "npm publish, pnpm publish, yarn publish, yarn npm, bun publish", hazard: Ships, unless: "--dry-run"},
		{names: "vitest", does: Test, hazard: Waits, unless: "--run --watch=false --no-watch", filters: testFilters},
		{names: "vitest run, vp test", does: Test, filters: testFilters},
		{names: "vitest watch, vitest dev, cypress open, next dev, next start, vite dev, vite serve, vite preview, react-scripts start", hazard: Waits},
		{names: "vitest bench", does: Benchmark, hazard: Waits, unless: "--run --watch=false"},
		{names: "vitest typecheck", does: Typecheck, hazard: Waits, unless: "--run --watch=false"},
		{names: "react-scripts test, craco test, react-app-rewired test", does: Test, hazard: Waits, unless: "--watchAll=false --watch=false"},
		{names: "ng test", does: Test, hazard: Waits, unless: "--watch=false --no-watch"},
		{names: "jest, tsdx test, dts test, vue-cli-service test:unit", does: Test, filters: testFilters},
		{names: "mocha, _mocha, ava, tap, tape, uvu, jasmine, borp, qunit, lab, karma start, wtr, web-test-runner, vscode-test, ember test", does: Test, filters: testFilters,
			modes: []mode{{words: "-w", hazard: Waits}}},
		{names: "bun test", does: Test, filters: testFilters},
		{names: "deno test", does: Test, usual: "-A --allow-* --unstable* --parallel --doc", filters: "--filter="},
		{names: "playwright test, cypress run, wdio", also: Test},
		{names: "playwright install, prisma generate, svelte-kit sync, nuxt prepare, nuxi prepare, astro sync, next typegen, wrangler types, wxt prepare, react-router typegen", chore: true},
		{names: "eslint, eslint_d, next lint, ng lint, vue-cli-service lint, tsdx lint, dts lint, expo lint, tslint, jshint", does: Lint, flip: "--fix", usual: "--ext= --max-warnings= --cache"},
		{names: "oxlint, vp lint", does: Lint, flip: "--fix", usual: "--deny-warnings --type-aware"},
		{names: "xo", does: Lint, also: Format, flip: "--fix"},
		{names: "standard, ts-standard, semistandard, gts lint", does: Lint, also: Format, flip: "--fix"},
		{names: "biome lint", does: Lint, flip: "--write --apply --fix", filters: "--changed --staged"},
		{names: "biome format", does: Format, flip: "--write --fix", filters: "--changed --staged"},
		{names: "biome check, biome ci, ultracite check, vp check", does: Lint | Format, flip: "--write --apply --apply-unsafe --fix", filters: "--changed --staged"},
		{names: "ultracite fix, gts fix", does: Lint | Format, writes: true},
		{names: "deno lint", does: Lint, flip: "--fix"},
		{names: "prettier", does: Format, needsOperand: true, flip: "--write -w", usual: "--check -c --list-different -l --ignore-unknown --cache"},
		{names: "oxfmt, vp fmt", does: Format, writes: true, flip: "--check --list-different"},
		{names: "deno fmt", does: Format, writes: true, flip: "--check"},
		{names: "lint-staged, pretty-quick, nano-staged"},
		{names: "tsc, tsgo, vue-tsc, tspc", does: Build, also: Typecheck, usual: "-b --build -p= --project=",
			modes: []mode{{words: "-w", hazard: Waits}, {words: "--noEmit --noemit", does: Typecheck}}},
		{names: "svelte-check, astro check, nuxt typecheck, nuxi typecheck, flow, deno check, glint", does: Typecheck},
		{names: "tsd, tstyche", also: Typecheck},
		{names: "vite", hazard: Waits, bare: true},
		{does: Build, modes: []mode{{words: "-w -cw -wc serve", hazard: Waits}}, names: "tsup, tsup-node, tsdown, unbuild, obuild, rollup, rolldown, webpack, rspack, esbuild, babel, swc, " +
			"microbundle, bunchee, pkgroll, tshy, zshy, ncc, vite build, next build, nuxt build, nuxi build, astro build, ng build, nest build, remix build, " +
			"react-router build, react-scripts build, vue-cli-service build, parcel build, bun build, tsdx build, dts build, rslib build, rsbuild build, " +
			"svelte-package, preconstruct build, electron-vite build, deno compile, vp build, vp pack"},
		{names: "deno bench", does: Benchmark},
		{names: "depcruise, dependency-cruiser, dependency-cruise, madge, dpdm, turbo boundaries, sheriff, steiger", does: ValidateDeps},
		{names: "node", bare: true, modes: []mode{{words: "--test", does: Test}}},
	}
}

func pythonTools() []entry {
	return []entry{
		{names: "uv sync", does: Install, usual: "--all-extras --all-groups --all-packages --dev --group= --extra= --frozen --locked", filters: "--package= --project= --only-group= --no-dev --only-dev",
			modes: []mode{{words: "-U --upgrade", hazard: Alters}}},
		{names: "poetry install, poetry sync", does: Install, usual: "--all-extras --all-groups --with= --extras= -E=", filters: "--only= --without= --no-dev"},
		{names: "pdm install, pdm sync", does: Install, usual: "-G* --group= -d --dev -dG*", filters: "--prod"},
		{names: "pipenv install, pipenv sync, rye sync, pixi install, hatch env", does: Install, usual: "--dev -d create"},
		{names: "pip install, uv pip install, uv pip sync, pip-sync", does: Install, usual: "-e= --editable= -r= --requirement= --group="},
		{names: "pipx install, uv tool install, pip uninstall, uv pip uninstall", chore: true},
		{names: "venv, virtualenv, uv venv, uv python, uv export, poetry config, poetry self, poetry env, poetry check, coverage, ensurepip", chore: true},
		{names: "uv lock, poetry lock, pdm lock", chore: true, modes: []mode{{words: "-U --upgrade", hazard: Alters}}},
		{names: "poetry update, pdm update, pre-commit autoupdate", hazard: Alters},
		{names: "pytest", does: Test, usual: "-v -vv -q -x -s --doctest-modules --ignore= -m=", filters: "-k= --lf --last-failed",
			modes: []mode{{words: "--benchmark-only --benchmark-enable --codspeed", does: Benchmark}, {words: "--pdb -f", hazard: Waits}}},
		{names: "unittest, nose2, nosetests, stestr, trial, django-admin test, django test, manage.py test", does: Test, usual: "discover -s= -t=", filters: "-k="},
		{names: "hatch test", does: Test},
		{names: "ruff check", does: Lint, flip: "--fix --fix-only"},
		{names: "ruff", does: Lint, needsOperand: true, flip: "--fix --fix-only"},
		{names: "ruff format", does: Format, writes: true, flip: "--check --diff"},
		{names: "hatch fmt", does: Format | Lint, writes: true, flip: "--check"},
		{names: "black, blue, pyink, ufmt", does: Format, needsOperand: true, writes: true, flip: "--check --diff check"},
		{names: "yapf, autopep8", does: Format, flip: "-i --in-place -ir -ri"},
		{names: "isort, autoflake, pyupgrade, docformatter, usort", also: Format, writes: true, flip: "--check --check-only --diff -c"},
		{names: "flake8, pflake8, pycodestyle, pyflakes", does: Lint},
		{names: "pylint", does: Lint, needsOperand: true},
		{names: "mypy, dmypy", does: Typecheck, usual: "--strict -p= --package= --config-file= --cache-dir= --pretty --show-* --no-error-summary --install-types --non-interactive"},
		{names: "pyright, basedpyright", does: Typecheck, modes: []mode{{words: "-w", hazard: Waits}, {words: "--verifytypes", also: Typecheck}}},
		{names: "ty check, ty", does: Typecheck},
		{names: "pyrefly check, pyre, pytype, zuban", does: Typecheck},
		{names: "build, pyproject-build, uv build, poetry build, pdm build, hatch build, flit build, rye build, maturin build, setup.py sdist, setup.py bdist_wheel, setup.py build",
			does: Build, filters: "--package="},
		{names: "maturin develop", also: Build | Install},
		{names: "setup.py install", hazard: Installs},
		{names: "asv run, asv continuous, richbench, pyperf", does: Benchmark},
		{names: "lint-imports, tach check, tach", does: ValidateDeps},
		{names: "uvicorn, gunicorn, flask run, streamlit run, jupyter lab, jupyter notebook, http.server", hazard: Waits},
	}
}

func rubyTools() []entry {
	return []entry{
		{names: "bundle install", does: Install},
		{names: "bundle", does: Install, bare: true},
		{names: "bundle update", hazard: Alters},
		{names: "bundle check, bundle config, gem install", chore: true},
		{names: "rspec, parallel_rspec", does: Test, filters: "-e= --example= --tag= -t="},
		{names: "minitest, rails test, test-unit", does: Test, filters: "-n= --name="},
		{names: "cucumber", also: Test},
		{names: "rubocop", does: Lint, also: Format, flip: "-a -A -x --autocorrect --autocorrect-all --auto-correct --fix-layout", filters: "--only="},
		{names: "standardrb", does: Lint, also: Format, flip: "--fix"},
		{names: "stree, rufo", does: Format, writes: true, flip: "check --check"},
		{names: "srb tc, srb typecheck", does: Typecheck},
		{names: "steep check", does: Typecheck},
		{names: "gem build", does: Build},
		{names: "packwerk check", does: ValidateDeps},
		{names: "rails server, rails s, rails console, foreman start, irb", hazard: Waits},
	}
}

func phpTools() []entry {
	return []entry{
		{names: "composer install", does: Install, filters: "--no-dev"},
		{names: "composer update", also: Install},
		{names: "testbench", chore: true, modes: []mode{{words: "serve", hazard: Waits}}},
		{names: "phpunit, simple-phpunit, paratest, phpspec, codecept, artisan test", does: Test, filters: "--filter= --group= --testsuite="},
		{names: "pest", does: Test, filters: "--filter= --group= --testsuite=", modes: []mode{{words: "--type-coverage --mutate"}}},
		{names: "pint", does: Format, also: Lint, writes: true, flip: "--test", filters: "--dirty"},
		{names: "php-cs-fixer fix, php-cs-fixer", does: Format, also: Lint, writes: true, flip: "--dry-run check"},
		{names: "phpcbf", does: Format, writes: true},
		{names: "phpcs, phpmd", does: Lint},
		{names: "ecs", does: Format, also: Lint, flip: "--fix", usual: "check"},
		{names: "rector", also: Lint, writes: true, flip: "--dry-run -n", usual: "process"},
		{names: "phpstan", does: Typecheck, also: Lint, usual: "analyse analyze", modes: []mode{{words: "--generate-baseline* -b"}}},
		{names: "psalm, phan, mago analyze", does: Typecheck, also: Lint, modes: []mode{{words: "--set-baseline= --update-baseline"}}},
		{names: "mago lint", does: Lint, flip: "--fix"},
		{names: "mago fmt, mago format", does: Format, writes: true, flip: "--check --dry-run"},
		{names: "phpbench", does: Benchmark, usual: "run"},
		{names: "deptrac, phparkitect", does: ValidateDeps, usual: "analyse check"},
	}
}

func elixirTools() []entry {
	return []entry{
		{names: "mix deps.get", does: Install, filters: "--only="},
		{names: "mix deps.update", hazard: Alters},
		{names: "mix local.hex, mix local.rebar, mix deps.compile, mix deps.unlock, mix ecto.create, mix ecto.migrate, mix clean", chore: true},
		{names: "mix test, mix coveralls, mix coveralls.html, mix coveralls.json, mix coveralls.github", does: Test, filters: "--only= --stale --failed"},
		{names: "mix format", does: Format, writes: true, flip: "--check-formatted --dry-run"},
		{names: "mix credo", does: Lint, usual: "--strict --all --min-priority= -a"},
		{names: "mix check", does: Gate | Test},
		{names: "mix dialyzer", does: Typecheck, modes: []mode{{words: "--plt"}}},
		{names: "mix compile", does: Build, usual: "--warnings-as-errors"},
		{names: "mix docs, mix release"},
		{names: "mix test.watch, mix test.interactive, mix phx.server, iex", hazard: Waits},
		{names: "mix hex.publish", hazard: Ships},
		{names: "mix archive.install, mix escript.install", hazard: Installs},
	}
}

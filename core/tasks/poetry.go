package tasks

// poetryRunner covers Rye too, whose "run" is the same.
func poetryRunner() runner {
	return runner{programs: map[string]func(call){"poetry": poetry, "rye": poetry}}
}

func poetry(c call) {
	options := flags{valued: "-C --directory -P --project -E --extras --with --only --without", switches: "-q --quiet -n --no-interaction"}
	args := options.leading(c.words[1:])
	c.lost = args.has("-C --directory -P --project")
	switch args.subcommand() {
	case "run":
		c.launchPython(args.then(options).operands)
	case "poe":
		c.launch(args.operands)
	case "install", "sync":
		if args = args.then(options); !args.has("-C --directory -P --project") {
			c.pythonOptions(args.values("-E --extras"), args.values("--with --only"))
		}
		c.builtin()
	default:
		c.step()
	}
}

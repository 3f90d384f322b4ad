package tasks

func lernaRunner() runner { return runner{programs: map[string]func(call){"lerna": lerna}} }

func lerna(c call) {
	args := flags{valued: "--scope --ignore --concurrency", switches: "--parallel --stream --no-bail"}.parse(c.words[1:])
	packages, _ := c.selected(nil)
	c = c.fanOut(packages, args)
	if args.subcommand() != "run" || len(args.operands) < 2 || !c.runInEach(packages, args.operands[1].Text, args.passed) {
		c.step()
	}
}

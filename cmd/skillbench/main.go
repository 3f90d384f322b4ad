// Skillbench makes a repository ready for coding agents, and keeps it so.
package main

import "os"

func main() {
	a := &app{}
	os.Exit(int(a.finish(a.rootCommand().ExecuteC())))
}
